"""The named pairings. docs/pairings.md says how secure each is."""

from __future__ import annotations

from functools import cache

from ..algebra.galois import GF
from ..curves.curve import HyperellipticCurve
from ..errors import one_of, wrong_type
from .tuned import Pairing

_L = 2**43 + 2**10  # Fan, Gong and Jao's lambda
_N = (_L**4 + 1) // 617
_P = ((_N + _L**2 + 1) // 2) ** 2 + 2 * (2 * _N - _L // 2) ** 2

_L8 = 2**63 + 20
_N8 = _L8**4 + 1
_C8 = (_L8**3 - _L8**2) // 2 + 393217 * _N8
_D8 = (3 * _N8 - _L8**3 + _L8**2 + _L8 + 1) // 4 + 393602 * _N8

_P256 = 63324531451181148200275171731203125718855624493339065310878459331886717065893

# p, f, n, k and the modulus of GF(p^k)
_NAMED = {
    "fan-gong-jao-329": (_P, "x^5 + 9x", _N, 4, "t^4 + 3"),
    "supersingular-256": (_P256, "x^5 + 1", 2**159 + 2**17 + 1, 4, "t^4 + 2"),
    "kawazoe-takahashi-543-k8": (_C8**2 + 2 * _D8**2, "x^5 + 3x", _N8, 8, "t^8 + 5"),
    "toy-c1-supersingular": (1063, "x^5 + 1", 112997, 4, "t^4 + t + 2"),
    "toy-c2-supersingular": (1069, "x^5 + 2x", 571381, 4, "t^4 + 2"),
    "toy-c1-ordinary-k4": (23741, "x^5 + 1", 2381, 4, "t^4 + 2"),
    "toy-c1-ordinary-k3": (51241, "x^5 + 3", 3301, 3, "t^3 + 2"),
    "toy-c2-ordinary-k4": (26882833, "x^5 + 2x", 7321, 4, "t^4 + 5"),
    "toy-c2-ordinary-k5": (8907697, "x^5 + 10x", 7321, 5, "t^5 + t + 8"),
}


def names() -> list[str]:
    """The names that `named` knows.

    >>> hecc.pairing.names()[:2]
    ['fan-gong-jao-329', 'supersingular-256']
    """
    return list(_NAMED)


def named(name: str, *, route: str = "auto", backend: str = "auto", cpu: str = "auto") -> Pairing:
    """A pairing by name. The keywords are as for `Pairing`. All of these are for study: the
    paper's curve has at most about 80 bits of security, and no level is claimed for any other.

    >>> P = hecc.pairing.named("fan-gong-jao-329")
    >>> P.pair(5 * P.g1, 7 * P.g2) == P.pair(P.g1, P.g2) ** 35
    True
    """
    for what, choice in (("route", route), ("backend", backend), ("cpu", cpu)):
        if not isinstance(choice, str):
            raise wrong_type(what, "a name", choice)
    return _build(one_of(name, "the pairing's name", _NAMED), route, backend, cpu)


@cache
def _build(name: str, route: str, backend: str, cpu: str) -> Pairing:
    p, f, n, k, modulus = _NAMED[name]
    curve, field = HyperellipticCurve(f, field=p), GF(p**k, modulus)
    return Pairing(curve, n, extension=field, name=name, route=route, backend=backend, cpu=cpu)
