"""f^((p^2 - 1)*e) in GF(p^4), for an even e: section 5.6 of Fan, Gong and Jao."""

# ruff: noqa: N806
from __future__ import annotations

from typing import Any

from ...laws.scalar import straus
from .tower import Fp4

WIDTH = 5  # of the windows in `frobenius_power`


def _unitary(f: Fp4) -> Any:
    """f^(p^2 - 1), which has norm 1 over GF(p^2)."""
    return f.conjugate() * f.inverse()


def lucas_power(f: Fp4, e: int) -> Any:
    """t = g^e by a ladder on traces. The paper stops after step 2, at V = t + 1/t."""
    # 1. g = f^(p^2 - 1). If it has no odd part it is 1 or -1, and e is even.
    g, tower = _unitary(f), f.tower
    if not g.b:
        return tower.one

    # 2. P, V and W are the traces of g, g^k and g^(k + 1), where k runs up to e.
    P = g.a + g.a
    V, W = tower.one.a * 2, P
    for bit in f"{e:b}":
        V, W = (V * W - P, W * W - 2) if bit == "1" else (V * V - 2, V * W - P)

    # 3. t has the even part V/2, and its odd part is g's times (2W - P*V)/(P^2 - 4).
    half = tower.base((tower.base.order() + 1) // 2)
    return Fp4(tower, V * half, g.b * (W * 2 - P * V) * (P * P - 4).inverse())


class _Unitary:
    """The elements of norm 1, as a law for `straus`. An inverse is a conjugate."""

    def __init__(self, one: Fp4) -> None:
        self._one = one

    def zero(self) -> Any:
        return self._one

    def add(self, a: Any, b: Any) -> Any:
        return a * b

    def double(self, a: Any) -> Any:
        """(A + B*w)^2 = 2A^2 - 1 + 2AB*w, since the norm A^2 - (B*w)^2 is 1."""
        return Fp4(a.tower, a.a * a.a * 2 - 1, a.a * a.b * 2)

    def negate(self, a: Any) -> Any:
        return a.conjugate()


def frobenius_power(f: Fp4, e: int) -> Any:
    """g^low * (g^p)^high for e = low + high*p, with the squarings shared."""
    # 1. g = f^(p^2 - 1).
    g, (high, low) = _unitary(f), divmod(e, f.tower.base.order())

    # 2, 3. The odd powers of g and of g^p, and the signed windows of both exponents.
    return straus(_Unitary(f.tower.one), [(low, g), (high, g.frobenius())], WIDTH)


def lucas_is_faster(e: int, p: int) -> bool:
    """By the products and reductions in GF(p): 12 for each bit of e, against 10 for each of p and
    21 for each window.
    """
    return 12 * e.bit_length() <= 10 * p.bit_length() + 21 * (e.bit_length() / (WIDTH + 1) + 10)
