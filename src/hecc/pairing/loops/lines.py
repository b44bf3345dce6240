"""The values of a line at a divisor of degree 1 or 2: section 5.5 of Fan, Gong and Jao.

In a `Tower` the divisor is from the twist: u is over GF(p^2), and v is w times such a polynomial.
"""

# ruff: noqa: N806
from __future__ import annotations

from typing import Any

from ...algebra.counting import uncounted
from ...algebra.field import FieldElement
from ...models.model import Divisor
from ..automorphism.scaling import Scaling
from .encapsulated import Line
from .tower import Flat, Tower


class AtPoint:
    """The values at one point (x, y)."""

    def __init__(self, field: Any, b: Divisor) -> None:
        self.field = field
        with uncounted():
            self.x, self.y = self.field.even(-b.u[0]), self.field.odd(b.v[0])
        self.xx = self.x * self.x
        self.xxx = self.xx * self.x

    def value(self, line: Line) -> Any:
        Y, l3, l2, l1, l0 = line
        return self.field.join(-(self.xxx * l3 + self.xx * l2 + self.x * l1 + l0), self.y * Y)

    def mirrors(self, line: Line, back: list[Scaling]) -> list[Any]:
        """The values at psi^-j of the point for j = 0 to 3, on y^2 = x^5 + ax. 16M in a tower."""
        # 1. The line's terms at the point.
        Y, A, Q, B = self.y * line.Y, self.xxx * line.l3, self.xx * line.l2, self.x * line.l1

        # 2. Minus the cubic at x, x/i, -x and i*x, where i = back[3].alpha has the square -1.
        odd, even, turned, flipped = A + B, Q + line.l0, (A - B) * back[3].alpha, Q - line.l0
        parts = -odd - even, flipped - turned, odd - even, flipped + turned

        # 3. Each with its term in y.
        return [self.field.join(x, Y * back[j].gamma if j else Y) for j, x in enumerate(parts)]

    def quadratic(self, c2: int, c1: FieldElement, c0: FieldElement) -> Any:
        """The value of c2*y^2 + c1*y + c0."""
        return self.field.join(self.field.times_xi(self.y * self.y) * c2 + c0, self.y * c1)


class AtPair:
    """A value is a norm: the product over both points, (x1, y1) and (x2, y2).

    `y_norm` is y1*y2. `y_trace` is (y1 + y2)/w, and `mixed` is (y1*x2 + y2*x1)/w.
    """

    def __init__(self, field: Any, b: Divisor) -> None:
        self.field = field
        u1, u0 = self.u1, self.u0 = self.field.even(b.u[1]), self.field.even(b.u[0])
        v1, v0 = self.field.odd(b.v[1]), self.field.odd(b.v[0])
        self.cube = u1 * u1 - u0, u1 * u0  # x^3 modulo u
        self.y_norm = self.field.times_xi(self._norm(v1, v0))
        self.y_trace, self.mixed = v0 * 2 - u1 * v1, u0 * v1 * 2 - u1 * v0

    def _norm(self, g1: Any, g0: Any) -> Any:
        """The product of g1*x + g0 over both points."""
        return g0 * (g0 - self.u1 * g1) + self.u0 * (g1 * g1)

    def value(self, line: Line) -> Any:
        Y, l3, l2, l1, l0 = line

        # 1. g1*x + g0 is the line's cubic modulo u.
        g1, g0 = self.cube[0] * l3 - self.u1 * l2 + l1, self.cube[1] * l3 - self.u0 * l2 + l0

        # 2. The product of Y*y - g(x) is g(x1)*g(x2) + Y^2*y1*y2 - Y*(y1*g(x2) + y2*g(x1)).
        cross = g1 * self.mixed + g0 * self.y_trace
        return self.field.join(self._norm(g1, g0) + self.y_norm * Y**2, cross * -Y)

    def quadratic(self, c2: int, c1: FieldElement, c0: FieldElement) -> Any:
        """The value of c2*y^2 + c1*y + c0, which is g1*y + g0 at both points."""
        trace, norm = (
            self.field.join(self.y_trace * 0, self.y_trace),
            self.field.join(self.y_norm, self.y_norm * 0),
        )
        g1, g0 = trace * c2 + c1, -norm * c2 + c0
        return g0 * (g0 + g1 * trace) + g1 * g1 * norm


def at(field: Tower | Flat, b: Divisor) -> AtPoint | AtPair:
    return AtPoint(field, b) if b.u.degree() == 1 else AtPair(field, b)
