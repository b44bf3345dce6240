"""GF(2^m) in C at each length of an element up to m = 2048, against the reference."""

from random import Random

import pytest
from forcing import forced
from support import jacobians, label, oracle

from hecc import GF, HyperellipticCurve, UnsupportedError
from hecc.engines.native.probe import PolynomialProbe
from hecc.laws.law import Thresholds

MODULI = {  # these two take long to find
    1024: "x^1024 + x^19 + x^6 + x + 1",
    2048: "x^2048 + x^19 + x^14 + x^13 + 1",
}
SIZES = [63, 64, 65, 126, 128, 189, 191, 192, 193, 255, 256, 257, 320, 641]


def field(m, long_tail=False):
    """The long tail comes from the reverse of modulus(x + 1), which is irreducible too."""
    ring = GF(2).polynomial_ring()
    modulus = ring(MODULI[m]) if m in MODULI else GF(2**m).modulus()
    return GF(2**m, ring(modulus(ring("x + 1")).list()[::-1]) if long_tail else modulus)


@pytest.mark.parametrize(
    ("m", "long_tail"),
    [
        *((m, False) for m in [*SIZES, *MODULI]),
        *((m, True) for m in SIZES),
        *(pytest.param(m, True, marks=pytest.mark.slow) for m in MODULI),
    ],
)
def test_products_and_inverses(m, long_tail):
    F, generator = field(m, long_tail), Random(m)
    ring, C = F.polynomial_ring(), HyperellipticCurve("y^2 + y = x^3", field=F)
    edges = [*map(F.from_integer, [1, 2, 3, 2**62, 2 ** (m - 1), 2 ** (m - 1) + 1, 2**m - 1])]
    stored_as_one = F.gen() ** (-64 * -(-m // 64))  # Montgomery's form turns edges into others
    values = [
        *edges,
        *(a * stored_as_one for a in edges),
        *(F.random_element(generator) for _ in range(6)),
    ]
    A, one = ring(values), ring.one()
    square, inverses = A * A, [one / a for a in values]
    for cpu in ("auto", "portable"):
        group = forced(C, Thresholds(), cpu=cpu)
        assert PolynomialProbe(group, "PRODUCT", A, A).results()[0] == square
        quotients = [PolynomialProbe(group, "DIVISION", one, ring(a)).results()[0] for a in values]
        assert quotients == inverses


@pytest.mark.parametrize("genus", [2, 5])
@pytest.mark.parametrize("m", [641, 2048])
def test_the_group_law_over_long_fields(m, genus):
    ring = field(m).polynomial_ring()
    u, w, h = (ring.random_element(genus + i % 2, monic=True, seed=i) for i in range(3))
    v = ring.random_element(genus - 1, seed=3)
    C = HyperellipticCurve(u * w + v * (v + h), h=h)
    expected = oracle(C)(u, v).multiply(11, "binary")
    for J in jacobians(C, ["native"]):
        assert 11 * J(u, v) == J(u, v).multiply(11, "double-base") == expected, label(J)


def test_a_longer_field_runs_on_the_reference():
    C = HyperellipticCurve("y^2 + y = x^9", field=GF(2**2049, "x^2049 + x^124 + 1"))
    assert C.jacobian().backend == "python"
    assert 9 * C.jacobian()(C.point(0, 0)) == 0
    with pytest.raises(UnsupportedError, match="up to m = 2048"):
        C.jacobian("native")
