"""Bases of the subgroups that random classes generate, prime by prime."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import reduce
from itertools import zip_longest
from math import isqrt, prod
from random import Random

from ..engines.choice import Choice
from ..engines.engine import Raw
from ..runtime.budget import Budget, cost
from ..runtime.costs import RATES
from ..runtime.limits import MAX_TABLE_BYTES
from ..runtime.progress import Progress
from .element import value
from .sampling import random_class
from .search.shanks import Search, effort, is_zero

_WHAT = "finding the structure of the group"


class PrimaryGroup:
    """The group that some classes generate, whose orders are powers of one prime.

    Its basis is independent, because the multiples of order `prime` are. So `size` is proved.
    """

    def __init__(self, group: Choice, prime: int, budget: Budget) -> None:
        self._group, self._engine, self._budget, self.prime = group, group.engine, budget, prime
        self.basis: list[tuple[int, Raw]] = []  # (e, a class of order prime^e)

    def size(self) -> int:
        return int(self.prime ** sum(e for e, _ in self.basis))

    def include(self, a: Raw) -> bool:
        """Add a class. Returns whether the group grew."""
        engine, prime, before = self._engine, self.prime, self.size()
        while not is_zero(self._group, a):
            e, last = 1, a
            while not is_zero(self._group, multiple := engine.multiply(last, prime)):
                e, last = e + 1, multiple
            if (digits := self._logarithm(last)) is None:
                self.basis.append((e, a))
                break
            used = [i for i, digit in enumerate(digits) if digit]
            least = min(used, key=lambda i: self.basis[i][0])
            if self.basis[least][0] < e:  # a takes the place of a class of lower order
                self.basis[least], a = (e, a), self.basis[least][1]
                continue
            terms = [(digits[i] * prime ** (self.basis[i][0] - e), self.basis[i][1]) for i in used]
            a = engine.subtract(a, engine.straus(terms, 0, "auto"))
        return self.size() > before

    def _logarithm(self, target: Raw) -> list[int] | None:
        """A class of prime order in terms of the basis's multiples of prime order."""
        engine, prime = self._engine, self.prime
        bases = [engine.multiply(b, prime ** (e - 1)) for e, b in self.basis]
        if len(bases) != 1:
            return self._meet(target, bases) if bases else None
        work = effort(self._group, prime)
        self._budget.spend(work.seconds, _WHAT)
        with Progress(_WHAT, work.babies + work.giants) as progress:
            search = Search(self._group, bases[0], work.babies, progress)
            return next(([k] for k in search.solutions(target, 0, prime - 1)), None)

    def _meet(self, target: Raw, bases: list[Raw]) -> list[int] | None:
        """Baby steps cover the low part of each digit, and giant steps the high part."""
        engine, prime, lows = self._engine, self.prime, []
        room = min(isqrt(prime ** len(bases)), MAX_TABLE_BYTES // (engine.class_bytes + 250))
        for _ in bases:
            lows.append(min(prime, room))
            room //= lows[-1]
        highs = [-(-prime // low) for low in lows]
        steps = prod(lows) + prod(highs)
        each = 3 * engine.step_seconds + RATES["structure"]["table entry"]
        self._budget.spend(cost(steps, each), _WHAT)
        strides = [engine.multiply(b, -low) for b, low in zip(bases, lows, strict=True)]
        table: dict[Hashable, int] = {}
        with Progress(_WHAT, steps) as progress:
            for j, a in enumerate(self._box(engine.subtract(target, target), bases, lows)):
                table[engine.key(a)] = j
                progress.advance()
            for i, a in enumerate(self._box(target, strides, highs)):
                if (j := table.get(engine.key(a), -1)) >= 0:
                    parts = zip(_digits(j, lows), _digits(i, highs), lows, strict=True)
                    return [(baby + giant * low) % prime for baby, giant, low in parts]
                progress.advance()
        return None

    def _box(self, start: Raw, steps: list[Raw], counts: list[int]) -> Iterator[Raw]:
        """start + c_0*steps[0] + ... for c_i < counts[i], with c_0 running fastest."""
        for _ in range(counts[-1]):
            yield from self._box(start, steps[:-1], counts[:-1]) if steps[1:] else [start]
            start = self._engine.add(start, steps[-1])


def _digits(n: int, radices: list[int]) -> Iterator[int]:
    for radix in radices:
        n, digit = divmod(n, radix)
        yield digit


def invariants(group: Choice, factors: Counter[int], budget: Budget) -> list[tuple[int, Raw]]:
    """Independent generators with their orders, each dividing the next, given the group's order."""
    engine, generator, order, bases = group.engine, Random(0), value(factors), []
    classes: list[Raw] = []
    for prime, e in factors.items():
        part, used = PrimaryGroup(group, prime, budget), 0
        while part.size() < prime**e:
            if used == len(classes):
                classes.append(random_class(engine, generator))
            part.include(engine.multiply(classes[used], order // prime**e))
            used += 1
        bases.append(sorted(((prime**k, b) for k, b in part.basis), key=lambda pair: -pair[0]))
    layers = [[pair for pair in layer if pair] for layer in zip_longest(*bases)]
    return [
        (prod(n for n, _ in layer), reduce(engine.add, (b for _, b in layer)))
        for layer in reversed(layers)
    ]
