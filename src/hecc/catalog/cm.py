"""The curves of van Wamelen, "Examples of genus two CM curves defined over the rationals".

cm.json has all but y^2 = x^5 - 1. Each has multiplication by the integers of a cyclic quartic field
Q(t), where t is imaginary. The file gives t's minimal polynomial and a basis of those integers.

If p splits completely, Frobenius generates the product of two primes above p that are not complex
conjugates. It is a shortest vector of that ideal, as its absolute values are all sqrt(p), and the
only roots of unity are 1 and -1. So LLL gives L(T) for the curve or else for its twist.
"""

from __future__ import annotations

import json
from functools import cache
from itertools import product
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ..algebra import flint
from ..algebra.field import FiniteField
from ..zeta.series import Series, coefficients, complete, excesses


class CMField(NamedTuple):
    modulus: list[int]
    denominator: int  # of the basis
    basis: list[list[int]]
    curves: list[list[int]]  # the f of y^2 = f

    def series(self, field: FiniteField) -> Series | None:
        """L(T) or L(-T) over GF(p), where a_1 <= 0. None unless p splits completely."""
        p = field.order()
        factors = [f.to_integers() for f, _ in field.polynomial_ring()(self.modulus).factor()]
        if len(factors) < 4 or self.denominator % p == 0:
            return None
        modulus, first, second = map(flint.fmpz_poly, (self.modulus, *factors[:2]))
        basis = [*map(flint.fmpz_poly, self.basis)]  # -t is the last root, and so not the second
        spanning = [b * c % modulus for b in basis for c in (first * second, p)]
        ideal = flint.fmpz_mat([[a[j] for j in range(4)] for a in spanning]).hnf().tolist()[:4]
        traces = [4, *(-s for s in excesses(self.modulus[::-1], 6))]
        form = flint.fmpz_mat([[(-1) ** j * traces[i + j] for j in range(4)] for i in range(4)])
        rows = flint.fmpz_mat(ideal)
        rows = (rows * form * rows.transpose()).lll(True, 0.99, 0.51, "gram")[1] * rows
        for combination in product((0, 1, -1), repeat=4):
            vector = flint.fmpz_mat([list(combination)]) * rows
            if (vector * form * vector.transpose())[0, 0] == 4 * p * self.denominator**2:
                pi = flint.fmpz_poly(vector.entries())
                s_1, s_2 = (int(sum(map(mul, a.coeffs(), traces))) for a in (pi, pi * pi))
                s = [-abs(s_1) // self.denominator, -s_2 // self.denominator**2]
                return complete(coefficients(s), p)
        return None


@cache
def fields() -> list[CMField]:
    text = Path(__file__).with_name("cm.json").read_text(encoding="utf-8")
    return [CMField(**line) for line in json.loads(text)]
