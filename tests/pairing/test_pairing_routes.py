"""Every loop on every backend: against the known answers, against plain Miller, and counted."""

from contextlib import suppress
from functools import cache
from itertools import count, product
from random import Random

import gmpy2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CPUS, P127, name_of, vectors

from hecc import (
    GF,
    HyperellipticCurve,
    InvalidInputError,
    UnsupportedError,
    count_operations,
    pairing,
)
from hecc.laws.explicit.formulas import coefficients
from hecc.pairing.loops import encapsulated
from hecc.pairing.loops.final_power import frobenius_power, lucas_is_faster, lucas_power
from hecc.pairing.loops.tower import Tower

LINES = [line for line in vectors("pairing") if line["genus"] == 2]
NATIVE, PYTHON = [{"backend": "native", "cpu": cpu} for cpu in CPUS], [{"backend": "python"}]


def variants(P, backends=(*NATIVE, *PYTHON)):
    """The same pairing by each route, backend and CPU path that covers it."""
    found = {}
    for route, choice in product(("short", "long"), backends):
        with suppress(UnsupportedError):
            Q = pairing.Pairing(P.curve, P.order, extension=P.extension, route=route, **choice)
            found.setdefault((Q.route, Q.cpu), Q)
    assert found
    return list(found.values())


def check_line(line, backends, cases):
    for P in variants(pairing.named(line["name"]), backends):
        for case in cases:
            a, b = P.jacobian.from_dict(case["a"]), P.extended_jacobian.from_dict(case["b"])
            assert P.pair(a, b).to_integer() == case["result"], (P.route, P.cpu, case["tag"])


@pytest.mark.parametrize("line", LINES, ids=name_of)
def test_named_parameters(line):
    P = pairing.named(line["name"])
    assert P.curve == HyperellipticCurve.from_dict(line)
    assert P.extension.to_dict() == line["extension"]
    assert (P.order, P.order * P.cofactor) == (line["subgroup_order"], line["order"])

    assert set(pairing.names()) == set(map(name_of, LINES))


@pytest.mark.parametrize("line", [x for x in LINES if x["embedding_degree"] == 4], ids=name_of)
def test_known_answers_in_c(line):
    check_line(line, NATIVE, line["cases"])


@pytest.mark.parametrize("line", [x for x in LINES if x["field"]["p"] < 2**64], ids=name_of)
def test_last_known_answers_in_python(line):
    check_line(line, PYTHON, line["cases"][-12:])


@pytest.mark.slow
@pytest.mark.parametrize("line", LINES, ids=name_of)
def test_all_known_answers_in_python(line):
    check_line(line, PYTHON, line["cases"])


def seconds(P, generator):
    """Second arguments of each shape, some of which meet the multiples of g1."""
    K, label = P.extended_jacobian, generator.randbytes(4)
    u, v = generator.randrange(1, 4) * P.g1
    found = [K.random_element(generator), K(u, v), K(K.curve.random_point(generator))]
    for x, _ in (u.roots() + P.curve.f.roots())[:2]:
        found += [K(point) + found[2] for point in K.curve.lift_x(x, all=True)]
    if P.embedding_degree % 2 == 0:
        point = P.hash_to_twist(label)
        found += [point, 2 * point, point + P.hash_to_twist(label * 2)]
        found += [point + K([-x, 1], 0) for x, _ in P.curve.f.roots()[:1]]
    return found


def tiny_pairings(p, coefficients):
    for a, e in product(coefficients, (1,) if p == 5 else (0, 1)):
        C = HyperellipticCurve([0] * e + [a] + [0] * (4 - e) + [1], field=p)
        for n, _ in C.jacobian().factored_order():
            with suppress(InvalidInputError):
                if min(k for k in range(1, 8) if k == 7 or pow(p, k, n) == 1) < 7:
                    yield pairing.Pairing(C, n)


def check_tiny(pairings, firsts):
    generator, seen = Random(0), set()
    for P in pairings:
        seen.add((P.family, P.embedding_degree))
        points = map(P.jacobian, P.curve.points())
        degenerate = [D for D in points if D and not P.order * D][:1]
        everyone = variants(P)
        assert P.pair(P.g1, P.g2) != 1
        for a in degenerate + [generator.randrange(P.order) * P.g1 for _ in range(firsts)]:
            for b in seconds(P, generator):
                expected = pairing.tate(a, b, P.order)
                assert all(Q.pair(a, b) == expected for Q in everyone), (P.curve, P.order, a, b)
        for Q in everyone:
            for a in (P.g1 + D for D in map(P.jacobian, P.curve.points()[:4]) if P.order * D):
                with pytest.raises(InvalidInputError, match="not n-torsion"):
                    Q.pair(a, P.g2)
    return seen


@pytest.mark.parametrize("p", [3, 5, 31])
def test_tiny_fields_where_rare_cases_are_common(p):
    assert check_tiny(tiny_pairings(p, (1, 2)), 1)


@pytest.mark.slow
def test_all_families_over_tiny_fields():
    primes = [p for p in range(3, 60) if gmpy2.is_prime(p)]
    found = [P for p in primes for P in tiny_pairings(p, range(1, min(p, 4)))]
    found += [
        pairing.generate(k, order=n) for k, n in [(2, 17), (4, 17), (4, 41), (3, 73), (6, 73)]
    ]
    seen = check_tiny(found, 2)
    assert len({family for family, _ in seen}) == 4
    assert {k for _, k in seen} >= {2, 3, 4, 5}


@cache
def supersingular(bits, residue, modulus=4):
    """The largest prime of this size and residue for which 65537 divides p^2 + 1."""
    top = 2**bits - (2**bits - 256) % 65537
    primes = (p for p in count(top, -65537) if p % 5 in (2, 3) and gmpy2.is_prime(p))
    p = next(p for p in primes if p % modulus == residue and (p * p + 1) % 65537**2)
    return pairing.Pairing(HyperellipticCurve("x^5 + 3", field=p), 65537)


@cache
def with_theorem_1(bits):
    for p in count(2**bits - (2**bits - 11) % 305, -305):  # 1 modulo 5, and of order 4 modulo 61
        for a in range(1, 8) if gmpy2.is_prime(p) else ():
            with suppress(InvalidInputError):
                return pairing.Pairing(HyperellipticCurve([a, 0, 0, 0, 0, 1], field=p), 61)
    raise AssertionError


def check_c_against_plain_miller(P):
    b = P.hash_to_twist(b"1")
    for second in (b, b + P.hash_to_twist(b"2"), P.g2):
        expected = pairing.tate(P.g1, second, P.order)
        for Q in variants(P, NATIVE):
            assert Q.pair(P.g1, second) == expected != 1
            assert Q.pair_power(P.g1, second) == expected**P.m


@pytest.mark.parametrize(("bits", "residue"), [(64, 1), (128, 3), (129, 3), (192, 1)])
def test_some_lengths_of_p(bits, residue):
    check_c_against_plain_miller(supersingular(bits, residue))


@pytest.mark.slow
@pytest.mark.parametrize("residue", [1, 3])
@pytest.mark.parametrize(
    "bits", [64 * limbs - room for limbs in range(1, 10) for room in (0, 14, 30)]
)
def test_every_length_of_p(bits, residue):
    check_c_against_plain_miller(supersingular(bits, residue))


def test_the_mersenne_prime_whose_group_law_is_not_in_montgomerys_form():
    n = next(n for n in count(9, 4) if (P127**2 + 1) % n == 0 and gmpy2.is_prime(n))
    check_c_against_plain_miller(pairing.Pairing(HyperellipticCurve("x^5 + 3", field=P127), n))


@pytest.mark.slow
@pytest.mark.parametrize("bits", [257, 308, 321, 329, 330])
def test_the_ends_of_the_range_of_the_lanes(bits):
    P = supersingular(bits, 17, 24)  # so that beta is 3, the most that they take
    assert ("avx2" in P.cpu) == ("avx2" in CPUS and bits < 330)
    check_c_against_plain_miller(P)


@pytest.mark.parametrize(
    "bits", [100, *(pytest.param(b, marks=pytest.mark.slow) for b in (256, 325))]
)
def test_theorem_1_on_a_long_prime(bits):
    check_c_against_plain_miller(with_theorem_1(bits))


@pytest.mark.slow
def test_a_prime_past_the_c_fields_runs_in_python():
    P = supersingular(600, 3)
    b = P.hash_to_twist(b"")
    assert (P.backend, P.pair(P.g1, b)) == ("python", pairing.tate(P.g1, b, P.order))


@cache
def twins(source):
    P = pairing.named(source) if isinstance(source, str) else pairing.generate(4, 24, seed=source)
    return variants(P)


@given(
    st.sampled_from([1, 2, 3, "toy-c1-ordinary-k4", "toy-c1-supersingular"]),
    st.integers(),
    st.binary(),
    st.booleans(),
)
def test_c_against_python(source, k, label, degenerate):
    P, *_ = everyone = twins(source)
    a, b = k * P.g1, P.hash_to_twist(label) * (1 if degenerate else 3)
    assert len({(Q.pair(a, b), Q.pair_power(a, b)) for Q in everyone}) == 1
    exponent = (P.extension.order() - 1) // P.order
    for Q in everyone:
        assert Q.miller_loop(a, b) ** exponent == (Q.pair_power if Q.route == "short" else Q.pair)(
            a, b
        )


@pytest.mark.parametrize("name", ["fan-gong-jao-329", "supersingular-256", "toy-c1-ordinary-k3"])
@settings(max_examples=settings.default.max_examples // 3)
@given(st.integers(), st.integers(), st.binary())
def test_bilinear_and_not_degenerate(name, i, j, label):
    P = pairing.named(name)
    a, t = P.hash_to_g1(label), P.pair(P.g1, P.g2)
    assert P.pair(a, P.g2) != 1
    assert P.pair(i * P.g1, j * P.g2) == t ** (i * j % P.order)
    assert P.pair(a + i * P.g1, P.g2) == P.pair(a, P.g2) * t ** (i % P.order)


@pytest.mark.parametrize("name", ["toy-c2-ordinary-k4", "toy-c2-ordinary-k5"])
def test_products_mix_second_arguments_of_every_shape(name):
    P = pairing.named(name)
    pairs = [(i * P.g1, b) for i, b in enumerate(seconds(P, Random(1)))]
    expected = P.extension.one()
    for a, b in pairs:
        expected *= pairing.tate(a, b, P.order)
    assert all(Q.product(iter(pairs)) == expected != 1 for Q in variants(P))
    assert P.product([]) == 1


def test_a_product_has_one_final_power():
    P = pairing.named("toy-c2-ordinary-k4", backend="python")
    pairs = [(P.g1, P.g2)] * 3
    with count_operations() as one:
        P.pair(*pairs[0])
    with count_operations() as three:
        P.product(pairs)
    assert three.inversions == one.inversions > 0


def cost(operation):
    with count_operations() as ops:
        operation()
    return ops.inversions, ops.multiplications, ops.squarings


def test_the_steps_cost_what_the_paper_says():
    a = pairing.named("fan-gong-jao-329").g1
    T, affine = encapsulated.Weighted.of(a._divisor()), coefficients(a._divisor(), 2)
    T, _ = encapsulated.double(T)
    assert cost(lambda: encapsulated.double(T)) == (0, 35, 5)
    assert cost(lambda: encapsulated.add(T, affine)) == (0, 36, 5)
    assert encapsulated.double(T)[0].affine() == (4 * a)._divisor()
    assert encapsulated.add(T, affine)[0].affine() == (3 * a)._divisor()


def test_algorithm_2_costs_at_most_what_the_paper_says():
    line, P = LINES[0], pairing.named("fan-gong-jao-329", backend="python")
    case = next(c for c in line["cases"] if c["tag"] == "degenerate b from the quadratic twist")
    a, b = P.jacobian.from_dict(case["a"]), P.extended_jacobian.from_dict(case["b"])
    inversions, multiplications, squarings = cost(lambda: P.miller_loop(a, b))
    assert inversions == 0
    assert 5700 < multiplications <= 5784
    assert 200 < squarings <= 222
    assert P.pair_power(a, b) == P.extension.from_integer(case["result"]) ** 617


@pytest.mark.parametrize("p", [3, 13, 1063, 2**61 - 1, 1069])
def test_the_tower_and_both_final_powers(p):
    K, generator = GF(p**4), Random(p)
    tower, x, y = Tower(K), K.random_element(generator), K.random_element(generator)
    X, Y = tower.load(x), tower.load(y)
    assert [tower.store(z) for z in (X * Y, X * X, X.inverse(), X.frobenius())] == [
        x * y,
        x * x,
        1 / x,
        x**p,
    ]
    if tower.beta <= 8:
        assert (cost(lambda: X * Y), cost(lambda: X * X)) == ((0, 9, 0), (0, 6, 0))
    conjugate = x ** (p * p)
    for f, e in product((x, x + conjugate, x - conjugate), (2, 2 * p, p * p - 1)):
        for power in (lucas_power, frobenius_power):
            assert tower.store(power(tower.load(f), e)) == f ** ((p * p - 1) * e)


def test_both_final_powers_in_c():
    P = pairing.named(name := "fan-gong-jao-329")
    p, x = P.curve.field.order(), P.extension.random_element(1)
    conjugate = x ** (p * p)
    short, long = p // 5 * 2, p * p - 3
    assert lucas_is_faster(short, p)
    assert not lucas_is_faster(long, p)
    for f, e in product((x, x + conjugate, x - conjugate), (short, long)):
        expected = f ** ((p * p - 1) * e)
        for kernel in (Q._route.kernel for Q in twins(name) if Q.backend == "native"):
            assert kernel.final_power(kernel.load(f), e) == expected


def test_native_pairings_cannot_be_counted():
    P = pairing.named("toy-c2-ordinary-k4")
    a, b = P.g1, P.g2
    with count_operations(), pytest.raises(UnsupportedError, match="native"):
        P.pair(a, b)
