"""Scalars in the base Frobenius, on a curve over GF(q) taken over GF(q^m).

The Frobenius map t of GF(q) satisfies P(t) = 0 and t^m = 1 on the Jacobian. A scalar is reduced
modulo t^m - 1 in Z[t]/P, and then has m digits of about q^g/2 at most. See Guenther, Lange and
Stein, "Speeding up the arithmetic on Koblitz curves of genus two".
"""

from __future__ import annotations

from importlib import import_module
from operator import mul

from . import zeta


class Expansion:
    def __init__(self, series: zeta.Series, m: int) -> None:
        flint = import_module("flint")
        self._p, self._m, size = series[::-1], m, len(series) - 1
        modulus, t = flint.fmpz_poly(self._p), flint.fmpz_poly([0, 1])
        multiples = [(t**m - 1) * t**i % modulus for i in range(size)]
        self._matrix = [[int(multiple[j]) for multiple in multiples] for j in range(size)]
        unit = flint.fmpz_mat([[int(i == 0)] for i in range(size)])
        numerators, denominator = flint.fmpz_mat(self._matrix).solve(unit).numer_denom()
        self._inverse, self._norm = [int(c) for c in numerators.entries()], int(denominator)

    def digits(self, k: int) -> list[int]:
        """The m integers d_i with k = sum of d_i t^i."""
        k, norm, (base, *upper) = k % self._norm, self._norm, self._p
        quotient = [(2 * k * c + norm) // (2 * norm) for c in self._inverse]
        rest = [-sum(map(mul, row, quotient)) for row in self._matrix]
        rest[0] += k
        digits = []
        for _ in range(self._m):  # take off a digit, and divide by t
            carry = (2 * rest[0] + base) // (2 * base)
            digits.append(rest[0] - carry * base)
            rest = [c - carry * a for c, a in zip([*rest[1:], 0], upper, strict=True)]
        for i, c in enumerate(rest):  # what is left is small, and t^m = 1
            digits[i % self._m] += c
        return digits
