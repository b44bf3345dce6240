"""discrete_log as users call it. Expected values are the multipliers that made the targets, or come
from listing the multiples of the base.
"""

from itertools import product
from random import Random

import pytest
from logarithm_cases import on, prime_group, subfield_group
from support import above, random_curve

from hecc import (
    HyperellipticCurve,
    InvalidInputError,
    OutOfReachError,
    UnsupportedError,
    count_operations,
    discrete_log,
    discrete_log_estimate,
    named_curve,
)
from hecc.logarithms.generic import baby_steps

WALKS = ("rho", "kangaroo")
GENERIC = ("auto", "pohlig-hellman", "bsgs", *WALKS)
MODELS = [
    (1009, 2, "imaginary"),
    (1009, 2, "real"),
    (1009, 2, "inert"),
    (2**10, 2, "imaginary"),
    (2**10, 2, "real"),
    (3**6, 2, "inert"),
    (101, 3, "imaginary"),
    (101, 3, "real"),
    (2**6, 3, "real"),
    (23, 4, "inert"),
    (2, 14, "imaginary"),
    (3, 9, "real"),
    (1000003, 1, "imaginary"),
    (1000003, 1, "real"),
]


def methods_of(D, **options):
    return [method for method, _, _ in discrete_log_estimate(D, **options)]


@pytest.mark.parametrize("shape", MODELS, ids=str)
def test_each_generic_method_on_each_model(shape):
    D, r = prime_group(*shape)
    for seed, method in enumerate(GENERIC):
        k = Random(seed).randrange(r)
        assert discrete_log(k * D, D, order=r, method=method, seed=seed) == k
    for k, method in product((0, 1, r - 1), ("bsgs", *WALKS)):
        assert discrete_log(k * D, D, method=method, seed=k) == k


@pytest.mark.parametrize("method", ["bsgs", *WALKS])
@pytest.mark.parametrize("shape", [(101, 2, "imaginary"), (2**6, 2, "real")], ids=str)
def test_the_python_backend(shape, method):
    D, r = prime_group(*shape)
    D = on(D, "python")
    assert discrete_log(1000 * D, D, order=r, method=method, seed=1) == 1000


@pytest.mark.parametrize(
    "equation, q",
    [
        ("y^2 = x^5 - x", 5),  # (Z/2)^4
        ("y^2 = x^5 + x", 3),
        ("y^2 + y = x^5", 4),
        ("y^2 + (x^3 + x + 1)*y = x^5 + x", 2),
        ("y^2 = x^6 + 1", 5),
        ("y^2 = 2x^6 + x + 1", 3),
        ("y^2 = x^3 + x", 17),  # Z/4 x Z/4
    ],
)
def test_every_pair_in_a_tiny_group(equation, q):
    classes = HyperellipticCurve(equation, field=q).jacobian().points()
    for base in classes[:: len(classes) // 6 + 1]:
        multiples = [k * base for k in range(len(classes))]
        for target in classes:
            if target in multiples:
                assert discrete_log(target, base) == multiples.index(target)
            else:
                with pytest.raises(InvalidInputError, match="not a multiple of the base"):
                    discrete_log(target, base)


def test_bounds_in_a_tiny_group_give_the_least():
    D = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()("x^2 + 1", "1")  # order 10
    for low, width, order in product((-13, 0, 4), (0, 3, 9, 10**6), (None, 90)):
        least = low + (7 - low) % 10
        for method in ("auto", "rho", "kangaroo"):
            options = {"bounds": (low, low + width), "order": order, "method": method}
            if least <= low + width:
                assert discrete_log(7 * D, D, **options) == least
            else:
                with pytest.raises(InvalidInputError, match="no k in the bounds"):
                    discrete_log(7 * D, D, **options)


@pytest.fixture(scope="module")
def squares():
    """y^2 = x^6 + 1 is supersingular, and its group is (Z/(p + 1))^2 up to 2-torsion."""
    p = 12 * 1049**2 * 7 - 1
    p = next(n for n in range(p, 100 * p, 12 * 1049**2) if pow(2, n - 1, n) == 1)
    J = HyperellipticCurve("y^2 = x^6 + 1", field=p).jacobian()
    return [(p + 1) // 1049**2 * J.random_element(seed) for seed in (1, 2)]


@pytest.mark.parametrize("method", GENERIC)
def test_prime_powers_in_a_group_that_is_not_cyclic(squares, method):
    D, E = squares
    assert D.order(multiple=1049**2) == 1049**2
    assert discrete_log(777777 * D, D, order=1049**2, method=method, seed=1) == 777777
    for target in (E, 5 * D + 1049 * E):
        with pytest.raises(InvalidInputError, match="not a multiple of the base"):
            discrete_log(target, D, order=1049**2, method=method, seed=1)


def test_a_smooth_order_of_254_bits():
    """The curve is supersingular, so 2^127 kills its classes, up to 2-torsion."""
    D = HyperellipticCurve("y^2 = x^5 + x", field=2**127 - 1).jacobian().random_element(seed=1)
    n = D.order(multiple=2**254)
    assert n >= 2**120
    assert discrete_log((n - 3**70) * D, D, order=2**254) == n - 3**70


@pytest.mark.parametrize("method", ["auto", "bsgs", "kangaroo"])
@pytest.mark.parametrize("name", ["gaudry-schost", "sutherland-g3-61", "koblitz-g2-113"])
def test_an_interval_in_a_large_group(name, method):
    D, low, width = named_curve(name).generator, -(3**90), 2**21
    for k in (0, 1234567, width):
        options = {"bounds": (low, low + width), "method": method, "seed": k}
        assert discrete_log((low + k) * D, D, **options) == low + k
    for k in (-1, width + 1, 2**100):
        with pytest.raises(InvalidInputError, match="no k in the bounds"):
            discrete_log((low + k) * D, D, **options)


def test_an_interval_on_a_curve_whose_order_is_out_of_reach():
    D = random_curve(2**49 - 81, 3).jacobian().random_element(seed=1)
    assert discrete_log(3**24 * D, D, bounds=(0, 2**39), seed=1) == 3**24
    with pytest.raises(OutOfReachError, match="pass order or bounds"):
        discrete_log(3**24 * D, D)


@pytest.mark.parametrize("bits", [12, 20, 28])
def test_kangaroos_notice_a_small_unknown_order(bits, monkeypatch):
    monkeypatch.setattr("hecc.logarithms.problem._SHORT", 1e9)
    D, r = prime_group(2 ** (bits // 2 + 1), 2, bits=bits)
    k = discrete_log(2000 * D, D, bounds=(10**6, 2**36), method="kangaroo", seed=1)
    assert 10**6 <= k <= 2**36 and k % r == 2000


@pytest.mark.parametrize("method", ["bsgs", "kangaroo"])
def test_a_multiple_of_the_order_that_cannot_be_factored(method):
    D, r = prime_group(2**20 - 3, 2, bits=38)
    options = {"order": r * above(300) * above(400), "bounds": (r, 3 * r), "method": method}
    assert discrete_log(3**20 * D, D, **options, budget=0.4, seed=1) % r == 3**20


def test_small_primes_narrow_an_interval():
    G = named_curve("sutherland-g2-61")
    p = 2**127 - 1
    D = HyperellipticCurve("y^2 = x^5 + x", field=p).jacobian().random_element(seed=1)
    assert discrete_log(3**60 * D, D, order=2**254, bounds=(0, 2**100)) == 3**60
    E = G.jacobian.random_element(seed=1)
    assert discrete_log(2**25 * E, E, order=G.order * G.cofactor, bounds=(1, 2**26)) == 2**25


def test_baby_steps_keep_to_the_memory(monkeypatch):
    D, r = prime_group(65521, 2, bits=28)
    sizes, search = [], baby_steps.Search
    monkeypatch.setattr(baby_steps, "Search", lambda *a: sizes.append(a[2]) or search(*a))
    assert discrete_log((r - 5) * D, D, order=r, method="bsgs", memory=14_000) == r - 5
    assert sizes == [1000]


def test_the_choice_of_method():
    D, r = prime_group(1009, 2)
    assert methods_of(D, order=r) == ["bsgs"]
    G = named_curve("gaudry-schost").generator
    assert methods_of(G, bounds=(0, 2**60))[-1] == "kangaroo"
    D, r = subfield_group("y^2 + y = x^13 + x^11 + x^9 + x^5 + 1", 2**13)
    assert methods_of(D) == ["index-calculus"]
    assert methods_of(D, method="pohlig-hellman") == ["rho"]


@pytest.mark.parametrize("method", [*GENERIC, "index-calculus"])
def test_a_large_group_is_refused(method):
    G = named_curve("sutherland-g3-61")
    with pytest.raises(OutOfReachError, match=r"would take|in reach"):
        discrete_log(3**50 * G.generator, G.generator, method=method)


def test_the_budget_is_the_limit():
    D, r = prime_group(65521, 2, bits=28)
    with pytest.raises(OutOfReachError, match="pass budget="):
        discrete_log(5 * D, D, order=r, budget=1e-5)


@pytest.mark.parametrize(
    "options, error, words",
    [
        ({"order": 7}, InvalidInputError, "order is wrong"),
        ({"order": 0}, InvalidInputError, "order must be positive"),
        ({"order": 10.0}, TypeError, "order must be an integer"),
        ({"bounds": (5, 4)}, InvalidInputError, "low <= high"),
        ({"bounds": (1, 2, 3)}, InvalidInputError, "low <= high"),
        ({"bounds": 5}, TypeError, "bounds must be a list"),
        ({"bounds": (0, 1e6)}, TypeError, "a bound must be an integer"),
        ({"method": "sieve"}, InvalidInputError, "method must be one of"),
        ({"method": "index-calculus"}, UnsupportedError, "genus 3 or more"),
        ({"method": "rueck"}, UnsupportedError, "characteristic does not divide"),
        ({"memory": 200}, InvalidInputError, "memory is in bytes"),
        ({"budget": -1}, InvalidInputError, "budget must be"),
        ({"executor": 4}, TypeError, "executor must be"),
        ({"workers": 4}, InvalidInputError, "none was given"),
        ({"checkpoint": 3}, TypeError, "checkpoint must be"),
        ({"seed": "a"}, TypeError, "seed must be"),
    ],
)
def test_bad_arguments(options, error, words):
    D = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()("x^2 + 1", "1")
    with pytest.raises(error, match=words):
        discrete_log(3 * D, D, **options)


def test_operands_are_checked_and_may_differ_in_backend():
    (D, r), (E, _) = prime_group(1009, 2), prime_group(101, 3)
    with pytest.raises(InvalidInputError, match="the target belongs to a different curve"):
        discrete_log(E, D)
    with pytest.raises(TypeError, match="the base must be a divisor class"):
        discrete_log(D, 2)
    with pytest.raises(TypeError, match="the target must be a divisor class"):
        discrete_log(2, D)
    forced = D.parent().curve.jacobian(algorithm="cantor")(D)
    with count_operations() as operations:
        target = 99 * on(D, "python")
        before = operations.multiplications
        assert discrete_log(target, forced, order=r, method="rho") == 99
    assert operations.multiplications == before
