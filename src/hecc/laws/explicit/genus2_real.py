"""Genus 2 on real curves in any characteristic, affine after Erickson, Jacobson and Stein, and
without inversions as docs/real-curves.md derives it. Names are those of genus2.py.

The curve is y^2 + (x^3 + h2*x^2 + h1*x + h0)*y = f2*x^2 + f1*x + f0, so that y vanishes at inf+,
and h2 is 0 unless the characteristic is 3. All classes here have degree 2, and so n = 0.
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
    model: Model, first: Elements, e: Elements, z: Elements, c: Elements, l1: FieldElement
) -> Run:
    """The other zeros of y - b - s*a, for s = e/z mod c and l1 = (b + d + h mod c)[1]."""
    (a1, a0, b1, b0), h = first, model.h
    r, big_s1, big_s0, _ = solve(e, z, c)
    g = big_s1 * (big_s1 + r)
    i = yield r * g
    w = i * g
    s1, s0, j = big_s1 * w, big_s0 * w, i * r * r**2  # j = 1/(s1*(s1 + 1))
    g0 = s0 + h[2] - c[0] + (0 if c[0] is a1 else s1 * z[0])
    p1, p0 = j * (s1 * (g0 + s0) + s0), j * (s0 * g0 + s1 * l1 + b1)
    y1, y0 = a1 - p1, a0 - p0
    k2, k0 = s1 * y1, s0 * y0
    k1, w = (s1 + s0) * (y1 + y0) - k2 - k0, k2 - p1 + h[2]
    return divisor(p1, p0, w * p1 + p0 - k1 - h[1] - b1, w * p0 - k0 - h[0] - b0)


def add(model: Model, first: Divisor, second: Divisor) -> Run:
    """I + 26M + 2S."""
    (a1, a0, b1, b0), (c1, c0, d1, d0) = coefficients(first, 2), coefficients(second, 2)
    e, z, l1 = (d1 - b1, d0 - b0), (a1 - c1, a0 - c0), _h_linear(model, c1, c0) + b1 + d1
    return (yield from _finish(model, (a1, a0, b1, b0), e, z, (c1, c0), l1))


def double(model: Model, first: Divisor) -> Run:
    """I + 29M + 2S."""
    (a1, a0, b1, b0), h = coefficients(first, 2), model.h
    shifted = a1 - h[2]
    z1, z0 = _h_linear(model, a1, a0) + 2 * b1, h[0] + shifted * a0 + 2 * b0
    e = b1 * (a1 + shifted) - b0, model.f[2] + shifted * b0 - b1 * (z1 - b1 - a0)
    return (yield from _finish(model, (a1, a0, b1, b0), e, (z1, z0), (a1, a0), z1))


def _other_zeros(model: Model, first: Elements, w: FieldElement) -> Elements:
    """(b*(b + h) - f)/a made monic, given w = 1/b1."""
    (a1, a0, b1, b0), h = first, model.h
    p1 = b0 * w - a1 + h[2]
    return p1, h[1] + b1 - a0 - model.f[2] * w - (a1 - h[2]) * (p1 - h[2])


def forward(model: Model, first: Divisor) -> Run:
    """The baby step, which adds inf+ - inf-. I + 3M + 1S + 1C."""
    a = coefficients(first, 2)
    p1, p0 = _other_zeros(model, a, (yield a[2]))
    return divisor(p1, p0, *_conjugate(model, p1, p0, a[2:]))


def backward(model: Model, first: Divisor) -> Run:
    """Its inverse. I + 3M + 1S + 1C."""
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
    (c1, c0, d1, d0), zz = values, z**2
    g = w * zz
    return c1 * z, c0 * zz, d1 * g, d0 * (g * z)


def _finish_scaled(state: Scaled, s: Elements, g0: FieldElement, l1: FieldElement) -> Scaled:
    """Scaling y by r clears the denominator of s, and then x by g makes the new u monic."""
    ((a1, a0, b1, b0), z, w, (h1, h0, f2)), (r, s1, s0) = state, s
    w *= r
    g = s1 * (s1 + w)
    need(g)
    gg = g**2
    g2, t = r * gg, s0 * g
    g3 = g2 * g
    p1, p0 = s1 * g0 + s0 * (s1 + w), t * g0 + r * g * (s1 * l1 + w * b1)
    y1, y0, h1, h0 = a1 * g - p1, a0 * gg - p0, h1 * g2, h0 * g3
    k = s1 * y1 - w * p1
    q1 = k * p1 + w * p0 - s1 * y0 - t * y1 - b1 * g2 - h1
    q0 = k * p0 - t * y0 - b0 * g3 - h0
    return Scaled((p1, p0, q1, q0), z * g, w, (h1, h0, f2 * g2**2))


class Coordinates:
    """The steps on `Scaled` classes, for h2 = 0."""

    def lift(self, model: Model, d: Divisor) -> Scaled:
        one = model.field.one()
        return Scaled(coefficients(d, 2), one, one, (model.h[1], model.h[0], model.f[2]))

    def double(self, _: Model, state: Scaled) -> Scaled:
        """45M + 2S."""
        (a1, a0, b1, b0), _z, w, (h1, h0, f2) = state
        wa1, wa0 = w * a1, w * a0
        z1, z0 = h1 + wa1 * a1 - wa0 + 2 * b1, h0 + wa1 * a0 + 2 * b0
        e = 2 * wa1 * b1 - w * b0, f2 + wa1 * b0 - b1 * (z1 - b1 - wa0)
        r, s1, s0, _n = solve(e, (z1, z0), (a1, a0))
        return _finish_scaled(state, (r, s1, s0), s0 - r * wa1, z1)

    def add(self, _: Model, state: Scaled, d: Divisor) -> Scaled:
        """The second operand is affine. 47M + 3S."""
        (a1, a0, b1, b0), z, w, (h1, *_rest) = state
        c1, c0, d1, d0 = _scale(coefficients(d, 2), z, w)
        r, s1, s0, _n = solve((d1 - b1, d0 - b0), (a1 - c1, a0 - c0), (c1, c0))
        wc1 = w * c1
        l1 = h1 + wc1 * c1 - w * c0 + b1 + d1
        return _finish_scaled(state, (r, s1, s0), s0 + s1 * (a1 - c1) - r * wc1, l1)

    def settle(self, state: Scaled) -> Divisor:
        i = (state.z * state.w).inverse()
        return divisor(*_scale(state.coefficients, i * state.w, i * state.z))


ANY = Formulas(add_or_step, double)
SHORT = ANY._replace(projective=Coordinates())
