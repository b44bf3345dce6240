"""Sums of multiples of a record's conjugates. Twin of conjugates.py."""

from __future__ import annotations

from ...engines.choice import Choice
from ...engines.native.group import Record, refuse_counting
from ...native.library import check, ffi, lib
from ...native.words import as_bytes, scalars_as_bytes, words_for


def combine(choice: Choice, a: Record, digits: list[int], power: int) -> Record:
    refuse_counting()
    group, bits, total = choice.kernel, power.bit_length(), None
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
