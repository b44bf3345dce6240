"""Picks the implementation of the surface."""

from __future__ import annotations

from functools import cache

from ..engines.table import BACKENDS
from ..errors import UnsupportedError, one_of
from ..native import library
from .native import NativeSurface
from .qdsa import Surface

_native = cache(NativeSurface)


def surface_for(backend: str, cpu: str, *, secret: bool) -> Surface:
    """Work on a secret never falls back to the reference by itself."""
    one_of(backend, "backend", BACKENDS)
    features = library.allowed_features(cpu)
    if backend == "python":
        if cpu != "auto":
            raise UnsupportedError("cpu chooses among the C kernels, and the backend is 'python'")
    elif library.lib is not None:
        return _native(features)
    elif secret or backend == "native" or cpu != "auto":
        raise UnsupportedError(
            f"{library.MISSING}. backend='python' runs the reference, which is not constant time"
        )
    return Surface()
