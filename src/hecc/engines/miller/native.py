"""Miller's algorithm on any curve, in C."""

from __future__ import annotations

from ...algebra.polynomial import Polynomial
from ...models.model import Divisor
from ...native.library import check, ffi, lib
from ...native.words import as_bytes
from ...runtime.costs import RATES
from ..choice import Choice
from .evaluation import Values

_SITES = 3
_STEPS_A_BIT = 8  # what two additions and their values cost, in steps of the group


def miller(choice: Choice, a: Divisor, n: int, u: Polynomial, v: Polynomial) -> Values:
    """f_{n,a} at the points (u, v), for n > 0. The group has the general law on a minimal model."""
    group, length, ring = choice.kernel, u.degree() + 1, u.parent()
    ones = as_bytes([1, *[0] * u.degree()] * 2 * _SITES, group.integer_words)
    values = ffi.from_buffer("uint64_t[]", bytearray(ones))
    total, base, points = group.load(a), group.load(a), (group.integers(u), group.integers(v))
    bits, piece = f"{n:b}"[1:].encode(), max(1, group.slice_steps // _STEPS_A_BIT)
    for start in range(0, len(bits), piece):
        some = bits[start : start + piece]
        operands = base, some, len(some), points[0][0], points[1][0]
        check(lib.hecc_miller(group.handle, total, values, *operands))
    flat = group.read_integers(values)
    top, bottom, *rest = (
        ring.from_integers(flat[i : i + length]) for i in range(0, len(flat), length)
    )
    at_infinity = [over[0] / under[0] for over, under in zip(rest[::2], rest[1::2], strict=True)]
    return Values(group.divisor(total), top, bottom, at_infinity)


def seconds(group: Choice, n: int) -> float:
    rate = RATES["miller, native"]
    return rate["start"] + rate["additions per bit"] * n.bit_length() * group.engine.step_seconds
