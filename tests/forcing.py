"""Engines that the public interface does not offer: the general law with chosen thresholds,
formulas on a curve that they do not fit, and the lane field that exists for tests.
"""

from hecc.curves.jacobian import Jacobian
from hecc.engines import table
from hecc.native.library import allowed_features, lib


def forced(C, thresholds, backend="native", cpu="auto"):
    plan = table.plan(C._model, "nucomp" if thresholds.nucomp else "cantor")
    plan = plan._replace(thresholds=thresholds)
    return table.build(C._model, plan, backend, allowed_features(cpu)).engine


def shape_name(C, algorithm="explicit"):
    """The name of a curve's formulas in `enum hecc_shape`."""
    return f"HECC_{table.plan(C._model, algorithm).shape_name}"


def with_formulas_of(other, C):
    """An engine for C, on the formulas that another curve takes."""
    shape = table.plan(other._model, "explicit").shape
    plan = table.plan(C._model, "explicit")._replace(shape=shape)
    return table.build(C._model, plan, "native", allowed_features("auto")).engine


def has_eight_lanes(J):
    return bool(lib.hecc_cpu_used(J._engine.handle) & lib.HECC_CPU_TEST_LANES)


def in_eight_lanes(C, algorithm="explicit"):
    """A Jacobian of its own, whose batches run on csrc/field/lanes/plain8.h."""
    J = Jacobian(C, "native", algorithm, "auto")
    features = allowed_features("auto") | lib.HECC_CPU_TEST_LANES
    J._choice = table.build(C._model, table.plan(C._model, algorithm), "native", features)
    J._backend, J._algorithm, J._engine, J._packs = J._choice
    assert has_eight_lanes(J)
    return J
