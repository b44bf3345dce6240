"""The infrastructure, against Jacobson, Rezai Rad and Scheidler's statements."""

import pickle
from itertools import product
from random import Random

import pytest
from support import P61, all_pairs, jacobians, name_of, oracle, random_curve, rare_classes, vectors

from hecc import (
    HyperellipticCurve,
    InvalidInputError,
    TextbookExchange,
    count_operations,
    named_curve,
)
from hecc.curves.infrastructure import Ideal, Infrastructure
from hecc.laws.balanced import Balanced

BACKENDS = ["python", "native"]
EXAMPLE = HyperellipticCurve("y^2 = x^6 + 4x^5 + 2x^4 + 4x^2 + 4x + 2", field=5)
TINY = [
    random_curve(q, genus, "real", seed)
    for (q, genus), seed in product(
        [(7, 1), (3, 2), (4, 2), (5, 2), (2, 3), (3, 3), (2, 4), (2, 5)], [1, 2]
    )
]


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_worked_example(backend):
    cycle = EXAMPLE.infrastructure(backend)
    listed = [(a.distance, str(a.u), str(a.v)) for a in cycle.ideals()]
    assert listed[:4] == [
        (0, "1", "0"),
        (3, "x + 1", "1"),
        (5, "x^2 + x + 1", "3*x + 2"),
        (6, "x^2 + 2*x + 1", "x + 2"),
    ]
    assert [a.phi() for a in cycle.ideals()] == [
        m * cycle.base for m in (12, 2, 4, 5, 6, 7, 8, 9, 10)
    ]
    assert cycle.holes() == [m * cycle.base for m in (0, 1, 3, 11)]
    for a, b, distance in [(5, 6, 10), (3, 3, 6), (6, 7, 11), (7, 7, 0)]:
        giant = cycle.below(a) * cycle.below(b)
        assert (giant, giant.distance % 13) == (cycle.below(distance), distance)


@pytest.mark.parametrize(
    "line", [line for line in vectors("real") if "regulator" in line], ids=name_of
)
def test_regulators(line):
    assert HyperellipticCurve.from_dict(line).infrastructure().regulator() == line["regulator"]


@pytest.mark.parametrize("C", TINY, ids=repr)
@pytest.mark.parametrize("backend", BACKENDS)
def test_whole_cycles(C, backend):
    cycle, g, c = C.infrastructure(backend), C.genus, (C.genus + 1) // 2
    ideals, R, B = cycle.ideals(), cycle.regulator(), cycle.base
    at = {a.distance: a for a in ideals}
    assert len(set(ideals)) == len(ideals)
    assert len(ideals) + g <= R <= len(ideals) * g + 1
    for a in ideals:
        assert (a.phi(), a.psi()) == ((a.distance - c) * B, a.distance * B)
        back = a.baby_step().baby_step(-1)
        assert (back, back.distance) == (a, a.distance)
        assert a.conjugate() == at[a.conjugate().distance % R]
        assert a.multiply(5) == cycle.below(5 * a.distance + c)
    for N in range(-3, R + 3):
        distance = max(d for d in at if d <= N % R)
        assert (cycle.below(N), cycle.below(N).distance) == (at[distance], N - N % R + distance)
    firsts = ideals[:: 1 + len(ideals) // 8] if backend == "native" else ideals[-1:]
    for a, b in product(firsts, ideals):
        giant = a * b
        assert giant == at[giant.distance % R]
        assert 0 <= a.distance + b.distance - giant.distance <= 2 * g


@pytest.mark.parametrize(
    "C", [*TINY[::2], *(random_curve(P61, g, "real") for g in (2, 3, 7))], ids=repr
)
def test_giant_steps_in_c_against_the_reference(C):
    """The ideals need not be principal."""
    if C in TINY:
        pairs = sorted({(u, v) for u, v, _ in all_pairs(C)}, key=str)
        pairs = pairs[:: 1 + len(pairs) // 12]
    else:
        pairs = [(D.u, D.v) for D in rare_classes(C)]

    def table(J):
        cycle = Infrastructure(J)
        ideals = [Ideal(cycle, J(u, v, 0), 0) for u, v in pairs]
        return [(a * b, (a * b).distance) for a, b in product(ideals, repeat=2)]

    expected = table(oracle(C))
    assert all(table(J) == expected for J in jacobians(C, ["native"]))


@pytest.mark.parametrize("C", TINY, ids=repr)
def test_theorem_4_3(C):
    """phi is one-to-one onto the multiples of B that have n = 0. The others are the classes
    (u, v, n) of an ideal with 0 < n <= g - deg u, and they fill the gaps between the distances.
    """
    cycle, J = C.infrastructure(), C.jacobian()
    ideals, multiples = cycle.ideals(), {m * cycle.base for m in range(cycle.regulator())}
    assert {a.phi() for a in ideals} == {D for D in multiples if not cycle.is_hole(D)}
    holes = {J(a.u, a.v, n) for a in ideals for n in range(1, C.genus - a.u.degree() + 1)}
    assert holes == set(cycle.holes()) == {D for D in multiples if D.n}
    assert multiples <= {J(*pair) for pair in all_pairs(C)}


@pytest.mark.parametrize("genus", [1, 2, 3, 4, 5, 6])
def test_no_extra_balancing_step_in_any_genus(genus):
    class Counted(Balanced):
        steps = 0

        def flip(self, u, w):
            self.steps += 1
            return super().flip(u, w)

    C = random_curve(P61, genus, "real", h=0)
    law, D, E = Counted(C._model), *(C.jacobian().random_element(seed) for seed in (1, 2))
    assert law.add(D._divisor(), E._divisor()) == (D + E)._divisor()
    assert law.steps == (genus + 1) // 2


def exchange(J, a, b, **options):
    alice, bob = TextbookExchange(J, a, **options), TextbookExchange(J, b, **options)
    return alice.shared(bob.public), bob.shared(alice.public)


@pytest.mark.parametrize(
    ("q", "genus"), [(P61, 1), (P61, 2), (2**31, 2), (P61, 3), (P61, 4), (P61, 5)]
)
def test_all_settings_reach_the_same_key(q, genus):
    C, a, b = random_curve(q, genus, "real"), 0xBEEF, 0xD1CE5
    expected = a * b * C.infrastructure().base
    for backend, track in product(BACKENDS, [True, False]):
        assert exchange(C.jacobian(backend), a, b, track=track) == (expected, expected)
        keys = exchange(C.jacobian(backend), a, b, setting="infrastructure", track=track)
        assert [(key.phi(), key.distance) for key in keys] == [(expected, None)] * 2
    C = random_curve(q, genus)
    P = C.random_point(seed=5)
    assert exchange(C.jacobian(), a, b, point=P) == (a * b * C.jacobian()(P),) * 2


@pytest.mark.parametrize("setting", ["jacobian", "infrastructure"])
@pytest.mark.parametrize("genus", [2, 3])
def test_only_tracked_keys_agree_on_tiny_fields(setting, genus):
    J, generator = random_curve(31, genus, "real").jacobian(), Random(1)
    secrets = [(generator.randrange(10, 2**12), generator.randrange(10, 2**12)) for _ in range(30)]
    assert all(len(set(exchange(J, *pair, setting=setting))) == 1 for pair in secrets)
    assert any(len(set(exchange(J, *pair, setting=setting, track=False))) == 2 for pair in secrets)


@pytest.mark.parametrize(
    ("model", "setting", "fixed", "variable"),
    [
        ("imaginary", "jacobian", 26 + 9 / 3, 26 + 23 / 3),
        ("real", "jacobian", 31 + 5 / 3, 31 + 28 / 3),
        ("real", "infrastructure", 31 + 5 / 3, 31 + 28 / 3),
    ],
)
def test_table_1(model, setting, fixed, variable):
    """For each bit, one doubling and a third of an addition, of a point, or of a baby step."""
    J, bits = random_curve(P61, 2, model).jacobian("python"), 240
    k = sum(sign << i for i, sign in zip(range(bits, 0, -3), [1, -1] * bits, strict=False))
    peer = TextbookExchange(J, 3**50, setting=setting).public
    with count_operations() as first:
        party = TextbookExchange(J, k, setting=setting)
    with count_operations() as second:
        party.shared(peer)
    for ops, per_bit in ((first, fixed), (second, variable)):
        assert ops.inversions / bits == pytest.approx(4 / 3, rel=0.02)
        assert (ops.multiplications + ops.squarings) / bits == pytest.approx(per_bit, rel=0.02)


def test_ideals_are_stored_and_checked():
    cycle = named_curve("gaudry-schost-real").curve.infrastructure()
    a = cycle.below(10**30)
    copy = pickle.loads(pickle.dumps(a))
    assert (copy, copy.distance, copy.parent()) == (a, 10**30, cycle)
    assert {cycle.ideal(text).distance for text in (repr(a), a._repr_latex_())} == {10**30}
    assert (cycle.ideal(a.u, a.v) * a).distance is None
    with pytest.raises(InvalidInputError, match="has no distance"):
        cycle.ideal(a.u, a.v, 5)
    with pytest.raises(InvalidInputError, match="different curve"):
        a * EXAMPLE.infrastructure().below(0)


@pytest.mark.parametrize("equation", ["y^2 = x^5 + 1", "y^2 = 3x^6 + 1"])
def test_only_real_models_have_one(equation):
    with pytest.raises(InvalidInputError, match=r"only a real model.*real_model\(\)"):
        HyperellipticCurve(equation, field=7).infrastructure()
