"""Lanczos's method in C. Twin of lanczos.py."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from ....native.backend import Backend
from ....native.library import ffi, lib
from ....native.words import as_bytes, from_bytes, words_for
from ....runtime.costs import RATES
from .lanczos import Sparse


def covers(prime: int) -> bool:
    return bool(lib and lib.hecc_field_supported(False, words_for(prime), 1))


class NativeLanczos:
    """See `Lanczos` for what each method does."""

    @staticmethod
    def entry_seconds(prime: int) -> float:
        return float(RATES["lanczos, native"]["entry"] * words_for(prime) ** 1.6)

    def __init__(
        self,
        prime: int,
        first: Sparse,
        second: Sparse,
        b: list[int],
        state: list[int],
        backend: Backend,
    ) -> None:
        self._prime, self._limbs = prime, words_for(prime)
        self._members = {
            "prime": ffi.from_buffer(as_bytes([prime], self._limbs)),
            "limbs": self._limbs,
            "cpu": backend.features,
            "first": self._matrix(first),
            "second": self._matrix(second),
            "b": self._vector(b),
            "state": self._vector(state),
            "scratch": ffi.new("uint64_t[]", (len(b) + len(first)) * self._limbs),
        }
        self._system = ffi.new("hecc_system *", self._members)

    def _vector(self, values: Iterable[int]) -> Any:
        prime, shift = self._prime, 64 * self._limbs
        data = as_bytes(((c << shift) % prime for c in values), self._limbs)
        return ffi.from_buffer("uint64_t[]", bytearray(data))

    def _matrix(self, rows: Sparse) -> tuple[Any, ...]:
        starts = ffi.new("uint64_t[]", [0, *accumulate(map(len, rows))])
        columns = ffi.new("uint32_t[]", [j for row in rows for j in row])
        return len(rows), starts, columns, self._vector(c for row in rows for c in row.values())

    def run(self, steps: int) -> int:
        return int(lib.hecc_lanczos(self._system, steps))

    def state(self) -> list[int]:
        stored = from_bytes(ffi.buffer(self._members["state"])[:], self._limbs)
        scale = pow(2, -64 * self._limbs, self._prime)
        return [c * scale % self._prime for c in stored]
