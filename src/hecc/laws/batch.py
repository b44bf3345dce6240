"""Scalar multiplication of many classes in step, so that they share each inversion."""

from __future__ import annotations

from collections.abc import Sequence

from ..models.model import Divisor
from .law import DivisorLaw
from .scalar import best_width, signed_digits


def _odd_multiples(law: DivisorLaw, bases: list[Divisor], width: int) -> list[list[Divisor]]:
    """Entry [i][j] is 2i + 1 times base j, as far as a window of this width needs."""
    tables = [bases]
    if width > 2:
        twice = law.add_all([(d, d) for d in bases])
        while len(tables) < 1 << (width - 2):
            tables.append(law.add_all(list(zip(tables[-1], twice, strict=True))))
    return tables


def multiply_all(law: DivisorLaw, terms: Sequence[tuple[int, Divisor]]) -> list[Divisor]:
    """k*D for each term (k, D), by the signed sliding window."""
    width = best_width(max((k.bit_length() for k, _ in terms), default=0))
    rows = [signed_digits(abs(k), width) for k, _ in terms]
    tables = _odd_multiples(law, [law.negate(d) if k < 0 else d for k, d in terms], width)

    sums: dict[int, Divisor] = {}  # of the classes that have met their first digit
    for i in reversed(range(max(map(len, rows), default=0))):
        # 1. One batch doubles all the sums.
        sums = dict(zip(sums, law.add_all([(d, d) for d in sums.values()]), strict=True))

        # 2. Another adds digit i times its base to each. A first digit is positive, and starts one.
        pairs = {}
        for j, digits in enumerate(rows):
            if i < len(digits) and (digit := digits[i]):
                term = tables[abs(digit) // 2][j]
                if j in sums:
                    pairs[j] = sums[j], law.negate(term) if digit < 0 else term
                else:
                    sums[j] = term
        sums.update(zip(pairs, law.add_all(list(pairs.values())), strict=True))
    return [sums.get(j) or law.zero() for j in range(len(terms))]
