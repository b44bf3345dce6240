"""The attacks of Rueck, and of Frey and Rueck."""

import shutil
import sys
from importlib.util import find_spec
from itertools import count

import pytest
from gmpy2 import is_prime
from logarithm_cases import on, subfield_group

from hecc import (
    GF,
    HeccError,
    HyperellipticCurve,
    InvalidInputError,
    OutOfReachError,
    UnsupportedError,
    discrete_log,
    discrete_log_estimate,
    frey_rueck,
    named_curve,
)
from hecc.logarithms.transfer import pari

HAS_PARI = pari.command(0) is not None


def anomalous_point(bits):
    """(p, b, x, y) for a point of order p on y^2 = x^3 + b. If 4p = 3v^2 + 1, some b gives one."""
    p = next(p for v in count(2 ** (bits // 2) + 1, 2) if is_prime(p := (3 * v * v + 1) // 4))
    for b in count(1):
        C = HyperellipticCurve([b, 0, 0, 1], field=p)
        if not p * C.jacobian()(P := C.random_point(seed=1)):
            return p, b, P.x, P.y
    raise AssertionError


def anomalous_class(bits, degree, model):
    """That point pulled back along x -> c*x^degree, and then moved to a model with h != 0."""
    p, b, x0, y0 = anomalous_point(bits)
    x = GF(p).polynomial_ring().gen()
    c = next(c for c in map(GF(p), count(2)) if c.is_square() != (model == "inert"))
    w = 3 * x**2 + x + 5
    C = HyperellipticCurve((c * x**degree) ** 3 + b - w * w, h=2 * w)
    assert C.model == model
    n = C.jacobian().zero().n - degree // 2 if model == "real" else None
    return C.jacobian().reduce(c * x**degree - x0, y0 - w, n), p


@pytest.mark.parametrize(
    "bits, degree, model",
    [
        (128, 1, "imaginary"),
        (80, 2, "real"),
        (80, 2, "inert"),
        (60, 3, "imaginary"),
        (50, 4, "real"),
    ],
)
def test_a_subgroup_whose_order_is_the_characteristic(bits, degree, model):
    D, p = anomalous_class(bits, degree, model)
    assert discrete_log_estimate(D, order=p)[0][0] == "rueck"
    assert discrete_log(3**99 * D, D, order=p, seed=1) == 3**99 % p


def test_rueck_over_an_extension_and_in_python():
    D, p = anomalous_class(12, 2, "inert")
    for E in (D.parent().curve.map_to_extension(degree=2)(D), on(D, "python")):
        assert discrete_log(1111 * E, E, order=p, method="rueck", seed=1) == 1111


def test_rueck_refuses_an_independent_target():
    """y^2 = x^6 + b covers two elliptic curves. Over GF(p^6) they are isomorphic."""
    p, b, x0, y0 = anomalous_point(12)
    F = GF(p**6)
    x, x0, y0 = F.polynomial_ring().gen(), F(int(x0)), F(int(y0))
    c = (x**6 - b).roots()[0][0]  # (x, y) -> (c^2/x, c^3*y/x^3) is an automorphism
    J = HyperellipticCurve(x**6 + b).jacobian()
    D, E = J(x**2 - x0, y0), J.reduce(x**2 - c**4 / x0, y0 * x**3 / c**3, 0)
    assert not p * E
    with pytest.raises(InvalidInputError, match="not a multiple of the base"):
        discrete_log(E, D, order=p, method="rueck", seed=1)


SUPERSINGULAR = [
    ("y^2 = x^5 + 1", 1063, 4),
    ("y^2 + y = x^5 + x^3", 2**11, 12),
    ("y^2 = x^6 + 1", 49871, 2),
    ("y^2 = x^3 + 2x + 1", 3**11, 6),
]


@pytest.mark.parametrize("equation, q, k", SUPERSINGULAR)
def test_the_instance_in_the_field(equation, q, k):
    D, r = subfield_group(equation, q)
    power, root = frey_rueck(1000 * D, D, seed=1)
    assert root.parent().order() == q**k
    assert (root**r, root**1000) == (1, power) and root != 1


def test_a_composite_order_with_embedding_degree_one():
    J = HyperellipticCurve("y^2 = x^5 - x", field=73).jacobian()
    n, D = J.structure()[-1]
    power, root = frey_rueck(5 * D, D, seed=1)
    assert power == root**5 and next(e for e in count(1) if root**e == 1) == n
    assert frey_rueck(J.zero(), J.zero()) == (1, 1)


@pytest.mark.skipif(not HAS_PARI, reason="needs gp or cypari2")
@pytest.mark.parametrize("equation, q, k", SUPERSINGULAR)
def test_pari_finishes_the_logarithm(equation, q, k):
    D, r = subfield_group(equation, q)
    assert r > 1024
    assert discrete_log(1000 * D, D, order=r, method="frey-rueck", seed=1) == 1000


@pytest.mark.skipif(not find_spec("cypari2"), reason="needs cypari2")
def test_cypari2_stands_in_for_gp(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    D, _ = subfield_group(*SUPERSINGULAR[0][:2])
    assert discrete_log(54321 * D, D, method="frey-rueck", seed=1) == 54321


@pytest.mark.skipif(not HAS_PARI, reason="needs gp or cypari2")
def test_a_prime_field_and_an_independent_target():
    """For p = n^2 + 1, one twist of y^2 = x^3 + x has the group (Z/n)^2."""
    r = 1048963
    D = 2 * HyperellipticCurve("y^2 = x^3 + 1x", field=4 * r * r + 1).jacobian().random_element(1)
    assert discrete_log(3**12 * D, D, order=r, method="frey-rueck", seed=1) == 3**12
    with pytest.raises(InvalidInputError, match="not a multiple of the base"):
        discrete_log(2 * D.parent().random_element(2), D, order=r, method="frey-rueck", seed=1)


def test_refusals(monkeypatch):
    G = named_curve("gaudry-schost").generator
    with pytest.raises(OutOfReachError, match="embedding degree"):
        frey_rueck(G, G)
    with pytest.raises(UnsupportedError, match="roots of unity"):
        discrete_log(G, G, method="frey-rueck")
    D, p = anomalous_class(12, 1, "imaginary")
    with pytest.raises(UnsupportedError, match="method='rueck'"):
        frey_rueck(D, D, order=p)
    D, _ = subfield_group(*SUPERSINGULAR[0][:2])
    with pytest.raises(InvalidInputError, match="not a multiple of the base"):
        frey_rueck(D.parent().random_element(seed=3), D)
    monkeypatch.setattr(pari, "command", lambda _: None)
    with pytest.raises(UnsupportedError, match="install the program gp"):
        discrete_log(2 * D, D, method="frey-rueck")
    monkeypatch.setattr(pari, "command", lambda _: [sys.executable, "-c", "exit('no stack')"])
    with pytest.raises(HeccError, match="fflog failed: no stack"):
        discrete_log(2 * D, D, method="frey-rueck")
