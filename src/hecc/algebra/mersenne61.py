"""Arithmetic modulo p = 2^61 - 1 on 64-bit words, as in section 5.2 of Gonda, Matsuo, Aoki, Chao
and Tsujii. This is a model to read and to test: every word operation wraps as a machine's does.

"Reduced" means from 0 to p - 1. The last function models the reduction that hecc's C uses.
"""

from __future__ import annotations

from collections.abc import Sequence

P = 2**61 - 1
_WORD = 2**64 - 1


def fold(w: int) -> int:
    """A congruent word of at most p + 7, since 2^61 = 1."""
    w &= _WORD
    return (w >> 61) + (w & P)


def add(a: int, b: int) -> int:
    """Reduced if a + b < 2p. The added 1 makes a sum of exactly p carry."""
    return (fold(a + b + 1) - 1) & _WORD


def subtract(a: int, b: int) -> int:
    """Reduced for reduced operands."""
    return add(a, P - b)


def add_as_printed(words: Sequence[int]) -> int:
    """The paper's one fold for n words. Wrong from n = 3 on: (p - 1) + 0 + 0 + 0 gives 2^64 - 1."""
    bias = len(words) - 1
    return (fold(sum(words) + bias) - bias) & _WORD


def add_many(words: Sequence[int]) -> int:
    """The repair, a second fold. Reduced for any sum below 2^64 - 1, such as 8 words up to p."""
    return (fold(fold(sum(words) + 1)) - 1) & _WORD


def product_word(a: int, b: int) -> int:
    """A word below 2p that is congruent to a*b. The factor 8 aligns bit 61 with the high word."""
    product = (8 * a & _WORD) * b
    return ((product & _WORD) >> 3) + (product >> 64)


def multiply(a: int, b: int) -> int:
    """Reduced for reduced operands."""
    return fold(product_word(a, b))


def fused(products: Sequence[tuple[int, int]], terms: Sequence[int] = ()) -> int:
    """The operations of Table 5, such as ab + cd + e. A product takes two of the 8 words."""
    return add_many([*(product_word(a, b) for a, b in products), *terms])


def halve(a: int, times: int = 1) -> int:
    """a/2^times, for times up to 61, by a rotation of 61 bits."""
    return (a >> times) + ((a & ((1 << times) - 1)) << (61 - times))


def invert_binary_gcd(a: int) -> int:
    """1/a for a reduced a other than 0, keeping x*a = s and y*a = t."""
    x, s, y, t = 1, a, 0, P
    while True:
        zeros = (s & -s).bit_length() - 1
        s, x = s >> zeros, halve(x, zeros)
        if s == 1:
            return x
        if s < t:
            x, s, y, t = y, t, x, s
        s, x = s - t, subtract(x, y)


def invert_fermat(a: int) -> int:
    """a^(p - 2) in 60 squarings and 9 products, through the powers a^(2^k - 1)."""
    ones = {1: a}

    def shifted(value: int, squarings: int) -> int:
        for _ in range(squarings):
            value = multiply(value, value)
        return value

    for high, low in ((1, 1), (2, 1), (3, 3), (6, 1), (7, 7), (14, 14), (28, 28), (56, 3)):
        ones[high + low] = multiply(shifted(ones[high], low), ones[low])
    return multiply(shifted(ones[59], 2), a)


def montgomery_reduce(w: int) -> int:
    """A signed word congruent to w/2^64, at most |w|/2^64 + 2^60 + 1 in size.

    m*p has the low word of w, so (w - m*p)/2^64 is a difference of two high words.
    """
    m = (w * -(2**61 + 1) + 2**63 & _WORD) - 2**63  # w/p modulo 2^64, read as signed
    return (w >> 64) - (m * P >> 64)
