"""The Tate and Weil pairings by plain Miller, on any curve."""

from functools import cache
from itertools import islice, product
from math import gcd
from random import Random

import pytest
from support import name_of, random_curve, vectors

from hecc import GF, HyperellipticCurve, InvalidInputError, pairing


def curves_of(line):
    C = HyperellipticCurve.from_dict(line)
    return C, HyperellipticCurve.from_dict(line | {"field": line["extension"]})


def check_cases(line, cases, backend):
    J, large = (C.jacobian(backend) for C in curves_of(line))
    for case in cases:
        value = pairing.tate(
            J.from_dict(case["a"]), large.from_dict(case["b"]), line["subgroup_order"]
        )
        assert value.to_integer() == case["result"], case["tag"]


def sized(line, backend):
    slow = line["field"]["p"] > 2 ** (64 if backend == "python" else 400)
    return pytest.param(
        line, backend, id=f"{name_of(line)}-{backend}", marks=[pytest.mark.slow] * slow
    )


@pytest.mark.parametrize(
    "line, backend", [sized(*case) for case in product(vectors("pairing"), ("python", "native"))]
)
def test_known_answers(line, backend):
    check_cases(line, line["cases"], backend)


def test_known_answer_on_the_papers_curve_in_python():
    line = vectors("pairing")[0]
    check_cases(line, line["cases"][3:4], "python")


# Over these fields nearly all supports meet. n is composite where it can be, and k is 1 or more.
TINY = [
    (2, 2, "imaginary", 4),
    (2, 3, "real", 2),
    (2, 2, "inert", 2),
    (4, 2, "inert", 1),
    (4, 2, "real", 2),
    (3, 2, "inert", 3),
    (3, 3, "imaginary", 2),
    (5, 1, "real", 2),
    (5, 2, "inert", 1),
    (5, 2, "inert", 2),
    (7, 2, "imaginary", 1),
    (7, 3, "real", 1),
    (9, 2, "real", 1),
    (13, 1, "imaginary", 1),
]


def torsion(J, n, generator):
    """A random class of an order that divides n, as large as can be."""
    D = J.random_element(generator)
    return D.order() // gcd(D.order(), n) * D


@cache
def tiny_cases(q, genus, model, k, curves):
    """Curves whose order shares a factor n with q^k - 1."""
    found = (random_curve(q, genus, model, seed) for seed in range(200))
    found = ((C, gcd(C.jacobian().order(), q**k - 1)) for C in found)
    return list(islice((case for case in found if case[1] > 1), curves))


@pytest.mark.parametrize(("q", "genus", "model", "k"), TINY)
def test_tate_is_bilinear_and_not_degenerate(q, genus, model, k):
    generator, seen = Random(1), 0
    for C, n in tiny_cases(q, genus, model, k, 2):
        J, large = C.jacobian(), C.base_extend(degree=k).jacobian()
        for _ in range(3):
            a, a2 = torsion(J, n, generator), torsion(J, n, generator)
            b, b2 = large.random_element(generator), large.random_element(generator)
            t = pairing.tate(a, b, n)
            assert t**n == 1
            assert pairing.tate(a + a2, b, n) == t * pairing.tate(a2, b, n)
            assert pairing.tate(a, b + b2, n) == t * pairing.tate(a, b2, n)
            if a:
                seen += 1
                others = (large.random_element(generator) for _ in range(40))
                assert any(pairing.tate(a, c, n) != 1 for c in others)
    assert seen


@pytest.mark.parametrize(("q", "genus", "model", "k"), TINY)
def test_weil_is_bilinear_and_alternating(q, genus, model, k):
    generator = Random(2)
    for C, n in tiny_cases(q, genus, model, k, 1):
        up = C.map_to_extension(degree=k)
        J, large = C.jacobian(), up.codomain.jacobian()
        for _ in range(3):
            a, b, c = (torsion(group, n, generator) for group in (J, large, large))
            e = pairing.weil(a, b, n)
            assert e**n == pairing.weil(b, b, n) == e * pairing.weil(b, a, n) == 1
            assert e == pairing.weil(up(a), b, n)
            assert pairing.weil(a, b + c, n) == e * pairing.weil(a, c, n)


def test_weil_pairing_of_two_torsion_counts_shared_roots():
    """Mumford, "Tata lectures on theta II": the sign is the parity of the shared branch points."""
    x = GF(7).polynomial_ring().gen()
    J = HyperellipticCurve(3 * x * (x - 1) * (x - 2) * (x - 3) * (x - 5)).jacobian()
    pairs = [{0, 1}, {1, 2}, {2, 3}, {3, 5}, {0, 5}]
    for s, t in product(pairs, repeat=2):
        a, b = (J((x - min(roots)) * (x - max(roots)), 0) for roots in (s, t))
        assert pairing.weil(a, b, 2) == (-1) ** len(s & t)


def test_genus_one_agrees_with_pari():
    """ellweilpairing and elltatepairing^((p - 1)/n) of PARI 2.15, with k = 1."""
    C = HyperellipticCurve("y^2 = x^3 + 30x + 34", field=631)
    a, b = C.jacobian()(C(36, 60)), C.jacobian()(C(121, 387))
    assert pairing.weil(a, b, 5) == 242
    assert (pairing.tate(a, b, 5), pairing.tate(a, a, 5)) == (279, 512)


@pytest.mark.parametrize("model", ["real", "inert", "imaginary"])
def test_the_model_does_not_matter(model):
    generator, compared = Random(3), 0
    for C, n in tiny_cases(31, 2, model, 1, 3):
        J = C.jacobian()
        phi = C.map_to_real_model(next(P for P in C.points()[2:] if P != -P))
        for _ in range(4):
            a, b = torsion(J, n, generator), J.random_element(generator)
            compared += (t := pairing.tate(a, b, n)) != 1
            assert pairing.tate(phi(a), phi(b), n) == t
    assert compared


def test_either_point_may_be_called_inf_plus_over_the_extension():
    (C, n), generator = tiny_cases(5, 3, "real", 2, 1)[0], Random(4)
    large = C.base_extend(degree=2)
    other = HyperellipticCurve(large.f, h=large.h, y_plus=-large.y_plus - large.h[4])
    for _ in range(6):
        a, b = torsion(C.jacobian(), n, generator), torsion(large.jacobian(), n, generator)
        same = other.jacobian().reduce(b.u, b.v, 4 - b.u.degree() - b.n)
        assert pairing.tate(a, same, n) == pairing.tate(a, b, n)
        assert pairing.weil(a, same, n) == pairing.weil(a, b, n)


def test_an_equation_whose_leading_terms_cancel():
    C, x = HyperellipticCurve("y^2 = x^5 + 1", field=7), GF(7).polynomial_ring().gen()
    shifted = HyperellipticCurve(C.f - x**8, h=2 * x**4)
    a, b = 10 * C.jacobian().random_element(1), C.base_extend(degree=4).jacobian().random_element(1)
    a2 = shifted.jacobian()(a.u, a.v - x**4)
    b2 = shifted.base_extend(degree=4).jacobian()(b.u, b.v - b.u.parent().gen() ** 4)
    assert pairing.tate(a2, b2, 5) == pairing.tate(a, b, 5) != 1


def test_bad_arguments():
    C = HyperellipticCurve("y^2 = x^5 + 1", field=7)
    D, b = C.jacobian().random_element(1), C.base_extend(degree=4).jacobian().random_element(1)
    foreign = HyperellipticCurve("y^2 = x^5 + 2", field=7**4).jacobian().zero()
    elsewhere = HyperellipticCurve("y^2 = x^5 + 1", field=11).jacobian().zero()
    for arguments, message in [
        ((D, b, 5), "first argument is not n-torsion"),
        ((10 * D, D, 5), r"wrong field.*degree=4"),
        ((10 * D, elsewhere, 5), "wrong field"),
        ((10 * D, foreign, 5), "different curves"),
        ((10 * D, b, 35), "prime to the characteristic"),
        ((10 * D, b, 0), "n must be from 1"),
        ((10 * D, b, 5.0), "n must be an integer"),
        ((10 * D, 1, 5), "must be a divisor class"),
    ]:
        with pytest.raises(InvalidInputError, match=message):
            pairing.tate(*arguments)
    with pytest.raises(InvalidInputError, match="first argument is not n-torsion"):
        pairing.weil(b, 10 * D, 5)
