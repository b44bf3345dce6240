"""Factoring of group orders, by FLINT, within a budget.

FLINT cannot be interrupted, so a long factorisation runs in a child process that Ctrl-C ends.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from math import gcd

import gmpy2

from ..errors import HeccError
from ..progress import Progress
from .budget import Budget

QUICK_BITS = 140  # FLINT factors an integer of this size in a small part of a second
PROVED_BITS = 600  # above this a proof of primality takes too long, and Baillie-PSW decides
_CHILD = (
    "import sys, flint\n"
    "n, bits = flint.fmpz(int(sys.argv[1], 16)), int(sys.argv[2])\n"
    "print(*(hex(int(p)) for p, _ in (n.factor_smooth(bits) if bits else n.factor())))"
)


@lru_cache(maxsize=1024)
def is_prime(n: int) -> bool:
    if n < 2 or not gmpy2.is_bpsw_prp(n):
        return False
    return not 64 < n.bit_length() <= PROVED_BITS or bool(import_module("flint").fmpz(n).is_prime())


def sieve_seconds(n: int) -> float:
    """About what the quadratic sieve takes."""
    return float(0.15 * 2 ** min((n.bit_length() - QUICK_BITS) / 10, 900))


def _refine(n: int, divisors: Iterable[int]) -> Counter[int]:
    """n as a product of powers of coprime integers, split wherever one of the divisors can."""
    coprime: list[int] = []
    waiting = [n, *(gcd(n, d) for d in divisors)]
    while waiting:
        a = waiting.pop()
        if (b := next((b for b in coprime if gcd(a, b) > 1), None)) is not None:
            coprime.remove(b)
            waiting += [common := gcd(a, b), a // common, b // common]
        elif a > 1 and gmpy2.is_power(a):
            roots = (gmpy2.iroot(a, k) for k in range(2, a.bit_length() + 1))
            waiting.append(next(int(root) for root, exact in roots if exact))
        elif a > 1:
            coprime.append(a)
    return Counter({a: int(gmpy2.remove(n, a)[1]) for a in sorted(coprime)})


@lru_cache(maxsize=256)
def _quick_divisors(n: int) -> tuple[int, ...]:
    """Divisors of n that come at once. All are prime but perhaps the last."""
    number = import_module("flint").fmpz(n)
    if n.bit_length() <= QUICK_BITS:
        return tuple(int(p) for p, _ in number.factor())
    depth = 32 if n.bit_length() <= 600 else 16
    found = sorted(int(p) for p, _ in number.factor_smooth(depth))
    large = [d for d in found if d > 1 << 32 and d.bit_length() <= QUICK_BITS]
    return (*(p for d in large for p in _quick_divisors(d)), *found)


def split(n: int, hints: Iterable[int] = ()) -> Counter[int]:
    """What comes at once: n as powers of coprime integers, of which large ones may be composite.

    `hints` are integers that may share factors with n.
    """
    parts = _refine(n, hints)
    return _refine(n, [*parts, *(d for part in parts for d in _quick_divisors(part))])


@lru_cache(maxsize=256)
def _slow_divisors(n: int, depth: int, seconds: float) -> tuple[int, ...]:
    """The factors of up to about `depth` bits, by elliptic curves, or all of them for depth 0."""
    subprocess = import_module("subprocess")
    script = f"import sys; sys.path[:] = {[str(entry) for entry in sys.path]!r}\n{_CHILD}"
    command = [sys.executable, "-c", script, hex(n), str(depth)]
    with (
        import_module("tempfile").TemporaryDirectory() as folder,  # the sieve writes files
        subprocess.Popen(command, stdout=-1, stderr=-1, cwd=folder, text=True) as child,
        Progress("factoring", seconds) as progress,
    ):
        try:
            while True:
                try:
                    output, complaint = child.communicate(timeout=0.2)
                    break
                except subprocess.TimeoutExpired:
                    progress.advance(0.2)
        finally:
            child.kill()
    if child.returncode:
        raise HeccError(f"the process that factors with FLINT failed: {complaint[-300:]}")
    return tuple(int(word, 16) for word in output.split())


def factor(n: int, budget: Budget, hints: Iterable[int] = ()) -> Counter[int]:
    """The primes of n with their exponents, in increasing order."""
    primes = []
    for part in split(n, hints):
        primes += [part] if is_prime(part) else _factor_composite(part, budget)
    return _refine(n, primes)


def _factor_composite(n: int, budget: Budget) -> list[int]:
    what = f"factoring a composite of {n.bit_length()} bits"
    seconds = sieve_seconds(n)
    trial = 0.4 + (n.bit_length() / 400) ** 2
    if seconds > 4 * trial and trial < 3 and budget.allows(trial):
        budget.spend(trial, what)
        if len(found := _slow_divisors(n, 48, trial)) > 1:
            return list(factor(n, budget, found))
    budget.spend(seconds, what)
    return list(_slow_divisors(n, 0, seconds))
