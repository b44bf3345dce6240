"""Reads a saved benchmark run. docs/formats.md has the format."""

from __future__ import annotations

import json
import math
import os
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InvalidInputError, as_list, brief, entry

_FORMAT = 1


class Ratio(NamedTuple):
    title: str
    slow: str
    fast: str
    value: float
    at_least: float | None


class Run(NamedTuple):
    name: str
    ratios: list[Ratio]


def _positive(value: Any) -> float:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise InvalidInputError(f"a ratio in the run must be a positive number, not {brief(value)}")
    return float(min(value, 1e300))


def _ratio(title: str, stored: Any) -> Ratio:
    slow, fast, value = (entry(stored, key, "a ratio") for key in ("slow", "fast", "value"))
    target = None if stored.get("at_least") is None else _positive(stored["at_least"])
    return Ratio(title, str(slow), str(fast), _positive(value), target)


def read_run(source: Any, only: str) -> Run:
    """From a path or a dict. `only` keeps the rows whose experiment or title has this text."""
    if isinstance(source, (str, os.PathLike)):
        try:
            source = json.loads(Path(source).read_bytes())
        except (ValueError, RecursionError) as error:
            raise InvalidInputError(
                f"{source} is not the JSON of a benchmark run: {error}"
            ) from None
    if (version := entry(source, "format", "the run")) != _FORMAT:
        raise InvalidInputError(
            f"the run has format {brief(version)}, and this hecc reads {_FORMAT}"
        )
    ratios = []
    for row in as_list(entry(source, "rows", "the run"), "the run's rows"):
        title = str(entry(row, "title", "a row"))
        if str(only) in f"{row.get('experiment')} {title}":
            ratios += [
                _ratio(title, own) for own in as_list(row.get("ratios", []), "a row's ratios")
            ]
    if not ratios:
        raise InvalidInputError("the run has no ratio" + f" in a row with {only!r}" * bool(only))
    cpu = entry(entry(source, "cpu", "the run"), "name", "the run's cpu")
    return Run(f"{cpu}, {str(entry(source, 'date', 'the run'))[:16].replace('T', ' ')}", ratios)
