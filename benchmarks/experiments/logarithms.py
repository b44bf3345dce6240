"""Discrete logarithms: rho beside Sage, its steps, index calculus, and two workers against one."""

from __future__ import annotations

import resource
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from statistics import mean, stdev

from hecc import HyperellipticCurve, discrete_log_estimate

from ..harness import Bench, External, Ratio
from ..logarithm_runs import (
    SMART_5,
    Subgroup,
    ideal_steps,
    random_subgroup,
    rho_steps,
    subgroup,
    timed,
)
from ..peers import sage_logarithm

SMALL_RUNS = 1000
SINGLE = {
    "row 5 of Smart's table over GF(2^13)": (SMART_5, 2**13, 120),
    "genus 16 over GF(2^5)": ("x^33 + x^9 + x^5 + x^3", 2**5, 600),
}


def _pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, get_context("spawn"))


def _against_sage(bench: Bench, title: str) -> None:
    group = random_subgroup(65521, 2, 32)

    def mean_time(method: str) -> float:
        return mean(timed(group, seed, method=method)[0] for seed in range(100))

    contenders = {name: External(partial(mean_time, name)) for name in ("auto", "bsgs", "kangaroo")}
    contenders["Sage"] = sage_logarithm.discrete_log(bench.peers, *group)
    bench.compare(title, contenders, Ratio("Sage", "auto", 200, 1000))


def _steps(bench: Bench, title: str) -> None:
    for q, genus, bits in ((4093, 2, 24), (65521, 2, 32), (2**14, 2, 27), (509, 3, 27)):
        group = random_subgroup(q, genus, bits)
        ratios = [rho_steps(group, seed) / ideal_steps(group[1]) for seed in range(SMALL_RUNS)]
        bench.note(
            f"{title}, genus {genus} over GF({q}), {group[1].bit_length()} bits",
            mean=mean(ratios),
            standard_error=stdev(ratios) / SMALL_RUNS**0.5,
            at_most=1.3,
        )


def _alone(group: Subgroup, runs: int) -> dict[str, float]:
    """In a new process, whose peak memory is then its own. Linux counts that in KiB."""
    clock, cpu = zip(*(timed(group, seed) for seed in range(runs)), strict=True)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return {"seconds": mean(clock), "cpu_seconds": mean(cpu), "megabytes": megabytes}


def _long(bench: Bench, title: str, group: Subgroup, runs: int, at_most: float) -> None:
    [(method, r, estimate)] = discrete_log_estimate(group[0], order=group[1])
    with _pool(1) as pool:
        figures = pool.submit(_alone, group, runs).result()
    known = {"method": method, "bits": r.bit_length(), "runs": runs, "estimate": estimate}
    bench.note(title, **known, **figures, seconds_at_most=at_most)


def _two_workers(bench: Bench, title: str) -> None:
    """A run of rho has a random length, so its time is scaled to the mean number of steps."""
    walks, seeds = random_subgroup(2**27 - 39, 2, 54), count()
    relations = subgroup(HyperellipticCurve(f"y^2 + y = {SMART_5}", field=2**15))

    def rho(pool: Executor | None) -> float:
        start, steps = time.perf_counter(), 0
        while steps < ideal_steps(walks[1]):
            steps += rho_steps(walks, next(seeds), pool)
        return (time.perf_counter() - start) * ideal_steps(walks[1]) / steps

    def index_calculus(pool: Executor | None) -> float:
        return timed(relations, 1, executor=pool, method="index-calculus")[0]

    with _pool(1) as one, _pool(2) as two:
        pools = {"no executor": None, "one worker": one, "two workers": two}
        ratios = Ratio("one worker", "two workers", 1.7), Ratio("no executor", "two workers")
        for name, measure in (("rho", rho), ("index calculus", index_calculus)):
            contenders = {key: External(partial(measure, pool)) for key, pool in pools.items()}
            bench.compare(f"{title}, {name}", contenders, *ratios)


def run(bench: Bench) -> None:
    if bench.wants(title := "a 32-bit prime order in genus 2"):
        _against_sage(bench, title)
    if bench.wants(title := "steps of rho over sqrt(pi r / 4)"):
        _steps(bench, title)
    if bench.wants(title := "a 56-bit prime order in genus 2"):
        _long(bench, title, random_subgroup(2**28 - 57, 2, 56), 4 * bench.rounds, 60)
    for title, (f, q, limit) in SINGLE.items():
        if bench.wants(title):
            group = subgroup(HyperellipticCurve(f"y^2 + y = {f}", field=q))
            _long(bench, title, group, bench.rounds, limit)
    title = "two workers against one"
    if bench.wants(f"{title}, rho") or bench.wants(f"{title}, index calculus"):
        _two_workers(bench, title)
