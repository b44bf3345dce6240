"""A field and a curve, as the integers and bytes that `hecc_spec` in hecc.h asks for."""

from __future__ import annotations

from typing import NamedTuple

from ...algebra.field import FiniteField
from ...algebra.internals import modulus_of
from ...models.substitution import Substitution, Working
from ...native.library import lib
from ...native.words import as_bytes, words_for

KINDS = ("imaginary", "real", "inert")


def covers(field: FiniteField) -> bool:
    """Whether some C field holds this one."""
    p = field.characteristic()
    return bool(lib and lib.hecc_field_supported(p == 2, words_for(p), field.degree()))


def has_sweeps(p: int, m: int, features: int) -> bool:
    """Whether the general law over GF(p^m) has vectors along its polynomials on this CPU."""
    return bool(features) and p < 2**64 and bool(lib.hecc_has_sweeps(p, m, features))


class Spec(NamedTuple):
    numbers: dict[str, int]
    field: dict[str, bytes]
    lists: dict[str, list[int]]


def _elements(substitution: Substitution) -> list[int]:
    if substitution.is_identity():
        return []
    a, b, c, w = substitution
    return [a.to_integer(), b.to_integer(), c.inverse().to_integer(), *w.to_integers()]


def describe(working: Working, shape: str) -> Spec:
    """`shape` is a name from `enum hecc_shape`, without its prefix."""
    model, substitution = working
    field = model.field
    p, tail = field.characteristic(), modulus_of(field)[:-1]
    limbs = words_for(p)
    if p == 2:
        modulus = as_bytes([sum(c << i for i, c in enumerate(tail))], words_for(field.order() - 1))
    else:
        modulus = as_bytes(tail, limbs)
    numbers = {
        "limbs": limbs,
        "degree": field.degree(),
        "genus": model.genus,
        "kind": KINDS.index(model.kind),
        "shape": getattr(lib, f"HECC_{shape}"),
    }
    lists = {
        "f": model.f.to_integers(),
        "h": model.h.to_integers(),
        "v_plus": model.v_plus.to_integers() if model.v_plus else [],
        "inward": _elements(substitution),
        "outward": _elements(substitution.inverse()),
    }
    return Spec(numbers, {"p": as_bytes([p], limbs), "modulus": modulus}, lists)
