"""The roots of one field's modulus in another field of the same size.

The modulus lies over GF(p), so the trace of a*x modulo it takes only sums of conjugates, and one
root gives the rest. That is far quicker than factoring it, and Ctrl-C is heard throughout.
"""

from __future__ import annotations

from random import Random

from .field import FieldElement, FiniteField, digits
from .polynomial import Polynomial


def _conjugates(a: FieldElement) -> list[FieldElement]:
    field, found = a.parent(), [a]
    while len(found) < field._m:
        found.append(found[-1] ** field._p)
    return found


def conjugate_roots(source: FiniteField, field: FiniteField) -> list[FieldElement]:
    """By Berlekamp's splitting. With a random a and a random shift, the trace's values at any two
    roots are independent and uniform in GF(p), also if one root is a multiple of the other.
    """
    if source == field:
        return _conjugates(field.gen())
    p, m, generator = field._p, field._m, Random(0)
    powers = [digits(c.to_integer(), p, m) for c in _conjugates(source.gen())]  # x^(p^i)
    columns = [[*map(field._from_integer, column)] for column in zip(*powers, strict=True)]
    factor = field.polynomial_ring()(source.modulus())
    while factor.degree() > 1:
        a = [c._raw for c in _conjugates(field.random_element(generator))]
        trace = Polynomial(field, [field._dot(a, column) for column in columns])
        shifted = trace % factor + generator.randrange(p)
        part = factor.gcd(pow(shifted, p // 2, factor) - 1)
        if 0 < part.degree() < factor.degree():
            factor = part if 2 * part.degree() <= factor.degree() else factor // part
    return _conjugates(-factor[0])
