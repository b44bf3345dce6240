"""Engines on the general law with chosen thresholds, which the public interface does not offer."""

from hecc.engines.choice import build, plan
from hecc.native.backend import Backend


def forced(C, thresholds, backend="native", cpu="auto"):
    chosen = plan(C._model, "nucomp" if thresholds.nucomp else "cantor")
    return build(C._model, chosen._replace(thresholds=thresholds), Backend.of(backend, cpu)).engine
