"""Addition, doubling and tripling on (u, v, w), and Cantor's ending for them.

This is Algorithm 1 of Imbert and Jacobson, "Empirical optimization of divisor arithmetic on
hyperelliptic curves over F_2^m", with the corrections in docs/high-genus.md and the signs that odd
characteristic needs.

Each operation starts from an operand (N, V) with the cofactor W, and finds the K for which V + N*K
solves the curve's equation modulo L*N. That is, W = K*(2V + h + N*K) mod L. The step numbers are
our own, and compose.inc has the same.
"""

# ruff: noqa: N806
from __future__ import annotations

from typing import NamedTuple

from ..algebra.polynomial import Polynomial
from ..models.model import Divisor, Model
from .gcd import Method, exact_quotient, xgcd, xgcd_left


class Ideal(NamedTuple):
    """A divisor with its cofactor: u*w = f - h*v - v^2. v need not be reduced modulo u."""

    u: Polynomial
    v: Polynomial
    w: Polynomial
    n: int = 0


class Composite(NamedTuple):
    """The unreduced divisor (L*N, V + N*K, n), where N*W = f - h*V - V^2.

    A sum or a double also has t1 = N*K modulo L, at no cost. A double has L = N and t1 = 0.
    """

    L: Polynomial
    N: Polynomial
    K: Polynomial
    V: Polynomial
    W: Polynomial
    n: int
    t1: Polynomial | None = None
    doubling: bool = False


def ideal(model: Model, d: Divisor) -> Ideal:
    """The divisor with its cofactor."""
    u, v, n = d
    return Ideal(u, v, exact_quotient(u, (model.f, u.parent().one()), (-v, v + model.h)), n)


def _weight(model: Model, total: int, terms: int, cancelled: Polynomial) -> int:
    """n on a real model. Each pair of opposite points that cancels adds 1."""
    return total - (terms - 1) * model.zero().n + cancelled.degree() if model.kind == "real" else 0


def add(model: Model, d1: Divisor, d2: Ideal, method: Method) -> Composite:
    """Any two classes, equal or opposite ones too."""
    (u1, v1, n1), (u2, v2, w2, n2) = d1, d2

    # 1. S = gcd(u1, u2) = a*u2 mod u1. If it is 1, then K = (v1 - v2)/u2 mod u1.
    t1 = v1 - v2
    S, a = xgcd_left(u2, u1, method)
    L, N, K, W = u1, u2, a * t1 % u1, w2

    # 2. Otherwise the new S = d*(v1 + v2 + h) + c*S collects the opposite points, which cancel.
    # The term d*w2 of K doubles the points that the operands share.
    if S != 1:
        S, d, c = xgcd(v1 + v2 + model.h, S, method)
        L, N, W = u1 // S, u2 // S, S * w2
        K = (c * K + d * w2) % L
    return Composite(L, N, K, v2, W, _weight(model, n1 + n2, 2, S), t1)


def double(model: Model, d: Ideal, method: Method) -> Composite:
    """S collects the ramified points. They have order 2, so they drop out."""
    u, v, w, n = d

    # 1. S = gcd(u, 2v + h) = a*(2v + h) mod u. The other points are L = N = u/S.
    S, a = xgcd_left(v + v + model.h, u, method)
    L = u // S

    # 2. K solves (2v + h)*K = W mod L, where W = S*w.
    K, W = a * w % L, S * w
    return Composite(L, L, K, v, W, _weight(model, 2 * n, 2, S), u.parent().zero(), doubling=True)


def triple(model: Model, d: Ideal, method: Method) -> Composite:
    """S collects the ramified points, which are kept once. So N = u, and L = U^2 for U = u/S."""
    u, v, w, n = d

    # 1. S = gcd(u, t) for t = 2v + h, and a = 1/t mod U.
    t = v + v + model.h
    S, a = xgcd_left(t, u, method)
    U = u // S
    if S != 1:
        _, a = xgcd_left(t, U, method)

    # 2. K0 = w/t, which is K modulo U.
    K0 = a * w % U

    # 3. Hensel's lifting: K = K0 + U*K1 for K1 = ((w - K0*t)/U - S*K0^2)/t mod U.
    K1 = a * ((exact_quotient(U, (w, u.parent().one()), (-K0, t)) - S * K0 * K0) % U) % U
    return Composite(U * U, u, K0 + U * K1, v, w, _weight(model, 3 * n, 3, S))


def expand(model: Model, c: Composite) -> Ideal:
    """The composite written out. Its long v is never squared."""
    v = c.V + c.N * c.K
    w = exact_quotient(c.L, (c.W, c.W.parent().one()), (-c.K, v + c.V + model.h))
    return Ideal(c.L * c.N, v, w, c.n)


def normalise(model: Model, d: Ideal) -> Ideal:
    """u monic, and v reduced modulo u."""
    u, w = d.u.monic(), d.w * d.u.leading_coefficient()
    q, r = divmod(d.v, u)
    return Ideal(u, r, w + q * (d.v + r + model.h), d.n)


def cantor_ending(model: Model, c: Composite) -> Ideal:
    """Tenner's reduction of a composite, on a model that is not real."""
    u, v, w, _ = expand(model, c)
    while u.degree() > model.genus:  # each pass keeps u*w = f - h*v - v^2
        q, r = divmod(-v - model.h, w)
        u, v, w = w, r, u + q * (r - v)
    return normalise(model, Ideal(u, v, w))
