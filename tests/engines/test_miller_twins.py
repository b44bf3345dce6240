"""Miller's algorithm on any curve: the C against the reference, for any n and any classes."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CPUS, FIELDS, all_pairs, random_curve, rare_classes

from hecc.engines.miller.evaluation import evaluate
from hecc.engines.miller.functions import Miller
from hecc.engines.miller.steps import miller_steps
from hecc.native.backend import PYTHON, Backend


def compare(C, millers, a, b, n):
    """Whether the supports stayed apart, so that there was a value to compare."""
    model, divisor, points = C.jacobian()._model, a._divisor(), b._divisor()
    expected = evaluate(model, list(miller_steps(model, divisor, n)), points, lambda f: f)
    found = [miller.values(divisor, n, b.u, b.v) for miller in millers]
    assert {values.total for values in found} == {(n * a)._divisor()}
    values = {values.at(model, points) for values in found}
    assert values <= {expected, None}
    return values == {expected}


def millers(C, cpus=("auto", "portable")):
    return [Miller(C._model, Backend.of(cpu=cpu) if cpu else PYTHON) for cpu in cpus]


@pytest.mark.parametrize("q", FIELDS.values(), ids=FIELDS)
def test_every_field_on_every_path(q):
    C = random_curve(q, 2, "real")
    a, b = (C.jacobian().random_element(seed) for seed in (1, 2))
    assert compare(C, millers(C, CPUS), a, b, 13)


@pytest.mark.parametrize("q", [2**61 - 1, 2**31])
@pytest.mark.parametrize(
    "genus, model",
    [(1, "imaginary"), (3, "imaginary"), (1, "real"), (3, "real"), (6, "real"), (4, "inert")],
)
@given(seed=st.integers(0, 2**32), n=st.integers(1, 40))
def test_every_model(q, genus, model, seed, n):
    C, generator = random_curve(q, genus, model, seed % 2), Random(seed)
    a, b = (C.jacobian().random_element(generator) for _ in range(2))
    assert compare(C, millers(C, [None, "auto"]), a, b, n)


@pytest.mark.parametrize("model", ["imaginary", "real"])
def test_constructed_classes(model):
    C = random_curve(2**61 - 1, 3, model)
    b = C.jacobian().random_element(1)
    assert all(compare(C, millers(C), a, b, 7) for a in rare_classes(C))


@pytest.mark.parametrize("q", [2, 3])
@pytest.mark.parametrize(
    "genus, model", [(2, "imaginary"), (1, "real"), (2, "real"), (3, "real"), (2, "inert")]
)
def test_all_pairs_of_a_tiny_jacobian(q, genus, model):
    curves = (random_curve(q, genus, model, seed) for seed in range(100))
    C = next(C for C in curves if 4 <= C.jacobian().order() <= 20)
    classes, each = [C.jacobian()(*pair) for pair in all_pairs(C)], millers(C)
    apart = [compare(C, each, a, b, 6) for a, b in product(classes, repeat=2)]
    assert sum(apart) > len(classes)


def test_a_loop_of_several_calls():
    C = random_curve(2**61 - 1, 2)
    [miller] = millers(C, ["auto"])
    miller._group.kernel.slice_steps = 24
    a, b = (C.jacobian().random_element(seed) for seed in (1, 2))
    assert compare(C, [miller], a, b, 3**20)
