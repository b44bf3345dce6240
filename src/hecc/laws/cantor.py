"""Cantor's algorithm, in any genus and characteristic.

It follows section 1 of Smart, "On the performance of hyperelliptic cryptosystems", whose (a, b)
is our (u, v). The model has minimal degrees; f need not be monic.
"""

from __future__ import annotations

from ..algebra.polynomial import Polynomial
from ..models.model import Divisor, Model
from .composition import cantor_ending, ideal, triple
from .gcd import euclid
from .law import DivisorLaw

Pair = tuple[Polynomial, Polynomial]


def compose(model: Model, d1: Divisor, d2: Divisor) -> Pair:
    """The sum of two divisors, less the pairs of opposite points in it. Not reduced."""
    (u1, v1, _), (u2, v2, _) = d1, d2

    # 1. d = gcd(u1, u2) = s1*u1 + s2*u2. If it is 1, the Chinese remainder theorem gives v.
    d, s1, s2 = u1.xgcd(u2)
    if d == 1:
        return u1 * u2, v1 + u1 * (s1 * (v2 - v1) % u2)

    # 2. The new d = c*d + s3*(v1 + v2 + h) collects the opposite points.
    d, c, s3 = d.xgcd(v1 + v2 + model.h)

    # 3. u without them, and the v that agrees with v1 and v2 at their other points.
    u = u1 * u2 // (d * d)
    return u, (c * (s1 * u1 * v2 + s2 * u2 * v1) + s3 * (v1 * v2 + model.f)) // d % u


def compose_double(model: Model, d1: Divisor) -> Pair:
    """Twice a divisor, with one gcd, or none for Smart's curves y^2 + y = f in characteristic 2.

    The paper's formula for odd characteristic has a factor 2 before s1 that must not be there.
    """
    u1, v1, _ = d1
    if model.field.characteristic() == 2 and model.h == 1:
        u = u1 * u1
        return u, (v1 * v1 + model.f) % u
    d, s1, s3 = u1.xgcd(v1 + v1 + model.h)  # d collects the ramified points, which drop out
    u = (u1 // d) ** 2
    return u, (s1 * u1 * v1 + s3 * (v1 * v1 + model.f)) // d % u


def reduce_classical(model: Model, u: Polynomial, v: Polynomial) -> Divisor:
    """Cantor's reduction: swap the divisor for the other zeros of y - v, turned over."""
    while u.degree() > model.genus:
        u = model.norm(v) // u
        v = (-model.h - v) % u
    return Divisor(u.monic(), v)


def reduce_tenner(model: Model, u: Polynomial, v: Polynomial) -> Divisor:
    """Tenner's reduction: after the first step, a recurrence replaces the square and division."""
    if u.degree() <= model.genus:
        return Divisor(u.monic(), v)
    previous, u = u, model.norm(v) // u
    while True:  # previous*u = f - h*v - v^2
        q, r = divmod(-model.h - v, u)
        if u.degree() <= model.genus:
            return Divisor(u.monic(), r)
        previous, u, v = u, previous + q * (r - v), r


class Cantor(DivisorLaw):
    """The group law by composition and Tenner's reduction. It is the oracle for all others.

    It serves imaginary models, and inert ones of even genus.
    """

    def reduce(self, d: Divisor) -> Divisor:
        return reduce_tenner(self.model, d.u, d.v)

    def add(self, d1: Divisor, d2: Divisor) -> Divisor:
        if d1 == d2:
            return self.double(d1)
        return reduce_tenner(self.model, *compose(self.model, d1, d2))

    def double(self, d1: Divisor) -> Divisor:
        return reduce_tenner(self.model, *compose_double(self.model, d1))

    def triple(self, d1: Divisor) -> Divisor:
        u, v, _, _ = cantor_ending(self.model, triple(self.model, ideal(self.model, d1), euclid))
        return Divisor(u, v)

    def negate(self, d1: Divisor) -> Divisor:
        return Divisor(d1.u, (-self.model.h - d1.v) % d1.u)
