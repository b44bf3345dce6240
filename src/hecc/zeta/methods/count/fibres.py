"""Counting points by trying every x."""

from __future__ import annotations

from collections.abc import Iterator

from ....algebra.field import FieldElement
from ....algebra.polynomial import Polynomial
from ....models.model import Model
from ....runtime.costs import RATES


def fibre(f: FieldElement, h: FieldElement) -> int:
    """The number of y with y^2 + h*y = f, less 1. In odd characteristic h must be 0."""
    if f.parent().characteristic() == 2:
        return 0 if not h else -1 if (f / h**2).trace() else 1
    return 0 if not f else 1 if f.is_square() else -1


def fibres(f: Polynomial, h: Polynomial, q: int) -> Iterator[tuple[int, int]]:
    """Slices of the sum of `fibre` over x != 0, each with the number of x that it covers.

    The coefficients lie in GF(q), so conjugates over GF(q) have equal fibres.
    """
    for x in filter(None, f.base_ring()):
        conjugate, length = x**q, 1
        while conjugate.to_integer() > x.to_integer():
            conjugate, length = conjugate**q, length + 1
        yield length * fibre(f(x), h(x)) if conjugate == x else 0, 1


def cost(model: Model, n: int) -> tuple[float, int]:
    """The seconds and the bytes that `fibres` takes over GF(q^n)."""
    size, degree, rate = (
        int(model.field.order() ** n),
        model.field.degree() * n,
        RATES["count, python"],
    )
    return rate["start"] + size * rate["operation"] * (3 + (3 * model.genus + 3 + degree) / n), 0
