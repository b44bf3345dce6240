"""The measured sizes at which one method overtakes another.

`python -m benchmarks thresholds` writes thresholds.json. It has a row for each backend and each of
a few field sizes, and a field takes the first row that is large enough.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from ..algebra.field import FiniteField
from ..native.spec import words_for
from ..reference.law import Thresholds

PATH = Path(__file__).with_name("thresholds.json")


@cache
def _rows() -> dict[str, dict[str, int]]:
    return json.loads(PATH.read_text(encoding="ascii"))  # type: ignore[no-any-return]


def row_name(field: FiniteField, backend: str) -> str:
    """The backend, the kind of field, and the bits that one element takes."""
    p, m = field.characteristic(), field.degree()
    if p == 2:
        return f"{backend} binary {m}"
    return f"{backend} odd {p.bit_length() if m == 1 else 64 * words_for(p) * m}"


def thresholds_for(field: FiniteField, backend: str) -> Thresholds:
    family, _, bits = row_name(field, backend).rpartition(" ")
    sizes = sorted(int(name.rpartition(" ")[2]) for name in _rows() if name.startswith(family))
    size = next((size for size in sizes if size >= int(bits)), sizes[-1])
    return Thresholds(**_rows()[f"{family} {size}"])
