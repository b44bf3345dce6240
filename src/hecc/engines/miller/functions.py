"""Miller's functions on any curve, on either backend."""

from __future__ import annotations

from typing import cast

from ...algebra.polynomial import Polynomial
from ...models.model import Divisor, Model
from ..native.group import NativeGroup
from ..table import choose
from .evaluation import Values, values_of
from .native import miller


class Miller:
    """For a model of minimal degrees. It runs in C with the features `cpu`, unless that is None."""

    def __init__(self, model: Model, cpu: str | None) -> None:
        self._model, self._group = model, None
        if cpu:
            self._group = cast("NativeGroup", choose(model, "native", "cantor", cpu).engine)

    def values(self, a: Divisor, n: int, u: Polynomial, v: Polynomial) -> Values:
        """Those of f_{n,a}, at the points (u, v) and at infinity."""
        if self._group:
            return miller(self._group, a, n, u, v)
        return values_of(self._model, a, n, u, v)
