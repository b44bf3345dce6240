"""Scalar multiplication by the automorphisms of order 5 and 8.

This is the method of Gallant, Lambert and Vanstone, "Faster point multiplication on elliptic curves
with efficient endomorphisms", in four dimensions.
"""

from __future__ import annotations

from functools import cached_property
from itertools import count, product
from math import gcd
from typing import Any

from .. import _restore
from ..algebra.counting import uncounted
from ..curves.divisor import DivisorClass
from ..curves.internals import group_of, raw_of, read_class
from ..errors import InvalidInputError, as_integer, brief
from ..laws.scalar import best_width, signed_digits
from .automorphism.native import NativeScaling
from .automorphism.scaling import EngineScaling
from .families import CYCLOTOMIC, automorphism_order, eigenvalue_on, odd_prime
from .lattice import Lattice, multiples, norm
from .plain import require_class


def _steps(scalars: list[int]) -> int:
    """About how many doublings and additions a sum of multiples takes."""
    forms = [signed_digits(abs(k), 2) for k in scalars]
    return max(map(len, forms)) + sum(len(form) - form.count(0) for form in forms)


class GLV:
    """Multiplication with a quarter of the doublings, in the subgroup of a `generator` of prime
    `order`. The curve is y^2 = x^5 + a with p = 1 modulo 5, or y^2 = x^5 + a*x with p = 1 modulo 8,
    over GF(p) or an extension. It need not suit pairings.

    >>> P = hecc.pairing.named("fan-gong-jao-329")
    >>> glv = hecc.pairing.GLV(P.g1, P.order)
    >>> glv.eigenvalue == 2**43 + 2**10, glv.automorphism(P.g1) == glv.eigenvalue * P.g1
    (True, True)
    >>> glv.multiply(3**100, P.g1) == 3**100 * P.g1
    True
    """

    @uncounted()
    def __init__(self, generator: DivisorClass, order: int) -> None:
        require_class(generator, "the generator")
        self._generator, self._jacobian = generator, generator.parent()
        n = self._order = odd_prime(order)
        curve = self._jacobian.curve
        period, p = automorphism_order(curve), curve.field.characteristic()
        if p % period != 1:
            raise InvalidInputError(
                f"the automorphism needs p = 1 modulo {period}, not {p % period}"
            )
        if not generator or n * generator:
            raise InvalidInputError(f"the generator does not have the order {brief(n)}")
        psi, self._eigenvalue, _ = eigenvalue_on(generator, n)
        group = group_of(self._jacobian)
        self._psi = group.backend.pick(EngineScaling, NativeScaling)(group, psi)
        self._modulus, self._size = CYCLOTOMIC[period], self._jacobian.order()
        rows = [[n, 0, 0, 0], *multiples([-self._eigenvalue, 1], self._modulus)[:3]]
        self._relations = Lattice(rows)
        # Times the cofactor, the relations hold for every class. If small, it beats a check.
        cofactor = self._size // n
        self._total = cofactor % n != 0 and cofactor**4 < n
        scaled = [[cofactor * x for x in row] for row in rows]
        self._lattice = Lattice(scaled) if self._total else self._relations
        self._width = best_width(n.bit_length() // 4)

    @property
    def eigenvalue(self) -> int:
        """The lambda for which the automorphism is D -> lambda*D on the subgroup."""
        return self._eigenvalue

    def automorphism(self, D: DivisorClass) -> DivisorClass:  # noqa: N803
        """The image of any class under (x, y) -> (xi*x, y) or (xi^2*x, xi*y)."""
        return DivisorClass(
            self._jacobian, self._psi(raw_of(read_class(self._jacobian, D, "the class")))
        )

    def decompose(self, k: int) -> list[int]:
        """Four short integers with k = k0 + k1*lambda + ... + k3*lambda^3 modulo the order."""
        return self._lattice.shorten([as_integer(k, "a scalar"), 0, 0, 0])

    @cached_property
    def _test(self) -> list[int]:
        """A polynomial in the automorphism that kills just the subgroup: its norm is the order
        times a number prime to the Jacobian's. The ring is a principal ideal domain, so one exists.
        """
        for bound in count(1):
            near = map(self._relations.combine, product(range(-bound, bound + 1), repeat=4))
            for element in sorted([[-self._eigenvalue, 1, 0, 0], *near], key=_steps):
                if gcd(norm(element, self._modulus) // self._order, self._size) == 1:
                    return element
        raise AssertionError

    def multiply(self, k: int, D: DivisorClass, *, check: bool = True) -> DivisorClass:  # noqa: N803
        """k*D. A class outside the subgroup gets the right multiple or an error.

        Where the cofactor is large that takes a test, which can cost as much as the product. With
        `check=False` there is none, and the result is right only inside the subgroup.
        """
        jacobian, scalars = self._jacobian, self.decompose(k)
        a = raw_of(read_class(jacobian, D, "the class"))
        if (
            check
            and not self._total
            and DivisorClass(jacobian, self._psi.combine(a, self._test, 2))
        ):
            raise InvalidInputError(
                f"the class is not in the generator's subgroup of order {brief(self._order)}: "
                "k * D takes any class"
            )
        return DivisorClass(jacobian, self._psi.combine(a, scalars, self._width))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.glv, (self._generator, self._order)

    def __repr__(self) -> str:
        return f"<GLV on a subgroup of {self._order.bit_length()} bits>"
