"""Known answers from other programs, on each backend, algorithm and CPU path."""

import pytest
from support import coordinate_systems, jacobians, label, name_of, vectors

from hecc import HyperellipticCurve, InvalidInputError, named_curve, named_curves

LOW_GENUS = [
    line for name in ("imaginary", "real", "pitfalls", "named-curves") for line in vectors(name)
]
CURVES = [line for line in LOW_GENUS if "reject" not in line]
HIGH_GENUS = vectors("smart") + vectors("high-genus")
QUICK_WORK = 2500  # genus^2 * bits, above which a product on the reference is marked slow


def check(J, case):
    if case["op"] == "reject":
        with pytest.raises(InvalidInputError):
            J.from_dict(case["a"])
        return
    a = J.from_dict(case["a"])
    if case["op"] == "add":
        b = J.from_dict(case["b"])
        zero, total, difference = J.array([a, b, a]) + J.array([-a, a, -b])
        assert (zero, difference) == (0, a - b), (label(J), case)
        results = [a + b, b + a, a - -b, total]
    elif case["op"] == "neg":
        results = [-a, (-J.array([a]))[0]]
    else:
        results = [case["k"] * a]
        if J.backend == "native" and J.algorithm in ("explicit", "harley-toom"):
            results += [a.multiply(case["k"], "naf", coordinates=c) for c in coordinate_systems(J)]
            factors = [*range(1, 9), 1]  # each lane of a vector has its own
            products = case["k"] * J.array(i * a for i in factors)
            assert list(products) == [i * results[0] for i in factors], (label(J), case)
            results += products[::8]
    for result in results:
        assert result.to_dict() == case["result"], (label(J), case)
        assert result == J.from_dict(case["result"])


def is_slow(J, case):
    """Long products on the reference: in high genus, or by any law but the default one."""
    bits, default = case.get("k", 0).bit_length(), J.algorithm == J.curve.jacobian().algorithm
    return J.backend == "python" and bits * J.curve.genus**2 > QUICK_WORK * (1 if default else 0.03)


@pytest.mark.parametrize("line", CURVES + HIGH_GENUS, ids=name_of)
@pytest.mark.parametrize("backend", ["native", "python"])
def test_cases(line, backend):
    C = HyperellipticCurve.from_dict(line)
    assert C.to_dict().items() <= (line | {"y_plus": C.to_dict().get("y_plus")}).items()
    for J in jacobians(C, [backend]):
        for case in line["cases"]:
            if not is_slow(J, case):
                check(J, case)


@pytest.mark.slow
@pytest.mark.parametrize("line", CURVES + HIGH_GENUS, ids=name_of)
def test_long_products_on_the_reference(line):
    for J in jacobians(HyperellipticCurve.from_dict(line), ["python"]):
        for case in line["cases"]:
            if is_slow(J, case):
                check(J, case)


@pytest.mark.parametrize("line", [line for line in CURVES if "order" in line], ids=name_of)
def test_the_order_kills_random_classes(line):
    C = HyperellipticCurve.from_dict(line)
    if "points" in line and C.field.order() < 5000:
        assert len(C.points()) == line["points"][0]
    if C.model == "inert" and C.genus % 2:
        return
    for seed in range(3):
        assert line["order"] * C.jacobian().random_element(seed) == 0


@pytest.mark.parametrize("line", [line for line in LOW_GENUS if "reject" in line], ids=name_of)
def test_refused_curves(line):
    cause = "singular" if line["reject"] == "singular curve" else "prime|reducible"
    with pytest.raises(InvalidInputError, match=cause):
        HyperellipticCurve.from_dict(line)


@pytest.mark.parametrize("line", vectors("named-curves"), ids=name_of)
def test_named_curves(line):
    G = named_curve(line["name"])
    assert line["name"] in named_curves()
    assert G.curve == HyperellipticCurve.from_dict(line)
    assert (G.order, G.order * G.cofactor) == (line["prime_factor"], line["order"])
    assert G.generator.to_dict() == line["generator"]
    assert G.generator != 0
    assert G.order * G.generator == G.jacobian.zero()
