"""Balanced divisors on real models, in any genus and characteristic.

The algorithms are those of Jacobson, Rezai Rad and Scheidler, "Comparison of scalar multiplication
on real hyperelliptic curves", with the corrections listed in docs/real-curves.md. The paper's
(Q, P) is our (u, v). Every step keeps the class, by keeping n right.
"""

from __future__ import annotations

from typing import cast

from ..algebra.polynomial import Polynomial
from ..models.model import Divisor, Model
from .cantor import compose, compose_double
from .composition import expand, ideal, triple
from .gcd import euclid
from .law import DivisorLaw


class Balanced(DivisorLaw):
    """The group law on (u, v, n), with c = ceil(g/2)."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.g, self.c = model.genus, (model.genus + 1) // 2
        self.v_plus = cast("Polynomial", model.v_plus)
        self.v_minus = -self.v_plus - model.h

    def flip(self, u: Polynomial, w: Polynomial) -> tuple[Polynomial, Polynomial]:
        """The other zeros of y - w, turned over."""
        u = (self.model.norm(w) // u).monic()
        return u, (-self.model.h - w) % u

    def forward(self, d: Divisor) -> Divisor:
        """Algorithm 3, the baby step, for deg u <= g + 1."""
        u, v = self.flip(d.u, self.v_plus + (d.v - self.v_plus) % d.u)
        return Divisor(u, v, d.n + d.u.degree() - (self.g + 1))

    def backward(self, d: Divisor) -> Divisor:
        """Algorithm 4, its inverse."""
        u, v = self.flip(d.u, self.v_minus + (d.v - self.v_minus) % d.u)
        return Divisor(u, v, d.n + (self.g + 1) - u.degree())

    def lower_once(self, d: Divisor) -> Divisor:
        """One pass of Algorithm 2, for deg u > g + 1.

        n gains e: the order of the pole of y - v at inf+, less the new degree. The orders at inf+
        and inf- add up to the old degree and the new. They are equal, unless v starts as y does at
        one of the two, and then the order at the other is g + 1.
        """
        top, (u, v) = self.g + 1, self.flip(d.u, d.v)
        if d.v.degree() <= top and d.v[top] == self.v_plus[top]:
            e = d.u.degree() - top
        elif d.v.degree() <= top and d.v[top] == self.v_minus[top]:
            e = top - u.degree()
        else:
            e = (d.u.degree() - u.degree()) // 2
        return Divisor(u, v, d.n + e)

    def lower(self, d: Divisor) -> Divisor:
        """Algorithm 2, stopped at degree g + 1, where the direction of a step is still free."""
        while d.u.degree() > self.g + 1:
            d = self.lower_once(d)
        return d

    def adjust(self, d: Divisor) -> Divisor:
        """Bring n into its range. From degree g + 1 this is also the last reduction step, which is
        why odd genus needs no extra one.
        """
        while not 0 <= d.n <= self.g - d.u.degree():
            d = self.backward(d) if d.n < 0 else self.forward(d)
        return d

    def compose(self, d1: Divisor, d2: Divisor) -> Divisor:
        """Algorithm 1. Each pair of opposite points that cancels adds 1 to n."""
        u, v = compose_double(self.model, d1) if d1[:2] == d2[:2] else compose(self.model, d1, d2)
        cancelled = (d1.u.degree() + d2.u.degree() - u.degree()) // 2
        return Divisor(u, v, d1.n + d2.n - self.c + cancelled)

    def reduce(self, d: Divisor) -> Divisor:
        return self.adjust(self.lower(d))

    def add(self, d1: Divisor, d2: Divisor) -> Divisor:
        """Algorithm 5, and Algorithms 6 and 7 where an operand is a multiple of inf+ - inf-."""
        if d1.u.degree() == 0:
            d1, d2 = d2, d1
        if d2.u.degree() == 0:
            return self.adjust(d1._replace(n=d1.n + d2.n - self.c))
        return self.reduce(self.compose(d1, d2))

    def double(self, d1: Divisor) -> Divisor:
        return self.add(d1, d1)

    def triple(self, d1: Divisor) -> Divisor:
        u, v, _, n = expand(self.model, triple(self.model, ideal(self.model, d1), euclid))
        return self.reduce(Divisor(u, v % u, n))

    def conjugate(self, d1: Divisor) -> Divisor:
        """The opposite class, with n not yet in its range."""
        return Divisor(d1.u, (-self.model.h - d1.v) % d1.u, 2 * self.c - d1.u.degree() - d1.n)

    def negate(self, d1: Divisor) -> Divisor:
        """Algorithm 8."""
        return self.adjust(self.conjugate(d1))
