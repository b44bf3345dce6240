"""What the experiments on discrete logarithms share."""

from __future__ import annotations

import time
from concurrent.futures import Executor
from itertools import count
from math import pi, sqrt
from random import Random
from typing import Any

from hecc import DivisorClass, HyperellipticCurve, discrete_log
from hecc.logarithms.generic.collisions import Rho
from hecc.logarithms.part import Part, Run
from hecc.runtime.checkpoint import Checkpoint
from hecc.runtime.limits import MAX_TABLE_BYTES
from hecc.runtime.workers import Workers

from .harness import random_curve

SMART_5 = "x^13 + x^11 + x^9 + x^5 + 1"
Subgroup = tuple[DivisorClass, int]  # a class and its prime order


def subgroup(curve: HyperellipticCurve) -> Subgroup:
    """That of the largest prime."""
    J = curve.jacobian()
    r = J.factored_order()[-1][0]
    return J.order() // r * J.random_element(seed=1), r


def random_subgroup(q: int, genus: int, bits: float) -> Subgroup:
    """On the first random curve with a prime above 2^(bits - 1)."""
    groups = (subgroup(random_curve(q, genus, seed=seed)) for seed in count())
    return next((D, r) for D, r in groups if D and r > 2 ** (bits - 1))


def ideal_steps(r: int) -> float:
    """Of a random walk with the negation map."""
    return sqrt(pi * r / 4)


def timed(group: Subgroup, seed: int, **options: Any) -> tuple[float, float]:
    """The seconds of one random logarithm, by the clock and of this process's CPU time."""
    D, r = group
    k = Random(f"logarithm {seed}").randrange(r)
    target, start = k * D, (time.perf_counter(), time.process_time())
    if discrete_log(target, D, order=r, seed=seed, **options) != k:
        raise RuntimeError("a logarithm is wrong")
    return time.perf_counter() - start[0], time.process_time() - start[1]


def rho_steps(group: Subgroup, seed: int, executor: Executor | None = None) -> int:
    """The additions of all walkers in one random logarithm."""
    (D, r), generator = group, Random(seed)
    k, seconds = generator.randrange(1, r), Rho.seconds(D.parent()._choice, r)
    run = Run(Workers(executor), Checkpoint(None, "walk", dict), generator, MAX_TABLE_BYTES)
    search = Rho(Part("", k * D, D, r, r, seconds), run)
    if search.solve() != k:
        raise RuntimeError("a logarithm is wrong")
    return search.steps
