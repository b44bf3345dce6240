"""L(T) modulo 2, which every plan gets for nothing."""

from __future__ import annotations

from ..models.forms import branch_degrees
from ..models.model import Model
from .congruence import Congruence


def modulo_two(model: Model) -> Congruence:
    """The 2-torsion is spanned by the differences of the ramified points."""
    series = [1] + [0] * model.genus
    for d in branch_degrees(model):
        series = [c ^ (i >= d and series[i - d]) for i, c in enumerate(series)]
    for _ in range(1 if model.field.characteristic() == 2 else 2):  # divide by 1 + T
        series = [sum(series[: i + 1]) % 2 for i in range(len(series))]
    return Congruence(series, 2)
