"""The attack of Rueck, "On the discrete logarithm in the divisor class group of curves", on a
subgroup whose order is the characteristic p.

If p*D is the divisor of a function F, then D -> dF/F is an injective homomorphism into the regular
differentials. Its value at a point lies in the additive group of the field, where a logarithm is a
division.
"""

from __future__ import annotations

from ...algebra.field import FieldElement
from ...engines.miller.functions import Miller
from ...engines.table import Choice
from ...models.model import Divisor, Model
from ...models.substitution import minimal
from ..part import NoSolutionError, Part, Run

Point = tuple[FieldElement, FieldElement]
_POINTS = 256  # values of x that are tried, of which nearly half will do


def seconds(group: Choice, p: int) -> float:
    model = group.engine.model
    if group.backend == "native":
        return 3e-3 + 20 * p.bit_length() * group.engine.step_seconds
    return 3e-4 * p.bit_length() * model.genus**2 * (1 + model.field.order().bit_length() / 256)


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
    model, substitution = minimal(part.base.parent()._model)
    miller = Miller(model, part.base.parent().cpu)
    classes = [substitution.divisor(d._divisor()) for d in (part.target, part.base)]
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
