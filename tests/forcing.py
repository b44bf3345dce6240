"""Engines on the general law with chosen thresholds, which the public interface does not offer."""

from hecc.engines import table
from hecc.native.library import allowed_features


def forced(C, thresholds, backend="native", cpu="auto"):
    plan = table.plan(C._model, "nucomp" if thresholds.nucomp else "cantor")
    plan = plan._replace(thresholds=thresholds)
    return table.build(C._model, plan, backend, allowed_features(cpu)).engine
