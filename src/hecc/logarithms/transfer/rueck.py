"""The attack of Rueck, "On the discrete logarithm in the divisor class group of curves", on a
subgroup whose order is the characteristic p.

If p*D is the divisor of a function F, then D -> dF/F is an injective homomorphism into the regular
differentials. Its value at a point lies in the additive group of the field, where a logarithm is a
division.
"""

from __future__ import annotations

from collections.abc import Collection

from ...algebra.field import FieldElement
from ...curves.internals import divisor_of, group_of, model_of
from ...engines.miller.functions import Miller, loop_seconds
from ...models.model import Divisor, Model
from ...models.substitution import minimal
from ..method import Method, Question, Stage, largest
from ..part import NoSolutionError, Part, Run

Point = tuple[FieldElement, FieldElement]
_POINTS = 256  # values of x that are tried, of which nearly half will do


def _value(miller: Miller, model: Model, a: Divisor, p: int, point: Point) -> FieldElement:
    """dF/(F dx) at a point, from F on the tangent there. It may divide by zero."""
    (x, y), ring = point, model.field.polynomial_ring()
    slope = (model.f.derivative()(x) - model.h.derivative()(x) * y) / (2 * y + model.h(x))
    t = ring.gen() - x
    _, top, bottom, _ = miller.values(a, p, t * t, y + slope * t)
    value: FieldElement = top[1] / top(x) - bottom[1] / bottom(x)
    return value


def solve(part: Part, run: Run) -> int | None:
    """None if no point will do, which takes a field that is small beside the genus."""
    model, substitution = minimal(model_of(part.base.parent()))
    miller = Miller(model, group_of(part.base.parent()).backend)
    classes = [substitution.divisor(divisor_of(d)) for d in (part.target, part.base)]
    for _ in range(_POINTS):
        x = model.field.random_element(run.generator)
        for y in model.field.solve_quadratic(model.h(x), model.f(x))[:1]:
            try:
                of_target, of_base = (_value(miller, model, d, part.size, (x, y)) for d in classes)
                ratio = of_target / of_base
            except ZeroDivisionError:
                continue
            if not part.is_solved_by(k := ratio.to_integer()):
                raise NoSolutionError
            return k
    return None


def _stage(question: Question) -> Stage | str:
    group, p = group_of(question.base.parent()), question.size
    if p != group.model.field.characteristic():
        return "the characteristic does not divide the order of the base"
    return Stage("rueck", p, loop_seconds(group, p))


def _aim(model: Model, primes: Collection[int]) -> int:
    return p if (p := model.field.characteristic()) in primes else largest(model, primes)


METHOD: Method = Method("rueck", _stage, solve, aims=_aim)
