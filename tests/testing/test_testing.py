"""`hecc.testing` passes a right group law, and finds planted faults on large fields."""

import json

import pytest
from support import P61, P127, random_curve

from hecc import HyperellipticCurve, InvalidInputError
from hecc.testing import GroupLawError, check_group_law, export_vectors


def cantor(fault=None):
    """Cantor's algorithm as a user might write it, with one fault."""

    def add(C, first, second):
        (u1, v1), (u2, v2), h = first, second, C.h
        d1, e1, e2 = u1.xgcd(u2)
        d, c1, c2 = d1.xgcd(v1 + v2 + (0 if fault == "forgets h" else h))
        if fault == "assumes coprime" and first != second:
            d, c1, c2 = d1, 1, 0
        if fault == "no Weierstrass points" and first == second and u1.degree():
            (2 * v1 + h).inverse_mod(u1)
        u = u1 * u2 // d**2
        v = (c1 * (e1 * u1 * v2 + e2 * u2 * v1) + c2 * (v1 * v2 + C.f)) // d % u
        while u.degree() > C.genus:
            full = u.degree() == 2 * C.genus
            u = (C.f - h * v - v * v) // u
            v = (-h - v) % u
            if (
                full
                and u.degree() < C.genus
                and fault == f"low {'sum' if first != second else 'double'}"
            ):
                v = -v
            if fault == "one reduction":
                break
        return u if fault == "not monic" else u.monic(), v

    return add


def test_a_right_law_passes():
    calls = []
    check_group_law(
        lambda *arguments: calls.append(0) or cantor()(*arguments),
        negate=lambda C, D: [p.to_integers() for p in (D.u, (-C.h - D.v) % D.u)],
        max_examples=60,
    )
    assert len(calls) == 60


@pytest.mark.parametrize(
    ("fault", "genus"),
    [
        ("forgets h", 1),
        ("assumes coprime", 2),
        ("no Weierstrass points", 2),
        ("low sum", 2),
        ("low double", 2),
        ("one reduction", 3),
        ("not monic", 1),
    ],
)
@pytest.mark.slow
def test_planted_faults_over_a_large_field(fault, genus):
    with pytest.raises(GroupLawError, match="should give") as caught:
        check_group_law(cantor(fault), field=P61, genus=genus)
    error = caught.value
    assert error.expected == sum(error.operands) != error.found


def test_a_counterexample_shrinks():
    with pytest.raises(GroupLawError) as caught:
        check_group_law(cantor("not monic"))
    assert caught.value.curve.field.order() <= 5
    assert caught.value.curve.genus <= 2


@pytest.mark.parametrize("model", ["real", "inert"])
def test_the_c_kernels_on_even_models(model):
    check_group_law(
        lambda C, D, E: (D + E).to_dict(),
        multiply=lambda C, k, D: k * D,
        model=model,
        genus=2,
        max_examples=25,
    )


def test_a_forgotten_n_is_found():
    with pytest.raises(GroupLawError):
        check_group_law(lambda C, D, E: (*tuple(D + E)[:2], 0), curve=random_curve(P127, 2, "real"))


def test_exported_vectors(tmp_path):
    curves = [random_curve(P61, 2), random_curve(2**8, 3, "real"), random_curve(7, 2, "inert")]
    path = tmp_path / "vectors.jsonl"
    returned = export_vectors(curves, path, count=10)
    with pytest.raises(InvalidInputError, match="exists already"):
        export_vectors(curves, path)
    assert [json.loads(line) for line in path.read_text().splitlines()] == returned
    for line in returned:
        read = HyperellipticCurve.from_dict(line).jacobian("native").from_dict
        for case in line["cases"]:
            other = read(case["b"]) if case["op"] == "add" else 0
            k = case.get("k", -1 if case["op"] == "neg" else 1)
            assert k * read(case["a"]) + other == read(case["result"])
    assert len(returned[0]["cases"]) == 14


def test_bad_arguments():
    with pytest.raises(InvalidInputError, match="not feild"):
        check_group_law(cantor(), feild=7)
    with pytest.raises(InvalidInputError, match="even genus"):
        check_group_law(cantor(), genus=3, model="inert")
    with pytest.raises(TypeError, match="a function"):
        check_group_law(None)
