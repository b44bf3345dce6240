"""Point counts over small fields."""

from __future__ import annotations

from math import inf

from ....algebra.embedding import embedding
from ....algebra.galois import GF
from ....models.forms import plain_form
from ....models.model import Model
from ....runtime.progress import Progress
from . import fibres as python_counting
from . import native as native_counting


def seconds(model: Model, n: int, native: bool) -> float:
    """An estimate for `excess`, which is infinite where the field is too large."""
    field, terms = model.field, 3 * model.genus + 3
    if n * (field.order().bit_length() - 1) > 40:
        return inf
    size, degree = int(field.order() ** n), field.degree() * n
    if not native:
        return 1e-3 + size * 5e-6 * (3 + (terms + degree) / n)
    if size > native_counting.LARGEST_FIELD:
        return inf
    each = (1 if size < 2**20 else 3) * (1e-8 + 4e-9 * terms / n)
    return 1e-3 + size * (each + 2e-9 * degree * (field.characteristic() > 2))


def excess(model: Model, n: int, native: bool) -> int:
    """#C(GF(q^n)) - q^n - 1."""
    q, top = model.field.order(), model.genus + 1
    f, h = map(embedding(model.field, GF(q**n)).polynomial, plain_form(model))
    total = python_counting.fibre(f[0], h[0]) + python_counting.fibre(f[2 * top], h[top])
    with Progress(f"counting points in degree {n}", q**n) as progress:
        for part, done in (native_counting if native else python_counting).fibres(f, h, q):
            total += part
            progress.advance(done)
    return total
