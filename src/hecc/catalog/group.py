"""A subgroup of prime order, with a generator."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

import gmpy2

from .. import _restore
from ..algebra.counting import uncounted
from ..algebra.field import Seed, generator_for
from ..algebra.integers import is_prime
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.internals import facts_of, inquiry_into, read_class
from ..curves.jacobian import Jacobian
from ..errors import InvalidInputError, OutOfReachError, brief, positive, wrong_type
from ..runtime.budget import Budget
from ..text.latex import html_table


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
        facts_of(self.curve).claim = self.order * self.cofactor

    @staticmethod
    @uncounted()
    def from_curve(
        curve: HyperellipticCurve | Jacobian,
        jacobian_order: int | None = None,
        *,
        order: int | None = None,
        generator: DivisorClass | None = None,
        seed: Seed = 0,
        name: str = "custom",
        budget: float | None = None,
    ) -> Group:
        """A subgroup of the Jacobian: that of a prime `order`, or of a `generator`, and otherwise
        the largest of prime order. A missing generator is drawn from `seed`.

        All that is given is checked, `jacobian_order` too. Security is not: ask `security`.

        >>> G = Group.from_curve(HyperellipticCurve("y^2 = x^5 + 1", field=1063))
        >>> G.order, G.cofactor
        (112997, 10)
        """
        if not isinstance(name, str):
            raise wrong_type("name", "text", name)
        allowance = Budget(budget)
        jacobian = jacobian_of(curve, jacobian_order, allowance)
        whole = inquiry_into(jacobian, allowance).order()
        if generator is not None:
            generator = read_class(jacobian, generator, "the generator")
        if order is not None:
            r = positive(order, "order")
        else:
            r = (
                largest_prime(jacobian, allowance)
                if generator is None
                else generator.order(budget=budget)
            )
        if whole % r or not is_prime(r):
            raise InvalidInputError(
                f"the order {brief(r)} is not a prime that divides {brief(whole)}"
            )
        if generator is None:
            generator = class_of_order(jacobian, r, whole // r, generator_for(seed))
        group = Group(name, generator, r, whole // r, "Given by the user")
        group._verify(allowance)
        return group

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
        inquiry_into(self.jacobian, budget).prove(self.order * self.cofactor)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.group, (self.name, self.generator, self.order, self.cofactor, self.source)

    def _repr_html_(self) -> str:
        rows = {"curve": self.curve, "genus": self.curve.genus, "model": self.curve.model}
        rows |= {"order": f"{gmpy2.mpz(self.order)} ({self.order.bit_length()} bits)"}
        rows |= {
            "cofactor": gmpy2.mpz(self.cofactor),
            "generator": self.generator,
            "source": self.source,
        }
        return html_table(rows.items(), caption=self.name)

    def __repr__(self) -> str:
        return f"<group {self.name!r}: genus {self.curve.genus}, {self.order.bit_length()} bits>"


def jacobian_of(curve: Any, order: Any, budget: Budget) -> Jacobian:
    """Read a user's curve, and prove its order if one is given."""
    if not isinstance(curve, (HyperellipticCurve, Jacobian)):
        raise wrong_type("the curve", "a curve or its Jacobian", curve)
    jacobian = curve if isinstance(curve, Jacobian) else curve.jacobian()
    if order is not None:
        inquiry_into(jacobian, budget).prove(positive(order, "jacobian_order"))
    return jacobian


def largest_prime(jacobian: Jacobian, budget: Budget) -> int:
    inquiry = inquiry_into(jacobian, budget)
    inquiry.order()
    try:
        factors = inquiry.factors()
    except OutOfReachError as error:
        remedy = "If you know a large prime r in the order, use Group.from_curve(C, order=r)"
        raise OutOfReachError(f"{error}. {remedy}") from None
    if not factors:
        raise InvalidInputError("the Jacobian has one class, and so no subgroup of prime order")
    return max(factors)


def class_of_order(jacobian: Jacobian, r: int, cofactor: int, generator: Random) -> DivisorClass:
    """A random class of the prime order r, which may divide the cofactor."""
    other = int(gmpy2.remove(cofactor, r)[0])
    while not (d := other * jacobian.random_element(generator)):
        pass
    while multiple := r * d:
        d = multiple
    return d
