"""The one door to python-flint, which is imported on first use to keep `import hecc` quick.

`flint.fmpz_poly` and its like are FLINT's own types. An `Algebra` does the bulk work over one
of hecc's fields. FLINT cannot be interrupted, so a caller sees to it that a call is short, or makes
it in a child process.
"""

# ruff: noqa: PLC0414  (an alias of the same name is how types are passed on)
from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import gmpy2

from ..runtime.lazy import LazyModule

if TYPE_CHECKING:
    import flint as _flint
    from flint import fmpq_poly as fmpq_poly
    from flint import fmpz as fmpz
    from flint import fmpz_mat as fmpz_mat
    from flint import fmpz_mod as fmpz_mod
    from flint import fmpz_mod_ctx as fmpz_mod_ctx
    from flint import fmpz_mod_poly as fmpz_mod_poly
    from flint import fmpz_mod_poly_ctx as fmpz_mod_poly_ctx
    from flint import fmpz_poly as fmpz_poly
    from flint import fq_default as fq_default
    from flint import fq_default_ctx as fq_default_ctx
    from flint import fq_default_poly_ctx as fq_default_poly_ctx
    from flint import nmod as nmod
    from flint import nmod_mat as nmod_mat
    from flint import nmod_poly as nmod_poly

    from .extension_field import ExtensionField
    from .field import FiniteField, Raw
else:
    _flint = LazyModule("flint")

    def __getattr__(name: str) -> Any:
        return getattr(_flint, name)


Coefficients = list["Raw"]  # of a polynomial, constant first


def prime_divisors(n: int) -> list[int]:
    """The primes that divide a positive integer, in increasing order."""
    return sorted(int(prime) for prime, _ in _flint.fmpz(n).factor())


def solve_linear(p: int, columns: list[list[int]], target: list[int]) -> list[int] | None:
    """The combination modulo p of independent columns that gives the target, if there is one."""
    rows = [list(row) for row in zip(*columns, target, strict=True)]
    reduced, rank = _flint.fmpz_mod_mat(rows, _flint.fmpz_mod_ctx(p)).rref()
    return [int(reduced[i, rank]) for i in range(rank)] if rank == len(columns) else None


class Algebra:
    """Over GF(p), on the field's raw values. FLINT's polynomial types differ only in name."""

    def __init__(self, field: FiniteField) -> None:
        self._field, self._p = field, field.characteristic()

    @cached_property
    def _ring(self) -> Any:
        return _flint.fmpz_mod_poly_ctx(self._p)

    def element(self, a: Raw) -> Any:
        """FLINT's form of an element."""
        return int(a)

    def raw(self, a: Any) -> Raw:
        """Undo `element`."""
        return gmpy2.mpz(int(a))

    def polynomial(self, f: Sequence[Raw]) -> Any:
        """FLINT's form of a polynomial."""
        coefficients = [*map(self.element, f)]
        if self._field.order() == self._p < 2**64:
            return _flint.nmod_poly(coefficients, self._p)
        return self._ring(coefficients)

    def _coefficients(self, f: Any) -> Coefficients:
        return [*map(self.raw, f.coeffs())]

    def product(self, f: Coefficients, g: Coefficients) -> Coefficients:
        return self._coefficients(self.polynomial(f) * self.polynomial(g))

    def divide(self, f: Coefficients, g: Coefficients) -> tuple[Coefficients, Coefficients]:
        quotient, remainder = divmod(self.polynomial(f), self.polynomial(g))
        return self._coefficients(quotient), self._coefficients(remainder)

    def gcd(self, f: Coefficients, g: Coefficients) -> Coefficients:
        return self._coefficients(self.polynomial(f).gcd(self.polynomial(g)))

    def xgcd_left(self, f: Coefficients, g: Coefficients) -> tuple[Coefficients, Coefficients]:
        """The monic gcd d, and the s of least degree with s*f = d modulo g."""
        d, s, _ = self.polynomial(f).xgcd(modulus := self.polynomial(g))
        return self._coefficients(d), self._coefficients(s % (modulus // d))

    def power_modulo(self, f: Coefficients, exponent: int, g: Coefficients) -> Coefficients:
        modulus = self.polynomial(g)
        return self._coefficients((self.polynomial(f) % modulus).pow_mod(exponent, modulus))

    def compose(self, f: Coefficients, g: Coefficients) -> Coefficients:
        """f(g)."""
        return self._coefficients(self.polynomial(f).compose(self.polynomial(g)))

    def factor(self, f: Coefficients) -> list[tuple[Coefficients, int]]:
        """The monic irreducible factors and their powers, in any order."""
        return [(self._coefficients(g), int(e)) for g, e in self.polynomial(f).factor()[1]]

    def is_irreducible(self, f: Coefficients) -> bool:
        return bool(self._ring([*map(self.element, f)]).is_irreducible())


class ExtensionAlgebra(Algebra):
    """The same over GF(p^m), and the costly operations on its elements."""

    _field: ExtensionField

    @cached_property
    def _context(self) -> fq_default_ctx:
        modulus = _flint.fmpz_mod_poly_ctx(self._p)(list(self._field._modulus))
        return _flint.fq_default_ctx(modulus=modulus, check_prime=False, check_modulus=False)

    @cached_property
    def _ring(self) -> Any:
        return _flint.fq_default_poly_ctx(self._context)

    def element(self, a: Raw) -> fq_default:
        return self._context(_flint.fmpz_poly([*map(int, self._field._unpack(a))]))

    def raw(self, a: fq_default) -> Raw:
        return self._field._pack([*map(int, a.to_list())])

    def inverse(self, a: Raw) -> Raw:
        return self.raw(self.element(a).inverse())

    def power(self, a: Raw, exponent: int) -> Raw:
        return self.raw(self.element(a) ** exponent)

    def trace(self, a: Raw) -> int:
        return int(self.element(a).trace())
