"""NUCOMP, NUDUPL, NUTRIPL and fast reduction, on every model and in every characteristic.

These are Algorithms 2 and 3 of Imbert and Jacobson, "Empirical optimization of divisor arithmetic
on hyperelliptic curves over F_2^m", with the corrections in docs/high-genus.md. All four are one
ending, which reduces a composite without ever forming it.
"""

# ruff: noqa: N806
from __future__ import annotations

from ..models.model import Divisor, Model
from . import composition
from .composition import Composite, Ideal, ideal
from .gcd import Method, adaptive, exact_quotient, xgcd_partial
from .law import DivisorLaw, Thresholds, reaches


def nucomp_ending(model: Model, c: Composite, method: Method) -> Divisor:
    """A divisor in the class of the composite. It is reduced, except that on a real model n may be
    out of its range.
    """
    L, N, K, V, W, n, t1 = c
    g, h = model.genus, model.h
    if L.degree() + N.degree() <= g:
        return Divisor(L * N, (V + N * K) % (L * N), n)
    R, C, E = xgcd_partial(L, K, (L.degree() - N.degree() + g) // 2, method)
    if t1 is None:
        u = exact_quotient(L, (R, N * R + (V + V + h) * C), (W, -C * C))
    else:
        M1 = R if L is N and not t1 else exact_quotient(L, (N, R), (t1, -C))
        M2 = exact_quotient(L, (t1 + V + V + h, R), (W, -C))
        u = R * M1 + C * M2
    v = -h - V - exact_quotient(C, (N, R), (u, E))
    if model.kind == "real":  # by the poles of C*(y - V) - N*R
        pole = C.degree() + g + 1
        n += L.degree() - R.degree() if R and N.degree() + R.degree() >= pole else pole - u.degree()
    u = u.monic()
    return Divisor(u, v % u, n)


class Nucomp(DivisorLaw):
    """The group law by NUCOMP. `general` negates, and brings n into its range."""

    def __init__(self, general: DivisorLaw, thresholds: Thresholds) -> None:
        super().__init__(general.model)
        self.general, self.method = general, adaptive(thresholds)
        self._double_add = reaches(self.model.genus, thresholds.double_add)

    def _ideal(self, d: Divisor) -> Ideal:
        """On a real model, v is lifted to follow y at inf-. The partial Euclidean algorithm then
        takes the last, backward step too, as in the balanced NUCOMP of Lindner, Imbert and
        Jacobson, and a generic result needs no adjustment in any genus.
        """
        model = self.model
        if model.v_plus is not None:
            v_minus = -model.v_plus - model.h
            d = d._replace(v=v_minus + (d.v - v_minus) % d.u)
        return ideal(model, d)

    def _finish(self, c: Composite) -> Divisor:
        return self.general.reduce(nucomp_ending(self.model, c, self.method))

    def add(self, d1: Divisor, d2: Divisor) -> Divisor:
        if d1 == d2:
            return self.double(d1)
        if d1.u.degree() > d2.u.degree():
            d1, d2 = d2, d1
        return self._finish(composition.add(self.model, d1, self._ideal(d2), self.method))

    def double(self, d1: Divisor) -> Divisor:
        return self._finish(composition.double(self.model, self._ideal(d1), self.method))

    def triple(self, d1: Divisor) -> Divisor:
        if self._double_add:
            return super().triple(d1)
        return self._finish(composition.triple(self.model, self._ideal(d1), self.method))

    def reduce(self, d: Divisor) -> Divisor:
        """Algorithm 3 is the ending with N = 1. Its bound (deg u + g)/2, rounded down, is that of
        XGCD-PARTIAL-REDUCE with its extra step.
        """
        u, (one, V, W, _) = d.u.monic(), self._ideal(self.zero())
        return self._finish(Composite(u, one, (d.v - V) % u, V, W, d.n))

    def negate(self, d1: Divisor) -> Divisor:
        return self.general.negate(d1)
