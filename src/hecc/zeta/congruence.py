"""What is known of the coefficients of L(T) modulo an integer."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from ..algebra import flint
from .series import complete, twisted


class Congruence(NamedTuple):
    """Modulo `modulus`, a_0 ... a_g are the `residues` plus some combination of the `lattice`.

    That is in Hermite's form: its entry (n, row) has the first n places zero, and then a proper
    divisor of the modulus. Without entries, each coefficient has one residue.
    """

    residues: list[int]
    modulus: int
    lattice: tuple[tuple[int, list[int]], ...] = ()

    @staticmethod
    def spanning(candidates: Sequence[list[int]], modulus: int) -> Congruence:
        """The narrowest that allows each of these lists a_0 ... a_g."""
        first, size = candidates[0], len(candidates[0])
        rows = [[a - b for a, b in zip(other, first, strict=True)] for other in candidates]
        rows += [[modulus * (i == j) for j in range(size)] for i in range(size)]
        basis = [[*map(int, row)] for row in flint.fmpz_mat(rows).hnf().tolist()[:size]]
        lattice = ((n, row) for n, row in enumerate(basis) if row[n] < modulus)
        return Congruence(first, modulus, tuple(lattice))

    def twisted(self) -> Congruence:
        lattice = ((n, [(-1) ** n * c for c in twisted(row)]) for n, row in self.lattice)
        return Congruence(twisted(self.residues), self.modulus, tuple(lattice))

    def _nearest(self, exact: Sequence[int]) -> list[int]:
        """A member that starts with these coefficients, if any does."""
        member = self.residues
        for n, row in self.lattice:
            if n < len(exact):
                times = (exact[n] - member[n]) // row[n]
                member = [a + times * b for a, b in zip(member, row, strict=True)]
        return member

    def of_next(self, exact: Sequence[int]) -> tuple[int, int]:
        """The residue and the modulus of the coefficient after these."""
        n = len(exact)
        return self._nearest(exact)[n], next(
            (r[n] for i, r in self.lattice if i == n), self.modulus
        )

    def of_order(self, q: int) -> tuple[int, int]:
        """The residue and the modulus of L(1)."""
        steps = (sum(complete(row, q)) for _, row in self.lattice)
        return sum(complete(self.residues, q)), gcd(self.modulus, *steps)

    def allows(self, a: Sequence[int]) -> bool:
        return not any((c - r) % self.modulus for c, r in zip(a, self._nearest(a), strict=False))
