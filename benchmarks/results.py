"""The saved form of a run. docs/formats.md describes it."""

from __future__ import annotations

import json
import os
import platform
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import hecc

from .peers import Peers

FORMAT = 1


def _cpu_name() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def save(path: Path, rows: list[dict[str, Any]], peers: Peers) -> None:
    versions = {"hecc": hecc.__version__, "python": platform.python_version()}
    versions |= {name: version(name) for name in ("cffi", "gmpy2", "numpy", "python-flint")}
    run = {
        "format": FORMAT,
        "date": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "cpu": {"name": _cpu_name(), "cores": os.cpu_count(), "features": hecc.cpu_features()},
        "system": platform.platform(),
        "versions": versions | peers.versions,
        "missing": peers.missing,
        "rows": rows,
    }
    with path.open("x", encoding="utf-8") as file:
        json.dump(run, file, indent=1)
