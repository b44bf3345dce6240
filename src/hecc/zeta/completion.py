"""From the order to all of L(T): the twist's order, and then tests over extensions."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from ..algebra.galois import GF
from ..groups.sampling import random_class
from ..groups.search.shanks import is_zero
from ..models.changes import extend
from ..runtime.limits import MAX_FIELD_BITS
from ..runtime.progress import Progress
from .knowledge import Knowledge
from .planner import group_of
from .proof import Proof, kills_classes, required
from .series import Series, complete, extended

if TYPE_CHECKING:
    from .inquiry import Inquiry


def _twist_order(inquiry: Inquiry, known: Knowledge, order: int) -> int:
    group = required(inquiry.planner.twist_group)
    starts = [known]
    if len(known.exact) == 1:  # the order leaves few values of a_1
        starts = [known.with_next(a) for a in known.next_given(order).values()]
    guesses = inquiry.guesses(group) if inquiry.is_long() else []
    parts = next((parts for parts in guesses if kills_classes(group, parts)), [])
    return Proof(group, [s.twist_orders(order) for s in starts], inquiry.budget, parts).order()


def passing_over_extension(inquiry: Inquiry, candidates: list[Series], degree: int) -> list[Series]:
    """Those whose order over the extension kills a random class."""
    q = inquiry.known.q
    if (group := group_of(extend(inquiry.model, GF(q**degree)).target, inquiry.backend)) is None:
        return candidates
    a, kept = random_class(group.engine, Random(0)), []
    with Progress("testing Frobenius polynomials", len(candidates)) as progress:
        for series in candidates:
            order = sum(extended(series, q, degree))
            kept += [series] if is_zero(group, group.engine.multiply(a, order)) else []
            progress.advance()
    return kept


def from_order(inquiry: Inquiry, order: int) -> Series:
    known, q = inquiry.known, inquiry.known.q
    if len(known.exact) >= known.g:
        start = known.exact[: known.g]
        return complete([*start, order - sum(complete([*start, 0], q))], q)
    left = list(known.completions(order, _twist_order(inquiry, known, order)))
    for degree in (3, 4, 5):
        if len(left) > 1 and degree * q.bit_length() <= MAX_FIELD_BITS:
            left = passing_over_extension(inquiry, left, degree)
    while len(left) > 1:
        exact = inquiry.gather_next().exact
        left = [a for a in left if a[: len(exact)] == exact]
    return left[0]
