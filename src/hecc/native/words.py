"""Integers as the C takes them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def words_for(n: int) -> int:
    """The 64-bit words that a positive integer takes."""
    return (n.bit_length() + 63) // 64


def as_bytes(integers: Iterable[int], words: int) -> bytes:
    return b"".join([n.to_bytes(8 * words, "little") for n in integers])


def scalars_as_bytes(scalars: Sequence[int]) -> tuple[bytes, int]:
    """Scalars in two's complement, all of one size, and that size."""
    size = max(map(int.bit_length, scalars), default=0) // 8 + 1
    return b"".join([k.to_bytes(size, "little", signed=True) for k in scalars]), size


def from_bytes(data: bytes, words: int) -> list[int]:
    """Undo `as_bytes`."""
    size = 8 * words
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
