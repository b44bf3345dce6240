"""The two loops of Shanks's baby-step giant-step method."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from ...engines.choice import Choice
from ...models.model import Divisor

_BLOCK = 64  # steps between reports of progress


class Steps:
    """A table of j*base for j = 0, 1, ..., by u alone if `symmetric`, and walks against it."""

    @staticmethod
    def step_seconds(group: Choice) -> float:
        """About what one baby step or giant step takes."""
        return 2 * group.engine.step_seconds

    @staticmethod
    def entry_bytes(group: Choice) -> int:
        """For each baby step."""
        return group.engine.class_bytes

    def __init__(self, group: Choice, symmetric: bool) -> None:
        self._law, self._symmetric = group.law, symmetric
        self._table: defaultdict[Hashable, list[int]] = defaultdict(list)
        self.period: int | None = None

    def _fingerprint(self, d: Divisor) -> Hashable:
        return d.u if self._symmetric else d

    def store(self, base: Divisor, count: int) -> Iterator[int]:
        """Go up to j = count, or stop where j*base = 0 and set `period`. Yields steps done."""
        here = zero = self._law.zero()
        for j in range(count + 1):
            if j and here == zero:
                self.period = j
                return
            self._table[self._fingerprint(here)].append(j)
            here = self._law.add(here, base)
            if j % _BLOCK == _BLOCK - 1:
                yield _BLOCK

    def walk(
        self, start: Divisor, stride: Divisor, count: int
    ) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """Yields steps done, and the (i, j) for which start + i*stride looks like j*base."""
        for i in range(count):
            yield 1, [(i, j) for j in self._table.get(self._fingerprint(start), ())]
            start = self._law.add(start, stride)
