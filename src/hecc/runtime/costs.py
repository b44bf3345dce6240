"""The measured rates behind every estimate.

An estimate is a count of operations, which stands beside its algorithm, times the seconds for each,
which stand in costs.json. `python -m benchmarks costs` writes that file. It is shipped, and is the
same on every machine, so that a plan and a refusal are too.
"""

from __future__ import annotations

import json
from pathlib import Path

PATH = Path(__file__).with_name("costs.json")
RATES: dict[str, dict[str, float]] = json.loads(PATH.read_text(encoding="ascii"))
