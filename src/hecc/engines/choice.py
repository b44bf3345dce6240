"""From a model, a backend and an algorithm to the engine that runs them."""

from __future__ import annotations

from typing import NamedTuple, cast

from ..algebra.counting import uncounted
from ..errors import one_of
from ..laws.balanced import Balanced
from ..laws.cantor import Cantor
from ..laws.explicit.formulas import Explicit
from ..laws.law import DivisorLaw, Thresholds, reaches
from ..laws.nucomp import Nucomp
from ..models.model import Divisor, Model
from ..models.substitution import Working, minimal
from ..native.backend import PYTHON, Backend
from .engine import Engine, Packs
from .native import spec
from .native.group import NativeGroup
from .native.packs import NativePacks
from .python import PythonEngine, PythonPacks
from .table import ALGORITHMS, Row, find
from .thresholds import thresholds_for

_UNCOVERED = (
    "the native backend does not cover this field: it takes GF(2^m) up to m = 2048, and "
    "GF(p^m) with p up to 576 bits and at most 128 words in an element"
)


class Choice(NamedTuple):
    """A Jacobian as the algorithms see it. `backend` is the one that the engine runs on."""

    backend: Backend
    algorithm: str
    engine: Engine
    packs: Packs

    @property
    def model(self) -> Model:
        return self.engine.model

    @property
    def law(self) -> DivisorLaw:
        """For a Python twin, once it has been picked."""
        return cast("PythonEngine", self.engine).law

    @property
    def kernel(self) -> NativeGroup:
        """The same for a C twin."""
        return cast("NativeGroup", self.engine)


class Plan(NamedTuple):
    """What to compute on, whatever the backend. Without a row, the general law does it all."""

    algorithm: str
    working: Working
    row: Row | None = None
    thresholds: Thresholds = Thresholds()


def general_law(model: Model) -> DivisorLaw:
    """The law that covers every class on a model of minimal degrees."""
    return Balanced(model) if model.kind == "real" else Cantor(model)


def plan(model: Model, algorithm: str, backend: Backend = PYTHON) -> Plan:
    if found := find(model, algorithm):
        working, row = found
        return Plan(row.algorithm, working, row)
    thresholds = thresholds_for(model.field, backend)
    if algorithm != "auto":  # a forced algorithm also does its own tripling
        thresholds = thresholds._replace(nucomp=int(algorithm == "nucomp"), double_add=0)
    name = "nucomp" if reaches(model.genus, thresholds.nucomp) else "cantor"
    return Plan(name, minimal(model), None, thresholds)


def _in_python(model: Model, chosen: Plan, backend: Backend) -> Choice:
    law = general_law(chosen.working.model)
    if chosen.row:
        law = Explicit(chosen.row.formulas, law)
    elif chosen.algorithm == "nucomp":
        law = Nucomp(law, chosen.thresholds)
    engine = PythonEngine(model, chosen.working.substitution, law)
    return Choice(backend, chosen.algorithm, engine, PythonPacks(engine))


def _in_c(model: Model, chosen: Plan, backend: Backend) -> Choice:
    kernel, shape = (
        (chosen.row.kernel, chosen.row.shape) if chosen.row else (NativeGroup, "GENERAL")
    )
    engine = kernel(model, chosen.working, shape, backend.features, chosen.thresholds)
    return Choice(backend, chosen.algorithm, engine, NativePacks(engine))


def build(model: Model, chosen: Plan, backend: Backend) -> Choice:
    return backend.pick(_in_python, _in_c)(model, chosen, backend)


@uncounted()
def choose(model: Model, backend: Backend, algorithm: str = "auto") -> Choice:
    """Build the engine. A forced choice is honoured or refused, and never replaced."""
    one_of(algorithm, "algorithm", ALGORITHMS)
    backend = backend.covering(spec.covers(model.field), _UNCOVERED)
    return build(model, plan(model, algorithm, backend), backend)


def reduce(model: Model, d: Divisor) -> Divisor:
    """The reduced divisor in the class of a semi-reduced one, on the curve as typed."""
    engine = build(model, plan(model, "cantor"), PYTHON).engine
    return engine.divisor(engine.reduce(d))
