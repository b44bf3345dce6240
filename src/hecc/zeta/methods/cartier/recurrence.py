"""M(K) ... M(2) M(1) v for matrices M(k) = A + k*B modulo p, in about sqrt(K) steps.

A block is M(x + n - 1) ... M(x + 1) at x = i*n. As a polynomial in i it has a degree below n, so n
blocks determine the later ones. From 4n of them come the 2n blocks of twice the length.
"""

from __future__ import annotations

from math import inf

from ....native.backend import Backend
from ....runtime.costs import RATES
from ....runtime.progress import Progress
from .blocks import Blocks, Matrix
from .native import LARGEST_DIMENSION, LARGEST_PRIME, NativeBlocks, block_bytes


def _extrapolated(steps: int, n: int) -> int:
    """The sum of the sizes of all extrapolations, for blocks of length n."""
    rounds, rest = divmod(max(steps // n - n, 0), 3 * n)
    return 4 * n * (1 + rounds) + (0 if not rest else 2 * n if rest <= n else 4 * n)


def _block_length(steps: int, d: int, backend: Backend) -> int:
    """A power of 2, or 0 where single steps are best. Then 4n <= steps, and so 4n < p."""
    if steps < 1024:
        return 0
    longest = backend.pick(Blocks, NativeBlocks).longest(d)
    lengths = [1 << i for i in range(longest.bit_length()) if 1 << 2 * i <= steps]
    return min(lengths, key=lambda n: _extrapolated(steps, n) + n // 2)


def product_seconds(p: int, d: int, steps: int, backend: Backend) -> float:
    """An estimate for `product`, which is infinite where it does not apply."""
    twin, rate = backend.pick(Blocks, NativeBlocks), RATES[f"recurrence, {backend.name}"]
    if p >= LARGEST_PRIME or d > LARGEST_DIMENSION:
        return inf
    if n := _block_length(steps, d, backend):
        return _extrapolated(steps, n) * twin.value_seconds(p, n, d) + rate["entry"] * d * d
    return steps * (rate["product"] * d * d + rate.get("step", 0)) + rate["start"]


def product_bytes(d: int, steps: int, backend: Backend) -> int:
    return _block_length(steps, d, backend) * block_bytes(d)


def product(
    p: int,
    a: Matrix,
    b: Matrix,
    vector: list[int],
    steps: int,
    backend: Backend,
    progress: Progress,
) -> list[int]:
    """There are fewer than p steps. Progress is in estimated seconds."""
    d, n = len(a), _block_length(steps, len(a), backend)
    blocks = backend.pick(Blocks, NativeBlocks)(p, a, b, vector, 4 * n, backend)

    def extrapolate(first: int, length: int, size: int) -> None:
        for _ in blocks.extrapolate(first, length, size):
            progress.advance(size * blocks.value_seconds(p, n, d) / d**2)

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
