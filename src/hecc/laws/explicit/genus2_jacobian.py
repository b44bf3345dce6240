"""Genus 2 on imaginary curves without inversions. Names and step numbers are those of genus2.py.

In Hisil and Costello's "Jacobian coordinates on genus 2 curves", (a1, a0, b1, b0, z, w) stands for
(x^2 + a1/z^2*x + a0/z^4, b1/(z^3*w)*x + b0/(z^5*w)). It lies on the curve with x scaled by z^2 and
y by z^5*w, whose f has the leading coefficient ww = w^2.

Only step 3 differs. The affine formulas invert to make s monic. Here z is multiplied by S1 and w
by r, and that scales s to x + t. So steps 4 and 5 have s1 = j = 1, and the new ww in place of jj.
"""

from __future__ import annotations

from typing import NamedTuple

from ...algebra.field import FieldElement
from ...models.model import Divisor, Model
from .formulas import Elements, coefficients, divisor
from .genus2_quotient import solve


class Jacobian(NamedTuple):
    """A class. In characteristic 2, `curve` is the scaled h2, h1, h0, f3, f2."""

    coefficients: Elements
    z: FieldElement
    w: FieldElement
    ww: FieldElement
    curve: Elements = ()


def _scale(values: Elements, z: FieldElement, w: FieldElement) -> Elements:
    """The same class with z and w this many times larger."""
    (c1, c0, d1, d0), zz = values, z**2
    g = z * w * zz
    return c1 * zz, c0 * zz**2, d1 * g, d0 * (g * zz)


class _Rescaled:
    """Step 3: the first operand with x scaled by S1^2 and y by r*S1^5.

    ss and s4 are S1^2 and S1^4, and g1, g3 and g5 are r*S1, r*S1^3 and r*S1^5.
    """

    def __init__(self, state: Jacobian, r: FieldElement, s1: FieldElement, s0: FieldElement):
        a1, a0, b1, b0 = state.coefficients
        self.ss, self.t, self.g1 = s1**2, s0 * s1, r * s1
        self.s4, self.g3 = self.ss**2, self.g1 * self.ss
        self.g5 = self.g3 * self.ss
        self.a1, self.a0, self.b1, self.b0 = a1 * self.ss, a0 * self.s4, b1 * self.g3, b0 * self.g5
        self.z, self.w = state.z * s1, state.w * r
        self.ww = self.w**2

    def finish(self, p1: FieldElement, p0: FieldElement, curve: Elements = ()) -> Jacobian:
        """Step 5: the result (p, -h - l mod p), from y = a mod p."""
        y1, y0 = self.a1 - p1, self.a0 - p0
        q1, q0 = y1 * (p1 - self.t) - y0 - self.b1, y1 * p0 - self.t * y0 - self.b0
        if curve:
            h2, h1, h0, _, _ = curve
            q1, q0 = q1 + h1 + h2 * p1, q0 + h0 + h2 * p0
        return Jacobian((p1, p0, q1, q0), self.z, self.w, self.ww, curve)

    def curve(self, state: Jacobian) -> Elements:
        """The rest of step 3 in characteristic 2: the curve, scaled likewise."""
        h2, h1, h0, f3, f2 = state.curve
        g4 = self.g1**2 * self.ss
        return h2 * self.g1, h1 * self.g3, h0 * self.g5, f3 * g4, f2 * self.g3**2


class _Coordinates:
    def settle(self, state: Jacobian) -> Divisor:
        """Scale by 1/z and 1/w, which come from one inversion."""
        i = (state.z * state.w).inverse()
        return divisor(*_scale(state.coefficients, i * state.w, i * state.z))


class OddCoordinates(_Coordinates):
    """h = 0 and f4 = 0."""

    def lift(self, model: Model, d: Divisor) -> Jacobian:
        one = model.field.one()
        return Jacobian(coefficients(d, 2), one, one, one)

    def double(self, model: Model, state: Jacobian) -> Jacobian:
        """26M + 8S + 2C."""
        (a1, a0, b1, b0), ww = state.coefficients, state.ww

        # 1. e = (f - b^2)/a mod a on the scaled curve, which is to be divided by 2b.
        zz = state.z**2
        z4, square = zz**2, a1**2
        g3 = model.f[3] * z4
        e1 = ww * (g3 + 3 * square - 2 * a0)
        e0 = ww * (model.f[2] * (z4 * zz) + a1 * (4 * a0 - g3 - square)) - b1**2

        # 2. The resultant r, and S = r*s.
        r, s1, s0, _ = solve((e1, e0), (2 * b1, 2 * b0), (a1, a0))

        # 3. Scale, so that s = x + t.
        new = _Rescaled(state, r, s1, s0)

        # 4. p = (l^2 - f)/a^2.
        p1 = 2 * new.t - new.ww
        p0 = new.t**2 + 2 * (new.b1 + new.ww * new.a1)

        # 5. q = -l mod p.
        return new.finish(p1, p0)

    def add_same(self, state: Jacobian, second: Elements) -> Jacobian:
        """Both operands have the same z and w. 25M + 3S."""
        (a1, a0, b1, b0), (c1, c0, d1, d0) = state.coefficients, second

        # 1. e = d - b and z = a mod c.
        e, z1, z0 = (d1 - b1, d0 - b0), a1 - c1, a0 - c0

        # 2. The resultant r, and S = r*s.
        r, s1, s0, n = solve(e, (z1, z0), (c1, c0))

        # 3. Scale, so that s = x + t.
        new = _Rescaled(state, r, s1, s0)
        t, z = new.t, z1 * new.ss

        # 4. p = (l^2 - f)/(a*c).
        p1 = 2 * t + z - new.ww
        p0 = t * (t + 2 * z) + n * new.s4 + 2 * new.b1 + new.ww * (2 * new.a1 - z)

        # 5. q = -l mod p.
        return new.finish(p1, p0)

    def add(self, _: Model, state: Jacobian, d: Divisor) -> Jacobian:
        """The second operand is affine, and is first brought to the same z and w. 32M + 5S."""
        return self.add_same(state, _scale(coefficients(d, 2), state.z, state.w))

    def add_general(self, first: Jacobian, second: Jacobian) -> Jacobian:
        """Each operand is first scaled by the z and w of the other. 41M + 7S."""
        scaled = _scale(first.coefficients, second.z, second.w)
        state = first._replace(coefficients=scaled, z=first.z * second.z, w=first.w * second.w)
        return self.add_same(state, _scale(second.coefficients, first.z, first.w))


class BinaryCoordinates(_Coordinates):
    """Characteristic 2 and f4 = 0. A class lies on y^2 + h*y = ww*x^5 + f3*x^3 + f2*x^2 + ...,
    and carries that curve's coefficients with it.
    """

    def lift(self, model: Model, d: Divisor) -> Jacobian:
        one, f, h = model.field.one(), model.f, model.h
        return Jacobian(coefficients(d, 2), one, one, one, (h[2], h[1], h[0], f[3], f[2]))

    def double(self, _: Model, state: Jacobian) -> Jacobian:
        (a1, a0, b1, b0), (h2, h1, h0, f3, f2) = state.coefficients, state.curve

        # 1. e = (f + h*b + b^2)/a mod a, and z = h mod a.
        e1 = f3 + state.ww * a1**2 + h2 * b1
        e0 = f2 + b1 * (b1 + h1) + h2 * b0 + a1 * e1
        z = (h1 + h2 * a1, h0 + h2 * a0)

        # 2. The resultant r, and S = r*s.
        r, s1, s0, _n = solve((e1, e0), z, (a1, a0))

        # 3. Scale the class and its curve, so that s = x + t.
        new = _Rescaled(state, r, s1, s0)
        h2, h1, *_rest = curve = new.curve(state)

        # 4. p = (l^2 + h*l - f)/a^2.
        p1 = h2 + new.ww
        p0 = new.t**2 + h1 + h2 * (new.t + new.a1)

        # 5. q = -h - l mod p.
        return new.finish(p1, p0, curve)

    def add(self, _: Model, state: Jacobian, d: Divisor) -> Jacobian:
        a1, a0, b1, b0 = state.coefficients

        # 1. With the second operand brought to the same scale, e = d - b and z = a mod c.
        c1, c0, d1, d0 = _scale(coefficients(d, 2), state.z, state.w)
        e, z1, z0 = (d1 + b1, d0 + b0), a1 + c1, a0 + c0

        # 2. The resultant r, and S = r*s.
        r, s1, s0, n = solve(e, (z1, z0), (c1, c0))

        # 3. Scale the class and its curve, so that s = x + t.
        new = _Rescaled(state, r, s1, s0)
        h2, h1, *_rest = curve = new.curve(state)
        t, z = new.t, z1 * new.ss

        # 4. p = (l^2 + h*l - f)/(a*c).
        p1 = z + h2 + new.ww
        p0 = t**2 + n * new.s4 + h1 + h2 * (t + new.a1 + z) + new.ww * z

        # 5. q = -h - l mod p.
        return new.finish(p1, p0, curve)
