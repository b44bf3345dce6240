"""A pairing on one of the four families, with its two groups."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from math import gcd
from typing import Any

from .. import _restore
from ..algebra.counting import uncounted
from ..algebra.field import FieldElement, FiniteField
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.internals import class_of, divisor_of, group_of, read_class
from ..curves.jacobian import Jacobian
from ..curves.point import Point
from ..errors import InvalidInputError, UnsupportedError, as_list, brief, one_of, wrong_type
from ..native.backend import Backend
from . import parameters
from .automorphism.scaling import Scaling
from .families import Distortion, eigenvalue_on
from .hashing import Projection, into_subgroup, prime_divisors
from .loops.kernels import PythonKernel, Setting
from .loops.native import NativePairing
from .loops.short_loops import Kind, Loop
from .loops.tower import arithmetic_in
from .plain import FIRST, SECOND, require_class
from .route import Route
from .twist import FieldMap, Twist

ROUTES = ("auto", "short", "long")


class Pairing:
    """The Tate pairing on y^2 = x^5 + a or y^2 = x^5 + a*x over GF(p), for a prime `order` n that
    divides the Jacobian's once. Get one from `named` or `generate`, or give your own curve.

    `extension` is GF(p^k), by default with hecc's usual modulus. `route` is "short", for the loops
    of Fan, Gong and Jao, or "long", for Miller's loop over n. `backend` and `cpu` are as for
    `C.jacobian`. A forced choice that does not cover the curve raises `UnsupportedError`.

    >>> P = hecc.pairing.Pairing(HyperellipticCurve("y^2 = x^5 + 1", field=23741), 2381)
    >>> P.family, P.embedding_degree, P.eigenvalue
    ('c1-ordinary', 4, 87)
    >>> t = P.pair(P.g1, P.g2)
    >>> t != 1, t**2381, P.pair(2 * P.g1, 3 * P.g2) == t**6
    (True, 1, True)
    """

    @uncounted()
    def __init__(
        self,
        curve: HyperellipticCurve,
        order: int,
        *,
        extension: FiniteField | None = None,
        name: str = "custom",
        route: str = "auto",
        backend: str = "auto",
        cpu: str = "auto",
    ) -> None:
        if not isinstance(name, str):
            raise wrong_type("name", "text", name)
        self._name = name
        self._asked, wanted = one_of(route, "route", ROUTES), Backend.of(backend, cpu)
        self._family, self._n, self._cofactor, self._polynomial, k = parameters.checked(
            curve, order
        )
        self._backend = wanted.covering(
            k == 4, f"the C pairing is for embedding degree 4, and this one is {k}"
        )
        field = parameters.extension_field(curve.field.order(), k, extension)
        self._small = curve.jacobian(backend, cpu=cpu)
        self._large = HyperellipticCurve(curve.f, field=field).jacobian(backend, cpu=cpu)
        self._twist = None if k % 2 else Twist(self._large.curve)
        self._g1 = self.hash_to_g1(b"")
        ordinary = self._family.endswith("ordinary")
        self._eigenvalue = eigenvalue_on(self._g1, self._n) if ordinary else None
        self._loop = self._choose_loop(route)

    def _choose_loop(self, route: str) -> Loop:
        """A step of a short loop costs about twice what one of the long loop does."""
        if self._eigenvalue:
            psi, value, _ = self._eigenvalue
            if route == "short" or (route == "auto" and value**2 < self._n):
                return Loop(Kind.THEOREM_2 if self.curve.f[1] else Kind.THEOREM_1, value, psi)
        elif route == "short":
            raise UnsupportedError("the short loops are for the ordinary families")
        one = self.curve.field.one()
        return Loop(Kind.LONG, self._n - 1, Scaling(one, -one))

    @cached_property
    @uncounted()
    def _route(self) -> Route:
        small, large, field = group_of(self._small), group_of(self._large), self.extension
        setting = Setting(small, large, arithmetic_in(field), self._loop, self._twist, self._n)
        backend = large.backend.where(NativePairing.covers(setting))
        kernel = backend.pick(PythonKernel, NativePairing)(setting)
        # A short loop's end shows that m*n kills the class.
        power = self.m if self._loop.kind else 1
        proves_order = gcd(power, self._cofactor) == 1
        return Route(kernel, self._g1, self._n, power, proves_order, field.order(), self._twist)

    @property
    def name(self) -> str:
        """The name."""
        return self._name

    @property
    def family(self) -> str:
        """The family: "c1-" (x^5 + a) or "c2-" (x^5 + a*x), then "ordinary" or "supersingular"."""
        return self._family

    @property
    def curve(self) -> HyperellipticCurve:
        """The curve over GF(p)."""
        return self._small.curve

    @property
    def jacobian(self) -> Jacobian:
        """The Jacobian over GF(p), where first arguments lie."""
        return self._small

    @property
    def extension(self) -> FiniteField:
        """GF(p^k), where the values lie."""
        return self._large.curve.field

    @property
    def extended_jacobian(self) -> Jacobian:
        """The Jacobian over GF(p^k), where second arguments lie."""
        return self._large

    @property
    def order(self) -> int:
        """The prime n."""
        return self._n

    @property
    def cofactor(self) -> int:
        """The order of the Jacobian over GF(p), divided by n."""
        return self._cofactor

    @property
    def embedding_degree(self) -> int:
        """k, the order of p modulo n."""
        return self.extension.degree()

    @property
    def eigenvalue(self) -> int | None:
        """The paper's lambda, by which an automorphism multiplies G1. None if supersingular."""
        return self._eigenvalue.value if self._eigenvalue else None

    @property
    def m(self) -> int:
        """(lambda^4 + 1)/n, or (lambda^4 + ... + lambda + 1)/n. It is 1 if supersingular."""
        return self._eigenvalue.m if self._eigenvalue else 1

    @property
    def route(self) -> str:
        """The loop that was picked: "short" or "long"."""
        return "short" if self._loop.kind else "long"

    @property
    def backend(self) -> str:
        """Where the loop and the final power run: "native" or "python"."""
        return "python" if self.cpu is None else "native"

    @property
    def cpu(self) -> str | None:
        """The CPU features that they use, such as "adx", or "portable". None in Python."""
        return self._route.kernel.cpu

    @property
    def g1(self) -> DivisorClass:
        """A generator of G1, the classes of order n over GF(p). It is `hash_to_g1(b"")`."""
        return self._g1

    @cached_property
    def _g2(self) -> DivisorClass:
        return self.hash_to_g2(b"")

    @property
    def g2(self) -> DivisorClass:
        """A generator of G2, the classes of order n that Frobenius multiplies by p. It is
        `hash_to_g2(b"")`.
        """
        return self._g2

    def _argument(self, d: Any, jacobian: Jacobian, what: str) -> DivisorClass:
        require_class(d, what)
        if d.parent() is jacobian:
            return d  # type: ignore[no-any-return]
        if (field := d.parent().curve.field) != jacobian.curve.field:
            own = "jacobian" if jacobian is self._small else "extended_jacobian"
            raise InvalidInputError(
                f"{what} is over the wrong field, {brief(field)}: it must lie in the pairing's "
                f"{own}, over {brief(jacobian.curve.field)}"
            )
        return read_class(jacobian, d, what)

    def _arguments(self, a: Any, b: Any) -> tuple[DivisorClass, DivisorClass]:
        return self._argument(a, self._small, FIRST), self._argument(b, self._large, SECOND)

    def pair(self, a: DivisorClass, b: DivisorClass) -> FieldElement:
        """The reduced Tate pairing, `tate(a, b, order)`, for a in G1 and any b over GF(p^k).

        It is fastest for a b from the twist, such as those of G2, and most so for a single point.
        """
        return self._route.product([self._arguments(a, b)], 1)

    def pair_power(self, a: DivisorClass, b: DivisorClass) -> FieldElement:
        """`pair(a, b) ** m`, which is what the paper's Algorithm 2 returns. It is a pairing too,
        and on the short route its final power is shorter.

        >>> P = hecc.pairing.named("fan-gong-jao-329")
        >>> P.pair_power(P.g1, P.g2) == P.pair(P.g1, P.g2) ** 617
        True
        """
        return self._route.product([self._arguments(a, b)], self.m)

    def product(self, pairs: Iterable[tuple[DivisorClass, DivisorClass]]) -> FieldElement:
        """The product of `pair(a, b)` over the pairs (a, b), with one final power for all.

        >>> P = hecc.pairing.named("toy-c2-ordinary-k4")
        >>> P.product([(5 * P.g1, P.g2), (-P.g1, 5 * P.g2)])
        1
        """
        checked = []
        for pair in as_list(pairs, "the pairs"):
            if not isinstance(pair, (tuple, list)) or len(pair) != 2:
                raise wrong_type("each of the pairs", "a tuple (a, b)", pair)
            checked.append(self._arguments(*pair))
        return self._route.product(checked, 1) if checked else self.extension.one()

    def miller_loop(self, a: DivisorClass, b: DivisorClass) -> FieldElement:
        """The loop without the final power. For an even k, b must be from the twist.

        Only the value's power (p^k - 1)/n is fixed: that is `pair_power(a, b)` on the short route,
        and `pair(a, b)` on the long one.

        >>> P = hecc.pairing.named("fan-gong-jao-329", backend="python")
        >>> b = P.hash_to_twist(b"a point")
        >>> with count_operations() as ops:
        ...     f = P.miller_loop(P.g1, b)
        >>> ops.inversions, ops.multiplications, ops.squarings
        (0, 5781, 221)
        """
        return self._route.miller_loop(*self._arguments(a, b))

    @uncounted()
    def hash_to_g1(self, message: bytes) -> DivisorClass:
        """A class of G1 other than zero, whose logarithm nobody knows."""
        divisors = prime_divisors(self.curve, "G1", message)
        return into_subgroup(self._small, divisors, lambda d: self._cofactor * d)

    @cached_property
    def _projection(self) -> Projection:
        return Projection(self._large, self._polynomial, self._n)

    @uncounted()
    def hash_to_g2(self, message: bytes) -> DivisorClass:
        """A class of G2 other than zero, whose logarithm nobody knows."""
        if self._twist:
            divisors = prime_divisors(self._twist.curve, "G2", message)
            return into_subgroup(self._large, map(self._twist.untwist, divisors), self._projection)
        return into_subgroup(
            self._large, prime_divisors(self._large.curve, "G2", message), self._projection
        )

    def _require_twist(self) -> Twist:
        if not self._twist:
            raise UnsupportedError(
                f"the twist needs an even embedding degree, and this one is {self.embedding_degree}"
            )
        return self._twist

    @uncounted()
    def hash_to_twist(self, message: bytes) -> DivisorClass:
        """A degenerate second argument: the class of one point from the twist. It is not in G2."""
        twist = self._require_twist()
        return class_of(
            self._large, twist.untwist(next(prime_divisors(twist.curve, "twist", message)))
        )

    @property
    def twist(self) -> HyperellipticCurve:
        """For an even k, the quadratic twist over GF(p^(k/2)).

        >>> P = hecc.pairing.named("toy-c2-ordinary-k4")
        >>> P.twist
        y^2 = x^5 + 50*x over GF(26882833^2) with t^2 + 5 = 0
        >>> D = P.twist.jacobian().random_element(seed=1)
        >>> P.pair(P.g1, P.untwist(2 * D)) == P.pair(P.g1, P.untwist(D)) ** 2
        True
        """
        return self._require_twist().curve

    @uncounted()
    def untwist(self, value: DivisorClass | Point) -> DivisorClass:
        """The second argument that a class or a point of `twist` stands for."""
        twist = self._require_twist()
        if not isinstance(value, (DivisorClass, Point)):
            raise wrong_type("the argument", "a class or a point of the twist", value)
        return class_of(
            self._large, twist.untwist(divisor_of(twist.curve.jacobian(self._backend.asked)(value)))
        )

    @cached_property
    def _distortion(self) -> Distortion:
        if self._eigenvalue:
            raise UnsupportedError("an ordinary curve has no distortion map: use g2 or hash_to_g2")
        if self._n == 5 and self.curve.f[0]:
            raise UnsupportedError("the distortion map of order 5 fixes the classes of order 5")
        return Distortion(self._large.curve)

    @uncounted()
    def distort(self, a: DivisorClass) -> DivisorClass:
        """On a supersingular curve, an image over GF(p^4) for which `pair(a, distort(b))` is a
        pairing of G1 with itself that is not degenerate.

        >>> P = hecc.pairing.named("toy-c2-supersingular")
        >>> t = P.pair(P.g1, P.distort(P.g1))
        >>> t != 1, P.pair(2 * P.g1, P.distort(3 * P.g1)) == t**6
        (True, True)
        """
        d = divisor_of(self._argument(a, self._small, "the class"))
        return class_of(self._large, self._distortion(FieldMap(1, self.extension.one()).divisor(d)))

    def _identity(self) -> tuple[HyperellipticCurve, int, FiniteField]:
        return self.curve, self._n, self.extension

    def __eq__(self, other: object) -> bool:
        return (
            self._identity() == other._identity() if isinstance(other, Pairing) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.pairing, (
            *self._identity(),
            self._name,
            self._asked,
            self._backend.asked,
            self._backend.cpu,
        )

    def __repr__(self) -> str:
        return (
            f"<pairing {self._name!r}: {self._family}, {self._n.bit_length()} bits, "
            f"k = {self.embedding_degree}>"
        )
