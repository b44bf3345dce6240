"""Miller's algorithm on Cantor's, in any genus and characteristic and on any model.

It follows section 2 of Fan, Gong and Jao, "Speeding up pairing computations on genus 2
hyperelliptic curves with efficiently computable automorphisms". Models have minimal degrees.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...algebra.polynomial import Polynomial
from ...laws.balanced import Balanced
from ...laws.cantor import compose, compose_double
from ...models.model import Divisor, Model

Flip = tuple[Polynomial, Polynomial]


class Step(NamedTuple):
    """D1 + D2 = total + div(g), where g is d(x) times (y - w(x))/u(x) for each flip (w, u)."""

    total: Divisor
    d: Polynomial
    flips: list[Flip]
    doubling: bool


class _Recorded(Balanced):
    """The law of a real model, which notes the function of each reduction."""

    flips: list[Flip]

    def flip(self, u: Polynomial, w: Polynomial) -> tuple[Polynomial, Polynomial]:
        u, v = super().flip(u, w)
        self.flips.append((w, u))
        return u, v


def _reduce(model: Model, u: Polynomial, v: Polynomial, n: int) -> tuple[Divisor, list[Flip]]:
    """The reduced divisor, and the flips that lead to it. Only a real model reads n."""
    if model.kind == "real":
        law = _Recorded(model)
        law.flips = []
        return law.reduce(Divisor(u, v, n)), law.flips
    flips = []
    while u.degree() > model.genus:
        u = (model.norm(v) // u).monic()
        flips.append((v, u))
        v = (-model.h - v) % u
    return Divisor(u, v), flips


def step(model: Model, d1: Divisor, d2: Divisor | None = None) -> Step:
    """The sum of two reduced divisors, or twice one, with its function."""
    doubling, d2 = d2 is None, d2 or d1

    # 1. Compose. The opposite points that cancel are the zeros of d(x).
    u, v = compose_double(model, d1) if d1[:2] == d2[:2] else compose(model, d1, d2)
    d = u.parent().one()
    if u.degree() < d1.u.degree() + d2.u.degree():
        d = d1.u.gcd(d2.u).gcd(d1.v + d2.v + model.h)

    # 2. Reduce. A flip by y - w to a new u takes the divisor of (y - w)/u away.
    total, flips = _reduce(model, u, v, d1.n + d2.n - (model.genus + 1) // 2 + d.degree())
    return Step(total, d, flips, doubling)


def miller_steps(model: Model, a: Divisor, n: int) -> Iterator[Step]:
    """The steps from a to n*a, for n > 0. To get f_{n,a}, whose divisor is n*a less its reduced
    form, start with 1, square before each doubling, and multiply by the function of each step.
    """
    total = a
    for bit in f"{n:b}"[1:]:
        for operand in (None, a) if bit == "1" else (None,):  # None asks for a doubling
            taken = step(model, total, operand)
            total = taken.total
            yield taken
