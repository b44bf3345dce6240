"""M(K) ... M(2) M(1) v for matrices M(k) = A + k*B modulo p, in about sqrt(K) steps.

A block is M(x + n - 1) ... M(x + 1) at x = i*n. As a polynomial in i it has a degree below n, so n
blocks determine the later ones. From 4n of them come the 2n blocks of twice the length.
"""

from __future__ import annotations

from math import inf, log2

from ....runtime.limits import MAX_TABLE_BYTES
from ....runtime.progress import Progress
from .blocks import Blocks, Matrix
from .native import LARGEST_DIMENSION, LARGEST_PRIME, NativeBlocks


def _extrapolated(steps: int, n: int) -> int:
    """The sum of the sizes of all extrapolations, for blocks of length n."""
    rounds, rest = divmod(max(steps // n - n, 0), 3 * n)
    return 4 * n * (1 + rounds) + (0 if not rest else 2 * n if rest <= n else 4 * n)


def _block_length(steps: int, d: int, native: bool) -> int:
    """A power of 2, or 0 where single steps are best. Then 4n <= steps, and so 4n < p."""
    if steps < 1024:
        return 0
    longest = min(MAX_TABLE_BYTES // (32 * (d * d + 13)), 2**19) if native else 2**13
    lengths = [1 << i for i in range(longest.bit_length()) if 1 << 2 * i <= steps]
    return min(lengths, key=lambda n: _extrapolated(steps, n) + n // 2)


def _value_seconds(p: int, n: int, d: int, native: bool) -> float:
    butterfly = 4e-9 if n * p * p >> 99 else 1.8e-9  # small sums fit vector lanes
    return (butterfly * log2(4 * n) + 1e-9 * d if native else 2e-6) * d * d


def product_seconds(p: int, d: int, steps: int, native: bool) -> float:
    """An estimate for `product`, which is infinite where it does not apply."""
    if p >= LARGEST_PRIME or d > LARGEST_DIMENSION:
        return inf
    if n := _block_length(steps, d, native):
        return _extrapolated(steps, n) * _value_seconds(p, n, d, native) + 3e-5 * d * d
    return steps * (3e-9 * d * d + (0 if native else 4e-6)) + 1e-4


def product(
    p: int, a: Matrix, b: Matrix, vector: list[int], steps: int, native: bool, progress: Progress
) -> list[int]:
    """There are fewer than p steps. Progress is in estimated seconds."""
    d, n = len(a), _block_length(steps, len(a), native)
    blocks = (NativeBlocks if native else Blocks)(p, a, b, vector, 4 * n)

    def extrapolate(first: int, length: int, size: int) -> None:
        for _ in blocks.extrapolate(first, length, size):
            progress.advance(size * _value_seconds(p, n, d, native) / d**2)

    done, wanted = 0, n and steps // n
    for length in (1 << i for i in range(n.bit_length() - 1)):
        extrapolate(0, length, 4 * length)
        list(blocks.merge(length))
    first, size = 0, n
    while done < wanted:
        if done:
            last, first, size = size - n, n, 2 * n if wanted - done <= n else 4 * n
            extrapolate(last, n, size)
        count = min(size - first, wanted - done)
        list(blocks.apply((done + 1) * n, n, first, count))
        done += count
    list(blocks.apply(done * n + 1, 1, None, steps - done * n))
    return blocks.vector()
