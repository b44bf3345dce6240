"""Engines that the public interface does not offer: the general law with chosen thresholds,
formulas on a curve that they do not fit, and the lane field that exists for tests.
"""

from hecc.curves.jacobian import Jacobian
from hecc.engines.choice import build, plan
from hecc.native.backend import Backend
from hecc.native.library import lib


def forced(C, thresholds, backend="native", cpu="auto"):
    chosen = plan(C._model, "nucomp" if thresholds.nucomp else "cantor")
    return build(C._model, chosen._replace(thresholds=thresholds), Backend.of(backend, cpu)).engine


def shape_name(C, algorithm="explicit"):
    """The name of a curve's formulas in `enum hecc_shape`."""
    return f"HECC_{plan(C._model, algorithm).row.shape}"


def with_formulas_of(other, C):
    """An engine for C, on the formulas that another curve takes."""
    chosen = plan(C._model, "explicit")._replace(row=plan(other._model, "explicit").row)
    return build(C._model, chosen, Backend.of("native")).engine


def has_eight_lanes(J):
    return bool(lib.hecc_cpu_used(J._engine.handle) & lib.HECC_CPU_TEST_LANES)


def in_eight_lanes(C, algorithm="explicit"):
    """A Jacobian of its own, whose batches run on csrc/field/lanes/plain8.h."""
    backend = Backend.of("native")
    J = Jacobian(
        C, backend._replace(features=backend.features | lib.HECC_CPU_TEST_LANES), algorithm
    )
    assert has_eight_lanes(J)
    return J
