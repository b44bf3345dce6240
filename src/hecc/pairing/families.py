"""The four families of Fan, Gong and Jao: which one a curve is in, and its automorphism."""

from __future__ import annotations

from itertools import count
from typing import Any, NamedTuple

from ..algebra.field import FieldElement, FiniteField, from_digits
from ..algebra.galois import GF
from ..algebra.integers import is_prime
from ..algebra.internals import monomial, polynomial_of
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.internals import divisor_of, model_of
from ..errors import InvalidInputError, brief, in_range
from ..laws.cantor import compose
from ..models.model import Divisor
from ..runtime.limits import MAX_FIELD_BITS
from ..text.elements import field_name
from .automorphism.scaling import Scaling

CYCLOTOMIC = {5: (1, 1, 1, 1, 1), 8: (1, 0, 0, 0, 1)}  # by the order of the automorphism


def automorphism_order(curve: HyperellipticCurve) -> int:
    """5 for y^2 = x^5 + a, and 8 for y^2 = x^5 + ax."""
    f = curve.f
    terms = [i for i, c in enumerate(f) if c]
    if curve.h or not f.is_monic() or terms not in ([0, 5], [1, 5]):
        raise InvalidInputError(
            f"the curve must be y^2 = x^5 + a or y^2 = x^5 + a*x, not {brief(curve.equation())}: "
            "pairing.tate and k * D take any curve"
        )
    return 8 if f[1] else 5


def family_of(curve: HyperellipticCurve) -> str:
    order, p = automorphism_order(curve), curve.field.characteristic()
    if curve.field.degree() > 1:
        raise InvalidInputError(
            f"the families are over prime fields, not {field_name(curve.field)}"
        )
    if p % order == 1:
        return "c1-ordinary" if order == 5 else "c2-ordinary"
    if order == 5 and p % 5 != 4:
        return "c1-supersingular"
    if order == 8 and p % 8 == 5 and not curve.f[1].is_square():
        return "c2-supersingular"
    needs = {
        5: "y^2 = x^5 + a needs p = 1, 2 or 3 modulo 5",
        8: "y^2 = x^5 + a*x needs p = 1 modulo 8, or p = 5 modulo 8 and a non-square a",
    }
    raise InvalidInputError(
        f"the curve is in none of the four families: {needs[order]}, and p = {p % order} modulo "
        f"{order}. pairing.tate takes any curve"
    )


def roots_of_unity(order: int, field: FiniteField) -> list[FieldElement]:
    """The four primitive ones of order 5 or 8, least first. The field must hold them."""
    start, size = field.characteristic() if field.degree() > 1 else 1, field.order()
    powers = (field.from_integer(i) ** ((size - 1) // order) for i in count(start))
    root = next(r for r in powers if r ** (4 if order == 8 else 1) != 1)
    exponents = (1, 3, 5, 7) if order == 8 else (1, 2, 3, 4)
    return sorted((root**i for i in exponents), key=FieldElement.to_integer)


def scaling_for(order: int, xi: FieldElement) -> Scaling:
    """The paper's psi1 or psi2."""
    return Scaling(xi, xi.parent().one()) if order == 5 else Scaling(xi**2, xi)


class Eigenvalue(NamedTuple):
    """psi(D) = value*D on a subgroup of order n, and m*n is the cyclotomic polynomial's value."""

    psi: Scaling
    value: int
    m: int


def eigenvalue_on(generator: DivisorClass, n: int) -> Eigenvalue:
    """The least eigenvalue of a rational automorphism, among those whose m is prime to n."""
    curve = generator.parent().curve
    order, base = automorphism_order(curve), curve.field.prime_subfield()
    if n % order == 1:
        roots = [int(root) for root in roots_of_unity(order, GF(n))]
        ms = {r: from_digits(CYCLOTOMIC[order], r) // n for r in (*roots, roots[0] + n)}
        value = next(r for r, m in ms.items() if m % n)
        d, multiple = divisor_of(generator), divisor_of(value * generator)
        for xi in roots_of_unity(order, base):
            if (psi := scaling_for(order, xi)).divisor(d) == multiple:
                return Eigenvalue(psi, value, ms[value])
    raise InvalidInputError(
        f"the automorphism of order {order} does not act on this subgroup as a multiplication by a "
        f"root of unity of that order modulo n = {brief(n)}"
    )


class Distortion:
    """An automorphism of a supersingular curve over GF(p^4) that moves its rational classes out of
    their subgroup. On y^2 = x^5 + ax the paper's map does not, so this one is
    (x, y) -> (s/x, r*y/x^3) for s^2 = -a and r^2 = a*s.
    """

    def __init__(self, curve: HyperellipticCurve) -> None:
        self._model, a = model_of(curve), curve.f[1]
        if a:
            self._s = (-a).sqrt()
            self._r = (a * self._s).sqrt()
        else:
            self._psi = scaling_for(5, roots_of_unity(5, curve.field)[0])

    def __call__(self, d: Divisor) -> Divisor:
        if not self._model.f[1]:
            return self._psi.divisor(d)
        s, r, field, (u, v, _) = self._s, self._r, self._model.field, d
        x = monomial(field, 1)
        # (0, 0) and infinity change places, so a class of odd degree gains the point (0, 0).
        u = polynomial_of(field, [c * s**i for i, c in enumerate(u)][::-1]).monic()
        image = Divisor(u, (x**3 * v[0] + x**2 * (v[1] * s)) * (r / s**3) % u)
        if d.u.degree() % 2:
            return Divisor(*compose(self._model, image, Divisor(x, x * 0)))
        return image


def odd_prime(order: Any) -> int:
    n = in_range(order, "the order", 3, 2**MAX_FIELD_BITS - 1)
    if not is_prime(n):
        raise InvalidInputError(f"the order {brief(n)} is not a prime")
    return n
