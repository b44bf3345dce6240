"""A loop on a kernel, with every case that the kernel hands back."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from math import isqrt

from ..algebra.counting import uncounted
from ..algebra.field import FieldElement
from ..curves.divisor import DivisorClass
from ..curves.internals import class_of, divisor_of, raw_of
from ..errors import InvalidInputError
from ..models.model import Divisor
from .loops.kernels import Kernel, Value, Verdict
from .plain import FIRST, SECOND, miller_value, not_torsion
from .twist import Twist

_SHIFTS = 3  # tried before plain Miller takes over


class Route:
    """The final power of the kernel's values is t^power, where t is the Tate pairing. Unless the
    loop's end `proves_order`, the order of a first argument is tested apart.
    """

    def __init__(
        self,
        kernel: Kernel,
        generator: DivisorClass,
        n: int,
        power: int,
        proves_order: bool,
        field_size: int,
        twist: Twist | None,
    ) -> None:
        self.kernel, self._generator, self._n, self._power = kernel, generator, n, power
        self._proves_order, self._twist = proves_order, twist
        self._cofactor = (isqrt(field_size) + 1 if twist else field_size - 1) // n
        self._inverse, self._half = pow(power, -1, n), (n + 1) // 2

    @uncounted()
    def _require_torsion(self, a: DivisorClass) -> None:
        if self._n * a:
            raise not_torsion(FIRST, self._n)

    def _value(self, a: DivisorClass, b: DivisorClass) -> Value | None:
        """None if b is not from the twist, and has to be."""
        verdict, f = self.kernel.miller(raw_of(a), raw_of(b))
        if verdict == Verdict.PAIRED:
            if not self._proves_order:
                self._require_torsion(a)
            return f
        if verdict == Verdict.NOT_FROM_TWIST:
            return None
        self._require_torsion(a)
        if not (a and b):
            return self.kernel.load(b.parent().curve.field.one())
        if verdict == Verdict.HOLDS_WEIERSTRASS:  # such points have order 2, and pair trivially
            u = b.u // b.u.gcd(b.v)
            return self._value(a, class_of(b.parent(), Divisor(u, b.v % u)))
        shift = self._generator
        for _ in range(_SHIFTS):
            verdicts, values = zip(
                *(self.kernel.miller(raw_of(d), raw_of(b)) for d in (a - shift, shift)), strict=True
            )
            if not any(verdicts):
                return self.kernel.multiply(*values)
            shift += shift + self._generator
        return self.kernel.load(miller_value(a, b, self._n) ** (self._power % self._n))

    def miller_loop(self, a: DivisorClass, b: DivisorClass) -> FieldElement:
        if (f := self._value(a, b)) is None:
            raise InvalidInputError(
                f"{SECOND} is not from the quadratic twist, which a loop without denominators "
                "needs: pair(a, b) takes any class"
            )
        return self.kernel.store(f)

    def product(self, pairs: Iterable[tuple[DivisorClass, DivisorClass]], j: int) -> FieldElement:
        """The product of the t(a, b)^j over one pair or more, with one final power."""
        once, twice, multiply = [], [], self.kernel.multiply
        for a, b in pairs:
            if (f := self._value(a, b)) is not None:
                once.append(f)
            elif self._twist:  # b less its conjugate is from the twist, and gives t^2
                conjugate = class_of(b.parent(), self._twist.conjugate.divisor(divisor_of(b)))
                twice.append(self._value(a, b - conjugate))
        f = reduce(multiply, [*twice, *once, *once] if twice else once)
        j = j * self._inverse * (self._half if twice else 1) % self._n
        return self.kernel.final_power(f, self._cofactor * j)
