"""Points of the Kummer surface, for study."""

from __future__ import annotations

from typing import Any

from .. import _restore
from ..algebra.counting import uncounted
from ..algebra.field import FieldElement
from ..algebra.internals import read_coefficient
from ..catalog.named import named_curve
from ..curves.divisor import DivisorClass, as_scalar
from ..curves.internals import class_of, divisor_of, read_class
from ..errors import (
    InvalidInputError,
    as_integer,
    as_list,
    brief,
    byte_string,
    in_range,
    wrong_type,
)
from ..laws.kummer import jacobian as kummer_jacobian
from ..laws.kummer import surface as kummer
from ..models.model import Divisor
from . import qdsa
from .backends import surface_for


def _divisor_of(d: Any) -> Divisor:
    jacobian = named_curve("gaudry-schost").jacobian
    return divisor_of(read_class(jacobian, d, "the class"))


class KummerPoint:
    """A class of the curve "gaudry-schost" or of its twist, up to sign. It is not constant time.

    Make one from four coordinates, or with `project`, `from_bytes` or `base`. Each takes `backend`
    and `cpu`, as a Jacobian does.

    >>> D = named_curve("gaudry-schost").generator
    >>> P = hecc.kummer.KummerPoint.project(D)
    >>> 1000 * P == P.project(-1000 * D), set(P.lift()) == {D, -D}
    (True, True)
    >>> P.recover(D, *P.ladder(1000)) == 1000 * D
    True
    """

    __slots__ = ("_point", "_surface")
    __array_ufunc__ = None  # numpy's integers defer to our reflected operators

    @uncounted()
    def __init__(self, coordinates: Any, *, backend: str = "auto", cpu: str = "auto") -> None:
        self._surface = surface_for(backend, cpu, secret=False)
        a = tuple(read_coefficient(kummer.F, c) for c in as_list(coordinates, "the coordinates"))
        if len(a) != 4 or not any(a):
            raise InvalidInputError(
                f"a point has four coordinates, not all zero, unlike {brief(a)}"
            )
        self._point = kummer.normalised(a)
        copy = self._surface.decompress(self._surface.compress(a))
        if copy is None or kummer.normalised(copy) != self._point:
            raise InvalidInputError(f"the point {brief(a)} is not on the Kummer surface")

    @classmethod
    @uncounted()
    def _of(cls, surface: qdsa.Surface, a: kummer.Point) -> KummerPoint:
        made = object.__new__(cls)
        made._surface, made._point = surface, kummer.normalised(a)
        return made

    @classmethod
    def base(cls, *, backend: str = "auto", cpu: str = "auto") -> KummerPoint:
        """The keys' base point, of prime order."""
        return cls._of(surface_for(backend, cpu, secret=False), qdsa.BASE)

    @classmethod
    def project(cls, d: DivisorClass, *, backend: str = "auto", cpu: str = "auto") -> KummerPoint:
        """The point below a class."""
        surface = surface_for(backend, cpu, secret=False)
        return cls._of(surface, surface.project(_divisor_of(d)))

    @classmethod
    def from_bytes(cls, data: bytes, *, backend: str = "auto", cpu: str = "auto") -> KummerPoint:
        """Undo `to_bytes`. Any other encoding is refused."""
        surface = surface_for(backend, cpu, secret=False)
        if (a := surface.decompress(byte_string(data, "a compressed point", 32))) is None:
            raise InvalidInputError("the bytes are not the canonical encoding of a point")
        return cls._of(surface, a)

    @property
    def coordinates(self) -> tuple[FieldElement, ...]:
        """The four coordinates, of which the first that is not zero is 1."""
        return self._point

    def to_bytes(self) -> bytes:
        """Renes and Smith's compression, in 32 bytes."""
        return self._surface.compress(self._point)

    @uncounted()
    def lift(self) -> list[DivisorClass]:
        """The classes above: D and -D, one if they are equal, and none for a point of the twist."""
        jacobian = named_curve("gaudry-schost").jacobian
        return [class_of(jacobian, d) for d in kummer_jacobian.lift(self._point)]

    def ladder(self, k: int) -> tuple[KummerPoint, KummerPoint]:
        """k*P and (k + 1)*P, for 0 <= k < 2^251 and a point with no zero coordinate."""
        k = in_range(k, "the scalar", 0, 2**kummer.BITS - 1)
        if not all(self._point):
            raise InvalidInputError("the ladder cannot start from a point with a zero coordinate")
        first, second = self._surface.ladder(k, self._point)
        return self._of(self._surface, first), self._of(self._surface, second)

    def __mul__(self, k: int) -> KummerPoint:
        """For |k| < 2^251. See `ladder`."""
        return NotImplemented if as_scalar(k) is None else self.ladder(abs(as_integer(k, "k")))[0]

    __rmul__ = __mul__

    def is_sum(self, a: KummerPoint, b: KummerPoint) -> bool:
        """Whether this is a + b or a - b, which the surface cannot tell apart."""
        return self._surface.related(_coordinates(a), _coordinates(b), self._point)

    @staticmethod
    def recover(d: DivisorClass, product: KummerPoint, following: KummerPoint) -> DivisorClass:
        """The class E above `product` for which E + D is above `following`. For the two results of
        `ladder(k)` that is k*D, with its sign, and it takes no square root outside rare cases.
        """
        points, divisor = (_coordinates(product), _coordinates(following)), _divisor_of(d)
        surface = product._surface
        if surface.related(surface.project(divisor), *points):
            if found := surface.recover(divisor, *points):
                return class_of(d.parent(), found)
            sums = {d.parent()(e): e + d for e in product.lift()}
            fits = [e for e, total in sums.items() if KummerPoint.project(total) == following]
            if len(fits) == 1:
                return fits[0]
            if fits:
                raise InvalidInputError("the class has order 1 or 2, so it cannot fix a sign")
        raise InvalidInputError("the two points do not differ by the class")

    def __eq__(self, other: object) -> bool:
        return self._point == other._point if isinstance(other, KummerPoint) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._point)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.kummer_point, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"({' : '.join(map(str, self._point))})"


def _coordinates(value: Any) -> kummer.Point:
    if not isinstance(value, KummerPoint):
        raise wrong_type("a point of the surface", "a KummerPoint", value)
    return value._point
