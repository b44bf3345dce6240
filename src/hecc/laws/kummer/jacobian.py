"""From the Jacobian of the Gaudry-Schost curve to its Kummer surface, and back.

The projection is that of Renes, Schwabe, Smith and Batina, "muKummer", divided by u0 so that it
holds for every class. It is then linear in four functions g of the class.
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
    rows = [(*row, *(F(int(i == j)) for j in range(4))) for i, row in enumerate(forward)]
    for i in range(4):  # Gauss and Jordan; no pivot of this matrix is zero
        pivot = rows[i] = normalised(rows[i])
        for j in {0, 1, 2, 3} - {i}:
            rows[j] = tuple(x - rows[j][i] * y for x, y in zip(rows[j], pivot, strict=True))
    return forward, tuple(row[4:] for row in rows)


def _apply(matrix: Matrix, a: Point) -> Point:
    return tuple(sum((c * x for c, x in zip(row, a, strict=True)), F.zero()) for row in matrix)


def project(d: Divisor) -> Point:
    f, (u0, u1, u2) = model().f, (d.u[i] for i in range(3))
    if u2:
        g = u2, u1, u0, f[2] - d.v[1] ** 2 - f[4] * u0 + u1 * (u0 - f[3] + u1 * (f[4] - u1))
    else:
        g = (u2, u1, u0, u0 * (u0 - f[4])) if u1 else (u2, u2, u2, u0)
    return _apply(matrices()[0], g)


def _u_of(a: Point) -> Polynomial:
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

    The cubic v + s*u through D and kD has s^2*u + 2*s*v - (f - v^2)/u = s1^2*u2*u3. Modulo u this
    is s = al + s1^2*be, and the terms in x^3 then give s1^2. A rare case gives None.
    """
    (u, v, _), u2, u3 = d, _u_of(a), _u_of(following)
    if min(u.degree(), u2.degree(), u3.degree()) < 2 or u.gcd(v * u2) != 1:
        return None
    over = (v + v).inverse_mod(u)
    al, be = model().norm(v) // u * over % u, u2 * u3 * over % u
    dl = be[1] * al[0] - be[0] * al[1]
    if not (below := 2 * dl * be[1] + 2 * be[0] - be[1] * (u2[1] + u3[1] - u[1])):
        return None
    return Divisor(u2, (v + (al + be * ((be[1] - 2 * dl * al[1]) / below)) * u) % u2)
