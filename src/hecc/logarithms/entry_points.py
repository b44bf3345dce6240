"""The bodies of the public functions."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..algebra.field import FieldElement, generator_for
from ..curves.divisor import DivisorClass
from ..errors import OutOfReachError, UnsupportedError, brief
from ..runtime.budget import Budget
from ..runtime.workers import Workers
from .pohlig_hellman import Solver, not_a_multiple
from .problem import Problem


def _beside(target: Any, problem: Problem) -> DivisorClass:
    jacobian = problem.base.parent()
    return DivisorClass(jacobian, jacobian._raw_of(target, "the target"))


def solve(
    target: Any,
    given: tuple[Any, ...],
    executor: Any,
    count: Any,
    path: Any,
    budget: Any,
    seed: Any,
) -> int:
    problem, workers = Problem(*given), Workers(executor, count)
    return Solver(problem, _beside(target, problem), workers, path, Budget(budget), seed).solve()


def estimate(given: tuple[Any, ...], budget: Any) -> list[tuple[str, int, float]]:
    problem = Problem(*given)
    plan = problem.plan(problem.planner(1, long=False), Budget(budget))
    return [(stage.method, stage.size, stage.wall_seconds(1)) for stage in plan.stages()]


def reduce(
    target: Any, base: Any, order: Any, seconds: Any, seed: Any
) -> tuple[FieldElement, FieldElement]:
    problem, budget = Problem(base, order, None, "auto", None), Budget(seconds)
    target, generator, model = _beside(target, problem), generator_for(seed), base.parent()._model
    problem.factor_order(budget)
    n, reduction = problem.order or 1, import_module(f"{__package__}.transfer.tate_reduction")
    if n * target:
        raise not_a_multiple(f": the base's order {brief(n)} does not kill it")
    if n == 1:
        return model.field.one(), model.field.one()
    if n % model.field.characteristic() == 0:
        raise UnsupportedError(
            "the characteristic divides the order of the base, so no field has the roots of unity: "
            "discrete_log has method='rueck' for that part"
        )
    if (k := reduction.embedding_degree(model, n)) is None:
        raise OutOfReachError(
            "the embedding degree is so large that GF(q^k) is past hecc's limits: use discrete_log"
        )
    budget.require(reduction.pairing_seconds(model, n, k), f"the pairing over GF(q^{k})")
    power, root = reduction.reduce(target, problem.base, problem.primes.items(), k, generator)
    return power, root
