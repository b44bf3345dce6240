"""From the Jacobian of the Gaudry-Schost curve to its Kummer surface, and back.

The projection is that of Renes, Schwabe, Smith and Batina, "muKummer", divided by u0 so that it
holds for every class. It is then linear in four functions g of the class. The first three are
the coefficients of u, from that of x^2 down. The step numbers are our own, and jacobian.c has the
same.
"""

from __future__ import annotations

from functools import cache

from ...algebra.counting import uncounted
from ...algebra.polynomial import Polynomial
from ...models.divisors import divisors_over, join
from ...models.model import Divisor, Model
from .surface import IDENTITY, F, Point, normalised

Matrix = tuple[Point, ...]

_LAMBDA = F(0x15555555555555555555555555555552)
_MU = F(0x73E334FBB315130E05A505C31919A746)
_NU = F(0x552AB1B63BF799716B5806482D2D21F3)


@cache
@uncounted()
def model() -> Model:
    """y^2 = x(x - 1)(x - lambda)(x - mu)(x - nu)."""
    ring = F.polynomial_ring()
    x = ring.gen()
    return Model(x * (x - 1) * (x - _LAMBDA) * (x - _MU) * (x - _NU), ring.zero(), 2, "imaginary")


@cache
@uncounted()
def matrices() -> tuple[Matrix, Matrix]:
    """The matrix that takes g to a point, and its inverse."""
    lam, mu, nu = _LAMBDA, _MU, _NU
    pairs = (mu, lam + nu), (lam * nu, 1 + mu), (nu, lam + mu), (lam * mu, 1 + nu)
    forward = tuple(
        (o * m * s, o * m, -o * s, o) for o, (m, s) in zip(IDENTITY, pairs, strict=True)
    )
    return forward, _inverse(forward)


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss and Jordan, for a matrix in which no pivot is zero."""
    rows = [(*row, *(F(int(i == j)) for j in range(4))) for i, row in enumerate(matrix)]
    for i in range(4):
        pivot = rows[i] = normalised(rows[i])
        for j in {0, 1, 2, 3} - {i}:
            rows[j] = tuple(x - rows[j][i] * y for x, y in zip(rows[j], pivot, strict=True))
    return tuple(row[4:] for row in rows)


def _apply(matrix: Matrix, a: Point) -> Point:
    return tuple(sum((c * x for c, x in zip(row, a, strict=True)), F.zero()) for row in matrix)


def project(d: Divisor) -> Point:
    """The point of D and -D."""
    f, (u0, u1, u2) = model().f, (d.u[i] for i in range(3))

    # 1. g, for a class of degree 2, 1 or 0.
    if u2:
        g = u2, u1, u0, f[2] - d.v[1] ** 2 - f[4] * u0 + u1 * (u0 - f[3] + u1 * (f[4] - u1))
    elif u1:
        g = u2, u1, u0, u0 * (u0 - f[4])
    else:
        g = u2, u2, u2, u0  # (0, 0, 0, 1)

    # 2. Its image under the matrix.
    return _apply(matrices()[0], g)


def _u_of(a: Point) -> Polynomial:
    """The u of the classes above a point."""
    ring = F.polynomial_ring()
    return (ring(_apply(matrices()[1], a)[2::-1]) or ring.one()).monic()


def lift(a: Point) -> list[Divisor]:
    """The classes above a point: two, one of order 1 or 2, or none if it comes from the twist."""
    choices: list[list[Divisor]] = [[]]
    for factor in _u_of(a).factor():
        choices = [[*parts, part] for part in divisors_over(model(), *factor) for parts in choices]
    candidates = (join(model(), parts) for parts in choices)
    return [d for d in candidates if normalised(project(d)) == normalised(a)]


def recover(d: Divisor, a: Point, following: Point) -> Divisor | None:
    """kD without a square root, from D = (u, v) and the points of kD and (k + 1)D.

    Let u2 and u3 be the u of those two, and v + s*u the cubic through D and kD. It meets the curve
    in -(k + 1)D besides, so s^2*u + 2*s*v - (f - v^2)/u = sigma*u2*u3 for sigma = s1^2. A rare case
    gives None.
    """
    # 1. u2 and u3.
    (u, v, _), u2, u3 = d, _u_of(a), _u_of(following)
    if min(u.degree(), u2.degree(), u3.degree()) < 2 or u.gcd(v * u2) != 1:
        return None

    # 2. Modulo u, that equation gives s = alpha + sigma*beta.
    over = (v + v).inverse_mod(u)
    alpha, beta = model().norm(v) // u * over % u, u2 * u3 * over % u

    # 3. Its terms in x^3 give sigma. They are linear in it, since beta1*s0 - beta0*s1 is the known
    # number delta.
    delta = beta[1] * alpha[0] - beta[0] * alpha[1]
    below = 2 * delta * beta[1] + 2 * beta[0] - beta[1] * (u2[1] + u3[1] - u[1])
    if not below:
        return None
    sigma = (beta[1] - 2 * delta * alpha[1]) / below

    # 4. kD = (u2, v + s*u mod u2).
    return Divisor(u2, (v + (alpha + beta * sigma) * u) % u2)
