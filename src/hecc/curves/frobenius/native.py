"""Sums of multiples of a record's conjugates. Twin of conjugates.py."""

from __future__ import annotations

from ...engines.native.group import NativeGroup, Record, refuse_counting
from ...engines.native.spec import as_bytes, scalars_as_bytes, words_for
from ...native.library import check, ffi, lib


def combine(group: NativeGroup, a: Record, digits: list[int], power: int) -> Record:
    """The sum of digits[i] times the class whose coefficients are those of a to power^i."""
    refuse_counting()
    bits, total = power.bit_length(), None
    exponent = ffi.from_buffer("uint64_t[]", as_bytes([power], words_for(power)))
    longest = max(max(digits), -min(digits)).bit_length()
    most = min(group.slice_steps // (bits + longest) + 1, len(digits))
    orbit = ffi.new("uint64_t[]", (most + 1) * group.words)
    for first in range(0, len(digits), most):
        part, out = digits[first : first + most], group.new()
        lib.hecc_conjugates(group.handle, orbit, a, len(part) + 1, exponent, bits)
        terms = orbit, len(part), *scalars_as_bytes(part)
        options = 0, lib.HECC_FASTEST
        check(lib.hecc_straus(group.handle, out, ffi.NULL, longest + 1, *terms, *options))
        a, total = orbit + most * group.words, out if total is None else group.add(total, out)
    return total
