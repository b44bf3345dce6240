"""The named curves, which curves.json holds with their sources."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..curves.curve import HyperellipticCurve
from ..errors import one_of
from .group import Group


@cache
def _stored() -> dict[str, Any]:
    lines = json.loads(Path(__file__).with_name("curves.json").read_text(encoding="utf-8"))
    return {line["name"]: line for line in lines}


def named_curves() -> list[str]:
    """The names that `named_curve` knows.

    >>> "gaudry-schost" in named_curves()
    True
    """
    return list(_stored())


def named_curve(name: str) -> Group:
    """A group of known prime order. Most are for study: docs/security.md rates each.

    >>> named_curve("sutherland-g2-61").curve
    y^2 = x^5 + x + 456579 over GF(2305843009213693951)
    """
    return _group(one_of(name, "the curve's name", _stored()))


@cache
def _group(name: str) -> Group:
    line = _stored()[name]
    generator = HyperellipticCurve.from_dict(line).jacobian().from_dict(line["generator"])
    return Group(name, generator, line["order"], line["cofactor"], line["source"])
