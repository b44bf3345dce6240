"""An automorphism in C. Twin of `EngineScaling` in scaling.py."""

from __future__ import annotations

from collections.abc import Sequence

from ...algebra.counting import active
from ...engines.choice import Choice
from ...engines.native.group import Record, refuse_counting
from ...native.library import check, lib
from ...native.words import as_bytes, scalars_as_bytes, words_for
from .scaling import Scaling


class NativeScaling:
    """An automorphism over GF(p), on the records of a group."""

    def __init__(self, group: Choice, scaling: Scaling) -> None:
        (alpha, gamma), self._group = scaling, group.kernel
        factors = map(int, (alpha, alpha**2, gamma / alpha, gamma))
        self._factors = as_bytes(factors, words_for(alpha.parent().order()))

    def __call__(self, a: Record) -> Record:
        out = self._group.new()
        check(lib.hecc_automorphism(self._group.handle, out, a, self._factors))
        return out

    def combine(self, a: Record, scalars: Sequence[int], width: int) -> Record:
        """The sum of scalars[i] * psi^i(a)."""
        if active:
            refuse_counting()
        out, handle = self._group.new(), self._group.handle
        check(
            lib.hecc_glv_vartime(handle, out, a, self._factors, *scalars_as_bytes(scalars), width)
        )
        return out
