"""An equation y^2 + h*y = f, classified, and divisors on it in Mumford's form."""

from __future__ import annotations

from typing import NamedTuple

from ..algebra.field import FieldElement, FiniteField
from ..algebra.internals import dot, monomial, polynomial_of
from ..algebra.polynomial import Polynomial
from ..errors import InvalidInputError, brief
from ..runtime.limits import MAX_GENUS


class Divisor(NamedTuple):
    """The points with u(x) = 0 and y = v(x). On a real model, n is the weight of inf+."""

    u: Polynomial
    v: Polynomial
    n: int = 0


class Model(NamedTuple):
    """A smooth equation. `kind` tells whether it has one rational point at infinity
    ("imaginary"), two ("real") or none ("inert").
    """

    f: Polynomial
    h: Polynomial
    genus: int
    kind: str
    v_plus: Polynomial | None = None  # real models: the polynomial part of y at inf+

    @property
    def field(self) -> FiniteField:
        return self.f.base_ring()

    def zero(self) -> Divisor:
        """The neutral class."""
        ring = self.field.polynomial_ring()
        return Divisor(ring.one(), ring.zero(), (self.genus + 1) // 2 if self.kind == "real" else 0)

    def norm(self, v: Polynomial) -> Polynomial:
        """f - h*v - v^2, which vanishes where y = v meets the curve."""
        return self.f - v * (v + self.h)


def excess(f: Polynomial, h: Polynomial) -> Polynomial:
    """The w for which y -> y + w brings the degrees down to what the genus needs.

    It is zero unless leading terms cancel, as in a ramified model with deg f = 2g + 2.
    """
    field = f.base_ring()
    w = Polynomial(field, [])
    if field.characteristic() != 2:
        if not h:
            return w
        keep = (h * h + 4 * f).degree() // 2 + 1
        return -h.shift(-keep).shift(keep) / 2
    coefficients = f.list()  # of f + h*w + w^2
    for d in range(f.degree() // 2, max(h.degree(), 0), -1):
        if any(coefficients[2 * d + 1 : 2 * d + 2]):
            break
        root = coefficients[2 * d].sqrt()
        for i, c in enumerate(h):
            coefficients[d + i] += root * c
        w += monomial(field, d) * root
    return w


def classify(f: Polynomial, h: Polynomial, y_plus: FieldElement | None = None) -> Model:
    """Check that an equation is a smooth curve, and find its genus and kind."""
    if f.degree() > 2 * MAX_GENUS + 2 or h.degree() > MAX_GENUS + 1:
        raise InvalidInputError(
            f"deg f = {f.degree()} and deg h = {h.degree()} are past the limit of genus {MAX_GENUS}"
        )
    w = excess(f, h)
    low_f, low_h = (f - w * (w + h), h + 2 * w) if w else (f, h)
    degree = max(low_f.degree(), 2 * low_h.degree())
    genus = (degree - 1) // 2
    _check_smooth(low_f, low_h)
    if genus < 1:
        raise InvalidInputError(
            "the equation is a conic or splits into two, so its genus is not positive: "
            f"it needs degree 3 or more in x, and has {max(degree, 0)} once y is shifted"
        )
    top = genus + 1
    roots = [] if degree % 2 else f.base_ring().solve_quadratic(low_h[top], low_f[2 * top])
    if not roots:
        kind = "imaginary" if degree % 2 else "inert"
        if y_plus is not None:
            raise InvalidInputError(f"y_plus is for real models, and this one is {kind}")
        return Model(f, h, genus, kind)
    choices = sorted((root + w[top] for root in roots), key=FieldElement.to_integer)
    if y_plus is not None and y_plus not in choices:
        raise InvalidInputError(
            f"y_plus = {brief(y_plus)} is no root of the equation at infinity: "
            f"y/x^{top} tends to {brief(choices[0])} or {brief(choices[1])}"
        )
    leading = (choices[0] if y_plus is None else y_plus) - w[top]
    return Model(f, h, genus, "real", w + _polynomial_part(low_f, low_h, leading, top))


def _check_smooth(f: Polynomial, h: Polynomial) -> None:
    """Refuse a common zero of the equation and its two partial derivatives."""
    if f.base_ring().characteristic() == 2:
        if not h:
            raise InvalidInputError("the curve is singular: in characteristic 2, h must not be 0")
        df, dh = f.derivative() % h, h.derivative()
        common = h.gcd(df * df + dh * dh * (f % h))
    else:
        discriminant = h * h + 4 * f if h else f
        common = discriminant.gcd(discriminant.derivative())
    if not common:
        raise InvalidInputError("the curve is singular everywhere: its equation is a square")
    if common.degree() > 0:
        where = common if any(common.list()[:-1]) else common.parent().gen()
        raise InvalidInputError(f"the curve is singular where {brief(where)} = 0")


def _polynomial_part(f: Polynomial, h: Polynomial, leading: FieldElement, top: int) -> Polynomial:
    """The V = leading*x^top + ... with deg(f - V*(V + h)) < top, solved for from the top."""
    field = f.base_ring()
    scale = (2 * leading + h[top]).inverse()
    found, shifted = [leading], [leading + h[top]]  # of V and V + h, highest first
    for i in reversed(range(top)):
        found.append(c := (f[top + i] - dot(found, [h[i], *shifted[:0:-1]])) * scale)
        shifted.append(c + h[i])
    return polynomial_of(field, reversed(found))
