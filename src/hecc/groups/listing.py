"""The reduced divisors with a given u, and all classes of a small Jacobian."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod

from ..algebra.polynomial import Polynomial
from ..engines.engine import Engine, Raw
from ..models.divisors import divisors_over, join
from ..models.model import Divisor, Model
from ..runtime.progress import Progress


def with_u(model: Model, u: Polynomial) -> tuple[int, Iterator[Divisor]]:
    """Their number, and the divisors, for a monic u of degree g at most."""
    if model.kind == "inert" and u.degree() % 2:
        return 0, iter(())
    choices = [
        sorted(divisors_over(model, *factor), key=lambda d: d.v.to_integers())
        for factor in u.factor()
    ]
    weights = range(model.genus - u.degree() + 1 if model.kind == "real" else 1)
    joined = (join(model, parts) for parts in product(*choices))
    count = prod(map(len, choices)) * len(weights)
    return count, (d._replace(n=n) for d in joined for n in weights)


def span(engine: Engine, basis: list[tuple[int, Raw]]) -> list[Raw]:
    """All classes that independent ones of the given orders generate, by u and then by v."""
    found = [engine.load(engine.model.zero())]
    with Progress("listing classes", 2 * prod(n for n, _ in basis)) as progress:
        for n, a in basis:
            for i in range(len(found) * (n - 1)):
                found.append(engine.add(found[i], a))
                progress.advance()

        def key(a: Raw) -> tuple[int, ...]:
            progress.advance()
            row, g = engine.row(a), engine.model.genus
            return (*row[g::-1], *row[2 * g : g : -1], row[-1])

        return sorted(found, key=key)
