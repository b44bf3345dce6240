"""The Frobenius map of the least field that holds a curve's equation, and multiplication by it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from ...algebra.counting import uncounted
from ...engines import table
from ...engines.engine import Raw
from ...engines.native.group import NativeGroup
from ...errors import UnsupportedError
from ...models import subfield
from ...models.model import classify
from ...runtime.budget import Budget
from ...zeta.facts import Facts
from .conjugates import conjugates
from .expansion import Expansion
from .native import combine

if TYPE_CHECKING:
    from ..jacobian import Jacobian


class Frobenius:
    """On a real model that field must also hold y_plus, so that inf+ stays where it is."""

    @uncounted()
    def __init__(self, jacobian: Jacobian) -> None:
        model, self._jacobian = jacobian._model, jacobian
        self._d = subfield.degree_of(model)
        self._power, self.period = (
            model.field.characteristic() ** self._d,
            model.field.degree() // self._d,
        )
        working, (a, b, c, w) = table.plan(model, jacobian.algorithm).working
        self._commutes = self._d % subfield.degree_of(working, [a, b, c, *w]) == 0

    def power(self, a: Raw, n: int) -> Raw:
        engine, n = self._jacobian._engine, n % self.period
        return engine.load(conjugates(engine.divisor(a), 2, self._power**n)[1]) if n else a

    @cached_property
    @uncounted()
    def _expansion(self) -> Expansion:
        if self.period == 1:
            raise UnsupportedError(
                "the method 'frobenius' needs an equation whose coefficients, and y_plus on a real "
                "model, lie in a proper subfield"
            )
        f, h = subfield.restrict(self._jacobian._model[:2], self._d)
        small = classify(f, h)
        return Expansion(Facts(small).series(self._jacobian._native, Budget()), self.period)

    def multiply(self, a: Raw, k: int) -> Raw:
        """An engine's own form serves if its change of model is defined over the subfield."""
        engine, digits = self._jacobian._engine, self._expansion.digits(k)
        if self._commutes and isinstance(engine, NativeGroup):
            return combine(engine, a, digits, self._power)
        if self._commutes:
            orbit = conjugates(a, self.period, self._power)
        else:
            orbit = [*map(engine.load, conjugates(engine.divisor(a), self.period, self._power))]
        return engine.straus([*zip(digits, orbit, strict=True)], 0, "auto")
