"""The Kummer surface on the C kernels. Every method is given bytes of the right length."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from itertools import chain
from typing import Any

from ..algebra.counting import active
from ..engines.native.group import NativeGroup, Record, refuse_counting
from ..engines.native.spec import as_bytes
from ..laws.kummer import jacobian as kummer_jacobian
from ..laws.kummer.surface import BITS, N, Point, point
from ..models.divisors import from_row, to_row
from ..models.model import Divisor, Model
from ..models.substitution import Working
from ..native.library import check, feature_names, ffi, lib
from .qdsa import Surface

_ZEROS = bytes(32)


def _pack(*points: Point) -> bytes:
    return as_bytes(map(int, chain(*points)), 2)


def _integers(out: Any) -> list[int]:
    data = ffi.buffer(out)[:]
    return [int.from_bytes(data[i : i + 16], "little") for i in range(0, len(data), 16)]


def _row(d: Divisor) -> bytes:
    return as_bytes(to_row(kummer_jacobian.model(), d), 2)


@cache
def _maps() -> bytes:
    return _pack(tuple(kummer_jacobian.model().f.list()[1:5]), *chain(*kummer_jacobian.matrices()))


class NativeSurface(Surface):
    backend = "native"

    def __init__(self, features: int) -> None:
        self._features = features
        self.cpu = "+".join(feature_names(lib.hecc_kummer_cpu_used(features))) or "portable"
        self._out = ffi.typeof("uint8_t[32]")

    def base_multiple(self, k: bytes) -> tuple[int, bytes]:
        out = ffi.new(self._out)
        return lib.hecc_kummer_base_multiple(out, k, len(k), self._features), ffi.buffer(out)[:]

    def exchange(self, k: bytes, peer: bytes) -> tuple[int, bytes]:
        out = ffi.new(self._out)
        result = lib.hecc_kummer_exchange(out, k, peer, self._features), ffi.buffer(out)[:]
        ffi.memmove(out, _ZEROS, 32)
        return result

    def response(self, r: bytes, h: bytes, d: bytes) -> bytes:
        out = ffi.new(self._out)
        lib.hecc_kummer_response(out, r, h, d)
        return bytes(ffi.buffer(out))

    def check(self, key: bytes) -> int:
        return int(lib.hecc_kummer_check_vartime(key))

    def verify(self, key: bytes, signature: bytes, h: bytes) -> bool:
        return bool(lib.hecc_kummer_verify_vartime(key, signature, h, self._features))

    def ladder(self, k: int, a: Point) -> tuple[Point, Point]:
        refuse_counting()
        out = ffi.new("uint8_t[128]")
        lib.hecc_kummer_ladder(out, k.to_bytes(32, "little"), _pack(a), self._features)
        both = point(_integers(out))
        return both[:4], both[4:]

    def compress(self, a: Point) -> bytes:
        out = ffi.new(self._out)
        lib.hecc_kummer_compress(out, _pack(a))
        return bytes(ffi.buffer(out))

    def decompress(self, data: bytes) -> Point | None:
        out = ffi.new("uint8_t[64]")
        return point(_integers(out)) if lib.hecc_kummer_decompress_vartime(out, data) else None

    def related(self, a: Point, b: Point, c: Point) -> bool:
        return bool(lib.hecc_kummer_related_vartime(_pack(a), _pack(b), _pack(c)))

    def project(self, d: Divisor) -> Point:
        out = ffi.new("uint8_t[64]")
        lib.hecc_kummer_project_vartime(out, _row(d), _maps())
        return point(_integers(out))

    def recover(self, d: Divisor, a: Point, following: Point) -> Divisor | None:
        out = ffi.new("uint8_t[80]")
        if not lib.hecc_kummer_recover_vartime(out, _row(d), _pack(a, following), _maps()):
            return None
        return from_row(kummer_jacobian.model(), _integers(out))


class KummerGroup(NativeGroup):
    """The Jacobian of the Gaudry-Schost curve, where a long product goes by way of the surface."""

    def __init__(self, model: Model, working: Working, shape: str, features: int) -> None:
        super().__init__(model, working, shape, features)
        self._features, self._maps = features, _maps()
        lanes = lib.hecc_kummer_cpu_used(features)
        self._shortest = BITS // 3 if lanes else BITS // 2  # bits; below, the formulas are faster
        used = feature_names(lib.hecc_cpu_used(self.handle) | lanes)
        self.cpu = "+".join(used) or "portable"

    def multiply(self, a: Record, k: int) -> Record:
        if k.bit_length() >= self._shortest and not active:
            k %= 2 * N  # the group's exponent
            row, out = ffi.new(self._row), self.new()
            check(lib.hecc_export(self.handle, row, a, 1))
            scalar = k.to_bytes(32, "little")
            if lib.hecc_kummer_multiply_vartime(row, row, scalar, self._maps, self._features):
                check(lib.hecc_import(self.handle, out, row, 1, ffi.new("size_t *")))
                return out
        return super().multiply(a, k)

    def straus(self, terms: Sequence[tuple[int, Record]], width: int, coordinates: str) -> Record:
        """A few ladders are faster even than shared doublings."""
        longest = max(k.bit_length() for k, _ in terms)
        if width or coordinates != "auto" or active or longest < len(terms) * self._shortest:
            return super().straus(terms, width, coordinates)
        return reduce(self.add, [self.multiply(a, k) for k, a in terms])


def group_for(model: Model, working: Working, shape: str, features: int) -> KummerGroup | None:
    if model.field != kummer_jacobian.model().field or model != kummer_jacobian.model():
        return None
    return KummerGroup(model, working, shape, features)
