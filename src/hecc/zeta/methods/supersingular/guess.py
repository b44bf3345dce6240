"""A guess at a multiple of the order, which is right if the Jacobian is supersingular."""

from __future__ import annotations

from math import isqrt

from ....algebra import flint
from ....engines.table import Choice
from ....groups.search.shanks import step_seconds
from ....models.model import Model

_LONGEST_TEST = 2  # seconds


def multiple(model: Model, group: Choice | None = None) -> list[int]:
    """Its factors, as the eigenvalues are then sqrt(q) times roots of unity. It is just 1 where
    a test in the `group` would take long.
    """
    q, g = model.field.order(), model.genus
    if g > 4 or g * g * q.bit_length() > 2**13:
        return [1]
    root = q if model.field.degree() % 2 else isqrt(q)
    cyclotomics = map(flint.fmpz_poly.cyclotomic, range(1, 31))
    parts = [int(phi(root)) for phi in cyclotomics if phi.degree() <= 2 * g]
    slow = group and sum(map(int.bit_length, parts)) * step_seconds(group) > _LONGEST_TEST
    return [1] if slow else parts
