"""What hecc's other packages may use of curves, Jacobians and classes, beyond their public methods.

`DivisorClass(jacobian, raw)` is the way back from an engine's raw value.
"""

from __future__ import annotations

from typing import Any

from ..engines.choice import Choice
from ..engines.engine import Raw
from ..models.model import Divisor, Model
from ..runtime.budget import Budget
from ..zeta.facts import Facts
from ..zeta.inquiry import Inquiry
from .curve import HyperellipticCurve
from .divisor import DivisorClass
from .jacobian import Asked, Jacobian


def model_of(owner: HyperellipticCurve | Jacobian) -> Model:
    return owner._model


def facts_of(curve: HyperellipticCurve) -> Facts:
    return curve._facts


def group_of(jacobian: Jacobian) -> Choice:
    """Its engine, with the backend and the algorithm that were picked."""
    return jacobian._choice


def asked_of(jacobian: Jacobian) -> Asked:
    """The arguments that it was made with."""
    return jacobian._asked


def inquiry_into(jacobian: Jacobian, budget: Budget) -> Inquiry:
    """For questions on its order."""
    return jacobian._inquiry(budget)


def require_classes(jacobian: Jacobian) -> None:
    """Refuse a model whose classes have no form (u, v)."""
    jacobian._require_classes()


def raw_of(d: DivisorClass) -> Raw:
    """In the form of its own Jacobian's engine."""
    return d._raw


def divisor_of(d: DivisorClass) -> Divisor:
    return d._divisor()


def class_of(jacobian: Jacobian, d: Divisor) -> DivisorClass:
    """For a divisor that is known to be reduced, and on the curve."""
    return jacobian._class(d)


def read_class(jacobian: Jacobian, d: Any, what: str) -> DivisorClass:
    """Check a user's argument, and bring it from any Jacobian of the curve to this one."""
    if type(d) is DivisorClass and d._jacobian is jacobian:
        return d
    return DivisorClass(jacobian, jacobian._raw_of(d, what))
