"""The word-level model of Gonda et al.'s arithmetic, against Python's integers."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hecc.algebra import mersenne61 as m
from hecc.algebra.mersenne61 import P

reduced = st.sampled_from([0, 1, 2**60, P - 2, P - 1]) | st.integers(0, P - 1)


@settings(max_examples=200)
@given(reduced, reduced, reduced, reduced, st.integers(0, 61))
def test_operations(a, b, c, d, times):
    assert (m.add(a, b), m.subtract(a, b)) == ((a + b) % P, (a - b) % P)
    assert m.multiply(a, b) == a * b % P
    assert m.fused([(a, b), (c, d), (a, d)], [b, c]) == (a * b + c * d + a * d + b + c) % P
    assert m.add_many([a, b, c, d] * 2) == 2 * (a + b + c + d) % P
    assert m.halve(a, times) * 2**times % P == a
    if a:
        assert m.invert_binary_gcd(a) == m.invert_fermat(a) == pow(a, -1, P)
    w = a * b - 3 * c * d
    assert (m.montgomery_reduce(w) * 2**64 - w) % P == 0
    assert abs(m.montgomery_reduce(w)) <= abs(w) // 2**64 + 2**60 + 1


def test_the_papers_single_fold_fails_from_three_terms_on():
    assert m.add_as_printed([P - 1, P - 1]) == P - 2
    assert m.add_as_printed([P - 1, 0, 0, 0]) != m.add_many([P - 1, 0, 0, 0]) == P - 1
