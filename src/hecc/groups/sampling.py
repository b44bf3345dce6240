"""Random classes. A seed gives the same class on every engine."""

from __future__ import annotations

from functools import cache
from itertools import count
from math import ceil, log2
from random import Random

from ..algebra.field import random_below
from ..engines.engine import Engine, Raw
from ..models.divisors import divisors_over, join
from ..models.model import Divisor, Model

_CLOSENESS_BITS = 32


def random_class(engine: Engine, generator: Random) -> Raw:
    """Exactly uniform over small fields in low genus, and otherwise a sum of prime divisors.

    By Weil's bound, a non-trivial character has a mean below b = (4g + 16)/q^(d/2) on the prime
    divisors of degree d. So a sum of N of them is within sqrt(#J)*b^N of uniform.
    """
    model = engine.model
    g, log_q = model.genus, log2(model.field.order())
    step = 2 if model.kind == "inert" else 1
    degree = next(d for d in count(step, step) if d * log_q / 2 >= log2(4 * g + 16) + 4)
    if degree > g or (degree > 1 and g <= 4):
        return engine.load(_by_rejection(model, generator))
    wanted = g * (log_q / 2 + log2(1 + 2 ** (-log_q / 2))) + _CLOSENESS_BITS
    number = ceil(wanted / (degree * log_q / 2 - log2(4 * g + 16)))
    terms = [engine.load(_prime_divisor(model, degree, generator)) for _ in range(number)]
    while len(terms) > 1:  # by halves, so that most sums are of low degree
        half = len(terms) // 2
        terms = [*map(engine.add, terms[:half], terms[half:]), *terms[2 * half :]]
    return terms[0]


def _prime_divisor(model: Model, degree: int, generator: Random) -> Divisor:
    ring = model.field.polynomial_ring()
    n = (model.genus - degree) // 2 if model.kind == "real" else 0
    while True:
        prime = ring.random_element(degree, monic=True, seed=generator)
        if prime.is_irreducible() and len(pair := divisors_over(model, prime)) == 2:
            return pair[random_below(generator, 2)]._replace(n=n)


@cache
def _most_factors(q: int, degree: int) -> int:
    """A bound on the distinct prime factors of a polynomial: q^d/d primes at most have degree d."""
    factors = 0
    for d in range(1, degree + 1):
        taken = min(q**d // d, degree // d)
        factors, degree = factors + taken, degree - d * taken
    return factors


def _by_rejection(model: Model, generator: Random) -> Divisor:
    """Draw u and n, and a bit for each prime factor that u could have. Exactly one such draw
    gives each class.
    """
    g, q, ring = model.genus, model.field.order(), model.field.polynomial_ring()
    degrees = range(0, g + 1, 2 if model.kind == "inert" else 1)
    slots = [(d, n) for d in degrees for n in range(g - d + 1 if model.kind == "real" else 1)]
    while True:
        ticket = random_below(generator, sum(q**d for d, _ in slots))
        degree, n = next((d, n) for d, n in slots if (ticket := ticket - q**d) < 0)
        factors = ring.random_element(degree, monic=True, seed=generator).factor()
        bits = generator.getrandbits(_most_factors(q, g))
        if bits >> len(factors):
            continue
        parts = []
        for i, factor in enumerate(factors):
            if not (part := divisors_over(model, *factor)[bits >> i & 1 :]):
                break
            parts.append(part[0])
        else:
            return join(model, parts)._replace(n=n)
