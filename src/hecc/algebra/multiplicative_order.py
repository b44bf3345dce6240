"""The order of an integer modulo another."""

from __future__ import annotations

from math import isqrt, lcm

import gmpy2

from ..runtime.budget import Budget
from .integers import factor


def small_order(q: int, n: int, most: int) -> int | None:
    """The least k with q^k = 1 modulo n if it is at most `most`, for q prime to n."""
    width, power, modulus = isqrt(most) + 1, gmpy2.mpz(1) % n, gmpy2.mpz(n)
    babies = {}
    for j in range(width):
        babies[power] = j
        power = power * q % modulus
    giant = power
    for i in range(1, width + 1):
        if giant in babies:
            return k if (k := i * width - babies[giant]) <= most else None
        giant = giant * power % modulus
    return None


def order_modulo(q: int, n: int, budget: Budget) -> int:
    """Small ones come without factoring."""
    if k := small_order(q, n, 2**20):
        return k
    k = 1
    for prime, e in factor(n, budget).items():
        part = (prime - 1) * prime ** (e - 1)
        for ell in factor(part, budget, [prime]):
            while part % ell == 0 and pow(q, part // ell, prime**e) == 1:
                part //= ell
        k = lcm(k, part)
    return k
