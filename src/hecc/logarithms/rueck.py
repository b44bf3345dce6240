"""The attack of Rueck, "On the discrete logarithm in the divisor class group of curves", on a
subgroup whose order is the characteristic p.

If p*D is the divisor of a function F, then D -> dF/F is an injective homomorphism into the regular
differentials. Its value at a point lies in the additive group of the field, where a logarithm is a
division. The involution negates a regular differential, so the factors of F that depend on x alone
can be left out.
"""

from __future__ import annotations

from ..algebra.field import FieldElement
from ..algebra.polynomial import Polynomial
from ..curves.divisor import DivisorClass
from ..engines.table import Choice
from ..models.model import Model
from ..models.substitution import minimal
from ..reference.miller import Step, miller_steps
from .part import NoSolutionError, Part, Run

_POINTS = 256  # values of x that are tried, of which nearly half will do


def seconds(group: Choice, p: int) -> float:
    model = group.engine.model
    return 3e-4 * p.bit_length() * model.genus**2 * (1 + model.field.order().bit_length() / 256)


def _value(model: Model, steps: list[Step], x: FieldElement, y: FieldElement) -> FieldElement:
    """The derivative by x of log F(x, y) - log F(x, -y - h), which may divide by zero."""
    h, dh = model.h(x), model.h.derivative()(x)
    dy = (model.f.derivative()(x) - dh * y) / (2 * y + h)

    def of_line(w: Polynomial) -> FieldElement:
        value, slope = w(x), w.derivative()(x)
        term: FieldElement = (dy - slope) / (y - value) - (dy + dh + slope) / (y + h + value)
        return term

    total = model.field.zero()
    for step in steps:
        total = sum((of_line(w) for w, _ in step.flips), 2 * total if step.doubling else total)
    return total


def solve(part: Part, run: Run) -> int | None:
    """None if no point will do, which takes a field that is small beside the genus."""
    model, substitution = minimal(part.base.parent()._model)

    def steps_of(d: DivisorClass) -> list[Step]:
        return list(miller_steps(model, substitution.divisor(d._divisor()), part.size))

    of_base, of_target = steps_of(part.base), steps_of(part.target)
    for _ in range(_POINTS):
        x = model.field.random_element(run.generator)
        for y in model.field.solve_quadratic(model.h(x), model.f(x))[:1]:
            try:
                ratio = _value(model, of_target, x, y) / _value(model, of_base, x, y)
            except ZeroDivisionError:
                continue
            if not part.is_solved_by(k := ratio.to_integer()):
                raise NoSolutionError
            return k
    return None
