"""The choice of a method for each prime of the order, and for what bounds leave of an interval."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from ..curves.divisor import DivisorClass
from ..engines.table import Choice
from ..errors import OutOfReachError, UnsupportedError
from ..runtime.budget import duration
from .generic import baby_steps
from .generic.collisions import Kangaroos, Rho

GENERIC = ("bsgs", "rho", "kangaroo")
SPECIAL = ("index-calculus", "frey-rueck", "rueck")
SMALLEST_WALK = 2**10  # a range below this goes to baby steps, whatever the method
_SMALLEST_MATRIX = 2**24  # and a prime below this, if it is too small for index calculus
_TABLE_BYTES = 2**26  # of baby steps that no one asked for
_SHORT = 0.03  # seconds, below which nothing cleverer is looked for
_PLAIN = 1.0  # seconds of baby steps, where the user asked for workers or a checkpoint


class Stage(NamedTuple):
    """`digits` searches among `size` values, each of which takes `seconds` on one core."""

    method: str
    size: int
    seconds: float
    digits: int = 1
    serial: float = inf  # the part of the seconds that no worker can take

    def wall_seconds(self, workers: int) -> float:
        serial = min(self.serial, self.seconds)
        return self.digits * (serial + (self.seconds - serial) / workers if serial < inf else inf)


class Plan(NamedTuple):
    primes: list[Stage]
    interval: Stage | None = None

    def stages(self) -> list[Stage]:
        return [*self.primes, *filter(None, [self.interval])]

    def seconds(self, workers: int = 1) -> float:
        return sum(stage.wall_seconds(workers) for stage in self.stages())

    def describe(self, stage: Stage) -> str:
        bits = stage.size.bit_length()
        what = (
            f"an interval of {bits} bits" if stage is self.interval else f"a prime of {bits} bits"
        )
        times = f", {stage.digits} times" * (stage.digits > 1)
        return f"{stage.method} for {what}{times}: {duration(stage.wall_seconds(1))}"


class Planner(NamedTuple):
    """`walking` is the group of the generic methods, which may be on another model than the base.
    `long` says that the user has prepared for a long run, with workers or a checkpoint.
    """

    base: DivisorClass
    walking: Choice
    method: str
    memory: int
    workers: int
    long: bool

    def generic(self, size: int, *, is_prime: bool) -> Stage:
        work = baby_steps.capped_effort(self.walking, size, self.memory)
        table = Stage("bsgs", size, work.seconds)
        if self.method == "bsgs" or size < SMALLEST_WALK:
            return table
        walk = Rho if is_prime and self.method != "kangaroo" else Kangaroos
        walking = Stage(walk.method, size, walk.seconds(self.walking, size), serial=0)
        is_modest = baby_steps.table_bytes(self.walking, work.babies) <= _TABLE_BYTES
        if self.method in GENERIC or not is_modest or (self.long and work.seconds > _PLAIN):
            return walking
        return table if table.seconds < walking.seconds else walking

    def _special(self, method: str, r: int, order: int, e: int) -> Stage | str:
        """The stage, or why the method does not apply. Its modules are loaded only here."""
        from .index_calculus import factor_base  # noqa: PLC0415
        from .transfer import pari, rueck, tate_reduction  # noqa: PLC0415

        group, model = self.base.parent()._choice, self.base.parent()._model
        if method == "rueck":
            if r != model.field.characteristic():
                return "the characteristic does not divide the order of the base"
            return Stage(method, r, rueck.seconds(group, r))
        if method == "frey-rueck":
            if (seconds := tate_reduction.seconds(model, r)) is None:
                return "no field within hecc's limits has the roots of unity of the base's order"
            return Stage(method, r, seconds) if pari.command(self.memory) else pari.MISSING
        if model.genus < 3:
            return f"it needs genus 3 or more, not {model.genus}"
        if e > 1 and r >= _SMALLEST_MATRIX:
            return "the square of the largest prime divides the order of the base"
        period = factor_base.orbits_for(order // r * self.base, r).period
        if e == 1 and (forecast := factor_base.forecast(group, r, period, self.memory)):
            return Stage(method, r, forecast.seconds + _SHORT, serial=forecast.linear_seconds)
        if r < _SMALLEST_MATRIX:
            return self._replace(method="bsgs").generic(r, is_prime=True)
        if forecast := factor_base.forecast(group, r, period, inf):
            needed = f"{1.1 * forecast.memory(model.genus):.2g}"
            reason = f"would take {duration(forecast.seconds)} and memory={needed} bytes"
        else:
            reason = "has no factor base in reach that suits a subgroup of this size"
        if self.method == method:
            raise OutOfReachError(f"index calculus {reason}: try method='auto'")
        return reason

    def _prime(self, r: int, e: int, order: int, *, forced: bool) -> Stage:
        best = self.generic(r, is_prime=True)
        if forced:
            special = self._special(self.method, r, order, e)
            if isinstance(special, str):
                raise UnsupportedError(f"the method {self.method!r} does not apply: {special}")
            best = special if r >= SMALLEST_WALK else best
        elif self.method in ("auto", *SPECIAL) and best.seconds > _SHORT and r >= SMALLEST_WALK:
            options = [self._replace(method="auto")._special(m, r, order, e) for m in SPECIAL]
            stages = [best, *(option for option in options if isinstance(option, Stage))]
            best = min(stages, key=lambda stage: stage.wall_seconds(self.workers))
        return best._replace(digits=e)

    def _prefixes(self, stages: list[Stage]) -> Iterator[tuple[list[Stage], int]]:
        """Ever more digits, the cheapest first, with the modulus that they give."""
        modulus = 1
        yield [], modulus
        for i, stage in enumerate(stages):
            for digits in range(1, stage.digits + 1):
                modulus *= stage.size
                yield [*stages[:i], stage._replace(digits=digits)], modulus

    def plan(self, primes: Counter[int], order: int | None, width: int | None) -> Plan:
        """`primes` are the known ones of the order, and `width` is the size of the bounds."""
        p = self.base.parent()._model.field.characteristic()
        aim = p if self.method == "rueck" and p in primes else max(primes, default=0)
        stages = [
            self._prime(r, e, order or 1, forced=self.method in SPECIAL and r == aim)
            for r, e in primes.items()
        ]
        stages.sort(key=lambda stage: stage.wall_seconds(self.workers) / stage.digits)
        if width is None or self.method in ("rho", *SPECIAL):
            return Plan(stages)
        width = min(width, order or width)
        plans = (
            Plan(taken, self.generic(-(-width // modulus), is_prime=False))
            for taken, modulus in self._prefixes(stages)
        )
        return min(plans, key=lambda plan: plan.seconds(self.workers))
