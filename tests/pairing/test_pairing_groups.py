"""What surrounds a pairing: hashing, the twist, distortion, generation, errors and examples."""

import pickle
import runpy
import subprocess
import sys
from hashlib import shake_256
from itertools import count
from pathlib import Path

import gmpy2
import pytest
from support import name_of, vectors

from hecc import GF, HyperellipticCurve, InvalidInputError, UnsupportedError, named_curve, pairing
from hecc.pairing import hashing

LINES = {name_of(line): line for line in vectors("pairing")}
TOYS = [name for name in pairing.names() if name.startswith("toy")]
LARGE = [pytest.param(name, marks=pytest.mark.slow) for name in pairing.names() if name not in TOYS]


def check_groups(P):
    p, n = P.curve.field.order(), P.order
    for a, b in [(P.g1, P.g2), (P.hash_to_g1(b"x"), P.hash_to_g2(b"x"))]:
        assert a and b and not n * a and not n * b
        assert b.frobenius() == p % n * b
        assert P.pair(a, b) == pairing.tate(a, b, n) != 1


@pytest.mark.parametrize("name", TOYS + LARGE)
def test_hashes_land_in_the_groups(name):
    check_groups(pairing.named(name))


def test_hashes_spread_and_ignore_the_backend():
    P, Q = (pairing.named("toy-c2-supersingular", backend=b) for b in ("native", "python"))
    messages = [bytes([i]) for i in range(8)]
    for method in ("hash_to_g1", "hash_to_g2", "hash_to_twist"):
        images = [getattr(P, method)(message) for message in messages]
        assert len(set(images)) == len(messages)
        assert getattr(Q, method)(bytearray(messages[0])) == images[0]


def test_hashing_follows_the_documented_rule():
    """It never changes: stored signatures depend on it."""
    P, p = pairing.named("toy-c2-supersingular"), 1069

    def points(C, prefix, size):
        for counter in count():
            data = prefix + b"message" + counter.to_bytes(8, "big")
            number = int.from_bytes(shake_256(data).digest(size + 17), "big")
            if (
                len(pair := C.lift_x(C.field.from_integer(number // 2 % C.field.order()), True))
                == 2
            ):
                yield C.jacobian()(pair[number % 2])

    found = points(P.curve, b"hecc pairing G1 42d 42c 1 0 2 0 0 0 1\n", 2)
    assert P.hash_to_g1(b"message") == 2 * (next(found) + next(found))
    twist = b" 42d 2 0 1 0 8 0 0 0 1\n"
    assert P.hash_to_twist(b"message") == P.untwist(
        next(points(P.twist, b"hecc pairing twist" + twist, 3))
    )
    found = points(P.twist, b"hecc pairing G2" + twist, 3)
    D, n = P.untwist(next(found) + next(found)), P.order
    root = next(r for r in range(p, n * n, n) if (r**4 + p * p) % n**2 == 0)
    image = sum(root ** (3 - i) * D.frobenius(i) for i in range(4))
    assert P.hash_to_g2(b"message") == 4 * image  # the twist has (p^2 + 1)^2 = 4n^2 classes


def test_hashing_goes_on_to_places_of_degree_two():
    C = HyperellipticCurve("y^2 = x^5 + 2x^3 + 2", field=3)  # it has no affine point
    d = next(hashing.prime_divisors(C, "G1", b""))
    assert C.jacobian()(d.u, d.v).u.degree() == 2


def test_the_papers_twist():
    P = pairing.named("fan-gong-jao-329")
    w, point = P.extension.gen(), P.twist.random_point(seed=1)
    assert P.twist.f == P.twist.f.parent()([0, 9 * P.twist.field.gen() ** 4, 0, 0, 0, 1])
    p = P.curve.field.order()
    x, y = (c.to_integer() % p + c.to_integer() // p * w**2 for c in point.xy())
    assert P.untwist(point) == P.extended_jacobian([-x / w**2, 1], y / w**5)


@pytest.mark.parametrize("name", ["toy-c1-supersingular", "toy-c1-ordinary-k4"])
def test_untwisting_is_a_homomorphism(name):
    P = pairing.named(name)
    D, E = (P.twist.jacobian().random_element(seed) for seed in (1, 2))
    assert P.untwist(D + E) == P.untwist(D) + P.untwist(E)
    assert P.untwist(D).frobenius(2) == -P.untwist(D) != 0


@pytest.mark.parametrize(
    "name", ["toy-c1-supersingular", "toy-c2-supersingular", "supersingular-256"]
)
def test_distortion(name):
    P, J = pairing.named(name), pairing.named(name).jacobian
    t = P.pair(P.g1, P.distort(P.g1))
    assert t != 1
    assert P.pair(5 * P.g1, P.distort(7 * P.g1)) == t**35
    point, branch = J(P.curve.random_point(1)), J([-P.curve.f.roots()[0][0], 1], 0)
    classes = [J.zero(), P.g1, point, branch, point + branch]
    assert all(P.distort(D + E) == P.distort(D) + P.distort(E) for D in classes for E in classes)


@pytest.mark.parametrize(
    ("k", "bits"),
    [(2, 20), (3, 16), (4, 33), (5, 8), (8, 12)]
    + [
        pytest.param(*case, marks=pytest.mark.slow)
        for case in [(4, 160), (7, 64), (12, 64), (24, 32)]
    ],
)
def test_generation(k, bits):
    P = pairing.generate(k, bits, seed=k)
    p, n = P.curve.field.order(), P.order
    assert (n.bit_length(), P.family) == (bits, "c2-ordinary")
    assert gmpy2.is_prime(n)
    assert [i for i in range(1, k + 1) if pow(p, i, n) == 1] == [k]
    assert bits < 20 or P.eigenvalue.bit_length() <= bits // 4 + 4
    assert pairing.generate(k, bits, seed=k) == P
    check_groups(P)


def test_generation_from_the_papers_order():
    line = LINES["fan-gong-jao-329"]
    P = pairing.generate(4, order=line["subgroup_order"])
    assert (P.curve.field.order(), P.order * P.cofactor) == (line["field"]["p"], line["order"])


def test_bad_arguments():
    P, other = pairing.named("toy-c2-ordinary-k4"), pairing.named("toy-c1-ordinary-k4")
    J, K, odd = P.jacobian, P.extended_jacobian, pairing.named("toy-c2-ordinary-k5")
    foreign = HyperellipticCurve("x^5 + 3x", field=P.extension).jacobian().zero()
    remodelled = P.curve.base_extend(degree=4).jacobian().zero()
    for call, message in [
        (lambda: P.pair(J.random_element(1), P.g2), "first argument is not n-torsion"),
        (lambda: P.pair(P.g1 + J("x", 0), P.g2), "not n-torsion"),  # m = 2 kills this part
        (lambda: P.pair(J("x", 0), K.zero()), "not n-torsion"),
        (lambda: P.pair(J.random_element(1), K.random_element(1)), "not n-torsion"),
        (lambda: P.pair(P.g2, P.g1), "first argument is over the wrong field"),
        (lambda: P.pair(P.g1, P.g1), "second argument is over the wrong field"),
        (lambda: P.pair(P.g1, other.g2), "wrong field"),
        (lambda: P.pair(P.g1, remodelled), "wrong field"),
        (lambda: P.pair(P.g1, foreign), "different curve"),
        (lambda: P.pair(P.g1, None), "must be a divisor class"),
        (lambda: P.miller_loop(P.g1, K.random_element(1)), "not from the quadratic twist"),
        (lambda: P.product([P.g1, P.g2]), "must be a tuple"),
        (lambda: P.hash_to_g1("text"), "must be bytes"),
        (lambda: P.hash_to_g2(5), "must be bytes"),
        (lambda: P.untwist(P.g2), "different curve"),
        (lambda: P.untwist("x"), "a class or a point"),
        (lambda: pairing.named("bn254"), "must be one of"),
        (lambda: pairing.named(P.name, route="fast"), "must be one of"),
        (lambda: pairing.named(P.name, backend=[]), "must be a name"),
        (lambda: pairing.generate(1, 40), "embedding degree must be from 2"),
        (lambda: pairing.generate(4), "either the order or its size"),
        (lambda: pairing.generate(24, 256), "the limit is 8192"),
        (lambda: pairing.generate(7, 5), "no prime of 5 bits"),
        (lambda: pairing.generate(4, order=101), "must be 1 modulo 8"),
    ]:
        with pytest.raises(InvalidInputError, match=message):
            call()
    for call, message in [
        (lambda: P.distort(P.g1), "ordinary curve has no distortion"),
        (lambda: odd.twist, "even embedding degree"),
        (lambda: pairing.named(odd.name, backend="native"), "embedding degree 4"),
        (lambda: pairing.named("toy-c1-supersingular", route="short"), "ordinary families"),
    ]:
        with pytest.raises(UnsupportedError, match=message):
            call()


@pytest.mark.parametrize(
    ("f", "q", "n", "message"),
    [
        ("x^5 + x + 1", 1063, 5, "must be y\\^2 = x\\^5 \\+ a or"),
        ("2x^5 + 1", 1063, 112997, "must be y"),
        ("x^5 + 1", 49, 5, "prime fields"),
        ("x^5 + 1", 19, 5, "none of the four families"),
        ("x^5 + x", 1069, 5, "non-square a"),
        ("x^5 + x", 1063, 5, "none of the four families"),
        ("x^5 + 1", 1063, 7, "does not divide"),
        ("x^5 + 1", 1063, 564985, "not a prime"),
        ("x^5 + 1", 1063, 2, "must be from 3"),
        ("x^5 + 1", 7, 5, "square of n"),
        ("x^5 + 1", 23741, 5, "embedding degree is 1:"),
    ],
)
def test_parameters_that_do_not_fit(f, q, n, message):
    with pytest.raises(InvalidInputError, match=message):
        pairing.Pairing(HyperellipticCurve(f, field=q), n)


def test_a_wrong_extension_or_a_huge_embedding_degree():
    with pytest.raises(InvalidInputError, match=r"must be GF\(1063\^4\)"):
        pairing.Pairing(HyperellipticCurve("x^5 + 1", field=1063), 112997, extension=GF(1063**2))
    G = named_curve("bchl-bk-128")
    with pytest.raises(InvalidInputError, match="does not suit pairings"):
        pairing.Pairing(G.curve, G.order)


def test_pickles_name_nothing_private():
    P = pairing.named("toy-c1-ordinary-k4", route="short", backend="python")
    data = pickle.dumps((P, pairing.GLV(P.g1, P.order)), protocol=0)
    assert data.count(b"hecc") == data.count(b"hecc._restore") > 0
    Q, glv = pickle.loads(data)
    assert (Q, hash(Q), Q.name, Q.route, Q.backend) == (P, hash(P), P.name, "short", "python")
    assert glv.multiply(99, Q.g1) == 99 * P.g1


def test_import_hecc_does_not_load_pairings():
    code = "import hecc, sys; assert 'hecc.pairing' not in sys.modules; hecc.pairing.tate"
    subprocess.run([sys.executable, "-c", code], check=True)


def printed_by(name, capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / name))
    return [line.split()[-1] for line in capsys.readouterr().out.splitlines()]


def test_three_party_exchange(capsys):
    alice, bob, carol, verdict = printed_by("joux.py", capsys)
    assert (alice, alice, len(alice), verdict) == (bob, carol, 64, "True")


def test_signatures(capsys):
    assert printed_by("bls.py", capsys) == ["True", "False", "False", "False", "True"]
