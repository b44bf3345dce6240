"""Doubling and mixed addition without inversions, each with its line, on y^2 = x^5 + f1*x + f0.

These are Tables 4 and 5 of Fan, Gong and Jao, "Speeding up pairing computations on genus 2
hyperelliptic curves with efficiently computable automorphisms", with their step numbers.

Let (uT, vT) be the class T. The cubic l = vT + s*uT passes through both operands, and the line is a
multiple of y - l. Its two other zeros, turned over, are the result. The tables find s as
(s1*x + s0)/R. In the paper's symbols, where ~ is a tilde:

    s1, s0 = s'_1, s'_0     S = ~s'_0     R = ~r     A1, A0 = ~U_11, ~U_10     B = ~z_11
    e = r'     q = l'_1     z3, z4 = z_23, z_24
"""

# ruff: noqa: N803, N806
from __future__ import annotations

from typing import NamedTuple

from ...algebra.counting import uncounted
from ...algebra.field import FieldElement
from ...algebra.polynomial import Polynomial
from ...engines.miller import steps as miller
from ...laws.explicit.formulas import Elements, RareCase, coefficients, divisor, need
from ...models.model import Divisor, Model


class Weighted(NamedTuple):
    """(x^2 + (U1*x + U0)/z1, (V1*x + V0)/(Z1^3*Z2)), where z1 = Z1^2 and z2 = Z2^2."""

    U1: FieldElement
    U0: FieldElement
    V1: FieldElement
    V0: FieldElement
    Z1: FieldElement
    Z2: FieldElement
    z1: FieldElement
    z2: FieldElement

    @staticmethod
    def of(d: Divisor) -> Weighted:
        (u1, u0, v1, v0), one = coefficients(d, 2), d.u.base_ring().one()
        return Weighted(u1, u0, v1, v0, one, one, one, one)

    def affine(self) -> Divisor:
        i = (self.z1 * self.Z1 * self.Z2).inverse()
        j = i * self.Z1 * self.Z2
        return divisor(self.U1 * j, self.U0 * j, self.V1 * i, self.V0 * i)


class Line(NamedTuple):
    """Y*y - (l3*x^3 + l2*x^2 + l1*x + l0)."""

    Y: FieldElement
    l3: FieldElement
    l2: FieldElement
    l1: FieldElement
    l0: FieldElement

    @staticmethod
    def of(Y: int, w: Polynomial) -> Line:
        return Line(w.base_ring()(Y), w[3], w[2], w[1], w[0])


class Common:
    """What the two tables share, once r, s1 and s0 are known: steps 4, 5 and 7 of the addition,
    which are steps 5, 6 and 8 of the doubling.
    """

    def __init__(
        self, T: Weighted, z3: FieldElement, r: FieldElement, s1: FieldElement, s0: FieldElement
    ) -> None:
        need(r)
        need(s1)

        # 4 (doubling: 5). The denominator R of s, and the weights of the result.
        self.old_z1, self.s1, self.R = T.z1, s1, r * z3
        self.Z1, self.Z2 = s1 * T.Z1, self.R * T.Z1
        self.z1, self.z2 = self.Z1**2, self.Z2**2
        self.S = s0 * T.z1

        # 5 (doubling: 6). R*z1*l = s1*z1*x^3 + l2*x^2 + l1*x + l0, with the old z1.
        m1, m0, self.e = s1 * T.U1, s0 * T.U0, r * T.V1
        self.l2, self.l0 = m1 + self.S, m0 + r * T.V0
        self.l1 = (s1 + s0) * (T.U1 + T.U0) - m1 - m0 + self.e
        self.q = self.l1 * s1

    def finish(self, U1: FieldElement, U0: FieldElement) -> tuple[Weighted, Common]:
        """7 (doubling: 8). The new v = -l modulo the new u."""
        w = self.l2 * self.s1 - U1
        V1, V0 = U1 * w + self.z1 * (U0 - self.q), U0 * w - self.z1 * (self.l0 * self.s1)
        return Weighted(U1, U0, V1, V0, self.Z1, self.Z2, self.z1, self.z2), self

    def line(self) -> Line:
        """2M, which the paper counts with the evaluation."""
        return Line(self.R * self.old_z1, self.s1 * self.old_z1, self.l2, self.l1, self.l0)


def add(T: Weighted, affine: Elements) -> tuple[Weighted, Common]:
    """Table 4: 36M + 5S."""
    (U1, U0, V1, V0, Z1, Z2, z1, _), (u1, u0, v1, v0) = T, affine

    # 1. z1*(uT - u) = y2 - y1*x, and r is its resultant with u.
    z3, A1, A0 = Z1 * Z2, u1 * z1, u0 * z1
    z4, y1, y2 = z1 * z3, A1 - U1, U0 - A0
    y3 = u1 * y1
    y4 = y2 + y3
    r = y2 * y4 + y1**2 * u0

    # 2, 3. Modulo u, y1*x + y4 = r/(y2 - y1*x). s1*x + s0 is that times w1*x + w0 = z4*(v - vT).
    w0, w1 = v0 * z4 - V0, v1 * z4 - V1
    s1, s0 = y1 * w0 + y2 * w1, y4 * w0 - u0 * (y1 * w1)

    # 4, 5. The new weights, and l.
    c = Common(T, z3, r, s1, s0)

    # 6. The new u = (l^2 - f)/(uT*u), made monic.
    new_U1 = s1 * (2 * c.S - s1 * y1) - c.z2
    new_U0 = c.S * (s0 - 2 * s1 * u1) + s1**2 * (y3 - A0 - U0) + 2 * c.q + c.R**2 * (A1 + U1)
    return c.finish(new_U1, new_U0)


def double(T: Weighted) -> tuple[Weighted, Common]:
    """Table 5: 35M + 5S."""
    U1, U0, V1, V0, Z1, Z2, z1, z2 = T

    # 1, 2. r is the resultant of uT and Q = 2*z1*(V1*x + V0), and r/Q = w3 - 2*z1*V1*x mod uT.
    A0, B, w0, w1 = U0 * z1, 2 * V0 * z1, V1**2, U1**2
    w3 = B - 2 * U1 * V1
    r = 4 * A0 * w0 + B * w3

    # 3. z1*k1*x + k0 = z1^3*z2*(f - vT^2)/uT mod uT.
    k1, k0 = z2 * (3 * w1 - 2 * A0), (z2 * U1) * (4 * A0 - w1) - w0

    # 4. s1*x + s0 is that times r/Q, modulo uT.
    s1, s0 = z1 * (B * k1 - 2 * V1 * k0), k0 * w3 + 2 * A0 * (k1 * V1)

    # 5, 6. The new weights, and l.
    c = Common(T, Z1 * Z2, r, s1, s0)

    # 7. The new u = (l^2 - f)/uT^2, made monic.
    return c.finish(2 * s1 * c.S - c.z2, 2 * (c.e * s1 + c.R**2 * U1) + s0 * c.S)


class Step(NamedTuple):
    """The function of a step is the product of the lines `over`, divided by those `under`."""

    doubling: bool
    over: list[Line]
    under: list[Line]


def _affine(T: Weighted | Divisor) -> Divisor:
    return T.affine() if isinstance(T, Weighted) else T


def _step(
    model: Model, T: Weighted | Divisor, a: Divisor | None
) -> tuple[Weighted | Divisor, Step]:
    """By the tables where they apply, and otherwise by Cantor's algorithm."""
    try:
        lifted = T if isinstance(T, Weighted) else Weighted.of(T)
        new, common = double(lifted) if a is None else add(lifted, coefficients(a, 2))
    except RareCase:
        total, d, flips, _ = miller.step(model, _affine(T), a)
        over = [Line.of(1, w) for w, _ in flips] + [Line.of(0, d)]
        return total, Step(a is None, over, [Line.of(0, u) for _, u in flips])
    zero = model.field.zero()
    return new, Step(a is None, [common.line()], [Line(zero, zero, new.z1, new.U1, new.U0)])


def steps(model: Model, a: Divisor, n: int) -> tuple[list[Step], Divisor]:
    """Miller's steps from a to n*a, and n*a. That is only for checks, and is not counted."""
    total: Weighted | Divisor = a
    taken = []
    for bit in f"{n:b}"[1:]:
        for operand in (None, a) if bit == "1" else (None,):  # None asks for a doubling
            total, step = _step(model, total, operand)
            taken.append(step)
    with uncounted():
        return taken, _affine(total)
