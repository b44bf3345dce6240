"""A herd of walkers: the unit of work of rho and the kangaroos."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...algebra.counting import uncounted
from ...curves.divisor import DivisorClass
from ...curves.internals import group_of, raw_of
from ...engines.engine import Pack
from .native import NativeWalkers
from .walks import Walkers

Place = tuple[int, int]  # (a, b), for a*base + b*target


class Course(NamedTuple):
    """What all herds of one search share. See `Walkers`."""

    base: DivisorClass
    target: DivisorClass
    lengths: list[int]
    rarity: int
    negation: bool


def _multiples(d: DivisorClass, scalars: Sequence[int]) -> Pack:
    packs, bits = group_of(d.parent()).packs, max(map(int.bit_length, scalars))
    width = max(min(len(scalars).bit_length() - 2, bits + 1), 2)
    return packs.fixed_base_many(packs.table(raw_of(d), bits + 1, width), scalars, 1)


class Herd:
    """Its places are all that travels to a worker or into a file. The classes are rebuilt there."""

    def __init__(self, course: Course, places: list[Place], age: int = 0) -> None:
        self._course, self._starts, self.age = course, places, age
        self._walkers: Walkers | NativeWalkers | None = None

    def __len__(self) -> int:
        return len(self._starts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Herd, (self._course, self.places(), self.age)

    def places(self) -> list[Place]:
        if self._walkers is None:
            return list(self._starts)
        moves = zip(self._starts, self._walkers.positions(), strict=True)
        return [(sign * (a + offset), sign * b) for (a, b), (sign, offset) in moves]

    def _wake(self) -> Walkers | NativeWalkers:
        base, target, lengths, rarity, negation = self._course
        group, count = group_of(base.parent()), len(self)
        packs, (of_base, of_target) = group.packs, zip(*self._starts, strict=True)
        both = _multiples(base, [*of_base, *lengths])
        starts = packs.add(packs.take(both, slice(count)), _multiples(target, of_target))
        course = packs.take(both, slice(count, None)), lengths, rarity, negation
        return group.backend.pick(Walkers, NativeWalkers)(group, starts, *course)

    @uncounted()
    def advance(self, rounds: int) -> list[tuple[int, int, Place]]:
        """The hash, the walker and the place of each distinguished class on the way."""
        walkers = self._walkers = self._walkers or self._wake()
        starts, sightings = self._starts, walkers.run(rounds)
        self.age += rounds
        return [
            (key, i, (sign * (starts[i][0] + offset), sign * starts[i][1]))
            for key, i, sign, offset in sightings
        ]
