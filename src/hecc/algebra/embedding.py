"""A field inside a larger one."""

from __future__ import annotations

from functools import lru_cache

from ..errors import InvalidInputError
from . import factoring
from .counting import uncounted
from .field import FieldElement, FiniteField, digits
from .polynomial import Polynomial


class Embedding:
    """Sends the small field's generator to a root of its modulus: the norm of the large field's
    generator if that is one, as between Conway polynomials, and otherwise the least.
    """

    @uncounted()
    def __init__(self, small: FiniteField, large: FiniteField) -> None:
        if small._p != large._p or large._m % small._m:
            raise InvalidInputError(f"{large._name()} is no extension of {small._name()}")
        self.small, self.large = small, large
        modulus = large.polynomial_ring()(small.modulus())
        root = large.gen() ** ((large._q - 1) // (small._q - 1)) if small._m > 1 else large.one()
        if modulus(root):
            root = modulus.roots()[0][0]
        self._basis = [large.one()]
        while len(self._basis) < small._m:
            self._basis.append(self._basis[-1] * root)

    def up(self, a: FieldElement) -> FieldElement:
        terms = zip(digits(a.to_integer(), self.small._p, self.small._m), self._basis, strict=True)
        return sum((c * power for c, power in terms if c), self.large.zero())

    def down(self, a: FieldElement) -> FieldElement | None:
        """The element that `up` sends to a, if there is one."""
        p, m = self.large._p, self.large._m
        *columns, target = (digits(b.to_integer(), p, m) for b in (*self._basis, a))
        found = factoring.solve_linear(p, columns, target)
        if found is None:
            return None
        return self.small.from_integer(sum(c * p**i for i, c in enumerate(found)))

    def polynomial(self, f: Polynomial) -> Polynomial:
        return Polynomial._of(self.large, map(self.up, f))


@lru_cache(maxsize=64)
def embedding(small: FiniteField, large: FiniteField) -> Embedding:
    return Embedding(small, large)
