"""Single operations of the C polynomial layer, for tests and for measuring thresholds."""

from __future__ import annotations

from ...algebra.polynomial import Polynomial
from ...native.library import check, ffi, lib
from .group import NativeGroup


class PolynomialProbe:
    """`hecc_poly_operation` on fixed operands. `operation` is its name without the prefix."""

    def __init__(
        self, group: NativeGroup, operation: str, a: Polynomial, b: Polynomial, n: int = 0
    ) -> None:
        self._group, self._operation, self._n = group, getattr(lib, f"HECC_{operation}"), n
        self._a, self._b = group.integers(a), group.integers(b)
        self._length = a.degree() + b.degree() + 2
        self._out = ffi.new("uint64_t[]", 3 * self._length * group.integer_words)

    def run(self, repeats: int = 1) -> None:
        operands = self._a[0], self._b[0], self._n, repeats
        check(lib.hecc_poly_operation(self._group.handle, self._operation, self._out, *operands))

    def results(self) -> list[Polynomial]:
        self.run()
        flat, n = self._group.read_integers(self._out), self._length
        ring = self._group.model.field.polynomial_ring()
        return [ring.from_integers(flat[i * n : (i + 1) * n]) for i in range(3)]
