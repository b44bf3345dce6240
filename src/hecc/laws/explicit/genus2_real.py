"""Genus 2 on real curves in any characteristic, affine after Erickson, Jacobson and Stein, and
without inversions as docs/real-curves.md derives it.

The curve is y^2 + (x^3 + h2*x^2 + h1*x + h0)*y = f2*x^2 + f1*x + f0, so that y vanishes at inf+,
and h2 is 0 unless the characteristic is 3. All classes here have degree 2, and so n = 0.

The operands are (a, b) = (x^2 + a1*x + a0, b1*x + b0) and likewise (c, d), which in a doubling is
(a, b) again. The function y - b - s*a passes through both. Its two other zeros, turned over, are
the result (p, q). With k = (f - h*b - b^2)/a, all four sums and doubles take these steps:

    1. e and z, the two sides of the condition z*s = e mod c, and l = (b + d + h) mod c
    2. r and S, with s = S/r
    3. the denominators: invert them, or scale the curve so that they vanish
    4. G = (s*a + h) div c
    5. p = s*G + (s*l - k)/c, made monic
    6. q = (-h - b - s*a) mod p

The numbers are our own, and the C twins have the same.
"""

from __future__ import annotations

from typing import NamedTuple

from ...algebra.field import FieldElement
from ...models.model import Divisor, Model
from .formulas import Elements, Formulas, RareCase, Run, coefficients, divisor, need
from .genus2_quotient import solve


def _h_linear(model: Model, c1: FieldElement, c0: FieldElement) -> FieldElement:
    """The coefficient of x in h mod c."""
    h = model.h
    return h[1] - c0 + (c1 * (c1 - h[2]) if h[2] else c1**2)


def _conjugate(model: Model, p1: FieldElement, p0: FieldElement, b: Elements) -> Elements:
    """(-h - b) mod p. 1M + 1S."""
    return -_h_linear(model, p1, p0) - b[0], (model.h[2] - p1) * p0 - model.h[0] - b[1]


def _finish(
    model: Model,
    first: Elements,
    e: Elements,
    z: Elements,
    c: Elements,
    l1: FieldElement,
    doubling: bool,
) -> Run:
    """Steps 2 to 6 in affine coordinates."""
    (a1, a0, b1, b0), h = first, model.h

    # 2. S/r = e/z mod c.
    r, big_s1, big_s0, _ = solve(e, z, c)

    # 3. One inversion gives both s = S/r and j = 1/(s1*(s1 + 1)), which makes p monic.
    g = big_s1 * (big_s1 + r)
    i = yield r * g
    over_r = i * g
    s1, s0, j = big_s1 * over_r, big_s0 * over_r, i * r * r**2

    # 4. G = (s1 + 1)*x + g0. The last term is s1*(a1 - c1).
    g0 = s0 + h[2] - c[0] + (0 if doubling else s1 * z[0])

    # 5. p = j*(s*G + s1*l1 + b1).
    p1, p0 = j * (s1 * (g0 + s0) + s0), j * (s0 * g0 + s1 * l1 + b1)

    # 6. With y = a mod p and m = s*y by Karatsuba, q = (x + t)*p - (h + b + m).
    y1, y0 = a1 - p1, a0 - p0
    m2, m0 = s1 * y1, s0 * y0
    m1, t = (s1 + s0) * (y1 + y0) - m2 - m0, m2 - p1 + h[2]
    return divisor(p1, p0, t * p1 + p0 - m1 - h[1] - b1, t * p0 - m0 - h[0] - b0)


def add(model: Model, first: Divisor, second: Divisor) -> Run:
    """I + 26M + 2S."""
    (a1, a0, b1, b0), (c1, c0, d1, d0) = coefficients(first, 2), coefficients(second, 2)

    # 1. e = d - b, z = a mod c, and l1.
    e, z = (d1 - b1, d0 - b0), (a1 - c1, a0 - c0)
    l1 = _h_linear(model, c1, c0) + b1 + d1
    return (yield from _finish(model, (a1, a0, b1, b0), e, z, (c1, c0), l1, doubling=False))


def double(model: Model, first: Divisor) -> Run:
    """I + 29M + 2S."""
    (a1, a0, b1, b0), h = coefficients(first, 2), model.h

    # 1. z = l = (2b + h) mod a, and e = k mod a.
    shifted = a1 - h[2]
    z1, z0 = _h_linear(model, a1, a0) + 2 * b1, h[0] + shifted * a0 + 2 * b0
    e = b1 * (a1 + shifted) - b0, model.f[2] + shifted * b0 - b1 * (z1 - b1 - a0)
    return (yield from _finish(model, (a1, a0, b1, b0), e, (z1, z0), (a1, a0), z1, doubling=True))


def _other_zeros(model: Model, first: Elements, w: FieldElement) -> Elements:
    """The p of the other zeros of y - b, which is k made monic. w is 1/b1."""
    (a1, a0, b1, b0), h = first, model.h
    p1 = b0 * w - a1 + h[2]
    return p1, h[1] + b1 - a0 - model.f[2] * w - (a1 - h[2]) * (p1 - h[2])


def forward(model: Model, first: Divisor) -> Run:
    """The baby step, which adds inf+ - inf-: take the other zeros of y - b, and turn them over.

    I + 3M + 1S + 1C, where C is a product with a coefficient of the curve.
    """
    a = coefficients(first, 2)
    p1, p0 = _other_zeros(model, a, (yield a[2]))
    return divisor(p1, p0, *_conjugate(model, p1, p0, a[2:]))


def backward(model: Model, first: Divisor) -> Run:
    """Its inverse: turn over first, and then take the other zeros. I + 3M + 1S + 1C."""
    a1, a0, *b = coefficients(first, 2)
    q = _conjugate(model, a1, a0, tuple(b))
    return divisor(*_other_zeros(model, (a1, a0, *q), (yield q[0])), *q)


def add_or_step(model: Model, first: Divisor, second: Divisor) -> Run:
    """An operand (1, 0, 2) is inf+ - inf-, and (1, 0, 0) its negative."""
    if first.u.degree() == 0:
        first, second = second, first
    if second.u.degree() == 0 and second.n == 1:
        raise RareCase
    if second.u.degree() == 0:
        return (yield from (forward if second.n else backward)(model, first))
    return (yield from add(model, first, second))


class Scaled(NamedTuple):
    """A class on y^2 + (w*x^3 + h1*x + h0)*y = f2*x^2 + ..., the curve with x scaled by z and y by
    w*z^3. `curve` is (h1, h0, f2).
    """

    coefficients: Elements
    z: FieldElement
    w: FieldElement
    curve: Elements


def _scale(values: Elements, z: FieldElement, w: FieldElement) -> Elements:
    """The image of a class under (x, y) -> (z*x, w*z^3*y)."""
    (c1, c0, d1, d0), zz = values, z**2
    g = w * zz
    return c1 * z, c0 * zz, d1 * g, d0 * (g * z)


def _finish_scaled(state: Scaled, s: Elements, g0: FieldElement, l1: FieldElement) -> Scaled:
    """Steps 3, 5 and 6 without an inversion. `s` is (r, S1, S0), and g0 is that of r*G."""
    ((a1, a0, b1, b0), z, w, (h1, h0, f2)), (r, s1, s0) = state, s

    # 3. Scaling y by r turns s into S. Then g leads p, and scaling x by g makes p monic and s into
    # s1*x + t. In all, a term x^1 of b or h gains the factor g2, and a term x^0 the factor g3.
    w *= r
    g = s1 * (s1 + w)
    need(g)
    gg = g**2
    g2, t = r * gg, s0 * g
    g3 = g2 * g

    # 5. p, on the new curve.
    p1, p0 = s1 * g0 + s0 * (s1 + w), t * g0 + r * g * (s1 * l1 + w * b1)

    # 6. There y = a mod p, and q = (w*x + m)*p - (h + b + s*y).
    y1, y0, h1, h0 = a1 * g - p1, a0 * gg - p0, h1 * g2, h0 * g3
    m = s1 * y1 - w * p1
    q1 = m * p1 + w * p0 - s1 * y0 - t * y1 - b1 * g2 - h1
    q0 = m * p0 - t * y0 - b0 * g3 - h0
    return Scaled((p1, p0, q1, q0), z * g, w, (h1, h0, f2 * g2**2))


class Coordinates:
    """The steps on `Scaled` classes, for h2 = 0."""

    def lift(self, model: Model, d: Divisor) -> Scaled:
        one = model.field.one()
        return Scaled(coefficients(d, 2), one, one, (model.h[1], model.h[0], model.f[2]))

    def double(self, _: Model, state: Scaled) -> Scaled:
        """45M + 2S."""
        (a1, a0, b1, b0), _z, w, (h1, h0, f2) = state

        # 1. z = l = (2b + h) mod a, and e = k mod a.
        wa1, wa0 = w * a1, w * a0
        z1, z0 = h1 + wa1 * a1 - wa0 + 2 * b1, h0 + wa1 * a0 + 2 * b0
        e = 2 * wa1 * b1 - w * b0, f2 + wa1 * b0 - b1 * (z1 - b1 - wa0)

        # 2. S/r = e/z mod a.
        r, s1, s0, _n = solve(e, (z1, z0), (a1, a0))

        # 4. r*G = (s1 + r*w)*x + g0, which does not wait for step 3.
        g0 = s0 - r * wa1
        return _finish_scaled(state, (r, s1, s0), g0, z1)

    def add(self, _: Model, state: Scaled, d: Divisor) -> Scaled:
        """The second operand is affine. 47M + 3S."""
        (a1, a0, b1, b0), z, w, (h1, *_rest) = state
        c1, c0, d1, d0 = _scale(coefficients(d, 2), z, w)

        # 1, 2. S/r = (d - b)/a mod c, and l1.
        r, s1, s0, _n = solve((d1 - b1, d0 - b0), (a1 - c1, a0 - c0), (c1, c0))
        wc1 = w * c1
        l1 = h1 + wc1 * c1 - w * c0 + b1 + d1

        # 4. r*G = (s1 + r*w)*x + g0, which does not wait for step 3.
        g0 = s0 + s1 * (a1 - c1) - r * wc1
        return _finish_scaled(state, (r, s1, s0), g0, l1)

    def settle(self, state: Scaled) -> Divisor:
        """Scale back by 1/z and 1/w, from one inversion."""
        i = (state.z * state.w).inverse()
        return divisor(*_scale(state.coefficients, i * state.w, i * state.z))


ANY = Formulas(add_or_step, double)
SHORT = ANY._replace(projective=Coordinates())
