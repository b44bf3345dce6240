"""The reduced divisors with a given u, and all those of a small Jacobian."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from math import prod

from ..algebra.counting import uncounted
from ..algebra.field import digits
from ..algebra.polynomial import Polynomial
from ..models.divisors import divisors_over, join
from ..models.model import Divisor, Model

Over = Callable[[Polynomial, int], list[Divisor]]


def with_u(model: Model, u: Polynomial, over: Over | None = None) -> tuple[int, Iterator[Divisor]]:
    """Their number, and the divisors, for a monic u of degree g at most."""
    if model.kind == "inert" and u.degree() % 2:
        return 0, iter(())
    over = over or partial(divisors_over, model)
    choices = [sorted(over(*factor), key=lambda d: d.v.to_integers()) for factor in u.factor()]
    weights = range(model.genus - u.degree() + 1 if model.kind == "real" else 1)
    joined = (join(model, parts) for parts in product(*choices))
    count = prod(map(len, choices)) * len(weights)
    return count, (d._replace(n=n) for d in joined for n in weights)


def everything(model: Model) -> Iterator[Divisor]:
    q, g, ring = model.field.order(), model.genus, model.field.polynomial_ring()
    small = cache(partial(divisors_over, model))  # those of degree g come up only once

    def over(prime: Polynomial, power: int) -> list[Divisor]:
        return small(prime, power) if prime.degree() < g else divisors_over(model, prime, power)

    for degree in range(g + 1):
        for low in range(q**degree):
            with uncounted():
                u = ring.from_integers([*digits(low, q, degree), 1])
                found = list(with_u(model, u, over)[1])
            yield from found
