"""The one table that picks a group law for a model, and the backend that runs it."""

from __future__ import annotations

from importlib import import_module
from typing import NamedTuple

from ..algebra.counting import uncounted
from ..errors import UnsupportedError, one_of
from ..laws.balanced import Balanced
from ..laws.cantor import Cantor
from ..laws.explicit.formulas import Explicit
from ..laws.law import DivisorLaw, Thresholds, reaches
from ..laws.nucomp import Nucomp
from ..models.model import Divisor, Model
from ..models.substitution import Working, minimal
from ..native import library
from .engine import Engine, Packs
from .native import spec
from .native.group import NativeGroup
from .native.packs import NativePacks
from .python import PythonEngine, PythonPacks
from .shapes import HARLEY, Shape, find
from .thresholds import thresholds_for

BACKENDS = ("auto", "native", "python")
ALGORITHMS = ("auto", "cantor", "nucomp", "explicit", *HARLEY)
# One curve has a faster ladder. Its module is loaded only for a curve with this coefficient.
_GAUDRY_SCHOST_F4 = 44678496947355370997888604459422179698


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
    thresholds: Thresholds = Thresholds()

    @property
    def shape_name(self) -> str:
        return self.shape.name if self.shape else "GENERAL"


def general_law(model: Model) -> DivisorLaw:
    """The law that covers every class on a model of minimal degrees."""
    return Balanced(model) if model.kind == "real" else Cantor(model)


def plan(model: Model, algorithm: str, backend: str = "python", features: int = 0) -> Plan:
    if algorithm not in ("cantor", "nucomp") and (found := find(model, algorithm)):
        working, shape = found
        return Plan(shape.algorithm, working, shape)
    thresholds = thresholds_for(model.field, backend, features)
    if algorithm != "auto":  # a forced algorithm also does its own tripling
        thresholds = thresholds._replace(nucomp=int(algorithm == "nucomp"), double_add=0)
    name = "nucomp" if reaches(model.genus, thresholds.nucomp) else "cantor"
    return Plan(name, minimal(model), None, thresholds)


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


def build(model: Model, chosen: Plan, backend: str, features: int) -> Choice:
    if backend == "native":
        group = NativeGroup(model, chosen.working, chosen.shape_name, features, chosen.thresholds)
        return Choice("native", chosen.algorithm, group, NativePacks(group))
    law = general_law(chosen.working.model)
    if chosen.shape:
        law = Explicit(chosen.shape.formulas, law)
    elif chosen.algorithm == "nucomp":
        law = Nucomp(law, chosen.thresholds)
    engine = PythonEngine(model, chosen.working.substitution, law)
    return Choice("python", chosen.algorithm, engine, PythonPacks(engine))


def reduce(model: Model, d: Divisor) -> Divisor:
    """The reduced divisor in the class of a semi-reduced one, on the curve as typed."""
    engine = build(model, plan(model, "cantor"), "python", 0).engine
    return engine.divisor(engine.reduce(d))


@uncounted()
def choose(model: Model, backend: str, algorithm: str, cpu: str) -> Choice:
    """Build the engine. A forced choice is honoured or refused, and never replaced."""
    one_of(backend, "backend", BACKENDS)
    one_of(algorithm, "algorithm", ALGORITHMS)
    features = library.allowed_features(cpu)
    backend = "native" if _runs_natively(model, backend, cpu) else "python"
    chosen = plan(model, algorithm, backend, features)
    if (backend, algorithm, model.f[4].to_integer()) == ("native", "auto", _GAUDRY_SCHOST_F4):
        kummer = import_module("..kummer.native", __package__)
        if group := kummer.group_for(model, chosen.working, chosen.shape_name, features):
            return Choice("native", chosen.algorithm, group, NativePacks(group))
    return build(model, chosen, backend, features)
