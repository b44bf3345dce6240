"""Miller's loop on the inversion-free steps, and the short loops of Fan, Gong and Jao.

psi is the automorphism with psi(a) = L*a, and F_j is f_{L,a}(psi^-j(b)). docs/pairings.md lists
where these formulas differ from the printed ones. Factors in GF(p) are left out. For an even
embedding degree b is from the twist, and so are the denominators, which then lie in a subfield.
"""

# ruff: noqa: N806
from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ...algebra.counting import uncounted
from ...laws.explicit.formulas import need
from ...models.model import Divisor, Model
from ..automorphism import Scaling
from .encapsulated import Line, Step, steps
from .lines import AtPoint, at
from .tower import Flat, Tower


class Kind(IntEnum):
    LONG = 0
    THEOREM_1 = 1
    THEOREM_2 = 2


class Loop(NamedTuple):
    """A loop ends at length*a, and `end` takes a there if a has order n."""

    kind: Kind
    length: int
    end: Scaling


def _products(
    taken: Sequence[Step], values: Callable[[Line], list[Any]], start: list[Any], divide: bool
) -> list[Any]:
    """Steps 2 to 9 of Algorithm 2. Raises RareCase if a factor vanishes."""
    f = start
    for doubling, over, under in taken:
        if doubling:
            f = [x * x for x in f]
        for line in over:
            if divide or line.Y:
                f = [x * g for x, g in zip(f, values(line), strict=True)]
        for line in under if divide else ():
            for j, g in enumerate(values(line)):
                need(g)
                f[j] /= g
    return f


def miller_loop(model: Model, field: Tower | Flat, loop: Loop, a: Divisor, b: Divisor) -> Any:
    """A value whose final power is t(a, b) for the long loop, and t(a, b)^m for a short one. It is
    None if a is not where the loop should end. Neither class is zero.
    """
    kind, L, psi = loop
    taken, total = steps(model, a, L)
    with uncounted():
        if total != psi.divisor(a):
            return None
        back = [psi.power(-j) for j in range(4 if kind else 1)]
    first, divide = at(field, b), field.field.degree() % 2 == 1
    if kind == Kind.THEOREM_2 and isinstance(first, AtPoint):
        F = _products(taken, lambda line: first.mirrors(line, back), [field.one] * 4, divide)
    else:
        with uncounted():
            images = [scaling.divisor(b) for scaling in back[1:]]
        sites = [first, *(at(field, image) for image in images)]
        F = _products(
            taken, lambda line: [s.value(line) for s in sites], [field.one] * len(sites), divide
        )

    if kind == Kind.LONG:  # the loop stops one short of n*a, and the last function is u(x)
        f = F[0]
    elif kind == Kind.THEOREM_2:
        f = ((F[0] ** L * F[1]) ** L * F[2]) ** L * F[3]
    else:
        f = horner = F[0]
        for factor in F[1:]:
            horner = horner**L * factor
            f = f * horner
        f = f * first.quadratic(*_through_orbit(a))
    if divide and kind != Kind.THEOREM_1:
        f = f * first.value(Line.of(0, a.u))
    need(f)
    return f


def _through_orbit(a: Divisor) -> tuple[int, Any, Any]:
    """The polynomial in y whose zeros are the five images of a, on y^2 = x^5 + f0."""
    u1, u0, v1, v0 = a.u[1], a.u[0], a.v[1], a.v[0]
    if a.u.degree() == 1:
        return 0, v0.parent().one(), -v0
    return 1, u1 * v1 - 2 * v0, v0 * (v0 - u1 * v1) + u0 * v1**2
