"""Discrete logarithms. The methods are loaded on first use, to keep `import hecc` quick."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..algebra.counting import uncounted
from ..algebra.field import FieldElement, Seed
from ..curves.divisor import DivisorClass

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _entry_points() -> Any:
    return import_module("hecc.logarithms.entry_points")


@uncounted()
def discrete_log(
    target: DivisorClass,
    base: DivisorClass,
    *,
    order: int | None = None,
    bounds: tuple[int, int] | None = None,
    method: str = "auto",
    executor: Executor | None = None,
    workers: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    budget: float | None = None,
    memory: int | None = None,
    seed: Seed = None,
) -> int:
    """The least k >= 0 with k*base = target, or a k from bounds[0] to bounds[1]. It is checked.

    `order` is that of the base or a multiple of it, and is found if it is needed and not given.
    `method` is "auto", "pohlig-hellman", "bsgs", "rho", "kangaroo", "index-calculus", "frey-rueck"
    or "rueck". An `executor` shares the work, and `workers` is its size if hecc cannot tell. A run
    resumes from its `checkpoint` file. `budget` is in estimated seconds, 600 by default, and past
    it `OutOfReachError` comes at once. `memory` caps tables and relations, in bytes.

    >>> D = HyperellipticCurve("y^2 = x^5 + x + 3", field=65521).jacobian().random_element(seed=1)
    >>> discrete_log(1234567 * D, D)
    1234567
    >>> G = named_curve("gaudry-schost").generator
    >>> discrete_log((10**40 + 271828) * G, G, bounds=(10**40, 10**40 + 10**6)) - 10**40
    271828
    """
    problem = base, order, bounds, method, memory
    return int(_entry_points().solve(target, problem, executor, workers, checkpoint, budget, seed))


@uncounted()
def discrete_log_estimate(
    base: DivisorClass,
    *,
    order: int | None = None,
    bounds: tuple[int, int] | None = None,
    method: str = "auto",
    budget: float | None = None,
    memory: int | None = None,
) -> list[tuple[str, int, float]]:
    """What `discrete_log` would do with these arguments, however long that would take.

    Each stage is a method, the prime or the size of the interval that it searches, and the
    estimated seconds on one core. `budget` is only for finding the order.

    >>> G = named_curve("gaudry-schost")
    >>> [(method, size, seconds)] = discrete_log_estimate(G.generator, order=G.order)
    >>> method, size == G.order, seconds > 2**100
    ('rho', True, True)
    """
    return list(_entry_points().estimate((base, order, bounds, method, memory), budget))


@uncounted()
def frey_rueck(
    target: DivisorClass,
    base: DivisorClass,
    *,
    order: int | None = None,
    budget: float | None = None,
    seed: Seed = None,
) -> tuple[FieldElement, FieldElement]:
    """The same logarithm in GF(q^k), by the Tate pairing, where k is the embedding degree.

    It returns (power, root). The root has the order of the base, and if the target is n times the
    base, the power is root^n. A target outside the base's group may give a power too, so check n.
    `discrete_log` does that, and goes on to find n if PARI is installed.

    >>> D = 10 * HyperellipticCurve("y^2 = x^5 + 1", field=1063).jacobian().random_element(seed=1)
    >>> power, root = frey_rueck(31415 * D, D)
    >>> root.parent().order() == 1063**4, D.order(), root**31415 == power != 1
    (True, 112997, True)
    """
    power, root = _entry_points().reduce(target, base, order, budget, seed)
    return power, root
