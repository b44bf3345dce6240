"""F[x] modulo an irreducible polynomial: where the points of higher degree have their y."""

from __future__ import annotations

from itertools import accumulate, repeat
from math import isqrt

from . import quadratic
from .field import FieldElement, FiniteField, Raw, digits, from_digits
from .polynomial import Polynomial


class ResidueField(FiniteField):
    """A raw value is a polynomial over F, reduced modulo `prime`."""

    def __init__(self, prime: Polynomial) -> None:
        base = prime.base_ring()
        super().__init__(base.characteristic(), base.degree() * prime.degree())
        self._base, self._prime = base, prime
        self._zero, self._one = Polynomial(base, []), Polynomial._monomial(base, 0)

    def _from_integer(self, n: int) -> Raw:
        base = self._base
        return Polynomial(
            base, [*map(base._from_integer, digits(n, base._q, self._prime.degree()))]
        )

    def _to_integer(self, a: Raw) -> int:
        return from_digits(a.to_integers(), self._base._q)

    def _add(self, a: Raw, b: Raw) -> Raw:
        return a + b

    def _sub(self, a: Raw, b: Raw) -> Raw:
        return a - b

    def _mul(self, a: Raw, b: Raw) -> Raw:
        return a * b % self._prime

    def _invert(self, a: Raw) -> Raw:
        return a.inverse_mod(self._prime)

    def _power(self, a: Raw, exponent: int) -> Raw:
        return pow(a, exponent, self._prime)

    def _square_root(self, a: FieldElement) -> FieldElement | None:
        if self._prime.degree() != 2:
            return quadratic.tonelli_shanks(a)
        root = quadratic.root_by_norms(a._raw[0], a._raw[1], self._prime[0], self._prime[1])
        return None if root is None else FieldElement(self, Polynomial._of(self._base, root))


def _value(a: Polynomial, x: FieldElement) -> FieldElement:
    """a(x) by Horner's rule on blocks of coefficients, with one reduction for each block."""
    field, size = a.base_ring(), isqrt(len(a._c)) + 1
    *powers, giant = accumulate(repeat(x._raw, size), field._mul, initial=field._one)
    total = field._zero
    for start in reversed(range(0, len(a._c), size)):
        total = field._dot([total, *a._c[start : start + size]], [giant, *powers])
    return FieldElement(field, total)


def solve_modulo(h: Polynomial, f: Polynomial, prime: Polynomial) -> list[Polynomial]:
    """All v with v^2 + h*v = f modulo a monic irreducible polynomial, in a fixed order."""
    base = prime.base_ring()
    if prime.degree() == 1:
        x = -prime[0]
        return [Polynomial._of(base, [y]) for y in base.solve_quadratic(_value(h, x), _value(f, x))]
    field = ResidueField(prime)
    roots = field.solve_quadratic(FieldElement(field, h % prime), FieldElement(field, f % prime))
    return [root._raw for root in roots]
