"""What Jupyter shows: LaTeX, tables, worked additions and pictures."""

import cmath
import json
import pickle
from pathlib import Path

import pytest
from matplotlib import pyplot
from support import P61, random_curve, rare_classes

from hecc import (
    GF,
    Group,
    HyperellipticCurve,
    InvalidInputError,
    OutOfReachError,
    explain,
    plot,
    security,
)

C = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11)
RUN = Path(__file__).parents[1] / "stored" / "benchmark-0.1.json"


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    pyplot.close("all")


def test_latex():
    binary = HyperellipticCurve("y^2 + y = x^11 + (t + 1)*x", field=4)
    assert binary._repr_latex_() == (
        r"$y^{2} + y = x^{11} + \left(t + 1\right) x\text{ over }\mathbb{F}_{2^{2}}"
        r"\text{ with }t^{2} + t + 1 = 0$"
    )
    assert C.jacobian()("x^2 + 1", 1)._repr_latex_() == r"$\left(x^{2} + 1, 1\right)$"
    assert GF(P61).polynomial_ring().random_element(999)._repr_latex_() is None


def test_a_users_text_is_escaped():
    html = Group.from_curve(C, name="<script>$x$&")._repr_html_()
    assert "&lt;script&gt;$x$&amp;" in html
    assert "<script>" not in html
    assert security(C)._repr_html_().count("<tr>") == len(security(C).attacks) + 1


@pytest.mark.parametrize(
    "curve",
    [
        random_curve(3, 2, "real"),
        random_curve(2, 3, "real"),
        random_curve(3, 2, "inert"),
        HyperellipticCurve("y^2 + 2x^3*y = 2x^6 + x^5 + 1", field=3),
        random_curve(P61, 3),
    ],
    ids=repr,
)
def test_explanations_reach_the_sum(curve):
    J = curve.jacobian()
    classes = rare_classes(curve) if curve.field.order() > 9 else J.points()[:12]
    assert all(explain(D, E).result == D + E for D in classes for E in classes)


def test_an_explanations_cofactors_are_right():
    J, R = C.jacobian(), C.field.polynomial_ring()
    D, E = J("x^2 + 10x", "6x + 10"), J("x^2 + 7x", "8x + 1")
    told = explain(D, E)
    lines = [line.split(" = ") for _, equations in told.steps[1:4] for line in equations]
    values = {line[0]: R(line[-1]) for line in lines}
    assert values["e_1"] * D.u + values["e_2"] * E.u == values["d_1"] == R("x")
    assert values["c_1"] * values["d_1"] + values["c_2"] * (D.v + E.v) == values["d"] == R("x")
    assert J(values["u"], values["v"]) == told.result == pickle.loads(pickle.dumps(told)).result
    assert r"d_1 &= \gcd\left(u_1, u_2\right)" in told._repr_markdown_()


def marks(ax, index):
    return [tuple(xy) for xy in ax.collections[index].get_offsets().tolist()]


def test_points():
    ax, expected = plot.points(C), {(x, y) for x in range(11) for y in range(11) if (x, y) in C}
    assert ({*marks(ax, 0), *marks(ax, 1)}, marks(ax, 1)) == (expected, [(4, 0)])
    with pytest.raises(OutOfReachError):
        plot.points(random_curve(P61, 2))


def test_the_eigenvalues_give_the_order():
    order = 1
    for x, y in marks(plot.frobenius(C), 0):
        order *= 1 - complex(x, y) * 11**0.5
    assert order == pytest.approx(90)


def test_the_holes():
    ax = plot.infrastructure(HyperellipticCurve("y^2 = x^6 + 4x^5 + 2x^4 + 4x^2 + 4x + 2", field=5))
    angles = (cmath.phase(complex(y, x)) for x, y in marks(ax, 1))
    assert [round(13 * angle / cmath.tau) % 13 for angle in angles] == [1, 2, 4, 12]


def test_the_sum_over_the_reals_lies_on_the_curve():
    total = marks(plot.group_law(), -1)
    assert [y * y for _, y in total] == pytest.approx([x**5 - 5 * x**3 + 4 * x for x, _ in total])
    assert len(total) == 2
    for second, cause in (([(0, -1)], "distinct x"), ([(-5, 1)], "negative"), ([1], "pairs")):
        with pytest.raises(InvalidInputError, match=cause):
            plot.group_law([1, -1, 0, 1], [(0, 1)], second)


def test_saved_benchmarks(tmp_path):
    run = json.loads(RUN.read_text(encoding="utf-8"))
    values = [ratio["value"] for row in run["rows"] for ratio in row.get("ratios", [])]
    assert [bar.get_width() + 1 for bar in plot.benchmark(RUN).patches] == pytest.approx(values)
    run["rows"][0]["title"] = r"$\oops{ and $"
    (other := tmp_path / "other.json").write_text(json.dumps(run), encoding="utf-16")
    plot.benchmark(other, only="oops").figure.canvas.draw()
    shared = len(values) - len(run["rows"][0]["ratios"])
    assert len(plot.compare_benchmarks(RUN, other).patches) == 2 * shared
    for text, cause in [("{", "not the JSON"), ("[]", "dictionary"), ('{"format": 2}', "format 2")]:
        other.write_text(text)
        with pytest.raises(InvalidInputError, match=cause):
            plot.benchmark(other)
