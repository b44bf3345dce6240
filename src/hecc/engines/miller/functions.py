"""Miller's functions on any curve, on either backend."""

from __future__ import annotations

from ...algebra.polynomial import Polynomial
from ...models.model import Divisor, Model
from ...native.backend import Backend
from ...runtime.costs import RATES
from ..choice import Choice, choose
from . import native
from .evaluation import Values, values_of


def _in_python(group: Choice, a: Divisor, n: int, u: Polynomial, v: Polynomial) -> Values:
    return values_of(group.model, a, n, u, v)


class Miller:
    """For a model of minimal degrees."""

    def __init__(self, model: Model, backend: Backend) -> None:
        self._group = choose(model, backend, "cantor")

    def values(self, a: Divisor, n: int, u: Polynomial, v: Polynomial) -> Values:
        """Those of f_{n,a}, at the points (u, v) and at infinity."""
        return self._group.backend.pick(_in_python, native.miller)(self._group, a, n, u, v)


def _python_seconds(group: Choice, n: int) -> float:
    bits, rate = group.model.field.order().bit_length(), RATES["miller, python"]
    return rate["bit per genus^2"] * n.bit_length() * group.model.genus**2 * (1 + bits / 256)


def loop_seconds(group: Choice, n: int) -> float:
    """About what two loops of length n take."""
    return group.backend.pick(_python_seconds, native.seconds)(group, n)
