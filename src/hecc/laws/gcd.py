"""The extended Euclidean algorithm on polynomials, whole or stopped part of the way.

It follows section 3 of Imbert and Jacobson, "Empirical optimization of divisor arithmetic on
hyperelliptic curves over F_2^m". A method takes (A, B, n) with deg B < deg A and n >= 0, and runs
until the remainder has a degree of at most n.
"""

# ruff: noqa: N803, N806
from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..algebra.polynomial import Polynomial, partial_product
from .law import Thresholds, reaches

Row = tuple[Polynomial, Polynomial]
Matrix = tuple[Row, Row]


class Remainders(NamedTuple):
    """The last two remainders and their cofactors: R = C*B modulo A. A method may leave each pair
    (R, C) multiplied by a constant.
    """

    R2: Polynomial
    R1: Polynomial
    C2: Polynomial
    C1: Polynomial


Method = Callable[[Polynomial, Polynomial, int], Remainders]


def euclid(R2: Polynomial, R1: Polynomial, n: int) -> Remainders:
    """Division with remainder: one inversion in each step."""
    C2, C1 = R2.parent().zero(), R2.parent().one()
    while R1.degree() > n:
        q, r = divmod(R2, R1)
        R2, R1, C2, C1 = R1, r, C1, C2 - q * C1
    return Remainders(R2, R1, C2, C1)


def pseudo_division(R2: Polynomial, R1: Polynomial, n: int) -> Remainders:
    """No inversion: the dividend is first multiplied by c = lc(R1)^(deg R2 - deg R1 + 1)."""
    ring = R2.parent()
    C2, C1 = ring.zero(), ring.one()
    while R1.degree() > n:
        lead, c, q, r = R1.leading_coefficient(), R2.base_ring().one(), ring.zero(), R2
        for i in range(R2.degree() - R1.degree(), -1, -1):  # c*R2 = q*R1 + r
            term = ring([r[R1.degree() + i]]).shift(i)
            c, q, r = c * lead, q * lead + term, r * lead - term * R1
        R2, R1, C2, C1 = R1, r, C1, C2 * c - q * C1
    return Remainders(R2, R1, C2, C1)


def _times(M: Matrix, A: Polynomial, B: Polynomial) -> Row:
    return M[0][0] * A + M[0][1] * B, M[1][0] * A + M[1][1] * B


def _steps(A: Polynomial, B: Polynomial, n: int) -> Matrix:
    """The matrix of all steps down to degree n. For a drop of d in degree, it depends only on the
    top 2d coefficients. `half_gcd` in gcd.inc has the same step numbers.
    """
    if B.degree() <= n:
        zero, one = A.parent().zero(), A.parent().one()
        return (one, zero), (zero, one)

    # 1. Drop the k low terms, which reach no quotient.
    k = max(0, 2 * (n + 1) - A.degree())
    A, B, n = A.shift(-k), B.shift(-k), n - k

    # 2. M1 takes the first half of the drop.
    M1 = _steps(A, B, (A.degree() + n + 1) // 2)

    # 3. Bring A and B that far.
    A, B = _times(M1, A, B)
    if B.degree() <= n:
        return M1

    # 4. One division, so that both remainders are past the halfway degree.
    q, R = divmod(A, B)

    # 5. M2 takes the rest. The result is M2*((0, 1), (1, -q))*M1, column by column.
    M2 = _steps(B, R, n)
    left, right = (_times(M2, lower, upper - q * lower) for upper, lower in zip(*M1, strict=True))
    return (left[0], right[0]), (left[1], right[1])


def half_gcd(A: Polynomial, B: Polynomial, n: int) -> Remainders:
    """Two halves of the drop in degree, each by recursion, with one step between them."""
    M = _steps(A, B, n)
    return Remainders(*_times(M, A, B), M[0][1], M[1][1])


def adaptive(thresholds: Thresholds) -> Method:
    """The method that the thresholds name for each input."""

    def method(A: Polynomial, B: Polynomial, n: int) -> Remainders:
        if reaches(A.degree() - n, thresholds.half_gcd):
            return half_gcd(A, B, n)
        return (euclid if reaches(A.degree(), thresholds.euclid) else pseudo_division)(A, B, n)

    return method


def xgcd_left(B: Polynomial, A: Polynomial, method: Method) -> Row:
    """XGCD-LEFT: (S, b) with S the monic gcd and S = b*B modulo A, which is not zero."""
    R2, R1, C2, C1 = method(A, B % A, 0)
    S, b = (R1, C1) if R1 else (R2, C2)
    if S.is_monic():
        return S, b
    scale = S.leading_coefficient().inverse()
    return S * scale, b * scale


def xgcd(B: Polynomial, A: Polynomial, method: Method) -> tuple[Polynomial, Polynomial, Polynomial]:
    """XGCD: (S, b, a) with S = b*B + a*A."""
    S, b = xgcd_left(B, A, method)
    return S, b, exact_quotient(A, (S, S.parent().one()), (-b, B))


def xgcd_partial(
    A: Polynomial, B: Polynomial, n: int, method: Method
) -> tuple[Polynomial, Polynomial, Polynomial]:
    """XGCD-PARTIAL: (R, C, E) with R the first remainder of degree at most n, R = C*B modulo A,
    and R*E = -A modulo C.
    """
    R2, R1, C2, C1 = method(A, B, n)
    e = R2.leading_coefficient() * C1.leading_coefficient()  # R2*C1 - R1*C2 = e*A/lc(A)
    return R1, C1, C2 * (A.leading_coefficient() / e)


def exact_quotient(L: Polynomial, *pairs: Row) -> Polynomial:
    """(A1*B1 + A2*B2 + ...)/L, which does not depend on the terms below x^(deg L)."""
    n = L.degree()
    high = sum((partial_product(A, B, n) for A, B in pairs), L.parent().zero())
    return high.shift(n) // L
