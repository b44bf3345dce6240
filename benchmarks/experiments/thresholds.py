"""Measures the thresholds that "auto" reads, and rewrites src/hecc/engines/thresholds.json."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from math import log
from pathlib import Path

import gmpy2

from hecc.engines.thresholds import PATH, row_name
from hecc.laws.law import Thresholds
from hecc.native.backend import PYTHON, Backend

from ..general_law import FASTEST, SCALAR, Job, forced, on_polynomials, race, sample, steps
from ..harness import Bench

TABLE = Path(__file__).parents[2] / "src" / "hecc" / "engines" / PATH.name
PRIMES = [int(gmpy2.prev_prime(2**bits)) for bits in (32, 61, 64, 128, 256, 576)]
ROWS = [  # the code, and the p and m of its field
    *((FASTEST, 2, m) for m in (8, 16, 32, 64)),
    (FASTEST, PRIMES[0], 1),
    *((SCALAR, 2, m) for m in (16, 32, 64, 128, 256, 512, 1024, 2048)),
    *((SCALAR, p, 1) for p in PRIMES),
    (PYTHON, 2, 32),
    (PYTHON, PRIMES[1], 1),
]
GENERA = (1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 50, 100)
DEGREES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536)
LONGEST_SECONDS = 0.04  # no size is tried after one that takes this long
MARGIN = 1.01  # what a method must gain to be used


def crossover(sizes: Sequence[int], job: Callable[[int, int], Job], rounds: int) -> int:
    """The threshold that saves the most over these sizes. `job` takes a size and a threshold."""
    losses: list[float] = []
    for size in sizes:
        times = race({threshold: job(size, threshold) for threshold in (0, size)}, rounds)
        losses.append(log(MARGIN * times[size] / times[0]))
        if times[0] > LONGEST_SECONDS or (len(losses) > 3 and max(losses[-3:]) < -0.04):
            break
    best = min(range(len(losses) + 1), key=lambda i: sum(losses[i:]))
    return sizes[best] if best < len(losses) else 0


def measure(q: int, code: Backend, rounds: int) -> Thresholds:
    """From the bottom up: each search runs with the thresholds found before it."""
    found = Thresholds()

    def search(name: str, operation: str) -> Thresholds:
        def job(size: int, threshold: int) -> Job:
            thresholds = found._replace(**{name: threshold})
            if operation.isupper():
                return on_polynomials(q, size, operation, thresholds, code)
            return steps(sample(q, size), forced(sample(q, size), thresholds, code), operation)

        sizes = DEGREES[4 if name == "half_gcd" else 0 :] if operation.isupper() else GENERA
        return found._replace(**{name: crossover(sizes, job, rounds)})

    if code.name == "native":
        found = search("karatsuba", "PRODUCT")
    found = search("euclid", "XGCD_LEFT")
    found = search("half_gcd", "XGCD_LEFT")
    found = search("nucomp", "mixed")
    return search("double_add", "triple")


def run(bench: Bench) -> None:
    rows = json.loads(TABLE.read_text(encoding="ascii"))
    for code, p, m in ROWS:
        name = row_name(p, m, code)
        if bench.wants(title := f"{name} bits"):
            rows[name] = measure(p**m, code, bench.rounds)._asdict()
            bench.note(title, **rows[name])
            order = sorted(rows, key=lambda row: (row.split()[:2], int(row.split()[2])))
            lines = ",\n".join(f' "{row}": {json.dumps(rows[row])}' for row in order)
            TABLE.write_text(f"{{\n{lines}\n}}\n", encoding="ascii")
