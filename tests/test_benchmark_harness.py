"""The harness saves what it measures and names missing peers. No time is asserted."""

import json
import sys

import pytest

from benchmarks import peers
from benchmarks.__main__ import main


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
