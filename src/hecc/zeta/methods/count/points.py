"""Point counts over small fields."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ....algebra.embedding import embedding
from ....algebra.galois import GF
from ....models.forms import plain_form
from ....models.model import Model
from ....native.backend import Backend
from ....runtime.progress import Progress
from ...knowledge import Knowledge
from ..method import Learns, Method, Stage
from . import fibres, native

if TYPE_CHECKING:
    from ...inquiry import Inquiry

_MOST_BITS = 40


def excess(model: Model, n: int, backend: Backend) -> int:
    """#C(GF(q^n)) - q^n - 1."""
    q, top = model.field.order(), model.genus + 1
    f, h = map(embedding(model.field, GF(q**n)).polynomial, plain_form(model))
    total = fibres.fibre(f[0], h[0]) + fibres.fibre(f[2 * top], h[top])
    with Progress(f"counting points in degree {n}", q**n) as progress:
        for part, done in backend.pick(fibres.fibres, native.fibres)(f, h, q):
            total += part
            progress.advance(done)
    return total


def _run(n: int, inquiry: Inquiry) -> Knowledge:
    return inquiry.known.with_excess(n, excess(inquiry.model, n, inquiry.backend))


def stages(inquiry: Inquiry) -> Iterator[Stage]:
    model, cost = inquiry.model, inquiry.backend.pick(fibres.cost, native.cost)
    q = model.field.order()
    for n in range(1, min(model.genus, _MOST_BITS // (q.bit_length() - 1)) + 1):
        seconds, memory = cost(model, n)
        yield Stage(f"counting points in degree {n}", q**n, seconds, partial(_run, n), memory)


METHOD: Method = Method(
    "count",
    Learns.COEFFICIENT,
    stages,
    "q^g up to about 2^27, or 2^40 on the Python backend",
    works_alone=True,
)
