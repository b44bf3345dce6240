"""L(T) of a curve from a subfield, by that of the small curve."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...models.subfield import descend
from ..facts import Facts
from .method import Learns, Method, Stage

if TYPE_CHECKING:
    from ..inquiry import Inquiry


def stages(inquiry: Inquiry) -> Iterator[Stage]:
    if descent := descend(inquiry.model):
        small = Facts(descent.model)
        yield Stage(
            "the curve over the subfield",
            small.known.q,
            0.0,
            lambda own: own.lifted(small, descent.twisted),
            inner=lambda: inquiry.about(small).estimate(polynomial=True),
        )


METHOD: Method = Method(
    "subfield",
    Learns.ALL,
    stages,
    "an equation over a proper subfield, up to a translation and a twist",
    is_shortcut=True,
)
