"""What goes through the door to FLINT, against hecc's own loops and against definitions."""

from contextlib import contextmanager
from functools import reduce
from operator import mul
from unittest.mock import patch

import pytest
from support import P61, P127

from hecc import GF, count_operations
from hecc.algebra import polynomial

SIZES = [2, 3, 4, 9, 65521, P61, 2**64 - 59, 2**64 + 13, P127, 2**67, 3**20, P127**2]


@contextmanager
def from_length(length):
    """FLINT gets the polynomials from this length on."""
    limits = {"_LONG": length, "_LONG_IN_EXTENSION": length, "_LONG_EXPONENT": 2**length}
    with patch.multiple(polynomial, **limits):
        yield


def operations(a, b):
    scale, shift = b.leading_coefficient(), a.leading_coefficient()
    found = [a * b, divmod(a, b), a // b, a.gcd(b), a.xgcd(b), b.xgcd(a), pow(a, 1000, b)]
    return [*found, polynomial.substituted(a, scale, shift)]


@pytest.mark.parametrize("q", SIZES)
def test_both_ways_give_the_same_polynomials(q):
    ring = GF(q).polynomial_ring()
    a, b, c, d = (ring.random_element(n, seed=n) for n in (9, 5, 3, 0))
    for pair in [(a, b), (b, a), (a * c, b * c), (a * b, b), (a, a), (a, a * d), (a, d), (d, c)]:
        with from_length(1):
            found = operations(*pair)
        with from_length(1000):
            assert found == operations(*pair)


@pytest.mark.parametrize("q", [P61, 9])
def test_counts_do_not_depend_on_who_does_the_work(q):
    a, b = (GF(q).polynomial_ring().random_element(n, seed=n) for n in (12, 5))
    counts = set()
    for length in (1, 1000):
        with from_length(length), count_operations() as ops:
            operations(a, b)
        counts.add(repr(ops))
    assert len(counts) == 1
    with count_operations() as ops:
        GF(q).polynomial_ring().random_element(199, seed=1) ** 2
    assert ops.multiplications >= 200 * 200


@pytest.mark.parametrize("q", [4, 9, 3**5, 2**67, 3**97, 251**7, P61**2, P127**3])
def test_inverses_powers_and_traces(q):
    F = GF(q)
    p = F.characteristic()
    for a in (F.one(), -F.one(), F.gen(), F.from_integer(q - 1), F.random_element(seed=1) or F(1)):
        assert a * a.inverse() == 1
        assert a**100 == reduce(mul, [a] * 100)
        assert a.trace() == sum(a**p**i for i in range(F.degree()))
    assert (F.zero() ** 100, F.zero().trace()) == (0, 0)
