"""Products, quotients and gcds by every method, in Python and in C, against plain division."""

from functools import cache
from itertools import product

import pytest
from forcing import forced
from hypothesis import given
from hypothesis import strategies as st
from support import P61, P127, random_curve

from hecc import GF, count_operations
from hecc.engines.native.probe import PolynomialProbe
from hecc.laws import gcd
from hecc.laws.law import Thresholds

METHODS = [gcd.euclid, gcd.pseudo_division, gcd.half_gcd]
THRESHOLDS = [
    Thresholds(),
    Thresholds(euclid=1),
    Thresholds(half_gcd=1, karatsuba=1),
    Thresholds(half_gcd=12, karatsuba=5, euclid=9),
]
# The ends of each kernel with vectors, and one field for each other kind of element.
FIELDS = [2, 2**5, 2**8, 2**9, 2**31, 2**32, 2**33, 2**64, 3, 2**32 - 5, P61, P127, 2**130, 9]


@cache
def groups(q):
    C = random_curve(q, 1)
    return [forced(C, t, cpu=cpu) for t, cpu in product(THRESHOLDS, ["auto", "portable"])]


@st.composite
def operands(draw, q, most):
    """(A, B) built up from their remainders, so that quotients of any degree and common factors
    occur over large fields too.
    """
    ring, generator = GF(q).polynomial_ring(), draw(st.randoms(use_true_random=True))
    A, B = ring.random_element(draw(st.sampled_from([0, 0, 1, 5])), seed=generator), ring.zero()
    degree = max(A.degree() + 2, draw(st.integers(2, most)))
    while A.degree() < degree or not B:
        step = generator.choice([1] * 12 + [2, 3, 7])
        A, B = ring.random_element(step, seed=generator) * A + B, A
    return A, B


def by_division(A, B, n):
    """The first remainder of degree at most n, its cofactor of B, and the one before that."""
    rows = [(A, 0 * A), (B, A**0)]
    while rows[-1][0].degree() > n:
        (r0, c0), (r1, c1) = rows[-2:]
        rows.append((r0 % r1, c0 - r0 // r1 * c1))
    return *rows[-1], rows[-2][1]


def up_to_factors(R, C, before):
    return R / C.leading_coefficient(), C.monic(), before and before.monic()


@pytest.mark.parametrize("q", [2, 3, 2**5, P61])
@given(data=st.data())
def test_the_reference_methods(q, data):
    A, B = data.draw(operands(q, 20))
    n = data.draw(st.integers(0, A.degree() - 1))
    for method in METHODS:
        R, C, E = gcd.xgcd_partial(A, B, n, method)
        assert up_to_factors(R, C, E) == up_to_factors(*by_division(A, B, n))
        assert not (R * E + A) % C
        assert gcd.xgcd(B, A, method) == B.xgcd(A)
    assert gcd.partial_product(A, B, n) == (A * B).shift(-n)
    assert gcd.exact_quotient(B, (A, B), (B, B)) == A + B


@pytest.mark.parametrize("q", FIELDS)
@given(data=st.data())
def test_the_c_twins(q, data):
    A, B = data.draw(operands(q, 80 if q < 2**9 else 24))
    n, cut = (data.draw(st.integers(0, k * A.degree() - 1)) for k in (1, 2))
    square = A * A
    expected = (A * B).shift(-cut), divmod(square, B), B.xgcd(A), by_division(A, B, n)
    for group in groups(q):

        def in_c(*arguments, group=group):
            return tuple(PolynomialProbe(group, *arguments).results())

        assert in_c("PRODUCT", A, B, cut)[0] == expected[0]
        assert in_c("DIVISION", square, B)[:2] == expected[1]
        assert in_c("XGCD", B, A) == expected[2]
        assert in_c("XGCD_LEFT", B, A)[:2] == expected[2][:2]
        assert up_to_factors(*in_c("XGCD_PARTIAL", A, B, n)) == up_to_factors(*expected[3])


@pytest.mark.parametrize("q", [3, 2**32 - 5, 2**8, 2**31, 2**64])
def test_long_sums_of_the_largest_products(q):
    ring = GF(q).polynomial_ring()
    A, top = ring.from_integers([q - 1] * 300), GF(q).from_integer(q - 1)
    expected = ring([top * top * min(k + 1, 599 - k) for k in range(599)])
    for group in groups(q):
        assert PolynomialProbe(group, "PRODUCT", A, A).results()[0] == expected


def test_what_each_method_saves():
    ring = GF(P61).polynomial_ring()
    A, B = ring.random_element(20, seed=1), ring.random_element(19, seed=2)
    for method, inversions in [(gcd.euclid, 19), (gcd.pseudo_division, 0)]:
        with count_operations() as ops:
            method(A, B, 0)
        assert ops.inversions == inversions
    with count_operations() as ops:
        gcd.partial_product(B, B, 19)
    assert ops.multiplications == 20 * 21 // 2
