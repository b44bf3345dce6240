"""The named curves, which curves.json holds with their sources."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .. import _restore
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.jacobian import Jacobian
from ..errors import one_of


@dataclass(frozen=True, repr=False)
class Group:
    """A subgroup of prime `order`, from `named_curve`. The Jacobian has order * cofactor classes.

    >>> G = named_curve("sutherland-g3-61")
    >>> G.order.bit_length(), G.cofactor, G.order * G.generator
    (160, 14739408, (1, 0))
    """

    name: str
    generator: DivisorClass
    order: int
    cofactor: int
    source: str

    @property
    def jacobian(self) -> Jacobian:
        """The Jacobian that the group lies in."""
        return self.generator.parent()

    @property
    def curve(self) -> HyperellipticCurve:
        """Its curve."""
        return self.jacobian.curve

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.group, (self.name, self.generator, self.order, self.cofactor, self.source)

    def __repr__(self) -> str:
        return f"<group {self.name!r}: genus {self.curve.genus}, {self.order.bit_length()} bits>"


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
