"""The value of a Miller function at a divisor of degree 0, also where their supports meet.

At a zero or a pole, a function's value is taken to be the first coefficient of its expansion in a
fixed uniformiser. That is multiplicative, so it can be found factor by factor. Another uniformiser
changes it by a power whose exponent is the function's order there. So if div(f) = n*a, the value is
right up to n-th powers, and no divisor need be moved at random, which tiny fields do not allow.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple, cast

from ...algebra.field import FieldElement
from ...algebra.polynomial import Polynomial
from ...models.model import Divisor, Model
from .steps import Step, miller_steps

Fraction = tuple[Any, Any]


def resultant(u: Polynomial, g: Polynomial) -> FieldElement:
    """The product of the values of g at the roots of the monic u."""
    result = u.base_ring().one()
    while u.degree() > 0 and (g := g % u).degree() > 0:
        result *= (g.leading_coefficient() * (-1) ** g.degree()) ** u.degree()
        u, g = g.monic(), u
    return result * g[0] ** u.degree()


class _Site(ABC):
    """Some places, which a divisor holds `weight` times, and the values of functions there."""

    def __init__(self, model: Model, weight: int) -> None:
        self.model, self.weight = model, weight

    @abstractmethod
    def polynomial(self, d: Polynomial) -> Any:
        """The value of d(x)."""

    @abstractmethod
    def line(self, w: Polynomial) -> Fraction:
        """The value of y - w(x)."""

    def times(self, a: Any, b: Any) -> Any:
        return a * b

    def norm(self, a: Any) -> FieldElement:
        return cast("FieldElement", a)


class _Points(_Site):
    """All the affine points of (u, v) at once. A value is a residue modulo u, and may be zero."""

    def __init__(self, model: Model, weight: int, u: Polynomial, v: Polynomial) -> None:
        super().__init__(model, weight)
        self.u, self.v = u, v % u

    def polynomial(self, d: Polynomial) -> Polynomial:
        return d % self.u

    def line(self, w: Polynomial) -> Fraction:
        return (self.v - w) % self.u, w.parent().one()

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        return a * b % self.u

    def norm(self, a: Polynomial) -> FieldElement:
        return resultant(self.u, a)


class _Place(_Points):
    """The same for an irreducible u. The uniformiser is u, or y - v if the place is ramified."""

    def __init__(self, model: Model, weight: int, u: Polynomial, v: Polynomial) -> None:
        super().__init__(model, weight, u, v)
        self.ramified = not (self.v + self.v + model.h) % u
        # If ramified, (y - v)^2 = f - h*v - v^2 to first order.
        self.u_value = (
            (model.norm(self.v) // u).inverse_mod(u) if self.ramified else u.parent().one()
        )

    def polynomial(self, d: Polynomial) -> Polynomial:
        while not d % self.u:
            d = d // self.u * self.u_value
        return d % self.u

    def line(self, w: Polynomial) -> Fraction:
        value, one = super().line(w)
        if value or self.ramified:
            return value or one, one  # where y - w vanishes, it starts as the uniformiser does
        # y - w = (f - h*w - w^2)/(y + w + h), whose denominator does not vanish here.
        return self.polynomial(self.model.norm(w)), (self.v + w + self.model.h) % self.u


class _RamifiedInfinity(_Site):
    """The uniformiser is x^g/y. Then x starts with 1/c and y with 1/c^g, where c leads f."""

    def __init__(self, model: Model, weight: int) -> None:
        super().__init__(model, weight)
        self.x = model.f.leading_coefficient().inverse()

    def polynomial(self, d: Polynomial) -> FieldElement:
        return d.leading_coefficient() * self.x ** d.degree()

    def line(self, w: Polynomial) -> Fraction:
        g = self.model.genus
        return self.x**g if w.degree() <= g else -self.polynomial(w), 1


class _SplitInfinity(_Site):
    """The point where y has the polynomial part v. The uniformiser is 1/x."""

    def __init__(self, model: Model, weight: int, v: Polynomial) -> None:
        super().__init__(model, weight)
        self.v = v

    def polynomial(self, d: Polynomial) -> FieldElement:
        return d.leading_coefficient()

    def line(self, w: Polynomial) -> Fraction:
        if w != self.v:
            return self.polynomial(self.v - w), 1
        # Here too y - w = (f - h*w - w^2)/(y + w + h).
        return self.polynomial(self.model.norm(w)), self.polynomial(w + w + self.model.h)


class _InertInfinity(_Site):
    """The place of degree 2, with the uniformiser 1/x. Values are already norms."""

    def polynomial(self, d: Polynomial) -> FieldElement:
        return d.leading_coefficient() ** 2

    def line(self, w: Polynomial) -> Fraction:
        return -self.model.norm(w).leading_coefficient(), 1


def _at_infinity(model: Model, b: Divisor) -> list[_Site]:
    """The places at infinity, each with the weight that it has in b."""
    degree = b.u.degree()
    if model.v_plus is None:
        inert = model.kind == "inert"
        return [_InertInfinity(model, -degree // 2) if inert else _RamifiedInfinity(model, -degree)]
    plus = b.n - model.zero().n
    return [
        _SplitInfinity(model, plus, model.v_plus),
        _SplitInfinity(model, -degree - plus, -model.v_plus - model.h),
    ]


def _fraction(site: _Site, steps: Sequence[Step]) -> Fraction:
    """The function of Miller's steps at one site, without the site's weight."""
    top = bottom = site.polynomial(site.model.field.polynomial_ring().one())
    for _, d, flips, doubling in steps:
        if doubling:
            top, bottom = site.times(top, top), site.times(bottom, bottom)
        if d.degree():
            top = site.times(top, site.polynomial(d))
        for w, u in flips:
            over, under = site.line(w)
            top, bottom = site.times(top, over), site.times(bottom, site.polynomial(u) * under)
    return top, bottom


def _weighted(site: _Site, fraction: Fraction) -> FieldElement | None:
    """None if a factor vanishes."""
    top, bottom = map(site.norm, fraction)
    return (top / bottom) ** site.weight if top and bottom else None


def evaluate(
    model: Model, steps: Sequence[Step], b: Divisor, lift: Callable[[Polynomial], Polynomial]
) -> FieldElement:
    """The function of Miller's steps at b. `lift` takes their polynomials to the model's field."""
    steps = [s._replace(d=lift(s.d), flips=[(lift(w), lift(u)) for w, u in s.flips]) for s in steps]
    sites = [s for s in _at_infinity(model, b) if s.weight]

    # 1. All the affine points at once. If a factor vanishes at one, they go place by place.
    points = _Points(model, 1, b.u, b.v)
    affine = _weighted(points, _fraction(points, steps)) if b.u.degree() else model.field.one()
    if affine is None:
        sites += [_Place(model, power, prime, b.v) for prime, power in b.u.factor()]

    # 2. The product of that and the values at the single places.
    values = (cast("FieldElement", _weighted(site, _fraction(site, steps))) for site in sites)
    return prod(values, start=affine or model.field.one())


class Values(NamedTuple):
    """What Miller's algorithm ends with: the multiple n*a, and some constant times f_{n,a}. That is
    top/bottom at some points (u, v), as residues modulo u, and has a value at each infinite place.
    """

    total: Divisor
    top: Polynomial
    bottom: Polynomial
    at_infinity: list[FieldElement]

    def at(self, model: Model, b: Divisor) -> FieldElement | None:
        """The value at b, whose points those must be. None if a factor vanishes at one."""
        affine = _weighted(_Points(model, 1, b.u, b.v), (self.top, self.bottom))
        places = zip(_at_infinity(model, b), self.at_infinity, strict=False)
        return affine and prod((value**site.weight for site, value in places), start=affine)


def values_of(model: Model, a: Divisor, n: int, u: Polynomial, v: Polynomial) -> Values:
    """Miller's algorithm for n*a, at the points (u, v) and at infinity."""
    steps = list(miller_steps(model, a, n))
    top, bottom = _fraction(_Points(model, 1, u, v), steps)
    fractions = (_fraction(site, steps) for site in _at_infinity(model, a))
    at_infinity = [over / under for over, under in fractions]
    return Values(steps[-1].total if steps else a, top, bottom, at_infinity)
