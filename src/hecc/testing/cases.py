"""Builds curves and operands from a source of small choices. Choosing 0 each time gives the
simplest, which is what lets Hypothesis shrink them.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from random import Random

from ..algebra.field import FieldElement, FiniteField, digits
from ..algebra.internals import polynomial_of, quadratic_constant
from ..algebra.polynomial import Polynomial
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.jacobian import Jacobian
from ..curves.point import Point
from ..errors import InvalidInputError

Choose = Callable[[int], int]  # gives an integer from 0 to below its argument

RELATIONS = ("random", "shared points", "equal", "opposite", "sum of low degree")
_TRIES = 40


def element(choose: Choose, field: FiniteField) -> FieldElement:
    """Often at an end of the range, or next to a power of two."""
    q = field.order()
    kind = choose(4) if q > 64 else 1
    if kind == 0:
        return field.from_integer((0, 1, q - 1, 2, q - 2, q // 2, q // 2 + 1)[choose(7)])
    if kind == 3:
        return field.from_integer((2 ** choose(q.bit_length()) - choose(2)) % q)
    return field.from_integer(choose(q))


def _polynomial(choose: Choose, field: FiniteField, length: int, *top: FieldElement) -> Polynomial:
    return polynomial_of(field, [*(element(choose, field) for _ in range(length)), *top])


def _unit(choose: Choose, field: FiniteField) -> FieldElement:
    return element(choose, field) or field.one()


def _tops(choose: Choose, field: FiniteField, model: str) -> tuple[FieldElement, FieldElement]:
    """The coefficients of x^(2g+2) in f and of x^(g+1) in h."""
    twist = quadratic_constant(field) if model == "inert" else None
    if field.characteristic() == 2:
        b, root = _unit(choose, field), element(choose, field)
        return b * b * (root * root + root + (twist or 0)), b
    b = element(choose, field)
    return _unit(choose, field) ** 2 * (twist or 1) - b * b / 4, b


def _smooth(f: Polynomial, h: Polynomial, genus: int, model: str) -> HyperellipticCurve | None:
    with suppress(InvalidInputError):
        if ((found := HyperellipticCurve(f, h=h)).genus, found.model) == (genus, model):
            return found
    return None


def curve(
    choose: Choose, field: FiniteField, genus: int, model: str, simple: bool
) -> HyperellipticCurve | None:
    """With `simple`, f is monic where the model allows it, and h = 0 in odd characteristic."""
    ring, odd = field.polynomial_ring(), field.characteristic() != 2
    without_h = odd and (simple or not choose(2))
    own: Choose = (lambda _: 0) if simple else choose
    if model == "imaginary":
        f = _polynomial(choose, field, 2 * genus + 1, _unit(own, field))
        h = ring.zero() if without_h else _polynomial(choose, field, choose(genus + 1) + 1)
    else:
        a, b = _tops(own, field, model)
        f = _polynomial(choose, field, 2 * genus + 2, a + b * b / 4 if without_h else a)
        h = ring.zero() if without_h else _polynomial(choose, field, genus + 1, b)
    for i in range(_TRIES):  # nudge a singular curve
        nudge = ring.from_integers(digits(i, min(field.order(), 4), 2 * genus + 1))
        if found := _smooth(f + nudge, h if odd else h or ring.one(), genus, model):
            return found
    return None


def curve_with_a_low_double(
    choose: Choose, field: FiniteField, genus: int, simple: bool
) -> DivisorClass | None:
    """A class of full degree whose double has degree 1: f = v^2 + h*v + u^2*w with w linear."""
    one, odd = field.one(), field.characteristic() != 2
    u, v = _polynomial(choose, field, genus, one), _polynomial(choose, field, genus + 1)
    h = _polynomial(choose, field, 0 if odd and (simple or not choose(2)) else genus + 1)
    found = _smooth(v * (v + h) + u * u * _polynomial(choose, field, 1, one), h, genus, "imaginary")
    return None if found is None else found.jacobian()(u, v)


def _points(choose: Choose, own: HyperellipticCurve) -> list[Point]:
    """A few points, so that draws from them repeat. Weierstrass points are among them."""
    field, points = own.field, list[Point]()
    for _ in range(own.genus + 1):
        start = element(choose, field).to_integer()
        xs = (
            field.from_integer((start + i) % field.order())
            for i in range(min(_TRIES, field.order()))
        )
        points += islice((point for x in xs for point in own.lift_x(x, all=True)), 1)
    if choose(3) == 2:
        branching = own.h if field.characteristic() == 2 else own.h * own.h + 4 * own.f
        points[:0] = [own.lift_x(x) for x, _ in branching.roots()[:2]]
    return points


def _sum_of_points(
    choose: Choose, jacobian: Jacobian, points: list[Point], most: int
) -> DivisorClass:
    g, model = jacobian.curve.genus, jacobian.curve.model
    count = (most if choose(2) else choose(most + 1)) if points else 0
    chosen = [(point := points[choose(len(points))], -point)[choose(2)] for _ in range(count)]
    if model == "inert":
        terms = [jacobian(a, -b) for a, b in zip(chosen[::2], chosen[1::2], strict=False)]
    else:
        terms = [jacobian(point) for point in chosen]
    if model == "real":  # any weight n that this degree allows
        shift = choose(g - count + 1) + count - (g + 1) // 2
        plus, minus = jacobian.curve.points_at_infinity()
        terms.append(shift * jacobian(plus, minus))
    return sum(terms, jacobian.zero())


def single(choose: Choose, jacobian: Jacobian) -> DivisorClass:
    if choose(3) == 2:
        return jacobian.random_element(Random(choose(2**32)))
    return _sum_of_points(choose, jacobian, _points(choose, jacobian.curve), jacobian.curve.genus)


def pair(choose: Choose, jacobian: Jacobian, relation: str) -> tuple[DivisorClass, DivisorClass]:
    g = jacobian.curve.genus
    if relation == "shared points":
        points = _points(choose, jacobian.curve)
        return _sum_of_points(choose, jacobian, points, g), _sum_of_points(
            choose, jacobian, points, g
        )
    first = single(choose, jacobian)
    if relation == "sum of low degree":
        return first, _sum_of_points(
            choose, jacobian, _points(choose, jacobian.curve), g - 1
        ) - first
    return first, single(
        choose, jacobian
    ) if relation == "random" else first if relation == "equal" else -first
