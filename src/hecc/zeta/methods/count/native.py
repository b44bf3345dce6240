"""Counting points in C, with tables of logarithms. Twin of fibres.py."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ....algebra.field import FieldElement, FiniteField, digits
from ....algebra.flint import prime_divisors
from ....algebra.polynomial import Polynomial
from ....models.model import Model
from ....native.library import ffi, lib
from ....runtime.costs import RATES
from ....runtime.lazy import numpy

_CACHED = 2**20  # elements, from which the tables leave the cache and a step takes thrice as long
_SLICE = 1 << 19


def _generator(field: FiniteField) -> FieldElement:
    """The default modulus of so small a field is Conway's, whose root is primitive."""
    if field.degree() > 1:
        return field.gen()
    order = field.order() - 1
    cofactors = [order // r for r in prime_divisors(order)]
    return field(next(g for g in count(1) if all(pow(g, e, order + 1) != 1 for e in cofactors)))


def _slices(first: int, end: int, most: int = _SLICE) -> Iterator[tuple[int, int]]:
    return ((start, min(most, end - start)) for start in range(first, end, most))


def fibres(f: Polynomial, h: Polynomial, q: int) -> Iterator[tuple[int, float]]:
    """See the twin. The field has its default modulus."""
    field = f.base_ring()
    p, m, order = field.characteristic(), field.degree(), field.order() - 1
    sizes = {"logs": order + 1, "zech": order + 1, "traces": order // 32 + 1}
    tables = {k: ffi.from_buffer("uint32_t[]", numpy.zeros(n, "uint32")) for k, n in sizes.items()}
    mask = sum(int(field.from_integer(1 << i).trace()) << i for i in range(m if p == 2 else 0))
    numbers = {"p": p, "degree": m, "order": order, "trace_mask": mask}
    small, logs = ffi.new("hecc_small_field *", numbers | tables), tables["logs"]

    logs[0], power = order, ffi.new("uint32_t[]", digits(1, p, m))
    top = digits((_generator(field) ** m).to_integer(), p, m)
    for first, length in _slices(0, order):
        lib.hecc_powers(small, power, top, first, length)
        yield 0, length / 3
    for first, length in _slices(1, order + 1):
        lib.hecc_zech(small, first, length)
        yield 0, length / 3
    f_logs, h_logs = ([logs[c] for c in part.to_integers()] for part in (f, h))
    for first, length in _slices(0, order, 8 * _SLICE // (len(f_logs) + len(h_logs))):
        curve = f_logs, len(f_logs), h_logs, len(h_logs)
        yield lib.hecc_count(small, *curve, q, first, length), length / 3


def cost(model: Model, n: int) -> tuple[float, int]:
    """There are two tables of four bytes for each element."""
    field, terms, rate = model.field, 3 * model.genus + 3, RATES["count, native"]
    size, places = int(field.order() ** n), field.degree() * n * (field.characteristic() > 2)
    each = (1 if size < _CACHED else 3) * (rate["element"] + rate["term"] * terms / n)
    return rate["start"] + size * (each + rate["digit"] * places), 8 * size
