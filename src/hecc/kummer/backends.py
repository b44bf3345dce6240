"""Picks the implementation of the surface."""

from __future__ import annotations

from functools import cache

from ..errors import UnsupportedError
from ..native import library
from ..native.backend import Backend
from .native import NativeSurface
from .qdsa import Surface


@cache
def _surface(backend: Backend) -> Surface:
    return backend.pick(Surface, NativeSurface)(backend)


def surface_for(backend: str, cpu: str, *, secret: bool) -> Surface:
    """Work on a secret never falls back to the reference by itself."""
    needs_c = secret or backend == "native" or cpu == "portable"
    if needs_c and library.lib is None and backend in ("auto", "native"):
        raise UnsupportedError(
            f"{library.MISSING}. backend='python' runs the reference, which is not constant time"
        )
    return _surface(Backend.of(backend, cpu))
