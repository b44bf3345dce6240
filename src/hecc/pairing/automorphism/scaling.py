"""The maps (x, y) -> (alpha*x, gamma*y) of y^2 = x^5 + a and y^2 = x^5 + ax."""

from __future__ import annotations

from typing import NamedTuple

from ...algebra.field import FieldElement
from ...algebra.internals import polynomial_of
from ...engines.choice import Choice
from ...engines.engine import Raw
from ...models.model import Divisor


class Scaling(NamedTuple):
    """An automorphism, or the isomorphism from a twist."""

    alpha: FieldElement
    gamma: FieldElement

    def power(self, j: int) -> Scaling:
        return Scaling(self.alpha**j, self.gamma**j)

    def divisor(self, d: Divisor) -> Divisor:
        """For a degree of at most 2, where v has no term x^2."""
        (u, v, _), field = d, d.u.base_ring()
        u = polynomial_of(field, [c * self.alpha ** (u.degree() - i) for i, c in enumerate(u)])
        return Divisor(u, polynomial_of(field, [v[0] * self.gamma, v[1] * self.gamma / self.alpha]))


class EngineScaling:
    """An automorphism on an engine's raw values."""

    def __init__(self, group: Choice, psi: Scaling) -> None:
        self._engine, self._psi = group.engine, psi

    def __call__(self, a: Raw) -> Raw:
        return self._engine.load(self._psi.divisor(self._engine.divisor(a)))

    def combine(self, a: Raw, scalars: list[int], width: int) -> Raw:
        """The sum of scalars[i] * psi^i(a)."""
        orbit = [a]
        for _ in range(3):
            orbit.append(self(orbit[-1]))
        return self._engine.straus([*zip(scalars, orbit, strict=True)], width, "auto")
