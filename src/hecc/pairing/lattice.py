"""Short representatives in Z[T]/(a monic polynomial), modulo an ideal."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from ..algebra import flint


def multiples(element: Sequence[int], modulus: Sequence[int]) -> list[list[int]]:
    """The coefficients of element*T^i modulo the modulus, for each i below its degree."""
    polynomial, degree = flint.fmpz_poly, len(modulus) - 1
    rows = (polynomial([0] * i + [*element]) % polynomial([*modulus]) for i in range(degree))
    return [[int(row[j]) for j in range(degree)] for row in rows]


def norm(element: Sequence[int], modulus: Sequence[int]) -> int:
    """The index of the ideal that an element generates."""
    return abs(int(flint.fmpz_mat(multiples(element, modulus)).det()))


class Lattice:
    """A lattice of full rank, from the rows of any basis."""

    def __init__(self, rows: list[list[int]]) -> None:
        reduced = flint.fmpz_mat(rows).lll()
        inverse, denominator = reduced.inv().numer_denom()  # type: ignore[attr-defined]
        self.basis = [[*map(int, row)] for row in reduced.tolist()]
        self._columns = [*zip(*self.basis, strict=True)]
        self._inverse = [[*map(int, column)] for column in inverse.transpose().tolist()]
        self._denominator = int(denominator)

    def combine(self, weights: Sequence[int]) -> list[int]:
        return [sum(map(mul, weights, column)) for column in self._columns]

    def shorten(self, vector: Sequence[int]) -> list[int]:
        """The vector less a near point of the lattice, by Babai's rounding."""
        d = self._denominator
        near = self.combine([(sum(map(mul, vector, c)) + d // 2) // d for c in self._inverse])
        return [x - y for x, y in zip(vector, near, strict=True)]
