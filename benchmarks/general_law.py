"""What the experiments on the general law share: operands, forced methods, and a quick race."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import TypeVar

from hecc import GF, HyperellipticCurve, InvalidInputError, cpu_features
from hecc.curves.divisor import DivisorClass
from hecc.engines.choice import Choice, build, choose, plan
from hecc.engines.native.probe import PolynomialProbe
from hecc.laws import gcd
from hecc.laws.law import Thresholds
from hecc.native.backend import Backend

Name = TypeVar("Name")
Job = Callable[[int], Callable[[], object]]  # from a count, a function that does that many
_CALL_SECONDS = 3e-4
_RACE_SECONDS = 0.006  # for each contender in each round


@cache
def sample(q: int, genus: int) -> DivisorClass:
    """A random class of full degree, on a random imaginary curve drawn through it. This is much
    quicker than looking for points.
    """
    ring, generator = GF(q).polynomial_ring(), Random(genus)
    while True:
        u, w, h = (ring.random_element(genus + i, monic=True, seed=generator) for i in (0, 1, 0))
        v, h = ring.random_element(genus - 1, seed=generator), h if q % 2 == 0 else ring.zero()
        with suppress(InvalidInputError):
            D = HyperellipticCurve(u * w + v * (v + h), h=h).jacobian(algorithm="nucomp")(u, v)
            if q**genus < 2**8 or q > 2**8 or genus > 16 or 2**8 * 3**5 * D:  # no early zero
                return D


FASTEST = Backend.of("native")
SCALAR = Backend.of(
    "native", "+".join(name for name in cpu_features() if name != "avx2") or "portable"
)


def forced(D: DivisorClass, thresholds: Thresholds, code: Backend = FASTEST) -> Choice:
    """The general law on the curve of D, with these thresholds."""
    model = D.parent()._model
    wanted = plan(model, "nucomp" if thresholds.nucomp else "cantor")
    return build(model, wanted._replace(thresholds=thresholds), code)


def chosen(D: DivisorClass, algorithm: str) -> Choice:
    return choose(D.parent()._model, FASTEST, algorithm)


def steps(D: DivisorClass, choice: Choice, operation: str) -> Job:
    """A chain of one operation, each on the result of the last. "mixed" is that of a ladder."""
    engine = choice.engine
    a = engine.load(D._divisor())
    twice = engine.add(a, a)
    jobs: dict[str, Job] = {
        "add": lambda n: partial(choice.packs.progression, twice, a, n + 1),
        "double": lambda n: partial(engine.double_base, a, 2**n),
        "triple": lambda n: partial(engine.double_base, a, 3**n),
        "mixed": lambda n: partial(engine.straus, [((32 ** (n + 1) - 1) // 31, a)], 1, "auto"),
    }
    return jobs[operation]


def on_polynomials(
    q: int, degree: int, operation: str, thresholds: Thresholds, code: Backend = FASTEST
) -> Job:
    """An operation of `hecc_poly_operation` at this degree. In Python it is always XGCD-LEFT."""
    ring, generator = GF(q).polynomial_ring(), Random(degree)
    a = ring.random_element(degree, seed=generator)
    b = ring.random_element(degree - (operation == "XGCD_PARTIAL"), monic=True, seed=generator)
    if code.name == "python":
        return lambda n: lambda: [gcd.xgcd_left(a, b, gcd.adaptive(thresholds)) for _ in range(n)]
    bound = degree // 2 if operation == "XGCD_PARTIAL" else 0
    probe = PolynomialProbe(forced(sample(q, 1), thresholds, code).engine, operation, a, b, bound)
    return lambda n: partial(probe.run, n)


def _seconds(function: Callable[[], object]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def race(jobs: Mapping[Name, Job], rounds: int) -> dict[Name, float]:
    """The least time for one unit of each job. They take turns, and all do the same count."""
    count, first = 1, next(iter(jobs.values()))
    first(1)()  # a first call may import a module
    while (took := _seconds(first(count))) < _CALL_SECONDS and count < 2048:
        count *= 2
    functions = {name: job(count) for name, job in jobs.items()}
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds * max(1, int(_RACE_SECONDS / took))):
        for name, function in functions.items():
            best[name] = min(best[name], _seconds(function) / count)
    return best
