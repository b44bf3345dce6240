"""Square roots, and y^2 + h*y = f, in any finite field."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .field import FieldElement, FiniteField


def is_square(a: FieldElement) -> bool:
    """Euler's criterion."""
    q = a.parent().order()
    return q % 2 == 0 or not a or a ** ((q - 1) // 2) == 1


def find_constant(field: FiniteField) -> FieldElement:
    """A non-square, or in characteristic 2 an element of trace 1. Half of all elements are one."""
    generator = Random(0)
    c = field.one()
    while not c.trace() if field.characteristic() == 2 else is_square(c):
        c = field.random_element(generator)
    return c


def solve(h: FieldElement, f: FieldElement) -> list[FieldElement]:
    """The distinct solutions of y^2 + h*y = f."""
    field = f.parent()
    if field.characteristic() != 2:
        root = field._square_root(h**2 + 4 * f)
        if root is None:
            return []
        return [(root - h) / 2, (-root - h) / 2] if root else [-h / 2]
    if not h:
        return [f ** (field.order() // 2)]
    rest, z = _eliminate(field._artin_schreier, (f / h**2).to_integer(), 0)
    return [] if rest else [field.from_integer(z) * h, field.from_integer(z ^ 1) * h]


def tonelli_shanks(a: FieldElement) -> FieldElement | None:
    """A square root in odd characteristic, if there is one."""
    if not a:
        return a
    field = a.parent()
    q = field.order()
    twos = ((q - 1) & (1 - q)).bit_length() - 1
    odd = (q - 1) >> twos
    b = a ** (odd // 2)
    root, error = a * b, a * b * b  # root^2 = a*error, and error has an order dividing 2^twos
    unit = None
    while error != 1:
        order, power = 0, error
        while power != 1:
            order, power = order + 1, power**2
        if order == twos:
            return None
        unit = (unit or field._quadratic_constant**odd) ** (1 << (twos - order - 1))
        root, unit, twos = root * unit, unit**2, order
        error *= unit
    return root


def root_by_norms(
    c0: FieldElement, c1: FieldElement, m0: FieldElement, m1: FieldElement
) -> tuple[FieldElement, FieldElement] | None:
    """A root of a = c0 + c1*x modulo the irreducible x^2 + m1*x + m0, by roots in the base.

    If the root has the norm n, it is (a + n)/t, where t^2 = trace(a) + 2n. This spares Tonelli and
    Shanks the large power of 2 in q^2 - 1, which for q = 2^127 - 1 is 2^128.
    """
    if not c1:  # a root lies in the base, or is a multiple of 2x + m1
        if (root := tonelli_shanks(c0)) is not None:
            return root, c1
        root = tonelli_shanks(c0 / (m1**2 - 4 * m0))
        return None if root is None else (root * m1, 2 * root)
    if (norm := tonelli_shanks(c0**2 - c0 * c1 * m1 + c1**2 * m0)) is not None:
        for n in (norm, -norm):
            if t := tonelli_shanks(2 * c0 - c1 * m1 + 2 * n):
                return (c0 + n) / t, c1 / t
    return None


def tabulate_artin_schreier(field: FiniteField) -> dict[int, tuple[int, int]]:
    """In characteristic 2, z -> z^2 + z is linear on the bits of `to_integer`. This is its echelon
    form: pairs (z^2 + z, z), keyed by the length of the first.
    """
    rows: dict[int, tuple[int, int]] = {}
    for i in range(field.degree()):
        element = field.from_integer(1 << i)
        image, z = _eliminate(rows, (element**2 + element).to_integer(), 1 << i)
        if image:
            rows[image.bit_length()] = image, z
    return rows


def _eliminate(rows: dict[int, tuple[int, int]], image: int, z: int) -> tuple[int, int]:
    while row := rows.get(image.bit_length()):
        image, z = image ^ row[0], z ^ row[1]
    return image, z
