"""Every pair of classes on tiny Jacobians, where all the rare cases are common."""

from collections import Counter
from itertools import product

import pytest
from support import (
    ALGORITHMS,
    all_pairs,
    coordinate_systems,
    jacobians,
    label,
    oracle,
    order_by_counting,
    random_curve,
)

from hecc import HyperellipticCurve

SIZES = [(2, 1), (5, 1), (2, 2), (3, 2), (4, 2), (5, 2), (7, 2), (2, 3), (3, 3), (2, 4), (2, 5)]
CURVES = {
    f"{model}-g{genus}-q{q}": random_curve(q, genus, model, seed=q + genus)
    for (q, genus), model in product(SIZES, ["imaginary", "real", "inert"])
    if model != "inert" or genus % 2 == 0
} | {
    "h-is-x": random_curve(4, 2, h="x"),
    "h-is-x-monic": HyperellipticCurve("y^2 + x*y = x^5 + t*x^4 + x^2 + 1", field=4),
    "h-becomes-x": random_curve(8, 2, h="t*x + 1"),
    "h-is-one": random_curve(4, 2, h=1),
    "h-is-one-g3": random_curve(2, 3, h=1),
    "h-is-linear": random_curve(4, 2, h="t*x + 1"),
    "ramified-even-degree": HyperellipticCurve("y^2 + 2x^3*y = -x^6 + 2x^5 + x + 1", field=5),
    "ramified-even-degree-binary": HyperellipticCurve("y^2 + x*y = x^6 + x^5 + 1", field=2),
    "real-low-f": HyperellipticCurve("y^2 + (x^3 + x + 1)*y = x^2 + x + 1", field=5),
}
# Too many pairs for the reference: the C paths are compared with each other, and with the order.
LARGER = {
    f"{model}-g{genus}-q{q}": random_curve(q, genus, model, seed=1)
    for q, genus in [(9, 2), (11, 2), (8, 2), (5, 3), (3, 4)]
    for model in ["imaginary", "real"]
} | {"g3-q7": HyperellipticCurve("y^2 = x^7 + 2x^5 + 3x^4 + x^3 + x + 5", field=7)}


def addition_table(J, pairs, only_upper=False):
    classes = [J(*pair) for pair in pairs]
    index = {J._engine.key(D._raw): i for i, D in enumerate(classes)}
    return {
        (i, j): index[J._engine.key((D + E)._raw)]
        for (i, D), (j, E) in product(enumerate(classes), repeat=2)
        if i <= j or not only_upper
    }


@pytest.mark.parametrize("name", CURVES)
def test_all_pairs_on_every_path(name):
    C = CURVES[name]
    pairs = list(all_pairs(C))
    assert len(pairs) == order_by_counting(C)
    table = addition_table(oracle(C), pairs)
    everything, zero = range(len(pairs)), [oracle(C)(*pair) for pair in pairs].index(0)
    assert all(table[i, zero] == i for i in everything)
    assert all(table[i, j] == table[j, i] for i, j in table)
    thirds = everything[:: 1 + len(pairs) // 30]
    assert all(table[table[i, j], k] == table[i, table[j, k]] for i, j in table for k in thirds)
    laws = ALGORITHMS if len(pairs) < 40 else [a for a in ALGORITHMS if a != "nucomp"]
    for J in jacobians(C, ["native"]) + jacobians(C, ["python"], laws):
        if J is not oracle(C):
            own = addition_table(J, pairs, only_upper=J.backend == "python")
            assert own.items() <= table.items(), label(J)
        assert all(J(*pair) + -J(*pair) == 0 for pair in pairs)


@pytest.mark.slow
@pytest.mark.parametrize("name", CURVES)
def test_all_pairs_by_nucomp_in_python(name):
    C = CURVES[name]
    pairs = list(all_pairs(C))
    assert addition_table(C.jacobian("python", "nucomp"), pairs) == addition_table(oracle(C), pairs)


@pytest.mark.parametrize("name", LARGER)
def test_all_pairs_in_c(name):
    C = LARGER[name]
    pairs = list(all_pairs(C))
    assert len(pairs) == order_by_counting(C)
    first = None
    for J in jacobians(C, ["native"]):
        A = J.array(J(*pair) for pair in pairs)
        sums = [(A + D).to_numpy().tobytes() for D in A]
        first = first or sums
        assert sums == first, label(J)
        assert (len(A) + 1) * A == A


@pytest.mark.parametrize("name", CURVES)
def test_ladders_through_rare_cases(name):
    C = CURVES[name]
    pairs = list(all_pairs(C))
    order = len(pairs)
    for pair in pairs[:: 1 + order // 8]:
        multiples = [oracle(C).zero()]
        while len(multiples) < order:
            multiples.append(multiples[-1] + oracle(C)(*pair))
        for J in jacobians(C):
            scalars = [-77, 1000] if J.backend == "python" else [*range(-20, 21), 3**50]
            for k, coordinates in product(scalars, coordinate_systems(J)):
                result = J(*pair).multiply(k, "window", coordinates=coordinates)
                assert result == multiples[k % order], (label(J), k, coordinates)


@pytest.mark.parametrize("name", ["imaginary-g2-q3", "real-g2-q2", "inert-g2-q3", "real-g3-q2"])
def test_random_classes_are_uniform(name):
    C = CURVES[name]
    order = order_by_counting(C)
    counts = Counter(C.jacobian().random_element(seed) for seed in range(40 * order))
    assert len(counts) == order
    assert sum((n - 40) ** 2 / 40 for n in counts.values()) < order + 4 * (2 * order) ** 0.5
