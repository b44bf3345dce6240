"""Factoring and linear algebra, by FLINT. It is imported on first use, to keep `import hecc` quick.

Polynomials cross this file as lists of integers, constant first.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from .field import FiniteField, digits, from_digits


@lru_cache(maxsize=64)
def _ring(field: FiniteField) -> Any:
    flint = import_module("flint")
    if field.degree() == 1:
        return flint.fmpz_mod_poly_ctx(field.order())
    modulus = _ring(field.prime_subfield())(list(field._modulus))
    context = flint.fq_default_ctx(modulus=modulus, check_prime=False, check_modulus=False)
    return flint.fq_default_poly_ctx(context)


def _to_flint(field: FiniteField, coefficients: Sequence[int]) -> Any:
    ring = _ring(field)
    if field.degree() == 1:
        return ring(list(coefficients))
    return ring([ring.base_field()(digits(c, field._p, field._m)) for c in coefficients])


def _from_flint(field: FiniteField, polynomial: Any) -> list[int]:
    if field.degree() == 1:
        return [int(c) for c in polynomial.coeffs()]
    return [from_digits(c.to_list(), field._p) for c in polynomial.coeffs()]


def factor(field: FiniteField, coefficients: Sequence[int]) -> list[tuple[list[int], int]]:
    """The monic irreducible factors and their powers, in an order that FLINT has no say in."""
    _, factors = _to_flint(field, coefficients).factor()
    found = [(_from_flint(field, factor), int(power)) for factor, power in factors]
    return sorted(found, key=lambda pair: (len(pair[0]), pair[0][::-1]))


def irreducible(field: FiniteField, coefficients: Sequence[int]) -> bool:
    """Whether a polynomial of positive degree is irreducible."""
    if field.order() == 2:
        return _irreducible_bits(sum(c << i for i, c in enumerate(coefficients)))
    return bool(_to_flint(field, coefficients).is_irreducible())


def _irreducible_bits(f: int) -> bool:
    """Rabin's test over GF(2), on the bits of an integer.

    FLINT spends a word on each bit, and needs over a second in degree 2048. Most candidates in a
    search have a small factor, so the first rounds look for one.
    """
    degree = f.bit_length() - 1
    if not f & 1:
        return degree == 1
    tail = [i for i in range(degree) if f >> i & 1]
    sparse = len(tail) < 8 and 2 * tail[-1] <= degree
    power = 2
    for i in range(1, degree + 1):
        power = int(f"{power:b}", 4)  # the square
        while sparse and (high := power >> degree):
            power ^= high << degree
            for exponent in tail:
                power ^= high << exponent
        power = _remainder_bits(power, f)
        if i < degree and (i <= 16 or degree % i == 0):
            a, b = f, power ^ 2
            while b:
                a, b = b, _remainder_bits(a, b)
            if a != 1:
                return False
    return power == _remainder_bits(2, f)


def _remainder_bits(a: int, b: int) -> int:
    while (gap := a.bit_length() - b.bit_length()) >= 0:
        a ^= b << gap
    return a


def prime_divisors(n: int) -> list[int]:
    """The primes that divide a positive integer, in increasing order."""
    return sorted(int(prime) for prime, _ in import_module("flint").fmpz(n).factor())


def solve_linear(p: int, columns: list[list[int]], target: list[int]) -> list[int] | None:
    """The combination modulo p of independent columns that gives the target, if there is one."""
    flint = import_module("flint")
    rows = [list(row) for row in zip(*columns, target, strict=True)]
    reduced, rank = flint.fmpz_mod_mat(rows, flint.fmpz_mod_ctx(p)).rref()
    return [int(reduced[i, rank]) for i in range(rank)] if rank == len(columns) else None
