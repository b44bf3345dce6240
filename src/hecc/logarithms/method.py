"""The form of a row in the table of methods for a logarithm."""

from __future__ import annotations

from collections.abc import Callable, Collection
from math import inf
from typing import NamedTuple

from ..curves.divisor import DivisorClass
from ..engines.choice import Choice
from ..models.model import Model
from .part import Part, Run

SMALLEST = 2**10  # of the sizes that repay setting out on anything cleverer than a table


class Question(NamedTuple):
    """A search among `size` values, which is a prime that divides `order` or else an interval.

    `walking` is the group of the generic methods, which may be on another model than the base.
    """

    base: DivisorClass
    walking: Choice
    memory: int
    size: int
    is_prime: bool
    order: int = 1
    is_forced: bool = False


class Stage(NamedTuple):
    """`digits` searches among `size` values, each of which takes `seconds` on one core."""

    method: str
    size: int
    seconds: float
    memory: float = 0  # bytes in tables
    serial: float = inf  # the part of the seconds that no worker can take
    digits: int = 1

    def wall_seconds(self, workers: int) -> float:
        serial = min(self.serial, self.seconds)
        return self.digits * (serial + (self.seconds - serial) / workers if serial < inf else inf)


def largest(model: Model, primes: Collection[int]) -> int:
    return max(primes, default=0)


class Method(NamedTuple):
    """`stage` gives its cost, or why it does not apply. `solve` gives None if it cannot decide.

    A generic method works in any group, and when it is forced it serves every prime. Another then
    serves the prime that it `aims` at.
    """

    name: str
    stage: Callable[[Question], Stage | str]
    solve: Callable[[Part, Run], int | None]
    is_generic: bool = False
    takes_intervals: bool = False
    aims: Callable[[Model, Collection[int]], int] = largest
