"""The cheapest mix of counting, the Cartier-Manin matrix and searches for a general curve."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import inf, log2
from typing import NamedTuple

from ..engines.table import Choice, choose
from ..groups.search.shanks import effort
from ..models.changes import twist
from ..models.forms import fastest_model
from ..models.model import Model
from ..runtime.limits import MAX_TABLE_BYTES
from .methods.cartier import matrix as cartier
from .methods.count import points as counting
from .proof import expected_span

_HOPELESS_BITS = 140  # of a window, past which no engine is built to estimate its search


def group_of(model: Model, native: bool) -> Choice | None:
    """An engine for the Jacobian, unless its classes have no form on any model."""
    working = fastest_model(model)
    return working and choose(working, "auto" if native else "python", "auto", "auto")


class Plan(NamedTuple):
    seconds: float
    counts: int  # over GF(q) to GF(q^counts)
    cartier: bool


class Planner:
    """Sizes are in bits, since they may be far too large for floats."""

    def __init__(self, model: Model, native: bool) -> None:
        self.model, self.native = model, native
        self._g, self._bits = model.genus, log2(model.field.order())

    @cached_property
    def group(self) -> Choice | None:
        return group_of(self.model, self.native)

    @cached_property
    def twist_group(self) -> Choice | None:
        return group_of(twist(self.model), self.native)

    def _tail(self, first: int, step: int = 1) -> float:
        """Twice `bounds.tail`."""
        geometric = 1 - 2 ** (-step * self._bits / 2)
        return log2(4 * self._g / first / geometric) - first * self._bits / 2

    def _options(self, n: int) -> float:
        """Of a_n, given the earlier ones."""
        return log2(4 * self._g / n) + n * self._bits / 2

    def _starts(self) -> Iterator[tuple[Plan, int, float]]:
        """Each way to gather knowledge, with the last exact coefficient and the modulus."""
        for with_cartier in (False, True):
            seconds = cartier.seconds(self.model, self.native) if with_cartier else 0
            modulus = 1 + with_cartier * log2(self.model.field.characteristic())
            for counts in range(self._g + 1):
                seconds += counting.seconds(self.model, counts, self.native) if counts else 0
                if seconds == inf:
                    break
                known = counts
                while known < self._g and self._options(known + 1) < modulus - 1e-9:
                    known += 1
                yield Plan(seconds, counts, with_cartier), known, modulus

    def _search(self, bits: float, *, whole: bool = False) -> float:
        """With the random classes, which are drawn in Python."""
        if bits > _HOPELESS_BITS:
            return 1e-7 * 2**bits / MAX_TABLE_BYTES if bits < 960 else inf
        if self.group is None:
            return inf
        size = int(2**bits) + 1
        span = size if whole else expected_span(size, self._g)
        return effort(self.group, span).seconds + 2e-3 * self._g**2

    def _order(self, known: int, modulus: float, given: bool) -> float:
        """A window is of use if its ends differ by a factor below 2."""
        if self._tail(known + 1) > -1:
            return inf
        return self._search(0 if given else self._g * self._bits + self._tail(known + 1) - modulus)

    def _rest(self, known: int, modulus: float) -> float:
        """From the order to L(T): the twist's order, and then a test of each L that fits."""
        if known == self._g - 1:
            return 0
        g, first = self._g, max(known, 1) + 2
        bits = (g - 1) * self._bits + self._tail(first, 2) + (0 if known else log2(2 * g))
        seconds = self._search(bits + 1 - modulus, whole=True)
        if seconds < 1e9 and self.twist_group is None:
            return inf
        each = (
            min(self._options(n), n * self._bits + self._tail(n + 2, 2))
            for n in range(known + 1, g - 1)
        )
        candidates = sum(max(options - modulus, 0) for options in each)
        if not candidates:
            return seconds
        test = 1e-4 * g * g * (1 if self.native else 300)
        return seconds + 0.02 * g * g + test * 2 ** min(candidates, 900)

    def best(self, *, polynomial: bool, given: bool = False) -> Plan:
        """For the order or for all of L(T), with the order `given` or not."""
        best = Plan(inf, 0, False)
        for plan, known, modulus in sorted(self._starts(), key=lambda s: (s[1] < self._g, s[0])):
            seconds = plan.seconds
            if known < self._g and seconds + 2e-3 * self._g**2 >= best.seconds:
                continue
            if known < self._g:
                seconds += self._order(known, modulus, given)
                seconds += self._rest(known, modulus) if polynomial and seconds < inf else 0
            best = min(best, plan._replace(seconds=seconds))
        return best

    def best_start(self, n: int) -> Plan:
        """For a_1 ... a_n, without a search."""
        plans = (plan for plan, known, _ in self._starts() if known >= n)
        return min(plans, default=Plan(inf, 0, False))
