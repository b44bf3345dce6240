"""The harness saves what it measures and names missing peers. No time is asserted."""

import json
import sys

import pytest

from benchmarks import peers
from benchmarks.__main__ import main
from benchmarks.experiments import costs
from benchmarks.probes import PROBES
from hecc.runtime.costs import RATES


def test_a_run_without_peers(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(peers, "_PROGRAM", tmp_path / "ntl_cantor")
    monkeypatch.setenv("CXX", str(tmp_path / "no-compiler"))
    monkeypatch.setitem(sys.modules, "nacl", None)
    arguments = [
        "genus3",
        "--only",
        "D + E",
        "--rounds",
        "1",
        "--output",
        str(tmp_path / "run.json"),
    ]
    main(arguments)
    saved = json.loads((tmp_path / "run.json").read_text())
    assert (saved["format"], set(saved["missing"])) == (1, {"NTL", "X25519"})
    assert [list(row["seconds"]) for row in saved["rows"]] == [["hecc"]]
    assert saved["cpu"]["name"]
    assert saved["versions"]["hecc"]
    assert "apt install g++ libntl-dev" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(arguments)
    assert json.loads((tmp_path / "run.json").read_text()) == saved


def test_each_group_of_rates_has_a_probe():
    assert set(PROBES) == set(RATES)


@pytest.mark.slow
@pytest.mark.parametrize("group", PROBES)
def test_a_probe_runs_and_its_estimate_follows_its_rates(group):
    if (probe := PROBES[group]()) is None:
        pytest.skip("PARI is not installed")
    probe.work()
    assert costs.scale(group, probe, probe.estimate()) == pytest.approx(1)
    assert 2.99 < costs.scale(group, probe, 3 * probe.estimate()) < 10


def test_rates_that_are_far_off_are_rewritten(tmp_path, monkeypatch):
    table = tmp_path / "costs.json"
    table.write_text(json.dumps(RATES))
    monkeypatch.setattr(costs, "TABLE", table)
    monkeypatch.setitem(RATES, "volcano", {"step": 50.0, "root at 256 bits": 200.0})
    main(["costs", "--only", "volcano", "--rounds", "1", "--output", str(tmp_path / "run.json")])
    assert json.loads(table.read_text()) == RATES
    assert RATES["volcano"]["step"] < 50
