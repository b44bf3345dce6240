"""A subgroup of prime order, with a generator."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

import gmpy2

from .. import _restore
from ..algebra.counting import uncounted
from ..algebra.field import Seed, generator_for
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.jacobian import Jacobian
from ..curves.orders import positive
from ..errors import InvalidInputError, brief, wrong_type
from ..orders.budget import Budget
from ..orders.element import value
from ..orders.integers import is_prime


@dataclass(frozen=True, repr=False)
class Group:
    """A subgroup of prime `order`. The Jacobian has order * cofactor classes.

    Get one from `named_curve`, `generate_curve` or `Group.from_curve`.

    >>> G = named_curve("sutherland-g3-61")
    >>> G.order.bit_length(), G.cofactor, G.order * G.generator
    (160, 14739408, (1, 0))
    """

    name: str
    generator: DivisorClass
    order: int
    cofactor: int
    source: str

    def __post_init__(self) -> None:
        self.curve._facts.claim = self.order * self.cofactor

    @staticmethod
    @uncounted()
    def from_curve(
        curve: HyperellipticCurve | Jacobian,
        jacobian_order: int | None = None,
        *,
        generator: DivisorClass | None = None,
        seed: Seed = 0,
        name: str = "custom",
        budget: float | None = None,
    ) -> Group:
        """The subgroup of the largest prime order, with a generator drawn from `seed`, or the one
        of a given `generator` of prime order. A `jacobian_order` is checked. Security is not.

        >>> G = Group.from_curve(HyperellipticCurve("y^2 = x^5 + 1", field=1063))
        >>> G.order, G.cofactor
        (112997, 10)
        """
        if not isinstance(name, str):
            raise wrong_type("name", "text", name)
        jacobian, r, cofactor = largest_subgroup(curve, jacobian_order, Budget(budget))
        if generator is None:
            generator = class_of_order(jacobian, r, cofactor, generator_for(seed))
        else:
            generator = DivisorClass(jacobian, jacobian._raw_of(generator, "the generator"))
            whole, r = r * cofactor, generator.order(budget=budget)
            if not is_prime(r):
                raise InvalidInputError(f"the generator's order {brief(r)} is not a prime")
            cofactor = whole // r
        return Group(name, generator, r, cofactor, "Given by the user")

    @property
    def jacobian(self) -> Jacobian:
        """The Jacobian that the group lies in."""
        return self.generator.parent()

    @property
    def curve(self) -> HyperellipticCurve:
        """Its curve."""
        return self.jacobian.curve

    def _verify(self, budget: Budget) -> None:
        """Prove the fields, which may come from a pickle."""
        if not is_prime(self.order) or not self.generator or self.order * self.generator:
            raise InvalidInputError(f"the generator has no prime order {brief(self.order)}")
        self.curve._facts.prove(self.order * self.cofactor, self.jacobian._native, budget)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.group, (self.name, self.generator, self.order, self.cofactor, self.source)

    def __repr__(self) -> str:
        return f"<group {self.name!r}: genus {self.curve.genus}, {self.order.bit_length()} bits>"


def largest_subgroup(curve: Any, order: Any, budget: Budget) -> tuple[Jacobian, int, int]:
    """The Jacobian, the largest prime in its order and the cofactor, from a user's arguments."""
    if not isinstance(curve, (HyperellipticCurve, Jacobian)):
        raise wrong_type("the curve", "a curve or its Jacobian", curve)
    jacobian = curve if isinstance(curve, Jacobian) else curve.jacobian()
    if order is not None:
        jacobian._facts.prove(positive(order, "jacobian_order"), jacobian._native, budget)
    if not (factors := jacobian._factors(budget)):
        raise InvalidInputError("the Jacobian has one class, and so no subgroup of prime order")
    return jacobian, max(factors), value(factors) // max(factors)


def class_of_order(jacobian: Jacobian, r: int, cofactor: int, generator: Random) -> DivisorClass:
    """A random class of the prime order r, which may divide the cofactor."""
    other = int(gmpy2.remove(cofactor, r)[0])
    while not (d := other * jacobian.random_element(generator)):
        pass
    while multiple := r * d:
        d = multiple
    return d
