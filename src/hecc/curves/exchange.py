"""The three key exchanges that Jacobson, Rezai Rad and Scheidler compare."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ..algebra.counting import uncounted
from ..errors import InvalidInputError, one_of, wrong_type
from .divisor import DivisorClass
from .infrastructure import Ideal, Infrastructure
from .jacobian import Jacobian

if TYPE_CHECKING:
    from .point import Point

_SETTINGS = ("jacobian", "infrastructure")


def _times(k: int, d: DivisorClass) -> DivisorClass:
    return d.multiply(k, "naf", coordinates="affine")


class TextbookExchange:
    """One party to a Diffie-Hellman exchange, by the paper's affine NAF ladders. It is for study:
    it is not constant time, checks no subgroup and derives no key.

    Making it is the fixed-base multiplication, and `shared` the variable-base one. On an imaginary
    curve the base is `point`, a point or its class, by default a fixed one. On a real curve it is
    inf+ - inf-, in the `setting` "jacobian" or "infrastructure". With `track=False`, n and
    distances are ignored as in the paper, and the keys differ once a ladder meets a hole.

    >>> J = named_curve("gaudry-schost-real").jacobian
    >>> alice = TextbookExchange(J, 12345, setting="infrastructure")
    >>> bob = TextbookExchange(J, 67890, setting="infrastructure")
    >>> alice.shared(bob.public) == bob.shared(alice.public)
    True
    """

    def __init__(
        self,
        jacobian: Jacobian,
        secret: int,
        *,
        setting: str = "jacobian",
        point: Point | DivisorClass | None = None,
        track: bool = True,
    ) -> None:
        if not isinstance(jacobian, Jacobian):
            raise wrong_type("the group", "a Jacobian, such as C.jacobian()", jacobian)
        curve = jacobian.curve
        if not hasattr(secret, "__index__") or int(secret) <= curve.genus:
            raise InvalidInputError("the secret must be an integer above the genus")
        self._jacobian, self._secret, self._track = jacobian, int(secret), track
        self._in_jacobian = one_of(setting, "setting", _SETTINGS) == "jacobian"
        self._public: DivisorClass | Ideal
        self._infrastructure: Infrastructure | None = None
        if curve.model == "imaginary" and self._in_jacobian:
            base = jacobian(_base_point(jacobian) if point is None else point)
            self._public = _times(self._secret, base)
            return
        with uncounted():
            self._infrastructure = curve.infrastructure(**jacobian._asked._asdict())
        if point is not None:
            raise InvalidInputError("on a real curve the base is inf+ - inf-, and no point")
        self._public = self._fixed_base(self._infrastructure)

    def _fixed_base(self, cycle: Infrastructure) -> DivisorClass | Ideal:
        k = self._secret
        if not self._track:
            ideal = cycle.below(k + cycle._c * self._in_jacobian, track=False)
            return ideal.phi() if self._in_jacobian else ideal
        if self._in_jacobian:
            return _times(k, cycle.base)
        ideal = cycle._ideal_in(_times(k - cycle._c, cycle.base), k)
        self._secret = cast("int", ideal.distance)  # a hole makes it fall short of k
        return Ideal(cycle, ideal.phi(), None)

    @property
    def public(self) -> DivisorClass | Ideal:
        """What this party sends: a class, or an ideal without its distance."""
        return self._public

    def shared(self, peer: Any) -> DivisorClass | Ideal:
        """The common class or ideal, from the other party's `public`."""
        cycle, k = self._infrastructure, self._secret
        if not isinstance(peer, type(self._public)):
            raise wrong_type("the peer's value", f"a {type(self._public).__name__}", peer)
        sent = peer.phi() if isinstance(peer, Ideal) else peer
        d = DivisorClass(self._jacobian, self._jacobian._raw_of(sent, "the peer's value"))
        if cycle is None or (self._in_jacobian and self._track):
            return _times(k, d)
        if self._in_jacobian:
            return cycle._outward(cycle._reference[0].multiple(cycle._inward(d), k))
        if self._track:
            return cycle._ideal_in(_times(k, Ideal(cycle, d, None).psi()), None)
        return Ideal(cycle, d, None).multiply(k, track=False)

    def __reduce__(self) -> Any:
        raise wrong_type("what is pickled", "free of secrets", self)

    def __repr__(self) -> str:
        return f"<one party to an exchange, sending {self._public}>"


def _base_point(jacobian: Jacobian) -> Point:
    """A point of order 2 would make a poor base, so a few others are tried first."""
    for seed in range(32):
        if not (point := jacobian.curve.random_point(seed)).is_weierstrass():
            break
    return point
