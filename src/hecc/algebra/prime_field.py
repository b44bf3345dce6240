"""GF(p) on gmpy2's integers."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

import gmpy2

from .field import FiniteField, Raw


class PrimeField(FiniteField):
    """A raw value is an `mpz` from 0 to p - 1."""

    _zero = gmpy2.mpz(0)
    _one = gmpy2.mpz(1)

    def __init__(self, p: int) -> None:
        super().__init__(p, 1)
        self._prime = gmpy2.mpz(p)

    def _from_integer(self, n: int) -> Raw:
        return gmpy2.mpz(n)

    def _to_integer(self, a: Raw) -> int:
        return int(a)

    def _add(self, a: Raw, b: Raw) -> Raw:
        return (a + b) % self._prime

    def _sub(self, a: Raw, b: Raw) -> Raw:
        return (a - b) % self._prime

    def _mul(self, a: Raw, b: Raw) -> Raw:
        return a * b % self._prime

    def _invert(self, a: Raw) -> Raw:
        return gmpy2.invert(a, self._prime)

    def _dot(self, a: Sequence[Raw], b: Sequence[Raw]) -> Raw:
        return sum(map(mul, a, b)) % self._prime

    def _power(self, a: Raw, exponent: int) -> Raw:
        return gmpy2.powmod(a, exponent, self._prime)
