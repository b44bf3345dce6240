"""Subgroups for the tests of discrete logarithms."""

from functools import cache
from itertools import count

from support import random_curve

from hecc import HyperellipticCurve


def subgroup(C):
    """A class of the largest prime order, and that prime."""
    J = C.jacobian()
    r, e = J.factored_order()[-1]
    D = next(d for seed in count() if (d := J.order() // r**e * J.random_element(seed)))
    while r * D:
        D *= r
    return D, r


@cache
def prime_group(q, genus, model="imaginary", bits=11):
    """The same on the first random curve with a prime of at least so many bits."""
    groups = (subgroup(random_curve(q, genus, model, seed)) for seed in range(200))
    return next((D, r) for D, r in groups if r.bit_length() >= bits)


@cache
def subfield_group(equation, q):
    return subgroup(HyperellipticCurve(equation, field=q))


def on(D, backend, cpu="auto"):
    return D.parent().curve.jacobian(backend, cpu=cpu)(D)
