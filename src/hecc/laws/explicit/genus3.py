"""Genus 3 in one reduction step, affine and without inversions. docs/algorithms.md derives it.

The curve is y^2 = x^7 + f5*x^5 + ... + f0, in odd characteristic. The operands are
(x^3 + a2*x^2 + a1*x + a0, b2*x^2 + b1*x + b0) and the same in c and d. The function
C*(y - b) - a*R, with C = n*x + t and R = r1*x + r0, passes through both. Its three other zeros,
turned over, are the sum (p, q). The only rare case among classes of degree 3 is n = 0.

With k = (f - b^2)/a, and (c, d) = (a, b) in a doubling, the steps are these:

    1. e and z, for the condition C*e = R*z mod c
    2. C and R
    3. the resultant of c and z
    4. G = (a*R - C*(d - b))/c and M = (C*k - R*(b + d))/c
    5. C made monic: invert n, or scale the curve by it
    6. p = C*M - R*G, the function's norm without the factors a and c
    7. S = (c + j*R)/C, for the constant j that makes this exact
    8. q = (j*M - S*G - d) mod p, which is -(d + c*G/C) mod p

genus3.inc and genus3_weighted.inc have the same numbers.
"""

from __future__ import annotations

from typing import NamedTuple

from ...algebra.field import FieldElement
from ...models.model import Divisor, Model
from .formulas import Elements, Formulas, Run, coefficients, divisor, need


class Chord(NamedTuple):
    """The function through two divisors, with a common factor n left in."""

    n: FieldElement
    t: FieldElement
    r1: FieldElement
    r0: FieldElement
    g: FieldElement  # G = r1*x + g
    resultant: FieldElement
    m: FieldElement  # M = C*(x - w) + m
    w: FieldElement


class Scaled(NamedTuple):
    """A class on the curve scaled by x -> z^2*x and y -> z^7*y, whose coefficients are `f`."""

    coefficients: Elements
    f: Elements
    z: FieldElement


def _solve(e: Elements, z: Elements, c: Elements) -> Elements:
    """Steps 2 and 3: (n, t, r1, r0, resultant)."""
    (e2, e1, e0), (z2, z1, z0), (c2, c1, c0) = e, z, c

    # 2. Cramer's rule. Let D(P) be the determinant of e, z and P mod c, and J = x^2 + c2*x. Then
    # C = D(x*z)*x + D(J*z) and R = D(x*e)*x + D(J*e). D is linear: di = D(x^i) and ji = D(J*x^i).
    d0, d1, d2 = e1 * z2 - e2 * z1, e2 * z0 - e0 * z2, e0 * z1 - e1 * z0
    j0, j1, j2 = d2 + c2 * d1, -(c0 * d0 + c1 * d1), -(c0 * d1 + c1 * d2)
    d3 = j1 - c2 * d2
    n = d1 * z0 + d2 * z1 + d3 * z2
    need(n)
    t = j0 * z0 + j1 * z1 + j2 * z2
    r1, r0 = d1 * e0 + d2 * e1 + d3 * e2, j0 * e0 + j1 * e1 + j2 * e2

    # 3. The resultant of c and z, from their Bezout matrix.
    m0, m1, m2 = c1 * z0 - c0 * z1, c2 * z0 - c0 * z2, z0 + c2 * z1 - c1 * z2
    return n, t, r1, r0, z0 * (m2 * z0 - 2 * (m1 * z1)) + m0 * (z1**2 - z2 * m2) + z2 * m1**2


def _secant(f: Elements, first: Elements, second: Elements) -> Chord:
    """Steps 1 to 4 of an addition. `f` is (f5, f4, f3)."""
    (a2, a1, a0, b2, b1, b0), (c2, c1, c0, d2, d1, d0) = first, second

    # 1. e = d - b and z = a mod c.
    e, z = (d2 - b2, d1 - b1, d0 - b0), (a2 - c2, a1 - c1, a0 - c0)
    n, t, r1, r0, resultant = _solve(e, z, second[:3])

    # 4. G and M, from k = (x - w)*c + rest*x^2 + ...
    w = a2 + c2
    rest = f[0] - a1 - c1 + a2**2 + c2 * w
    g, m = r0 + z[0] * r1 - n * e[0], n * rest - r1 * (b2 + d2)
    return Chord(n, t, r1, r0, g, resultant, m, w)


def _tangent(f: Elements, first: Elements) -> Chord:
    """Steps 1 to 4 of a doubling."""
    (f5, f4, f3), (a2, a1, a0, b2, b1, b0) = f, first

    # 1. z = 2b, and e = k mod a for k = x^4 - a2*x^3 + k2*x^2 + k1*x + ...
    z, w, square = (2 * b2, 2 * b1, 2 * b0), 2 * a2, a2**2
    k2 = f5 - a1 + square
    k1 = f4 - a0 - b2**2 + a2 * (a1 - k2)
    e2 = k2 - a1 + 2 * square
    e1 = k1 - a0 + w * a1
    e0 = f3 - z[0] * b1 + a2 * (3 * a0 - k1) - a1 * k2
    n, t, r1, r0, resultant = _solve((e2, e1, e0), z, first[:3])

    # 4. G = R, and M from k = (x - w)*a + e.
    return Chord(n, t, r1, r0, r0, resultant, n * e2 - r1 * z[0], w)


def _finish(chord: Chord, second: Elements, doubling: bool) -> Run:
    """Steps 5 to 8 in affine coordinates."""
    c2, c1, _, d2, d1, d0 = second

    # 5. Divide C, R, G and M by n. The resultant over n is step 7's j.
    i = yield chord.n
    t, r1, r0, j, m = chord.t * i, chord.r1 * i, chord.r0 * i, chord.resultant * i, chord.m * i
    g = r0 if doubling else chord.g * i

    # 6. p = C*M - R*G, where M = x^2 + m1*x + m0.
    m1, m0 = t - chord.w, m - chord.w * t
    p2, p1, p0 = m1 + t - r1**2, m0 + t * m1 - r1 * (r0 + g), t * m0 - r0 * g

    # 7. S = (c + j*R)/C = x^2 + s1*x + s0.
    s1 = c2 - t
    s0 = c1 - t * s1 + j * r1

    # 8. q = r1*p + j*M - S*G - d.
    q2 = r1 * (p2 - s1) + j - g - d2
    q1 = r1 * (p1 - s0) + j * m1 - s1 * g - d1
    q0 = r1 * p0 + j * m0 - s0 * g - d0
    return divisor(p2, p1, p0, q2, q1, q0)


def _finish_scaled(chord: Chord, second: Elements, f: Elements, z: FieldElement) -> Scaled:
    """Steps 5 to 8 without an inversion."""
    (n, t, r1, r0, g, j, m, w), (c2, c1, _, d2, d1, d0) = chord, second

    # 5. C, R, G, M and j keep their factor n. The result goes to the curve that is scaled by n.
    n2 = n**2
    n3, n4 = n2 * n, n2**2

    # 6. n^2*p = C*M - R*G, where M = n*x^2 + m1*x + m0.
    m1, m0 = t - w * n, m - w * t
    p2, p1, p0 = n * (m1 + t) - r1**2, n * m0 + t * m1 - r1 * (r0 + g), t * m0 - r0 * g

    # 7. n^2*S = n^2*x^2 + s1n*x + s0.
    s1 = c2 * n - t
    s0, s1n, jn = c1 * n2 - t * s1 + j * r1, s1 * n, j * n

    # 8. n^3*q. The scaling supplies the powers of n that p and q still lack.
    q2 = r1 * (p2 - s1n) + n2 * (j - g) - d2 * n3
    q1 = r1 * (p1 - s0) + jn * m1 - s1n * g - d1 * n3
    q0 = r1 * p0 + jn * m0 - s0 * g - d0 * n3
    scaled_f = (f[0] * n4, f[1] * n3**2, f[2] * n4**2)
    return Scaled((p2, p1 * n2, p0 * n4, q2, q1 * n2, q0 * n4), scaled_f, z * n)


def _top(model: Model) -> Elements:
    return model.f[5], model.f[4], model.f[3]


def _scale(values: Elements, z: FieldElement) -> Elements:
    """The image of a class under (x, y) -> (z^2*x, z^7*y)."""
    z2 = z**2
    z3, z4 = z2 * z, z2**2
    weights = (z2, z4, z3**2, z3, z4 * z, z4 * z3)
    return tuple(value * weight for value, weight in zip(values, weights, strict=True))


def add(model: Model, d1: Divisor, d2: Divisor) -> Run:
    """I + 61M + 4S."""
    first, second = coefficients(d1, 3), coefficients(d2, 3)
    return (yield from _finish(_secant(_top(model), first, second), second, doubling=False))


def double(model: Model, d1: Divisor) -> Run:
    """I + 61M + 6S."""
    first = coefficients(d1, 3)
    return (yield from _finish(_tangent(_top(model), first), first, doubling=True))


class Weighted:
    """The same steps on `Scaled` classes."""

    def lift(self, model: Model, d: Divisor) -> Scaled:
        return Scaled(coefficients(d, 3), _top(model), model.field.one())

    def double(self, _: Model, state: Scaled) -> Scaled:
        """76M + 10S."""
        return _finish_scaled(_tangent(state.f, state.coefficients), *state)

    def add(self, _: Model, state: Scaled, d: Divisor) -> Scaled:
        """The second operand is affine. 84M + 11S."""
        second = _scale(coefficients(d, 3), state.z)
        chord = _secant(state.f, state.coefficients, second)
        return _finish_scaled(chord, second, state.f, state.z)

    def settle(self, state: Scaled) -> Divisor:
        return divisor(*_scale(state.coefficients, state.z.inverse()))


FORMULAS = Formulas(add, double, Weighted())
