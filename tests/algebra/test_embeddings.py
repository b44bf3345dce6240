"""Embeddings of fields are homomorphisms, compose, and are Sage's between Conway polynomials."""

import json
from itertools import combinations_with_replacement, count
from pathlib import Path

import pytest

from hecc import GF, HyperellipticCurve, pairing
from hecc.algebra.embedding import embedding


def random_field(p, m, seed):
    ring = GF(p).polynomial_ring()
    drawn = (ring.random_element(m, monic=True, seed=s) for s in count(1000 * seed))
    return GF(p**m, next(f for f in drawn if f.is_irreducible()))


def image(small, large):
    return embedding(small, large).up(small.gen())


@pytest.mark.parametrize(
    "p, degrees",
    [
        (2, [2, 3, 4, 6, 8, 9, 12, 18, 24, 72]),
        (2, [20, 40, 80]),
        (3, [2, 4, 7, 14, 28, 56]),
        (5, [2, 4, 5, 8, 10]),
        (65537, [2, 3, 4, 6, 8, 12]),
        (2**127 - 1, [2, 4, 8]),
    ],
)
def test_every_triangle_commutes(p, degrees):
    fields = [F for m in degrees for F in (GF(p**m), random_field(p, m, 1), random_field(p, m, 2))]
    for low, middle, high in combinations_with_replacement(fields, 3):
        if middle.degree() % low.degree() == high.degree() % middle.degree() == 0:
            assert embedding(middle, high).up(image(low, middle)) == image(low, high)
            assert low.modulus()(image(low, high)) == 0
        if low.degree() == middle.degree():
            assert embedding(middle, low).up(image(low, middle)) == low.gen()


@pytest.mark.parametrize("p, n", [(2, 36), (2, 60), (2, 64), (3, 24), (3, 40), (7, 18), (1021, 6)])
def test_conway_generators_go_to_norms(p, n):
    for m in (m for m in range(2, n) if n % m == 0):
        assert image(GF(p**m), GF(p**n)) == GF(p**n).gen() ** ((p**n - 1) // (p**m - 1))


def test_roots_that_are_multiples_of_each_other():
    """The traces at r and -r have one quadratic character here, so they split only when shifted."""
    p = 2**255 - 19
    assert image(GF(p**2, "t^2 + 2"), GF(p**12)) ** 2 == -2


def test_a_generator_whose_norms_generate_nothing():
    small, large = GF(2**2), GF(2**4, "t^4 + t^3 + t^2 + t + 1")
    assert large.gen() ** 5 == 1
    assert small.modulus()(image(small, large)) == 0


def test_the_rule_never_changes():
    stored = Path(__file__).parents[1] / "stored" / "embeddings-0.1.json"
    for p, m, n, root in json.loads(stored.read_text(encoding="utf-8")):
        assert image(GF(p**m), GF(p**n)).to_integer() == root


@pytest.mark.parametrize(
    "equation, q",
    [
        ("y^2 + x*y = x^3 + 1", 2**20),
        ("y^2 = x^3 + x + 3", 65537**2),
        ("y^2 = x^3 + t*x + 1", 65537**2),
    ],
)
def test_pairings_after_two_extensions(equation, q):
    C = HyperellipticCurve(equation, field=q)
    first, a = C.map_to_extension(degree=2), C.jacobian().random_element(1)
    b = first.codomain.map_to_extension(degree=2)(first(a))
    assert b == C.map_to_extension(degree=4)(a)
    n = max(r for r, _ in C.jacobian().factored_order() if a.order() % r == 0)
    assert pairing.weil(a.order() // n * a, a.order() // n * b, n) == 1
