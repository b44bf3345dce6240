"""Polynomials over GF(2) as the bits of an integer, where that beats FLINT's word for each bit."""

from __future__ import annotations


def is_irreducible(f: int) -> bool:
    """Rabin's test, for which FLINT needs over a second in degree 2048. Most candidates in a search
    have a small factor, so the first rounds look for one.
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
        power = _remainder(power, f)
        if i < degree and (i <= 16 or degree % i == 0):
            a, b = f, power ^ 2
            while b:
                a, b = b, _remainder(a, b)
            if a != 1:
                return False
    return power == _remainder(2, f)


def _remainder(a: int, b: int) -> int:
    while (gap := a.bit_length() - b.bit_length()) >= 0:
        a ^= b << gap
    return a


def inverse(a: int, modulus: int) -> int:
    """Euclid's algorithm, keeping x*a = u and y*a = v."""
    u, v, x, y = a, modulus, 1, 0
    while u != 1:
        gap = u.bit_length() - v.bit_length()
        if gap < 0:
            u, v, x, y, gap = v, u, y, x, -gap
        u ^= v << gap
        x ^= y << gap
    return x
