"""The Frobenius map on records. Twin of reference/conjugates.py."""

from __future__ import annotations

from .group import Record, refuse_counting
from .library import ffi, lib
from .packs import NativePacks, Pack
from .spec import as_bytes, words_for


def conjugates(packs: NativePacks, a: Record, count: int, power: int) -> Pack:
    refuse_counting()
    out, words = packs._empty(count), packs.group.words
    pointer, bits = ffi.from_buffer("uint64_t[]", out), power.bit_length()
    exponent = ffi.from_buffer("uint64_t[]", as_bytes([power], words_for(power)))
    most = packs.steps // bits + 1
    for first in range(0, max(count - 1, 1), most):  # each slice starts with the last one's end
        here, length = pointer + first * words, min(most + 1, count - first)
        lib.hecc_conjugates(packs.handle, here, here if first else a, length, exponent, bits)
    return out
