"""Curves y^2 = x^5 + ax with a chosen embedding degree.

The method is that of Kawazoe and Takahashi, "Pairing-friendly hyperelliptic curves of type
y^2 = x^5 + ax": solve for p = c^2 + 2d^2 modulo n, as Cocks and Pinch do for elliptic curves.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice, product
from math import gcd, lcm
from random import Random
from typing import NamedTuple

import gmpy2

from ..algebra.counting import uncounted
from ..algebra.field import Seed, generator_for, random_below
from ..algebra.flint import prime_divisors
from ..algebra.galois import GF
from ..curves.curve import HyperellipticCurve
from ..errors import InvalidInputError, brief, in_range
from ..runtime.limits import MAX_FIELD_BITS
from .families import odd_prime, roots_of_unity
from .parameters import unsuitable
from .tuned import Pairing

MAX_DEGREE, MAX_BITS = 64, 1024
_M_BITS = 12  # m is made of primes below 2^12
_SPARSE_TRIES = 200_000


class Candidate(NamedTuple):
    p: int
    c: int
    d: int
    first_case: bool

    def frobenius(self) -> list[int]:
        """By Furukawa, Kawazoe and Takahashi's formula."""
        p, c, d, first_case = self
        if first_case:
            return [p * p, -4 * d * p, 8 * d * d, -4 * d, 1]
        return [p * p, 0, 4 * c * c - 2 * p, 0, 1]

    def coefficient(self) -> int:
        """The least a for which y^2 = x^5 + ax has that polynomial."""
        (p, c, d, first_case), e = self, (self.p - 1) // 8

        def fits(z: int) -> bool:
            if not first_case:
                return (z * z + 1) % p == 0
            return (z**4 + 1) % p == 0 and (2 * (-1) ** (e % 2) * d - (z + z**3) * c) % p == 0

        return next(a for a in count(2) if fits(pow(a, e, p)))


def _sparse_eigenvalues(bits: int, generator: Random) -> Iterator[int]:
    """Even numbers whose fourth power has a little over `bits` bits, with ever more bits set."""
    for attempt in count():
        top = (bits - 1 + random_below(generator, _M_BITS)) // 4
        weight = 1 + max(attempt // top, 1).bit_length() // 3 + attempt // 20_000
        yield sum({1 << top, *(2 << random_below(generator, top) for _ in range(weight))})


def _subgroup_order(k: int, bits: int, generator: Random) -> int:
    """A prime n = 1 modulo lcm(8, k), which if possible divides lambda^4 + 1 for a short lambda."""
    step, smooth = lcm(8, k), gmpy2.primorial(1 << min(_M_BITS, bits - 1))
    for value in islice(_sparse_eigenvalues(bits, generator), min(_SPARSE_TRIES, 64 << bits // 4)):
        n: int = value**4 + 1
        n //= int(gmpy2.gcd(n, smooth))
        if n.bit_length() == bits and n % step == 1 and gmpy2.is_prime(n):
            return n
    low, high = -(-(2 ** (bits - 1) - 1) // step), (2**bits - 2) // step + 1
    start = random_below(generator, max(high - low, 1))
    for i in range(high - low):
        if gmpy2.is_prime(n := (low + (start + i) % (high - low)) * step + 1):
            return int(n)
    raise InvalidInputError(f"no prime of {bits} bits is 1 modulo {step}: ask for more bits")


def _residues(k: int, n: int) -> list[tuple[int, int, bool]]:
    """Each c and d modulo n, with its case, for which n divides #J and p has the order k."""
    field, primes = GF(n), prime_divisors(k)
    powers = (field(i) ** ((n - 1) // k) for i in count(2))
    root = next(r for r in powers if all(r ** (k // q) != 1 for q in primes))
    found = set()
    for i, xi in product(range(k), roots_of_unity(8, field)):
        if gcd(i, k) == 1:
            alpha, beta, gamma = root**i, xi**2, xi + 1 / xi
            c, d = (alpha + beta) / (gamma * (beta + 1)), (alpha * beta + 1) / (2 * (beta + 1))
            found.add((int(c), int(d), True))
            found.add((int(beta * (alpha - 1) / 2), int((alpha + 1) / (2 * gamma)), False))
    return sorted(found)


def _least_prime(k: int, n: int) -> Candidate:
    """The least suitable p, among ever more multiples of n added to c and d."""
    residues, done = _residues(k, n), 0
    for bound in (2**i for i in count()):
        shifts = [*product(range(-bound, bound), repeat=2)]
        pairs = ((c + i * n, d + j * n, case) for c, d, case in residues for i, j in shifts)
        found = (Candidate(c * c + 2 * d * d, c, d, case) for c, d, case in pairs if c % 4 == 1)
        for one in sorted(x for x in found if x.p % 8 == 1 and done <= x.p < (bound * n) ** 2):
            if gmpy2.is_prime(one.p) and not unsuitable(one.p, n, k, one.frobenius()):
                return one
        done = (bound * n) ** 2
    raise AssertionError


@uncounted()
def generate(
    embedding_degree: int, bits: int | None = None, *, order: int | None = None, seed: Seed = None
) -> Pairing:
    """A new pairing on an ordinary curve y^2 = x^5 + a*x, whose order has exactly `bits` bits.

    The order is drawn from `seed`, and has a short, sparse eigenvalue unless it is too small for
    one. Or give a prime `order` that is 1 modulo 8 and modulo the embedding degree. p is the least
    prime that fits, and has about twice the bits. Nothing here judges the curve's security.

    >>> P = hecc.pairing.generate(6, 40, seed=1)
    >>> P.embedding_degree, P.order.bit_length(), P.route, P.pair(P.g1, P.g2) != 1
    (6, 40, 'short', True)
    """
    k = in_range(embedding_degree, "the embedding degree", 2, MAX_DEGREE)
    if (bits is None) == (order is None):
        raise InvalidInputError("give either the order or its size in bits, and not both")
    n = None if order is None else odd_prime(order)
    size = in_range(n.bit_length() if n else bits, "the order's size in bits", 5, MAX_BITS)
    if k * (2 * size + 12) > MAX_FIELD_BITS:
        raise InvalidInputError(
            f"GF(p^{k}) would have about {k * (2 * size + 12)} bits, and the limit is "
            f"{MAX_FIELD_BITS}: ask for fewer bits or a lower embedding degree"
        )
    n = n or _subgroup_order(k, size, generator_for(seed))
    if n % lcm(8, k) != 1:
        raise InvalidInputError(f"the order {brief(n)} must be 1 modulo {lcm(8, k)}")
    found = _least_prime(k, n)
    curve = HyperellipticCurve([0, found.coefficient(), 0, 0, 0, 1], field=found.p)
    return Pairing(curve, n, name="generated")
