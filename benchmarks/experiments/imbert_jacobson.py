"""The experiments of Imbert and Jacobson: gcds, Cantor against NUCOMP, chains and reduction."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from hecc import GF
from hecc.algebra.polynomial import Polynomial
from hecc.engines.native.group import NativeGroup
from hecc.engines.thresholds import thresholds_for
from hecc.native.library import check, lib

from ..general_law import FASTEST, Job, chosen, forced, on_polynomials, race, sample, steps
from ..harness import Bench, random_scalars

WEIL_DESCENT = [(7, 23), (8, 23), (16, 31), (16, 37), (31, 5)]  # genus, m
DEGREES_M = [2**i for i in range(1, 12)]
GENERA = (5, 7, 10, 20, 50, 100)
OPERATIONS = ("add", "double", "triple")
ALGORITHMS = ("cantor", "nucomp", "auto")


def run(bench: Bench) -> None:
    def row(title: str, measure: Callable[..., Mapping[str, Any]], *arguments: Any) -> None:
        if bench.wants(title):
            bench.note(title, **measure(bench.rounds, *arguments))

    for genus, m in WEIL_DESCENT:
        row(f"Weil descent, genus {genus}, m = {m}: microseconds", _weil_descent, 2**m, genus)
    for m in DEGREES_M:
        for genus in GENERA:
            row(f"map, m = {m}, genus {genus}: NUCOMP over Cantor", _cell, 2**m, genus)
    for m in (4, 32, 128, 512, 2048):
        for operation in ("XGCD", "XGCD_LEFT", "XGCD_PARTIAL"):
            title = (
                f"gcd, m = {m}, {operation}: pseudo-division and half-gcd over Euclid, by degree"
            )
            row(title, _gcds, 2**m, operation)
    for m in (4, 32, 256):
        for genus in (5, 20, 100):
            row(f"chains, m = {m}, genus {genus}: over NAF", _chains, 2**m, genus)
    for genus in (5, 20):
        row(f"reduction, m = 16, genus {genus}: fast over Cantor's", _reductions, 2**16, genus)


def _operations(rounds: int, q: int, genus: int) -> dict[str, dict[str, float]]:
    D = sample(q, genus)
    choices = {algorithm: chosen(D, algorithm) for algorithm in ALGORITHMS}
    jobs = {o: {name: steps(D, c, o) for name, c in choices.items()} for o in OPERATIONS}
    double_add = forced(D, thresholds_for(GF(q), FASTEST)._replace(double_add=1))
    jobs["triple"]["double_add"] = steps(D, double_add, "triple")
    return {operation: race(jobs[operation], 4 * rounds) for operation in OPERATIONS}


def _weil_descent(rounds: int, q: int, genus: int) -> dict[str, float]:
    """Table 4, with doubling and tripling beside it."""
    times = _operations(rounds, q, genus)
    return {f"{a}_{o}": times[o][a] * 1e6 for o in OPERATIONS for a in ALGORITHMS[:2]}


def _cell(rounds: int, q: int, genus: int) -> dict[str, float]:
    """Tables 3, 6 and 7. The last figure is the worst of the three, and is to stay below 1.1."""
    times = _operations(rounds, q, genus)
    figures = {operation: t["nucomp"] / t["cantor"] for operation, t in times.items()}
    figures["double_add_over_nutripl"] = times["triple"]["double_add"] / times["triple"]["nucomp"]
    losses = (t.pop("auto") / min(t.values()) for t in times.values())
    return figures | {"auto_over_best": max(losses)}


def _gcds(rounds: int, q: int, operation: str) -> dict[str, str]:
    """Table 1. The half-gcd ends in the faster kind of single step."""
    figures, best = {}, thresholds_for(GF(q), FASTEST)
    euclid = best._replace(euclid=1, half_gcd=0)
    for degree in (5, 20, 100, 250, 1000)[: 5 if q <= 2**128 else 4]:
        drop = (degree + 1) // 2 if operation == "XGCD_PARTIAL" else degree
        half = best._replace(half_gcd=min(drop, best.half_gcd or drop))
        methods = {"euclid": euclid, "pseudo": euclid._replace(euclid=0), "half": half}
        t = race({k: on_polynomials(q, degree, operation, m) for k, m in methods.items()}, rounds)
        figures[f"{degree}:"] = f"{t['pseudo'] / t['euclid']:.2f} {t['half'] / t['euclid']:.2f}"
    return figures


def _repeated(function: Callable[[], object]) -> Job:
    return lambda count: lambda: [function() for _ in range(count)]


def _chains(rounds: int, q: int, genus: int) -> dict[str, float]:
    """Table 8, and the window that `k * D` uses."""
    D = sample(q, genus)
    D, scalars = D.parent().curve.jacobian()(D), random_scalars(160, 4 if genus < 100 else 1)

    def job(method: str) -> Job:
        return _repeated(lambda: [D.multiply(k, method) for k in scalars])

    t = race({method: job(method) for method in ("naf", "double-base", "window")}, rounds)
    return {method: t[method] / t["naf"] for method in ("double-base", "window")}


def _reduction(group: NativeGroup, u: Polynomial, v: Polynomial) -> Job:
    """The C alone: converting the operands takes as long as reducing them."""
    out, a, b = group.new(), group.integers(u), group.integers(v)
    return _repeated(lambda: check(lib.hecc_reduce(group.handle, out, a[0], b[0], 0)))


def _reductions(rounds: int, q: int, genus: int) -> dict[str, float]:
    """Table 9: a divisor of degree m*g, made of random points."""
    D, generator, figures = sample(q, genus), Random(1), {}
    C, tuned = D.parent().curve, thresholds_for(GF(q), FASTEST)
    engines = [forced(D, tuned._replace(nucomp=fast)).engine for fast in (0, 1)]
    ring = C.field.polynomial_ring()
    u, v = ring.one(), ring.zero()
    for multiple in (2, 8, 32, 128)[: 4 if genus < 20 else 3]:
        while u.degree() < multiple * genus:
            x, y = C.random_point(generator)
            if value := u(x):
                u, v = u * ring([-x, 1]), v + u * ((y - v(x)) / value)
        jobs = {i: _reduction(e, u, v) for i, e in enumerate(engines)}
        t = race(jobs, rounds)
        figures[f"{multiple}g:"] = t[1] / t[0]
    return figures
