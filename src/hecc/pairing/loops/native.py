"""Pairings of embedding degree 4 in C, in the terms of csrc/pairing/pairing.h."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from ...algebra.counting import active
from ...algebra.field import FieldElement, digits
from ...algebra.internals import element_of
from ...engines.native.group import Record, refuse_counting
from ...laws.scalar import signed_digits
from ...native.library import check, cpu_name, ffi, lib
from ...native.words import as_bytes, from_bytes, words_for
from .final_power import WIDTH, lucas_is_faster
from .kernels import Setting
from .short_loops import Kind
from .tower import Tower

Value = Any


class _Digits:
    """A `hecc_digits`, with the memory that it points to."""

    def __init__(self, values: Sequence[int]) -> None:
        self._data = ffi.new("int8_t[]", values)
        self.pointer = ffi.new("hecc_digits *", (self._data, len(values)))


class NativePairing:
    """See `Kernel` for what each method does."""

    @staticmethod
    def covers(setting: Setting) -> bool:
        return isinstance(setting.values, Tower)

    def __init__(self, setting: Setting) -> None:
        small, large, tower = (
            setting.small.kernel,
            setting.large.kernel,
            cast("Tower", setting.values),
        )
        loop, n, features = setting.loop, setting.n, setting.large.backend.features
        self._groups, self._field, self._p = (small, large), tower.field, tower.base.order()
        self._words = words_for(self._p)
        matrices = [entry for row in (*tower.inward, *tower.outward) for entry in row]
        factors = [factor for j in range(4) for factor in loop.end.power(-j)]
        constants = [*matrices, tower.frobenius.a, tower.frobenius.b, *factors]
        buffers = [
            ffi.from_buffer(as_bytes(map(int, ns), self._words)) for ns in (constants, loop.end)
        ]
        forms = [signed_digits(loop.length, width) for width in (1, 2)]
        chain = _Digits(min(forms, key=lambda form: 2 * len(form) - form.count(0)))
        spec = {
            "cpu": features,
            "beta": tower.beta,
            "c": tower.c,
            "constants": buffers[0],
            "end": buffers[1],
            "loop": int(loop.kind),
            "p_is_square": loop.kind == Kind.THEOREM_2 and (self._p - loop.length**2) % n == 0,
            "digits": chain.pointer[0],
        }
        handle = ffi.new("hecc_pairing **")
        check(
            lib.hecc_pairing_new(
                handle, small.handle, large.handle, ffi.new("hecc_pairing_spec *", spec)
            )
        )
        self._handle = ffi.gc(handle[0], lib.hecc_pairing_free)
        self.cpu: str | None = cpu_name(lib.hecc_pairing_cpu_used(self._handle))
        self._value = ffi.typeof(f"uint64_t[{lib.HECC_VALUE_WORDS}]")
        self._integers = ffi.typeof(f"uint64_t[{4 * self._words}]")
        self._exponents: dict[int, list[_Digits]] = {}

    def miller(self, a: Record, b: Record) -> tuple[int, Value]:
        if active:
            refuse_counting()
        value = ffi.new(self._value)
        return lib.hecc_miller_vartime(self._handle, value, a, b), value

    def multiply(self, f: Value, g: Value) -> Value:
        out = ffi.new(self._value)
        lib.hecc_value_multiply(self._handle, out, f, g)
        return out

    def load(self, x: FieldElement) -> Value:
        out = ffi.new(self._value)
        integers = as_bytes(digits(x.to_integer(), self._p, 4), self._words)
        lib.hecc_value_import(self._handle, out, integers)
        return out

    def _element(self, integers: Any) -> FieldElement:
        return element_of(self._field, from_bytes(ffi.buffer(integers)[:], self._words))

    def store(self, f: Value) -> FieldElement:
        integers = ffi.new(self._integers)
        lib.hecc_value_export(self._handle, integers, f)
        return self._element(integers)

    def _recode(self, e: int) -> list[_Digits]:
        if lucas_is_faster(e, self._p):
            return [_Digits(signed_digits(e, 1))]
        return [_Digits(signed_digits(part, WIDTH)) for part in divmod(e, self._p)[::-1]]

    def final_power(self, f: Value, e: int) -> FieldElement:
        if active:
            refuse_counting()
        if (parts := self._exponents.get(e)) is None:
            parts = self._exponents.setdefault(e, self._recode(e))
        out = ffi.new(self._integers)
        if len(parts) == 1:
            lib.hecc_lucas_power_vartime(self._handle, out, f, parts[0].pointer)
        else:
            lib.hecc_frobenius_power_vartime(
                self._handle, out, f, parts[0].pointer, parts[1].pointer
            )
        return self._element(out)
