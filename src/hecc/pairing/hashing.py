"""Hashing to the two groups, by the rule in docs/pairings.md. Signatures depend on it, so it never
changes. It takes a time that depends on the message.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from hashlib import shake_256
from itertools import count, islice
from typing import Any

import gmpy2

from ..algebra.internals import modulus_of, polynomial_of
from ..curves.curve import HyperellipticCurve
from ..curves.divisor import DivisorClass
from ..curves.internals import class_of, divisor_of, model_of
from ..curves.jacobian import Jacobian
from ..errors import wrong_type
from ..models.divisors import divisors_over
from ..models.model import Divisor
from .lattice import Lattice, multiples, norm
from .twist import frobenius

_POINT_TRIES = 256  # after these, which only a tiny field can use up, u has degree 2


def prime_divisors(curve: HyperellipticCurve, label: str, message: Any) -> Iterator[Divisor]:
    """An endless run of points with y != 0, and later of such places of degree 2."""
    if not isinstance(message, (bytes, bytearray, memoryview)):
        raise wrong_type("the message", "bytes", message)
    field, q = curve.field, curve.field.order()
    numbers = (field.characteristic(), *modulus_of(field), *curve.f.to_integers())
    start = shake_256(f"hecc pairing {label} {' '.join(f'{n:x}' for n in numbers)}\n".encode())
    start.update(bytes(message))
    for counter in count():
        degree, state = 1 if counter < _POINT_TRIES else 1 + counter % 2, start.copy()
        state.update(counter.to_bytes(8, "big"))
        digest = state.digest(degree * ((q.bit_length() + 7) // 8) + 17)
        rest, sign = divmod(int.from_bytes(digest, "big"), 2)
        low = [-field.from_integer(rest // q**i % q) for i in range(degree)]
        u = polynomial_of(field, [*low, field.one()])
        if u.is_irreducible() and len(pair := divisors_over(model_of(curve), u)) == 2:
            yield pair[sign]


def into_subgroup(
    jacobian: Jacobian, divisors: Iterator[Divisor], project: Callable[[DivisorClass], DivisorClass]
) -> DivisorClass:
    """The first image other than zero of a sum of two divisors, or after that of one."""
    classes, taken = (class_of(jacobian, d) for d in divisors), 2
    while not (image := project(sum(islice(classes, taken), jacobian.zero()))):
        taken = 1
    return image


def lift_root(polynomial: Sequence[int], root: int, n: int, power: int) -> int:
    """A simple root modulo n, as one modulo n^power, by Newton's method."""
    modulus = n**power
    for _ in range(power.bit_length()):
        value = sum(c * root**i for i, c in enumerate(polynomial))
        slope = sum(i * c * root ** (i - 1) for i, c in enumerate(polynomial) if i)
        root = (root - value * pow(slope, -1, modulus)) % modulus
    return root


class Projection:
    """Sends the classes over GF(p^k), or for an even k those from the twist, to G2.

    They are the kernel of A(pi), where pi is Frobenius and A is T^k - 1 or T^(k/2) + 1. The map is
    N*Q(pi): N is the kernel's size without its factors n, and Q is the Frobenius polynomial without
    its factor T - p modulo that power of n. Modulo A, the coefficients have a quarter of the bits.
    """

    def __init__(self, jacobian: Jacobian, polynomial: Sequence[int], n: int) -> None:
        field = jacobian.curve.field
        self._jacobian, self._frobenius, k = jacobian, frobenius(field), field.degree()
        vanishing = [-1, *[0] * (k - 1), 1] if k % 2 else [1, *[0] * (k // 2 - 1), 1]
        cofactor, power = map(int, gmpy2.remove(norm(vanishing, polynomial), n))
        root, quotient = lift_root(polynomial, field.characteristic(), n, power), [1]
        for c in polynomial[3:0:-1]:
            quotient.insert(0, (c + root * quotient[0]) % n**power)
        lattice = Lattice(multiples(vanishing, polynomial))
        self._scalars = lattice.shorten([cofactor * c for c in quotient])

    def __call__(self, d: DivisorClass) -> DivisorClass:
        orbit = [divisor_of(d)]
        for _ in range(3):
            orbit.append(self._frobenius.divisor(orbit[-1]))
        return self._jacobian.sum_of_multiples(
            self._scalars, [class_of(self._jacobian, e) for e in orbit]
        )
