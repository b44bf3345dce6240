"""NUCOMP, tripling, fast reduction and double-base chains, against Cantor's algorithm."""

from functools import cache, reduce
from itertools import product
from random import Random

import pytest
from forcing import forced
from hypothesis import given
from hypothesis import strategies as st
from support import (
    CPUS,
    P61,
    P127,
    all_pairs,
    class_of_points,
    jacobians,
    label,
    name_of,
    oracle,
    random_curve,
    vectors,
)

from hecc import GF, HyperellipticCurve, InvalidInputError, UnsupportedError, count_operations
from hecc.engines.choice import plan
from hecc.engines.thresholds import row_name, thresholds_for
from hecc.laws import cantor, composition, gcd
from hecc.laws.law import Thresholds
from hecc.laws.nucomp import nucomp_ending
from hecc.laws.scalar import double_base_chain
from hecc.native.backend import Backend
from hecc.runtime.limits import MAX_GENUS

KINDS = ["imaginary", "real", "inert"]
TINY = [
    (q, genus, kind)
    for (q, genus), kind in product([(5, 1), (3, 2), (4, 2), (3, 3), (2, 4), (2, 5)], KINDS)
    if kind != "inert" or genus % 2 == 0
]
FORCED = [
    Thresholds(nucomp=1),
    Thresholds(nucomp=1, euclid=1, double_add=1),
    Thresholds(nucomp=1, half_gcd=1, karatsuba=1),
    Thresholds(half_gcd=1, karatsuba=2),
]


def engines(C, python=FORCED[:3]):
    native = [forced(C, t, cpu=cpu) for t, cpu in product(FORCED, ["auto", "portable"])]
    return native + [forced(C, t, "python") for t in python]


@pytest.mark.parametrize(("q", "genus", "kind"), TINY)
def test_every_triple_on_tiny_jacobians(q, genus, kind):
    C = random_curve(q, genus, kind, seed=7)
    pairs = list(all_pairs(C))
    expected = [(D + D + D).to_dict() for D in (oracle(C)(*pair) for pair in pairs)]
    for J in jacobians(C):
        assert [J(*p).multiply(3, "double-base").to_dict() for p in pairs] == expected, label(J)


@pytest.mark.parametrize(("q", "genus"), [(2, 4), (3, 3)])
def test_both_endings_on_u_v_w(q, genus):
    C = random_curve(q, genus, seed=3)
    model, J = C._model, oracle(C)
    classes = [J(*pair) for pair in all_pairs(C)]
    for D, E in product(classes, classes[::5]):
        d = composition.ideal(model, D._divisor())
        composites = {D + E: composition.add(model, E._divisor(), d, gcd.euclid)}
        composites[D + D] = composition.double(model, d, gcd.euclid)
        for expected, c in composites.items():
            u, v, w, _ = composition.cantor_ending(model, c)
            assert (u, v, u * w) == (*expected, model.norm(v))
            assert nucomp_ending(model, c, gcd.euclid)[:2] == (u, v)


@cache
def curve_with_points(q, genus, kind):
    """A curve through a ramified point at x = 0, that point, and some others."""
    for seed in range(1000):
        C = random_curve(q, genus, kind, seed)
        try:
            C = HyperellipticCurve(C.f - C.f[0], h=C.h - C.h[0])
        except InvalidInputError:
            continue
        if (C.genus, C.model) == (genus, kind):
            return C, [C.point(0, 0), *(C.random_point(seed) for seed in range(genus + 2))]
    raise AssertionError("no such curve was found")


@pytest.mark.parametrize("q", [2**8, 2**31, 2**64, 2**32 - 5, P127, 2**200, 5**9])
@given(data=st.data())
def test_shared_opposite_and_ramified_points(q, data):
    genus, kind = data.draw(st.sampled_from([(5, KINDS[0]), (6, KINDS[1]), (7, KINDS[1])]))
    C, points = curve_with_points(q, genus, kind)

    def draw_class():
        support = data.draw(st.permutations(points))[: data.draw(st.integers(0, genus))]
        by_x = {P.x: -P if data.draw(st.booleans()) else P for P in support}
        return class_of_points(oracle(C), by_x.values())

    D, E = draw_class(), draw_class()
    expected = [X._divisor() for X in (D + E, D + D, D + D + D)]
    for engine in engines(C, [data.draw(st.sampled_from(FORCED[:3]))]):
        a, b = engine.load(D._divisor()), engine.load(E._divisor())
        results = engine.add(a, b), engine.add(a, a), engine.double_base(a, 3)
        assert [*map(engine.divisor, results)] == expected


@pytest.mark.parametrize(
    ("q", "genus", "kind"),
    [
        pytest.param(q, genus, kind, marks=pytest.mark.slow if (i - j) % 3 else ())
        for i, q in enumerate([2, 2**5, 3, 2**31, 2**32 - 5, P61])
        for j, (genus, kind) in enumerate(zip([33, 35, 34], KINDS, strict=True))
    ],
)
def test_every_method_past_one_vector(q, genus, kind):
    C = random_curve(q, genus, kind)
    D = C.jacobian().random_element(seed=1)
    expected, k = oracle(C)(D).multiply(5, "binary")._divisor(), 3**9 + 2**17
    results = set()
    for engine in engines(C, []):
        a = engine.load(D._divisor())
        assert engine.divisor(engine.double_base(a, 5)) == expected
        results |= {engine.row(engine.double_base(a, k)), engine.row(engine.multiply(a, k))}
    assert len(results) == 1


@pytest.mark.parametrize("q", [2, 7, 2**16, P61])
@pytest.mark.parametrize(("genus", "kind"), [*product([2, 3], KINDS[:2]), *product([4], KINDS)])
def test_fast_reduction_of_long_sums(q, genus, kind):
    C = random_curve(q, genus, kind, seed=2)
    J, model = oracle(C), C._model
    classes = [J(C.jacobian().random_element(seed)) for seed in range(7)]

    def compose(d1, d2):
        u, v = cantor.compose(model, d1, d2)
        cancelled = (d1.u.degree() + d2.u.degree() - u.degree()) // 2
        n = d1.n + d2.n - model.zero().n + cancelled if kind == "real" else 0
        return d1._replace(u=u, v=v, n=n)

    everything = [*engines(C), *(J._engine for J in jacobians(C, ["native"]))]
    for count in (1, 2, 3, 7):
        d = reduce(compose, (D._divisor() for D in classes[:count]))
        expected = sum(classes[:count])
        for public in (J, C.jacobian(), C.jacobian("python")):
            assert public.reduce(d.u, d.v, d.n if kind == "real" else None) == expected
        assert {engine.divisor(engine.reduce(d)) for engine in everything} == {expected._divisor()}


@pytest.mark.parametrize("q", [2**8, 2**32 - 5, P127])
@pytest.mark.parametrize("degree", [40, pytest.param(1500, marks=pytest.mark.slow)])
def test_an_equation_of_far_higher_degree_than_its_genus_needs(q, degree):
    """Putting y + w for y changes no u, and each conversion then divides a long w."""
    C = random_curve(q, 4)
    w = GF(q).polynomial_ring().random_element(degree, seed=1)
    long = HyperellipticCurve(C.f - w * (w + C.h), h=C.h + w + w)
    D = C.jacobian().random_element(seed=1)
    a, expected = (X._divisor()._replace(v=(X.v - w) % X.u) for X in (D, 3 * D))
    for thresholds in FORCED:
        engine = forced(long, thresholds)
        assert engine.divisor(engine.double_base(engine.load(a), 3)) == expected
        assert engine.divisor(engine.reduce(expected)) == expected


@pytest.mark.parametrize("genus", [3, 4, 5, 8])
def test_a_generic_balanced_result_needs_no_adjustment(genus):
    C = random_curve(P61, genus, "real")
    law, (D, E) = C.jacobian("python", "nucomp")._engine.law, map(oracle(C).random_element, (1, 2))
    c = composition.add(law.model, D._raw, law._ideal(E._raw), gcd.euclid)
    assert nucomp_ending(law.model, c, gcd.euclid) == (D + E)._raw


def test_double_base_chains():
    steps = [(0, 0, -1), (4, 1, -1), (1, 1, -1), (2, 1, 1), (1, 2, -1), (1, 1, 1)]
    assert list(double_base_chain(314159)) == steps
    for k in range(3000):
        power, total = 1, 0
        for doublings, triplings, sign in double_base_chain(k):
            power *= 2**doublings * 3**triplings
            total += sign * power
        assert total == k


@pytest.mark.parametrize("line", vectors("smart") + vectors("high-genus"), ids=name_of)
def test_double_base_on_known_answers(line):
    cases = [case for case in line["cases"] if "k" in case]
    assert cases
    for J, case in product(jacobians(HyperellipticCurve.from_dict(line)), cases):
        slow = J.backend == "python" or J.cpu == "portable"
        if not slow or line["genus"] ** 2 * case["k"].bit_length() < 1000:
            result = J.from_dict(case["a"]).multiply(case["k"], "double-base")
            assert result.to_dict() == case["result"], label(J)


@pytest.mark.parametrize(("genus", "kind"), [(2, "imaginary"), (2, "real"), (3, "imaginary")])
def test_double_base_across_words_and_slices(genus, kind, monkeypatch):
    C = random_curve(P61, genus, kind)
    D, long = C.jacobian().random_element(seed=1), Random(1).getrandbits(700)
    scalars = [0, 1, -1, 5, 2**64 - 1, 2**64 + 1, 2**129 - 1, -(3**81), 5 * 2**128 - 1, long]
    for J in jacobians(C):
        if J.backend == "native":
            monkeypatch.setattr(J._engine, "slice_steps", 14)
        for k in scalars if J.backend == "native" else [0, -314159]:
            assert J(D).multiply(k, "double-base") == k * D, label(J)
    with count_operations(), pytest.raises(UnsupportedError, match="cannot see"):
        D.multiply(5, "double-base")


@pytest.mark.parametrize("backend", ["native", "python"])
@pytest.mark.parametrize("q", [2, 2**31, 2**300, 3**5, P61, P127])
def test_auto_follows_the_thresholds(q, backend):
    start = thresholds_for(GF(q), Backend.of(backend)).nucomp
    for genus in {1, 4, 12, max(4, start), max(4, start - 1)}:
        J = random_curve(q, genus, "real").jacobian(backend)
        assert J.algorithm == ("nucomp" if 0 < start <= genus else "cantor")
    assert plan(J._model, "cantor").thresholds.nucomp == 0


def test_thresholds_go_by_the_kernel_that_runs():
    for q, cpu in product([2**8, 2**9, 2**64, 2**65, 2**32 - 5, 2**32 + 15, 9, P127], CPUS):
        F, J = GF(q), random_curve(q, 4).jacobian(cpu=cpu)
        row = row_name(F.characteristic(), F.degree(), Backend.of("native", cpu))
        assert row.startswith("vector" if "avx2" in J.cpu else "scalar"), (q, cpu)


def test_a_field_outside_the_c_uses_the_reference():
    C = HyperellipticCurve("y^2 = x^9 + x + 1", field=2**607 - 1)
    J = C.jacobian(algorithm="nucomp")
    D = J(C.point(0, 1))
    assert (J.backend, D.multiply(100, "double-base")) == ("python", 100 * oracle(C)(D))


@pytest.mark.parametrize("genus", [1000, pytest.param(MAX_GENUS, marks=pytest.mark.slow)])
def test_very_high_genus(genus):
    """On y^2 + y = x^(2g+1), the function y has the divisor (2g + 1)(P - inf) for P = (0, 0)."""
    C = HyperellipticCurve(f"y^2 + y = x^{2 * genus + 1}", field=2**31)
    J, points = C.jacobian(), [C.random_point(seed) for seed in range(2)]
    P, D = J(C.point(0, 0)), 4 * genus * (J(points[0]) + 3 * J(points[1]))
    assert D.u.degree() == genus
    assert (D + genus * P) + (genus + 1) * P == D
    assert D.multiply(17, "double-base") == 17 * C.jacobian(algorithm="cantor")(D)


@pytest.mark.slow
@pytest.mark.parametrize(("q", "kind"), [(3, "real"), (2**5, "real"), (P61, "imaginary")])
def test_random_curves_of_genus_1000(q, kind):
    C = random_curve(q, 1000, kind)
    D = C.jacobian().random_element(seed=1)
    expected = (oracle(C)(D) + D)._divisor() if kind == "imaginary" else (D + D)._divisor()
    results = set()
    for engine in [C.jacobian()._engine, *(forced(C, t) for t in FORCED)]:
        a = engine.load(D._divisor())
        assert engine.divisor(engine.add(a, a)) == expected
        results |= {engine.row(engine.double_base(a, 35)), engine.row(engine.multiply(a, 35))}
    assert len(results) == 1


def test_a_ladder_of_long_steps_returns_to_python_after_each(monkeypatch):
    C = random_curve(2**31, 6)
    J, k, steps = C.jacobian(), -(3**50), []
    D, E = J.random_element(seed=1), J.random_element(seed=2)
    expected = [k * D, J.zero(), k * D + 5 * E]
    add = J._engine.add
    monkeypatch.setattr(J._engine, "step_seconds", 1.0)
    monkeypatch.setattr(J._engine, "slice_steps", 8)
    monkeypatch.setattr(J._engine, "add", lambda a, b: steps.append(a) or add(a, b))
    assert k * D == expected[0]
    assert len(steps) > k.bit_length()
    assert [D.multiply(0, "naf"), J.sum_of_multiples([k, 5], [D, E], "straus")] == expected[1:]


def test_the_genus_limit():
    with pytest.raises(InvalidInputError, match=f"limit of genus {MAX_GENUS}"):
        HyperellipticCurve(f"y^2 + y = x^{2 * MAX_GENUS + 3}", field=2)
