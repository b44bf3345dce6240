"""The steps of Bostan, Gaudry and Schost's "Linear recurrences with polynomial coefficients and
application to integer factorization and Cartier-Manin operator", on FLINT's polynomials.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ....algebra import flint
from ....native.backend import Backend
from ....runtime.costs import RATES

Matrix = list[list[int]]


class Blocks:
    """A vector, and a list of products of the matrices M(k) = A + k*B modulo p.

    The list starts as the identity alone. Methods that yield do so after each slice of work.
    """

    @staticmethod
    def longest(d: int) -> int:
        """The length of a block of d by d matrices, at most."""
        return 2**13

    @staticmethod
    def value_seconds(p: int, n: int, d: int) -> float:
        """For each block that is extrapolated from n others."""
        return RATES["recurrence, python"]["value"] * d * d

    def __init__(
        self, p: int, a: Matrix, b: Matrix, vector: list[int], room: int, backend: Backend
    ) -> None:
        self._p, self._d = p, len(a)
        self._a, self._b = (flint.nmod_mat(matrix, p) for matrix in (a, b))
        self._vector = flint.nmod_mat([[c] for c in vector], p)
        self._blocks: list[Any] = [self._a**0]

    def vector(self) -> list[int]:
        return [int(c) for c in self._vector.entries()]

    def _matrix(self, k: int) -> Any:
        return self._a + self._b * k

    def extrapolate(self, first: int, n: int, size: int) -> Iterator[None]:
        """Keep n blocks from `first` on. As values at 0 ... n - 1 of a polynomial of lower degree,
        they give by Lagrange's formula those up to size - 1. Yields once for each entry.
        """
        p, d, known = self._p, self._d, self._blocks[first : first + n]
        up = list(accumulate(range(1, size), lambda product, t: product * t % p, initial=1))
        last = pow(up[-1], -1, p)
        down = list(accumulate(range(size - 1, 0, -1), lambda c, t: c * t % p, initial=last))[::-1]
        weights = [(-1) ** (n - 1 - i) * down[i] * down[n - 1 - i] % p for i in range(n)]
        kernel = flint.nmod_poly([0, *(down[t] * up[t - 1] % p for t in range(1, size))], p)
        scales = [flint.nmod(up[t] * down[t - n], p) for t in range(n, size)]
        rows = []
        for values in zip(*(block.entries() for block in known), strict=True):
            sums = (
                flint.nmod_poly([c * w for c, w in zip(values, weights, strict=True)], p) * kernel
            )
            rows.append([sums[t] * scale for t, scale in enumerate(scales, n)])
            yield
        self._blocks = known + [flint.nmod_mat(d, d, list(e), p) for e in zip(*rows, strict=True)]

    def merge(self, n: int) -> Iterator[None]:
        """Join 4n blocks of n - 1 matrices in pairs, each with the matrix that lies between."""
        for i in range(2 * n):
            between = self._matrix((2 * i + 1) * n)
            self._blocks[i] = self._blocks[2 * i + 1] * between * self._blocks[2 * i]
            yield

    def apply(self, k: int, n: int, first: int | None, count: int) -> Iterator[None]:
        """Multiply the vector by M(k), M(k + n), ..., and before each by the next block, if any."""
        for i in range(count):
            if first is not None:
                self._vector = self._blocks[first + i] * self._vector
            self._vector = self._matrix(k + i * n) * self._vector
            yield
