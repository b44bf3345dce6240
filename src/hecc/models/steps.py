"""The elementary maps between models, from which every change of model is composed.

A place is an affine point (x, y), or a sign at infinity: 1 for inf+, -1 for inf-, 0 for inf.
A divisor keeps its class, and stays semi-reduced.
"""

from __future__ import annotations

from typing import NamedTuple, Protocol

from ..algebra.embedding import Embedding
from ..algebra.field import FieldElement
from ..algebra.internals import polynomial_of
from ..algebra.polynomial import Polynomial
from ..errors import InvalidInputError, brief
from ..text.elements import field_name
from .divisors import divisors_over, join
from .model import Divisor, Model
from .substitution import Substitution

Place = tuple[FieldElement, FieldElement] | int


class Step(Protocol):
    @property
    def target(self) -> Model: ...
    def place(self, place: Place, /) -> Place: ...
    def divisor(self, d: Divisor, /) -> Divisor: ...
    def inverse(self) -> Step: ...


def _excess_at_infinity(model: Model, d: Divisor) -> int:
    """Up to fibres of x, a class is its affine part and this many times inf+ (or inf). A negative
    number stands for inf-.
    """
    if model.kind == "real":
        return 2 * (d.n - model.zero().n) + d.u.degree()
    return d.u.degree() % 2


def _with_excess(model: Model, u: Polynomial, v: Polynomial, excess: int) -> Divisor:
    n = model.zero().n + (excess - u.degree()) // 2
    return Divisor(u, v, n if model.kind == "real" else 0)


class Affine(NamedTuple):
    """A substitution, which keeps infinity in place."""

    source: Model
    target: Model
    substitution: Substitution

    @staticmethod
    def of(source: Model, substitution: Substitution) -> Affine:
        return Affine(source, substitution.model(source), substitution)

    def place(self, place: Place) -> Place:
        if isinstance(place, int):
            return place
        a, b, c, w = self.substitution
        x = (place[0] - b) / a
        return x, (place[1] - w(x)) / c

    def divisor(self, d: Divisor) -> Divisor:
        return self.substitution.divisor(d)

    def inverse(self) -> Affine:
        return Affine(self.target, self.source, self.substitution.inverse())


def reverse(f: Polynomial, degree: int) -> Polynomial:
    """x^degree * f(1/x)."""
    return polynomial_of(f.base_ring(), [f[degree - i] for i in range(degree + 1)])


class Reciprocal(NamedTuple):
    """X = 1/x and Y = y/x^(g+1), between models with deg f <= 2g + 2 and deg h <= g + 1. It swaps
    the points at infinity with those over 0.
    """

    source: Model
    target: Model

    def place(self, place: Place) -> Place:
        source, target, top = self.source, self.target, self.source.genus + 1
        if isinstance(place, int):
            ys = source.field.solve_quadratic(target.h[0], target.f[0])
            is_plus = source.v_plus is None or ys[0] == source.v_plus[top]
            return source.field.zero(), ys[0 if is_plus == (place >= 0) else 1]
        x, y = place
        if x:
            return 1 / x, y / x**top
        return 0 if target.v_plus is None else 1 if y == target.v_plus[top] else -1

    def divisor(self, d: Divisor) -> Divisor:
        source, target, x = self.source, self.target, d.u.parent().gen()
        u = reverse(d.u, d.u.degree()).monic()
        parts = [Divisor(u, reverse(d.v, source.genus + 1) % u)]
        if excess := _excess_at_infinity(source, d):
            image = self.place(1 if excess > 0 else -1)
            lifts = divisors_over(target, x, abs(excess))
            parts += [lift for lift in lifts if (x[0], lift.v[0]) == image]
        sign = -1 if self.place((x[0], d.v[0])) == -1 else 1
        return _with_excess(target, *join(target, parts)[:2], sign * (d.u.degree() - u.degree()))

    def inverse(self) -> Reciprocal:
        return Reciprocal(self.target, self.source)


class Extension(NamedTuple):
    """The same equation over a larger field or, `downward`, the way back for what is rational."""

    source: Model
    target: Model
    embedding: Embedding
    downward: bool = False

    def _not_rational(self, what: str) -> InvalidInputError:
        return InvalidInputError(f"{what} is not defined over {field_name(self.target.field)}")

    def _element(self, a: FieldElement) -> FieldElement:
        image = self.embedding.down(a) if self.downward else self.embedding.up(a)
        if image is None:
            raise self._not_rational(f"the coordinate {brief(a)}")
        return image

    def place(self, place: Place) -> Place:
        if not isinstance(place, int):
            return self._element(place[0]), self._element(place[1])
        if self.target.kind == "inert":
            raise self._not_rational("this point at infinity")
        return place

    def divisor(self, d: Divisor) -> Divisor:
        u, v = (polynomial_of(self.target.field, map(self._element, f)) for f in d[:2])
        excess = _excess_at_infinity(self.source, d)
        if excess and self.target.kind == "inert":
            raise self._not_rational("this class, with unequal weights at inf+ and inf-,")
        return _with_excess(self.target, u, v, excess)

    def inverse(self) -> Extension:
        return Extension(self.target, self.source, self.embedding, not self.downward)
