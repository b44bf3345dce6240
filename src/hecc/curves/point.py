"""A rational point of a curve."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .. import _restore
from ..algebra.field import FieldElement
from ..errors import InvalidInputError
from ..text.latex import Typeset

if TYPE_CHECKING:
    from .curve import HyperellipticCurve


class Point(Typeset):
    """A rational point, from `C.point`, `C.lift_x`, `C.points` or `C.points_at_infinity`.

    Points do not add: `J(P)` makes a class, which does.

    >>> C = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11)
    >>> P = C.point(1, 5)
    >>> P.x, P.y, -P, P.is_weierstrass(), C.jacobian()(P)
    (1, 5, (1, 6), False, (x + 10, 5))
    """

    __slots__ = ("_curve", "_sign", "_x", "_y")

    def __init__(
        self,
        curve: HyperellipticCurve,
        x: FieldElement | None,
        y: FieldElement | None,
        sign: int = 0,
    ) -> None:
        """At infinity there are no coordinates, and the sign tells inf+ from inf-."""
        self._curve, self._x, self._y, self._sign = curve, x, y, sign

    @property
    def curve(self) -> HyperellipticCurve:
        """The curve that the point lies on."""
        return self._curve

    def xy(self) -> tuple[FieldElement, FieldElement]:
        """The coordinates of an affine point."""
        if self._x is None or self._y is None:
            raise InvalidInputError(f"the point {self} is at infinity, and has no x and y")
        return self._x, self._y

    @property
    def x(self) -> FieldElement:
        """The first coordinate of an affine point."""
        return self.xy()[0]

    @property
    def y(self) -> FieldElement:
        """The second coordinate of an affine point."""
        return self.xy()[1]

    def is_at_infinity(self) -> bool:
        """Whether the point is inf, inf+ or inf-."""
        return self._x is None

    def is_weierstrass(self) -> bool:
        """Whether the hyperelliptic involution fixes the point."""
        return self == -self

    def __neg__(self) -> Point:
        """The image under the hyperelliptic involution."""
        if self.is_at_infinity():
            return Point(self._curve, None, None, -self._sign)
        return Point(self._curve, self.x, -self.y - self._curve.h(self.x))

    def __iter__(self) -> Iterator[FieldElement]:
        return iter(self.xy())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        same_place = (self._x, self._y, self._sign) == (other._x, other._y, other._sign)
        return same_place and self._curve == other._curve

    def __hash__(self) -> int:
        return hash((self._x, self._y, self._sign))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.is_at_infinity():
            return _restore.point_at_infinity, (self._curve, int(self._sign < 0))
        return self._curve.point, self.xy()

    def __repr__(self) -> str:
        if self.is_at_infinity():
            return ("inf", "inf+", "inf-")[self._sign]
        return f"({self._x}, {self._y})"
