"""The one table that picks a group law for a model, and the backend that runs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..algebra.counting import uncounted
from ..errors import UnsupportedError, one_of
from ..models.model import Divisor, Model
from ..models.substitution import Working, minimal, short_imaginary
from ..native import library, spec
from ..native.group import NativeGroup
from ..native.packs import NativePacks
from ..reference import genus2, genus3, harley
from ..reference.balanced import Balanced
from ..reference.cantor import Cantor
from ..reference.explicit import Explicit, Formulas
from ..reference.law import DivisorLaw
from .engine import Engine, Packs
from .python import PythonEngine, PythonPacks

BACKENDS = ("auto", "native", "python")
HARLEY = ("harley-toom", "harley-karatsuba", "harley-classical")
ALGORITHMS = ("auto", "cantor", "nucomp", "explicit", *HARLEY)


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


def _genus3(model: Model) -> bool:
    return _imaginary(model, 3, binary=False) and not model.f[6]


SHAPES = (  # the first that fits is taken
    Shape("explicit", "GENUS2_ODD", lambda m: _genus2_odd(m) and not m.f[4], genus2.ODD),
    Shape("explicit", "GENUS2_ANY", _genus2_odd, genus2.ANY),
    Shape("explicit", "GENUS2_H_IS_X", _genus2_h_is_x, genus2.H_IS_X),
    Shape("explicit", "GENUS2_BINARY", _genus2_binary, genus2.BINARY),
    Shape("explicit", "GENUS3", _genus3, genus3.FORMULAS),
    *(Shape(a, a.upper().replace("-", "_"), _genus3, harley.formulas(a[7:])) for a in HARLEY),
)
_GENUS3_NEEDS = (
    "an imaginary curve of genus 3 in odd characteristic (with no term x^6 in characteristic 7)"
)


class Choice(NamedTuple):
    backend: str
    algorithm: str
    engine: Engine
    packs: Packs


class Plan(NamedTuple):
    """What to compute on, whatever the backend. Without a shape, the general law does it all."""

    algorithm: str
    working: Working
    shape: Shape | None = None

    @property
    def shape_name(self) -> str:
        return self.shape.name if self.shape else "GENERAL"


def general_law(model: Model) -> DivisorLaw:
    """The law that covers every class on a model of minimal degrees."""
    return Balanced(model) if model.kind == "real" else Cantor(model)


def reduce(model: Model, d: Divisor) -> Divisor:
    """The reduced divisor in the class of a semi-reduced one, on the curve as typed."""
    small, substitution = minimal(model)
    return substitution.inverse().divisor(general_law(small).reduce(substitution.divisor(d)))


def plan(model: Model, algorithm: str) -> Plan:
    if algorithm == "nucomp":
        raise UnsupportedError("algorithm 'nucomp' is not available: use 'cantor'")
    if algorithm != "cantor" and model.kind == "imaginary" and model.genus in (2, 3):
        working = short_imaginary(model)
        for shape in SHAPES:
            if algorithm in ("auto", shape.algorithm) and shape.fits(working.model):
                return Plan(shape.algorithm, working, shape)
    if algorithm in ("auto", "cantor"):
        return Plan("cantor", minimal(model))
    needs = _GENUS3_NEEDS if algorithm in HARLEY else f"genus 2, or {_GENUS3_NEEDS}"
    raise UnsupportedError(
        f"algorithm {algorithm!r} does not cover this curve, which is {model.kind} of genus "
        f"{model.genus} in characteristic {model.field.characteristic()}: it needs {needs}"
    )


def _runs_natively(model: Model, backend: str, cpu: str) -> bool:
    if backend == "python":
        if cpu != "auto":
            raise UnsupportedError("cpu chooses among the C kernels, and the backend is 'python'")
        return False
    forced = backend == "native" or cpu != "auto"
    if library.lib is None:
        if forced:
            raise UnsupportedError(library.MISSING)
        library.warn_missing()
        return False
    if forced and not spec.covers(model.field):
        raise UnsupportedError(
            "the native backend does not cover this field: it takes GF(2^m) up to m = 2048, and "
            "GF(p^m) with p up to 576 bits and at most 128 words in an element"
        )
    return spec.covers(model.field)


@uncounted()
def choose(model: Model, backend: str, algorithm: str, cpu: str) -> Choice:
    """Build the engine. A forced choice is honoured or refused, and never replaced."""
    one_of(backend, "backend", BACKENDS)
    one_of(algorithm, "algorithm", ALGORITHMS)
    features = library.allowed_features(cpu)
    chosen = plan(model, algorithm)
    if _runs_natively(model, backend, cpu):
        group = NativeGroup(model, chosen.working, chosen.shape_name, features)
        return Choice("native", chosen.algorithm, group, NativePacks(group))
    law = general_law(chosen.working.model)
    if chosen.shape:
        law = Explicit(chosen.shape.formulas, law)
    engine = PythonEngine(model, chosen.working.substitution, law)
    return Choice("python", chosen.algorithm, engine, PythonPacks(engine))
