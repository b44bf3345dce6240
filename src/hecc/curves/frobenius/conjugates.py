"""The Frobenius map on classes."""

from __future__ import annotations

from ...algebra.polynomial import Polynomial
from ...models.model import Divisor


def conjugates(d: Divisor, count: int, power: int) -> list[Divisor]:
    """`count` classes, the first d and each with the coefficients of the last to this power."""
    field, found = d.u.base_ring(), [d]
    while len(found) < count:
        u, v = (Polynomial._of(field, [c**power for c in part]) for part in found[-1][:2])
        found.append(Divisor(u, v, d.n))
    return found
