"""The table of methods for one part of a logarithm. A tie in cost goes to the first."""

from __future__ import annotations

from .generic import baby_steps, collisions
from .index_calculus import solver
from .transfer import rueck, tate_reduction

METHODS = {
    method.name: method
    for method in (
        collisions.RHO,
        collisions.KANGAROO,
        baby_steps.METHOD,
        solver.METHOD,
        tate_reduction.METHOD,
        rueck.METHOD,
    )
}
