"""What a route needs from a backend, and the Python one. The C one is in native.py."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from ...algebra.counting import uncounted
from ...algebra.field import FieldElement
from ...engines.choice import Choice
from ...engines.engine import Raw
from ...laws.explicit.formulas import RareCase
from ..twist import Twist
from .final_power import frobenius_power, lucas_is_faster, lucas_power
from .short_loops import Loop, miller_loop
from .tower import Flat, Tower

Value = Any  # an element of GF(p^k), in a kernel's own form


class Verdict(IntEnum):
    """As in csrc/pairing/pairing.h."""

    PAIRED = 0
    NOT_FROM_TWIST = 1
    HOLDS_WEIERSTRASS = 2  # b is zero or has a point with y = 0
    EXCEPTIONAL = 3
    WRONG_END = 4


class Setting(NamedTuple):
    """What a kernel is made from: the groups over GF(p) and GF(p^k), and the pairing of order n."""

    small: Choice
    large: Choice
    values: Tower | Flat
    loop: Loop
    twist: Twist | None
    n: int


class Kernel(Protocol):
    cpu: str | None

    def miller(self, a: Raw, b: Raw, /) -> tuple[int, Value]:
        """A verdict, and if that is PAIRED the loop's value, which is not zero."""

    def multiply(self, f: Value, g: Value, /) -> Value: ...
    def load(self, x: FieldElement, /) -> Value: ...
    def store(self, f: Value, /) -> FieldElement: ...
    def final_power(self, f: Value, e: int, /) -> FieldElement:
        """f^e for an odd k, and otherwise f^((p^(k/2) - 1)*e) for an even e > 0."""


class PythonKernel:
    cpu: str | None = None

    def __init__(self, setting: Setting) -> None:
        self._small, self._large = setting.small.engine, setting.large.engine
        self._loop, self._twist = setting.loop, setting.twist
        self._field: Any = setting.values

    def miller(self, a: Raw, b: Raw) -> tuple[int, Value]:
        first, second = self._small.divisor(a), self._large.divisor(b)
        if self._twist and not self._twist.holds(second):
            return Verdict.NOT_FROM_TWIST, None
        with uncounted():
            if not second.v or second.u.gcd(second.v).degree():
                return Verdict.HOLDS_WEIERSTRASS, None
        if not first.u.degree():
            return Verdict.EXCEPTIONAL, None
        try:
            f = miller_loop(self._small.model, self._field, self._loop, first, second)
        except RareCase:
            return Verdict.EXCEPTIONAL, None
        return Verdict.WRONG_END if f is None else Verdict.PAIRED, f

    def multiply(self, f: Value, g: Value) -> Value:
        return f * g

    def load(self, x: FieldElement) -> Value:
        return self._field.load(x)

    def store(self, f: Value) -> FieldElement:
        return self._field.store(f)  # type: ignore[no-any-return]

    def final_power(self, f: Value, e: int) -> FieldElement:
        if isinstance(self._field, Tower):
            lucas = lucas_is_faster(e, self._field.base.order())
            return self.store((lucas_power if lucas else frobenius_power)(f, e))
        return self.store((self._twist.conjugate(f) / f if self._twist else f) ** e)
