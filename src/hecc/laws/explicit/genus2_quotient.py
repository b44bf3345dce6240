"""Step 2 of genus2.py, which the formulas for real curves share."""

from __future__ import annotations

from .formulas import Elements, need


def solve(e: Elements, z: Elements, c: Elements) -> Elements:
    """(r, S1, S0, n) with (S1*x + S0)/r = e/z mod x^2 + c1*x + c0, for linear e and z. 8M.

    r is the resultant. It is zero if the operands share an x, and S1 is if the sum has degree 1.
    """
    (e1, e0), (z1, z0), (c1, c0) = e, z, c

    # 2a. The almost-inverse r/z mod c is n - z1*x.
    m, n = c0 * z1, z0 - c1 * z1

    # 2b. The resultant r = z*(n - z1*x) mod c.
    r = m * z1 + n * z0

    # 2c. S = e*(n - z1*x) mod c.
    s1, s0 = e1 * z0 - e0 * z1, m * e1 + n * e0
    need(r)
    need(s1)
    return r, s1, s0, n
