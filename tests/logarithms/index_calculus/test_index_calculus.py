"""Index calculus: its twins, its linear algebra, and logarithms with each kind of factor base."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from logarithm_cases import on, prime_group, subfield_group
from support import CPUS, above, below, random_curve

from hecc import (
    HyperellipticCurve,
    InvalidInputError,
    OutOfReachError,
    discrete_log,
    discrete_log_estimate,
)
from hecc.logarithms.index_calculus import solver as index_calculus
from hecc.logarithms.index_calculus.factor_base import forecast, orbits_for
from hecc.logarithms.index_calculus.linear.lanczos import Lanczos
from hecc.logarithms.index_calculus.linear.matrix import (
    CONSTANT,
    LOGARITHM,
    Tally,
    normal_equations,
    rows_of,
)
from hecc.logarithms.index_calculus.linear.native import NativeLanczos
from hecc.logarithms.index_calculus.relations.splitting import WHOLE_SHARE, FactorBase
from hecc.native.backend import PYTHON, Backend

SMART_5 = "y^2 + y = x^13 + x^11 + x^9 + x^5 + 1"
SHAPES = [
    (2, 12, "imaginary"),
    (2, 7, "real"),
    (3, 8, "inert"),
    (4, 6, "real"),
    (5, 5, "imaginary"),
    (3**3, 4, "real"),
    (5**2, 3, "imaginary"),
    (2**4, 6, "inert"),
    (2**12, 3, "imaginary"),
    (1009, 3, "real"),
    (2**20, 3, "imaginary"),
    (below(20), 4, "imaginary"),
]


def check_twins(shape, seed, degree, share, most_large, orbits):
    C = random_curve(*shape, seed=seed % 2)
    p, m = C.field.characteristic(), C.field.degree()
    places = FactorBase(min(degree, C.genus), share, most_large, m if orbits else 1, p)
    D, E = C.jacobian().random_element(seed), C.jacobian().random_element(seed + 1)

    def relations(*where):
        scalars = [0, 0, 1, 1, 10**6]
        steps, found = index_calculus.collect(on(D, *where), on(E, *where), places, scalars, 24)
        return steps, [
            (a, b, sorted(zip(t[::3], t[1::3], t[2::3], strict=True))) for a, b, t in found
        ]

    expected = relations("python")
    assert all(relations("native", cpu) == expected for cpu in CPUS)
    return expected[1]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_twins_on_each_field(shape):
    degree = shape[1] if shape[0] < 2**10 else 2
    assert len(check_twins(shape, 1, degree, WHOLE_SHARE // 2, 2, True)) > 4


@given(
    st.sampled_from(SHAPES[:10]),
    st.integers(0, 2**32),
    st.integers(1, 4),
    st.integers(0, WHOLE_SHARE),
    st.integers(0, 2),
    st.booleans(),
)
def test_twins(shape, seed, degree, share, most_large, orbits):
    check_twins(shape, seed, degree, share, most_large, orbits)


@given(
    st.sampled_from([below(40), below(64), above(64), below(128), below(200), below(576)]),
    st.integers(1, 30),
    st.randoms(use_true_random=True),
)
def test_lanczos_finds_a_planted_solution(r, n, generator):
    x, rows = [generator.randrange(r) for _ in range(n)], []
    for i in range(n + 5):
        row = {j: generator.randrange(1, r) for j in (i % n, generator.randrange(n), LOGARITHM)}
        rows.append(row | {CONSTANT: -sum(c * x[j] for j, c in row.items()) % r})
    system = normal_equations(rows, r, [generator.randrange(1, r) for _ in rows])
    start = [*system[2], *[0] * (2 * n + 1)]
    solvers = [NativeLanczos(r, *system, start, Backend.of(cpu=cpu)) for cpu in CPUS]
    reference = Lanczos(r, *system, start, PYTHON)
    for steps in (1, 2, n + 1):
        expected = reference.run(steps), reference.state()
        assert all((solver.run(steps), solver.state()) == expected for solver in solvers)
    assert reference.state()[2 * n] == x[0]


def test_large_primes_cancel_along_cycles():
    r, generator, scales = 1009, Random(1), [1, 1008]
    values = {key: generator.randrange(r) for key in (*range(2, 8), *range(-40, 0))}
    relations, tally = [], Tally()
    for _ in range(90):
        keys = [generator.randrange(2, 8), *(generator.randrange(-40, 0) for _ in range(2))]
        terms = [(key, generator.choice([1, -1, 2]), generator.randrange(2)) for key in keys]
        terms = terms[: generator.choice([1, 2, 3, 3, 3])]
        b, total = generator.randrange(r), sum(values[key] * m * scales[s] for key, m, s in terms)
        relations.append(((total - 123 * b) % r, b, sum(terms, ())))
        tally.add(relations[-1][2])
    rows, values = rows_of(relations, r, scales), values | {LOGARITHM: 123, CONSTANT: 1}
    assert len(rows) >= tally.surplus() + 7 > 40
    assert all(
        min(row) >= 0 and sum(values[k] * c for k, c in row.items()) % r == 0 for row in rows
    )


@pytest.fixture
def searches(monkeypatch):
    """Records each search, and forbids the generic method that would stand in for a failed one."""
    made, solve = [], index_calculus.IndexCalculus.solve

    def recorded(search):
        made.append(search)
        k = solve(search)
        assert k is not None
        return k

    monkeypatch.setattr(index_calculus.IndexCalculus, "solve", recorded)
    return made


def check(D, r, searches):
    k = 3**40 % r
    assert discrete_log(k * D, D, order=r, method="index-calculus", seed=1) == k
    [search] = searches
    return search


@pytest.mark.parametrize(
    "shape",
    [
        (1009, 3, "imaginary"),
        (1009, 3, "real"),
        (2**9, 3, "real"),
        (101, 4, "inert"),
        (3**4, 4, "imaginary"),
        (31, 5, "real"),
        (5, 9, "imaginary"),
        (4, 10, "inert"),
        (2, 15, "real"),
    ],
    ids=str,
)
def test_each_model(shape, searches):
    check(*prime_group(*shape, bits=14), searches)


@pytest.mark.parametrize(
    "degree, share, most_large", [(1, 0.5, 1), (1, 0.2, 2), (2, 0.01, 2), (2, 1, 0)]
)
def test_each_kind_of_factor_base(degree, share, most_large, searches, monkeypatch):
    def chosen(*arguments):
        return forecast(*arguments)._replace(degree=degree, share=share, most_large=most_large)

    monkeypatch.setattr(index_calculus, "forecast", chosen)
    D, r = subfield_group("y^2 + x*y = x^9 + x^3 + 1", 2**7)
    assert check(D, r, searches)._places == (degree, round(share * WHOLE_SHARE), most_large, 7, 2)


@pytest.mark.parametrize(
    "equation, q, period",
    [
        (SMART_5, 2**13, 13),
        ("y^2 = x^8 + x + 2", 3**7, 7),
        ("y^2 + y = x^7 + t^21*x^3 + x", 2**6, 3),
        ("y^2 = 2x^10 + x^3 + x + 1", 5**3, 3),
    ],
)
def test_frobenius_orbits(equation, q, period, searches):
    D, r = subfield_group(equation, q)
    orbits = orbits_for(D, r)
    assert (orbits.period, pow(orbits.root, period, r)) == (period, 1)
    if r > 2**14:
        assert check(D, r, searches)._places.period == period


def test_the_python_backend(searches):
    D, r = prime_group(61, 3, bits=14)
    check(on(D, "python"), r, searches)


def test_a_factor_base_that_gives_too_little_is_left(searches, monkeypatch):
    def too_hopeful(group, r, period, memory, *least_degree):
        found = forecast(group, r, period, memory, *least_degree)
        return found._replace(degree=1, share=1, steps=1) if least_degree == (1,) else found

    monkeypatch.setattr(index_calculus, "forecast", too_hopeful)
    assert check(*prime_group(5, 9, bits=16), searches)._places.degree > 1


def test_a_group_that_is_not_cyclic():
    """This Jacobian is isogenous to the square of one of genus 2."""
    J = HyperellipticCurve("y^2 = x^10 + 5x^5 + 1", field=251).jacobian()
    r, e = J.factored_order()[-1]
    D, E = (J.order() // r**e * J.random_element(seed) for seed in (1, 2))
    assert (r, e) == (12239, 2)
    options = {"order": r, "method": "index-calculus", "seed": 1}
    assert discrete_log_estimate(D, order=r, method="index-calculus")[0][0] == "index-calculus"
    assert discrete_log(4000 * D, D, **options) == 4000
    with pytest.raises(InvalidInputError, match="not a multiple of the base"):
        discrete_log(E, D, **options)


def test_the_memory_is_a_limit():
    D, r = subfield_group(SMART_5, 2**13)
    with pytest.raises(OutOfReachError, match="memory="):
        discrete_log(2 * D, D, order=r, method="index-calculus", memory=2000)


@pytest.mark.parametrize("q", [5**3, 5**2, 3**5])
def test_a_base_of_order_two_on_a_subfield_curve(q):
    D = HyperellipticCurve("y^2 = x^7 + 1", field=q).jacobian()("x + 1", 0)
    assert discrete_log(D, D, order=2, method="index-calculus") == 1
