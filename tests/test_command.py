"""The `hecc` command."""

import io
import json
import subprocess
import sys

import pytest

import hecc
from hecc.__main__ import main


def run(capsys, *arguments):
    code = main(arguments)
    return code, *capsys.readouterr()


@pytest.mark.skipif(not hasattr(sys, "get_int_max_str_digits"), reason="no limit to keep")
def test_the_limit_on_digits_is_put_back(capsys):
    limit = sys.get_int_max_str_digits()
    run(capsys, "demo")
    assert sys.get_int_max_str_digits() == limit > 0


def test_demo(capsys):
    code, output, _ = run(capsys, "demo")
    assert code == 0
    assert all(word in output for word in ("84538", "native", "Agreed:   u = x^3", "microseconds"))
    data, G = json.loads(run(capsys, "--json", "demo")[1]), hecc.named_curve("sutherland-g3-61")
    assert data["agreed"]
    assert G.order * G.jacobian.from_dict(data["shared"]) == 0


def test_curves(capsys):
    rows = {row["name"]: row for row in json.loads(run(capsys, "curves", "--json")[1])}
    assert list(rows) == hecc.named_curves()
    assert (rows["smart-1"]["genus"], rows["gaudry-schost"]["order_bits"]) == (5, 250)
    assert len(run(capsys, "curves")[1].splitlines()) == len(rows) + 1


def test_info(capsys, monkeypatch):
    code, output, _ = run(capsys, "info", "y^2 = x^5 + x^3 + 1", "--field", "11", "--json")
    data = json.loads(output)
    assert (code, data["genus"], data["model"], data["order"]) == (0, 2, "imaginary", 90)
    assert data["security"]["verdict"] == "broken"
    monkeypatch.setattr(sys, "stdin", io.StringIO(data["equation"] + "\r\n"))
    assert "Order:    90\n" in run(capsys, "info", "-")[1]
    assert "Security: 125 bits" in run(capsys, "info", "Gaudry-Schost")[1]


def test_an_order_out_of_reach_leaves_the_rest(capsys):
    code, output, _ = run(capsys, "info", "y^2 = x^5 + 3x + 7", "--field", "2^127 - 1", "--json")
    data = json.loads(output)
    assert (code, data["genus"], data["order"]) == (3, 2, None)
    assert "would take" in data["out_of_reach"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["y^2 = x^5 + 1"], "--field"),
        (["y^2 = x^5", "--field", "7"], "singular"),
        (["y^2 = x^5 + 1", "--field", "6"], "not a prime power"),
        (["y^2 = x^5 + 1", "--field", "7", "--budget", "nan"], "budget"),
        (["y^2 = x^5 + x^3 + 1", "--field", "11", "--order", "91"], "not the order"),
        (["gaudry"], "`hecc curves`"),
        (["smart-1", "--field", "7"], "its own field"),
    ],
)
def test_bad_input(capsys, arguments, cause):
    code, output, error = run(capsys, "info", *arguments)
    assert (code, output, cause in error, error.count("\n")) == (2, "", True, 1)


def test_as_a_module():
    command = [sys.executable, "-m", "hecc"]
    assert (
        subprocess.check_output([*command, "--version"], text=True) == f"hecc {hecc.__version__}\n"
    )
    assert subprocess.run(command, capture_output=True).returncode == 2
