"""The Frobenius map of the least field that holds a curve's equation, and multiplication by it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from ..algebra.counting import uncounted
from ..engines import table
from ..engines.engine import Pack, Raw
from ..errors import UnsupportedError
from ..models.model import classify
from ..native import conjugates as native_conjugates
from ..native.packs import NativePacks
from ..orders import subfield
from ..orders.budget import Budget
from ..orders.expansion import Expansion
from ..orders.facts import Facts
from ..reference.conjugates import conjugates

if TYPE_CHECKING:
    from .jacobian import Jacobian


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

    def _orbit(self, a: Raw) -> Pack:
        """An engine's own form serves if its change of model is defined over the subfield."""
        engine, packs = self._jacobian._engine, self._jacobian._packs
        if not self._commutes:
            orbit = conjugates(engine.divisor(a), self.period, self._power)
            return packs.pack(map(engine.load, orbit))
        if isinstance(packs, NativePacks):
            return native_conjugates.conjugates(packs, a, self.period, self._power)
        return conjugates(a, self.period, self._power)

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
        digits = self._expansion.digits(k)
        if not (bits := max(map(abs, digits)).bit_length()):
            return self._jacobian.zero()._raw
        # With one window the conjugates fall into buckets, and nothing is doubled.
        width = min(bits + 1, self.period.bit_length())
        return self._jacobian._packs.pippenger(self._orbit(a), digits, max(width, 2))
