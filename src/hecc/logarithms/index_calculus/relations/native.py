"""The classes that split over a factor base, in C. Twin of splitting.py."""

from __future__ import annotations

from functools import lru_cache
from math import log2
from typing import Any

from ....algebra.field import FiniteField
from ....algebra.flint import prime_divisors
from ....engines.choice import Choice
from ....engines.native.packs import Pack
from ....engines.native.spec import describe
from ....models.divisors import row_length
from ....models.model import Model
from ....models.substitution import Substitution, Working
from ....native.library import check, ffi, lib
from ....native.words import as_bytes
from ....runtime.costs import RATES
from ....runtime.lazy import numpy
from .splitting import FactorBase, Terms

LARGEST_TABLE = 2**24  # of the fields GF(p^m) with p odd and m > 1
_SLICE = 2**16  # entries of a table


def covers(model: Model) -> bool:
    """Over a prime field, 2g + 2 products must add up within a word."""
    p, q = model.field.characteristic(), model.field.order()
    if _needs_tables(model.field):
        return q <= LARGEST_TABLE
    return q < 2**61 and (2 * model.genus + 2) * p * p < 2**64


def _needs_tables(field: FiniteField) -> bool:
    return field.characteristic() > 2 and field.degree() > 1


def _spec(model: Model, features: int) -> tuple[Any, Any]:
    """A `hecc_spec` with the field, the genus, the kind and h, and what must outlive it."""
    numbers, field, lists = describe(Working(model, Substitution.of(model.field)), "GENERAL")
    buffers = {name: ffi.from_buffer(data) for name, data in field.items()}
    h = ffi.from_buffer(as_bytes(lists["h"], 1))
    members = {"cpu": features, "h": (h, len(lists["h"]))}
    return ffi.new("hecc_spec *", numbers | buffers | members), (buffers, h)


@lru_cache(maxsize=1)  # each slice of a run needs them
def _zech_tables(model: Model) -> tuple[Any, Any]:
    """A `hecc_zech_tables`, and what must outlive it."""
    field, spec = model.field, _spec(model, 0)
    p, q = field.characteristic(), field.order()
    exponents = [(q - 1) // prime for prime in prime_divisors(q - 1)]
    generator = next(
        n for n in range(p, q) if all(field.from_integer(n) ** e != 1 for e in exponents)
    )
    codes, integers, zech = numpy.zeros((3, q), dtype="uint32")
    arrays = [ffi.from_buffer("uint32_t[]", array) for array in (codes, integers, zech)]
    tables = ffi.new("hecc_zech_tables *", arrays)
    codes[1] = integers[1] = 1
    for code in range(1, q - 1, _SLICE):
        lib.hecc_zech_powers(spec[0], tables, generator, code, min(_SLICE, q - 1 - code))
    codes_of_successors = numpy.roll(codes.reshape(-1, p), -1, axis=1).ravel()
    zech[:-1] = codes_of_successors[integers[1:]]
    return tables, arrays


class NativeSplitter:
    """See `Splitter` for what each method does."""

    @staticmethod
    def seconds(model: Model, degree: int) -> tuple[float, float]:
        field, g, rate = model.field, model.genus, RATES["splitting, native"]
        kind = (
            "binary" if field.characteristic() == 2 else "zech" if _needs_tables(field) else "prime"
        )
        test = rate[f"{kind} product"] * (g + 1) ** 2 * (degree * log2(field.order()) + 3)
        return rate["row per genus"] * g + test, 4 * test + rate["terms per genus"] * g

    def __init__(self, group: Choice, base: FactorBase) -> None:
        self._group, model = group, group.model
        self._spec, self._base = (
            _spec(model, group.backend.features),
            ffi.new("hecc_factor_base *", base._asdict()),
        )
        self._tables = _zech_tables(model) if _needs_tables(model.field) else (ffi.NULL, None)

    def split(self, pack: Pack) -> list[tuple[int, Terms]]:
        model = self._group.model
        rows = numpy.empty((len(pack), row_length(model)), dtype="uint64")
        out = numpy.empty(len(pack) * (3 * model.genus + 5), dtype="int64")
        self._group.packs.to_rows(pack, rows)
        length, given = ffi.new("size_t *"), (self._spec[0], self._tables[0], self._base)
        source, target = ffi.from_buffer("uint64_t[]", rows), ffi.from_buffer("int64_t[]", out)
        check(lib.hecc_relations(*given, source, len(pack), target, length))
        words, found, start = tuple(out[: length[0]].tolist()), [], 0
        while start < len(words):
            end = start + 2 + 3 * words[start + 1]
            found.append((words[start], words[start + 2 : end]))
            start = end
        return found
