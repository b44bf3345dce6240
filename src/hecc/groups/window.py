"""The integers that a group order may still be."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple


class Window(NamedTuple):
    """first + i*step for 0 <= i < size."""

    first: int
    step: int
    size: int

    @staticmethod
    def between(low: int, high: int) -> Window:
        return Window(low, 1, max(high - low + 1, 0))

    @property
    def last(self) -> int:
        return self.first + (self.size - 1) * self.step

    def values(self) -> Iterator[int]:
        return iter(range(self.first, self.last + 1, self.step))

    def holds(self, n: int) -> bool:
        return self.first <= n <= self.last and (n - self.first) % self.step == 0

    def congruent(self, residue: int, modulus: int) -> Window:
        """The members that are `residue` modulo `modulus`."""
        common = gcd(self.step, modulus)
        gap, rest = divmod(residue - self.first, common)
        period = modulus // common
        index = gap * pow(self.step // common, -1, period) % period
        size = 0 if rest else max((self.size - index - 1) // period + 1, 0)
        return Window(self.first + index * self.step, self.step * period, size)
