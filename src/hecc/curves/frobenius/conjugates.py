"""The Frobenius map on classes."""

from __future__ import annotations

from ...algebra.internals import polynomial_of
from ...engines.choice import Choice
from ...engines.engine import Raw
from ...models.model import Divisor


def conjugates(d: Divisor, count: int, power: int) -> list[Divisor]:
    """`count` classes, the first d and each with the coefficients of the last to this power."""
    field, found = d.u.base_ring(), [d]
    while len(found) < count:
        u, v = (polynomial_of(field, [c**power for c in part]) for part in found[-1][:2])
        found.append(Divisor(u, v, d.n))
    return found


def combine(group: Choice, a: Divisor, digits: list[int], power: int) -> Raw:
    """The sum of digits[i] times the class whose coefficients are those of a to power^i."""
    orbit = conjugates(a, len(digits), power)
    return group.engine.straus([*zip(digits, orbit, strict=True)], 0, "auto")
