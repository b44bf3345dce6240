"""Pairings on Jacobians. None of this is constant time."""

from .plain import tate, weil

__all__ = ["tate", "weil"]
