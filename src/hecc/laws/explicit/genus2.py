"""Affine genus-2 formulas on imaginary curves, after Harley, Lange and Lindner.

The curve is y^2 + (h2*x^2 + h1*x + h0)*y = x^5 + f4*x^4 + ... + f0, with h2 either 0 or 1. The
operands are (a, b) = (x^2 + a1*x + a0, b1*x + b0) and (c, d) likewise; a doubling has c = a. The
cubic l = b + s*a passes through both, and meets the curve again in the opposite of the result
(p, q). Every formula takes the same steps, which have the same numbers in C:

1. The linear polynomials e and z with s = e/z mod c.
2. The resultant r of z and c, and S = r*s, which needs no inversion.
3. s = s1*(x + t), with j = 1/s1 and jj = j^2, from the one inversion.
4. p = (l^2 + h*l - f)/(a*c), made monic.
5. q = -h - l mod p.

In the costs, C is a product with a coefficient of the curve.
"""

from __future__ import annotations

from collections.abc import Callable, Generator

from ...algebra.field import FieldElement
from ...models.model import Divisor, Model
from . import genus2_jacobian
from .formulas import Elements, Formulas, Run, coefficients, divisor, need
from .genus2_quotient import solve


def _slope(
    e: Elements, z: Elements, c: Elements
) -> Generator[FieldElement, FieldElement, Elements]:
    """Steps 2 and 3: (s1, t, j, jj, n) for s = e/z mod c, with n from `solve`. I + 13M + 2S."""
    # 2. The resultant r, and S = r*s.
    r, big_s1, big_s0, n = solve(e, z, c)

    # 3. s1 = S1/r, t = S0/S1 and j = r/S1, from i = 1/(r*S1) and w = 1/S1.
    i = yield r * big_s1
    w = i * r
    j = r * w
    return i * big_s1**2, big_s0 * w, j, j**2, n


def _finish(
    model: Model, first: Elements, s1: FieldElement, t: FieldElement, p: Elements
) -> Divisor:
    """Step 5: the result (p, -h - l mod p). 5M."""
    (a1, a0, b1, b0), (p1, p0), h = first, p, model.h

    # y = a mod p, so that l = b + s1*(x + t)*y mod p.
    y1, y0 = a1 - p1, a0 - p0
    q1, q0 = -(b1 + s1 * (y0 + y1 * (t - p1))), -(b0 + s1 * (t * y0 - y1 * p0))
    if h:
        h2 = int(h[2])
        q1, q0 = q1 + h2 * p1 - h[1], q0 + h2 * p0 - h[0]
    return divisor(p1, p0, q1, q0)


def add_odd(model: Model, first: Divisor, second: Divisor) -> Run:
    """h = 0 and f4 = 0. I + 21M + 2S."""
    (a1, a0, b1, b0), (c1, c0, d1, d0) = coefficients(first, 2), coefficients(second, 2)

    # 1. e = d - b and z = a mod c.
    e, z1, z0 = (d1 - b1, d0 - b0), a1 - c1, a0 - c0

    # 2, 3. s = e/z mod c.
    s1, t, j, jj, n = yield from _slope(e, (z1, z0), (c1, c0))

    # 4. p = (l^2 - f)/(a*c), made monic.
    p1 = 2 * t + z1 - jj
    p0 = t * (t + 2 * z1) + n + j * (2 * b1 + j * (a1 + c1))

    # 5. q = -l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def double_odd(model: Model, first: Divisor) -> Run:
    """h = 0 and f4 = 0. I + 21M + 5S."""
    (a1, a0, b1, b0), f = coefficients(first, 2), model.f

    # 1. e = (f - b^2)/a mod a, and z = 2b.
    square = a1**2
    e = (f[3] + 3 * square - 2 * a0, f[2] - b1**2 + a1 * (4 * a0 - f[3] - square))
    z = (2 * b1, 2 * b0)

    # 2, 3. s = e/z mod a.
    s1, t, j, jj, _ = yield from _slope(e, z, (a1, a0))

    # 4. p = (l^2 - f)/a^2, made monic.
    p1 = 2 * t - jj
    p0 = t**2 + 2 * (j * (b1 + j * a1))

    # 5. q = -l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def add_binary(model: Model, first: Divisor, second: Divisor) -> Run:
    """Characteristic 2 and f4 = 0. I + 20M + 3S."""
    (a1, a0, b1, b0), (c1, c0, d1, d0) = coefficients(first, 2), coefficients(second, 2)
    h2, h1 = int(model.h[2]), model.h[1]

    # 1. e = d - b and z = a mod c.
    e, z1, z0 = (d1 + b1, d0 + b0), a1 + c1, a0 + c0

    # 2, 3. s = e/z mod c.
    s1, t, j, jj, n = yield from _slope(e, (z1, z0), (c1, c0))

    # 4. p = (l^2 + h*l - f)/(a*c), made monic.
    p1 = z1 + h2 * j + jj
    p0 = t**2 + n + j * (h1 + h2 * (t + c1) + j * z1)

    # 5. q = -h - l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def double_binary(model: Model, first: Divisor) -> Run:
    """Characteristic 2 and f4 = 0. I + 21M + 4S."""
    (a1, a0, b1, b0), f = coefficients(first, 2), model.f
    h2, h1, h0 = int(model.h[2]), model.h[1], model.h[0]

    # 1. e = (f + h*b + b^2)/a mod a, and z = h mod a.
    e1 = f[3] + a1**2 + h2 * b1
    e0 = f[2] + b1 * (b1 + h1) + h2 * b0 + a1 * e1
    z = (h1 + h2 * a1, h0 + h2 * a0)

    # 2, 3. s = e/z mod a.
    s1, t, j, jj, _ = yield from _slope((e1, e0), z, (a1, a0))

    # 4. p = (l^2 + h*l - f)/a^2, made monic.
    p1 = h2 * j + jj
    p0 = t**2 + j * (h1 + h2 * (t + a1))

    # 5. q = -h - l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def double_h_is_x(model: Model, first: Divisor) -> Run:
    """Characteristic 2, h = x and f4 = 0, after Lange and Stevens. I + 5M + 6S."""
    (a1, a0, b1, b0), f = coefficients(first, 2), model.f

    # 1 to 3. As z = x, s has a closed form: s1 = (f0 + b0^2)/a0^2 = 1/j, and t = a1 + g.
    square = a0**2
    j = square * (yield f[0] + b0**2)
    e = f[3] + a1**2
    g = e * j

    # 4. p = (l^2 + h*l - f)/a^2, made monic.
    p1, p0 = j**2, (a1 + g) ** 2 + j

    # 5. q = h + l mod p, shortened by the equation of the curve.
    q1 = f[2] + b1**2 + e * g + p1 * (e + j)
    q0 = f[1] + square + p0 * (e + j)
    return divisor(p1, p0, q1, q0)


def add_any(model: Model, first: Divisor, second: Divisor) -> Run:
    """Any characteristic. I + 21M + 2S."""
    (a1, a0, b1, b0), (c1, c0, d1, d0) = coefficients(first, 2), coefficients(second, 2)
    h2, h1, f4 = int(model.h[2]), model.h[1], model.f[4]

    # 1. e = d - b and z = a mod c.
    e, z1, z0 = (d1 - b1, d0 - b0), a1 - c1, a0 - c0

    # 2, 3. s = e/z mod c.
    s1, t, j, jj, n = yield from _slope(e, (z1, z0), (c1, c0))

    # 4. p = (l^2 + h*l - f)/(a*c), made monic.
    p1 = 2 * t + z1 + h2 * j - jj
    p0 = t * (t + 2 * z1) + n + j * (2 * b1 + h1 + h2 * (t - c1) + j * (a1 + c1 - f4))

    # 5. q = -h - l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def double_any(model: Model, first: Divisor) -> Run:
    """Any characteristic. I + 22M + 4S + 2C."""
    (a1, a0, b1, b0), f = coefficients(first, 2), model.f
    h2, h1, h0 = int(model.h[2]), model.h[1], model.h[0]

    # 1. e = (f - h*b - b^2)/a mod a, and z = 2b + h mod a.
    z = (2 * b1 + h1 - h2 * a1, 2 * b0 + h0 - h2 * a0)
    square, g = a1**2, f[4] * a1
    k1 = f[3] - h2 * b1 - a0 + square - g
    e1 = k1 - a0 + 2 * square - g
    e0 = f[2] - b1 * (b1 + h1) - h2 * b0 - 2 * (f[4] * a0) + a1 * (3 * a0 - k1)

    # 2, 3. s = e/z mod a.
    s1, t, j, jj, _ = yield from _slope((e1, e0), z, (a1, a0))

    # 4. p = (l^2 + h*l - f)/a^2, made monic.
    p1 = 2 * t + h2 * j - jj
    p0 = t**2 + j * (2 * b1 + h1 + h2 * (t - a1) + j * (2 * a1 - f[4]))

    # 5. q = -h - l mod p.
    return _finish(model, (a1, a0, b1, b0), s1, t, (p1, p0))


def add_point(model: Model, first: Divisor, point: Divisor) -> Run:
    """Any characteristic, with a second operand (x + c0, d0). I + 8M + 1S."""
    (a1, a0, b1, b0), (c0, d0), f = coefficients(first, 2), coefficients(point, 1), model.f
    h2, h1, h0 = int(model.h[2]), model.h[1], model.h[0]

    # 1, 2. The resultant r = a mod c.
    r = a0 - c0 * (a1 - c0)
    need(r)

    # 3. s = (d - b)/r mod c, a constant.
    s = (d0 - b0 + b1 * c0) * (yield r)

    # 4. p = (f - h*l - l^2)/(a*c), which is monic.
    ss = s**2
    p1 = f[4] - a1 - c0 - h2 * s - ss
    p0 = f[3] - h2 * b1 - a0 + a1 * (a1 - f[4] - ss) - s * (2 * b1 + h1) - c0 * p1

    # 5. q = -h - l mod p.
    q1 = s * (p1 - a1) - b1 - h1 + h2 * p1
    q0 = s * (p0 - a0) - b0 - h0 + h2 * p0
    return divisor(p1, p0, q1, q0)


def _or_point(
    add: Callable[[Model, Divisor, Divisor], Run],
) -> Callable[[Model, Divisor, Divisor], Run]:
    """Send an addition with a point on either side to `add_point`."""

    def either(model: Model, first: Divisor, second: Divisor) -> Run:
        if first.u.degree() == 1:
            return add_point(model, second, first)
        return (add_point if second.u.degree() == 1 else add)(model, first, second)

    return either


ODD = Formulas(_or_point(add_odd), double_odd, genus2_jacobian.OddCoordinates())
BINARY = Formulas(_or_point(add_binary), double_binary, genus2_jacobian.BinaryCoordinates())
H_IS_X = BINARY._replace(double=double_h_is_x)
ANY = Formulas(_or_point(add_any), double_any)
