"""The measured sizes at which one method overtakes another.

`python -m benchmarks thresholds` writes thresholds.json. It has rows for the reference, for the C
kernels with vectors along their polynomials and for those without, each at a few field sizes. A
field takes the first row that is large enough, or else the last.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from ..algebra.field import FiniteField
from ..laws.law import Thresholds
from ..native.backend import Backend
from ..native.words import words_for
from .native.spec import has_sweeps

PATH = Path(__file__).with_name("thresholds.json")


@cache
def _rows() -> dict[str, dict[str, int]]:
    return json.loads(PATH.read_text(encoding="ascii"))  # type: ignore[no-any-return]


def row_name(p: int, m: int, backend: Backend) -> str:
    """The kind of code, the kind of field, and the bits that an element of GF(p^m) takes."""
    code = backend.pick("python", "vector" if has_sweeps(p, m, backend.features) else "scalar")
    if p == 2:
        return f"{code} binary {m}"
    return f"{code} odd {p.bit_length() if m == 1 else 64 * words_for(p) * m}"


def thresholds_for(field: FiniteField, backend: Backend) -> Thresholds:
    name = row_name(field.characteristic(), field.degree(), backend)
    family, _, bits = name.rpartition(" ")
    sizes = sorted(int(row.rpartition(" ")[2]) for row in _rows() if row.startswith(family))
    size = next((size for size in sizes if size >= int(bits)), sizes[-1])
    return Thresholds(**_rows()[f"{family} {size}"])
