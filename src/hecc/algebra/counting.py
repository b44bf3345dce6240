"""Counting field operations, so that a paper's cost becomes something to measure."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..text.latex import html_table


class OperationCount:
    """The totals of one `count_operations` block.

    `multiplications` leaves out `squarings`. Each of a + b, a - b, -a, 2*a and a/2 is one of the
    `additions`, and a product with an integer up to 8 is the additions that it takes.

    >>> a = GF(7)(3)
    >>> with count_operations() as ops:
    ...     b = (a**2 + 2 * a) / a
    >>> ops.inversions, ops.multiplications, ops.squarings, ops.additions
    (1, 1, 1, 2)
    """

    __slots__ = ("additions", "inversions", "multiplications", "squarings")

    def __init__(self) -> None:
        self.inversions = self.multiplications = self.squarings = self.additions = 0

    def _repr_html_(self) -> str:
        names = ("inversions", "multiplications", "squarings", "additions")
        return html_table([[getattr(self, name) for name in names]], names)

    def __repr__(self) -> str:
        totals = (self.inversions, self.multiplications, self.squarings, self.additions)
        return " + ".join(f"{n}{unit}" for n, unit in zip(totals, "IMSA", strict=True) if n) or "0"


# The open blocks of all threads. Hot code tests this list first, which costs next to nothing.
active: list[OperationCount] = []
_open_here: ContextVar[tuple[OperationCount, ...]] = ContextVar("hecc_counts", default=())


def is_counting() -> bool:
    """Whether this thread is inside a `count_operations` block."""
    return bool(_open_here.get())


def tally(*, i: int = 0, m: int = 0, s: int = 0, a: int = 0) -> None:
    """Record inversions, multiplications, squarings and additions."""
    for count in _open_here.get():
        count.inversions += i
        count.multiplications += m
        count.squarings += s
        count.additions += a


@contextmanager
def count_operations() -> Iterator[OperationCount]:
    """Count the field operations that this thread does in a block. Blocks may nest.

    Only the Python backend can be counted: native arithmetic in the block raises
    `UnsupportedError`. Building a class and reading its `u` and `v` are free.

    >>> C = named_curve("sutherland-g3-61").curve
    >>> J = C.jacobian(backend="python", algorithm="harley-toom")
    >>> D, E = J.random_element(seed=1), J.random_element(seed=2)
    >>> with count_operations() as ops:
    ...     total = D + E
    >>> ops
    1I + 65M + 5S + 113A
    """
    count = OperationCount()
    token = _open_here.set((*_open_here.get(), count))
    active.append(count)
    try:
        yield count
    finally:
        active.remove(count)
        _open_here.reset(token)


@contextmanager
def uncounted() -> Iterator[None]:
    """Keep set-up, checks and conversions out of the totals. Also works as a decorator."""
    token = _open_here.set(())
    try:
        yield
    finally:
        _open_here.reset(token)
