"""The shapes of curve that have explicit formulas."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..errors import UnsupportedError
from ..laws.explicit import genus2, genus2_real, genus3, harley
from ..laws.explicit.formulas import Formulas
from ..models.model import Model
from ..models.substitution import Working, short_imaginary, short_real

HARLEY = ("harley-toom", "harley-karatsuba", "harley-classical")


class Shape(NamedTuple):
    """Explicit formulas: their name in C, the short models that they fit, and their reference."""

    algorithm: str
    name: str
    fits: Callable[[Model], bool]
    formulas: Formulas


def _imaginary(model: Model, genus: int, *, binary: bool) -> bool:
    characteristic_fits = (model.field.characteristic() == 2) == binary
    return model.kind == "imaginary" and model.genus == genus and characteristic_fits


def _genus2_odd(model: Model) -> bool:
    return _imaginary(model, 2, binary=False)


def _genus2_binary(model: Model) -> bool:
    return _imaginary(model, 2, binary=True)


def _genus2_h_is_x(model: Model) -> bool:
    return _genus2_binary(model) and model.h.to_integers() == [0, 1]


def _genus2_real(model: Model) -> bool:
    return model.kind == "real" and model.genus == 2


def _genus3(model: Model) -> bool:
    return _imaginary(model, 3, binary=False) and not model.f[6]


SHAPES = (  # the first that fits is taken
    Shape("explicit", "GENUS2_ODD", lambda m: _genus2_odd(m) and not m.f[4], genus2.ODD),
    Shape("explicit", "GENUS2_ANY", _genus2_odd, genus2.ANY),
    Shape("explicit", "GENUS2_H_IS_X", _genus2_h_is_x, genus2.H_IS_X),
    Shape("explicit", "GENUS2_BINARY", _genus2_binary, genus2.BINARY),
    Shape("explicit", "GENUS2_REAL", lambda m: _genus2_real(m) and not m.h[2], genus2_real.SHORT),
    Shape("explicit", "GENUS2_REAL_ANY", _genus2_real, genus2_real.ANY),
    Shape("explicit", "GENUS3", _genus3, genus3.FORMULAS),
    *(Shape(a, a.upper().replace("-", "_"), _genus3, harley.formulas(a[7:])) for a in HARLEY),
)
_GENUS3_NEEDS = (
    "an imaginary curve of genus 3 in odd characteristic (with no term x^6 in characteristic 7)"
)


def find(model: Model, algorithm: str) -> tuple[Working, Shape] | None:
    """The short model and its formulas. Only "auto" may find none."""
    if _genus2_real(model) or (model.kind == "imaginary" and model.genus in (2, 3)):
        working = short_real(model) if model.kind == "real" else short_imaginary(model)
        for shape in SHAPES:
            if algorithm in ("auto", shape.algorithm) and shape.fits(working.model):
                return working, shape
    if algorithm == "auto":
        return None
    needs = _GENUS3_NEEDS if algorithm in HARLEY else f"genus 2 (not inert), or {_GENUS3_NEEDS}"
    raise UnsupportedError(
        f"algorithm {algorithm!r} does not cover this curve, which is {model.kind} of genus "
        f"{model.genus} in characteristic {model.field.characteristic()}: it needs {needs}"
    )
