"""Arrays, threads and fixed bases in genus 3 over 2^61 - 1."""

from __future__ import annotations

import tracemalloc
from functools import partial

from hecc import named_curve

from ..harness import Bench, Ratio, Work, products, random_scalars

BITS, COUNT = 160, 1024


def run(bench: Bench) -> None:
    G = named_curve("sutherland-g3-61")
    J, D, scalars = G.jacobian, G.generator, random_scalars(BITS, COUNT)
    T = J.fixed_base(D)
    A = T.multiply_many(random_scalars(BITS, COUNT, seed=1))
    portable = G.curve.jacobian(cpu="portable").array(A)
    bench.compare(
        "each of 1024 classes, one thread",
        {
            "one scalar": Work(lambda: scalars[0] * A, COUNT),
            "a scalar each": Work(lambda: A.multiply(scalars), COUNT),
            "portable": Work(lambda: scalars[0] * portable, COUNT),
            "X25519": bench.peers.x25519(),
        },
        Ratio("X25519", "one scalar", 3, 5),
        Ratio("X25519", "a scalar each", 2.5, 5),
    )
    bench.compare(
        "fixed base against variable base",
        {
            "fixed": products(lambda k: k * T, BITS, 256),
            "variable": products(lambda k: k * D, BITS),
        },
        Ratio("variable", "fixed", 3.5),
    )
    longer = partial(A[list(range(COUNT)) * 4].multiply, scalars * 4)
    bench.compare(
        "two threads against one, each of 4096 classes",
        {"one": Work(partial(longer, 1), 4 * COUNT), "two": Work(partial(longer, 2), 4 * COUNT)},
        Ratio("one", "two", 1.7),
    )
    for count in (16, 128, 1024):
        terms = partial(J.sum_of_multiples, scalars[:count], A[:count])
        methods = {m: Work(partial(terms, m), count) for m in ("straus", "pippenger", "auto")}
        bench.compare(f"each term in a sum of {count} multiples", methods)

    if not bench.wants("a million classes"):
        return
    rows = A.to_numpy().repeat(1000, axis=0)[: 10**6]
    tracemalloc.start()
    million = J.array(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    bench.note("memory of a million classes", peak_over_raw=peak / (10**6 * 6 * 8))
    sizes = {"10^4": million[: 10**4], "10^5": million[: 10**5], "10^6": million}
    works = {name: Work(partial(B.multiply, 1000), len(B)) for name, B in sizes.items()}
    bench.compare("each class in 1000 * A, up to a million classes", works, Ratio("10^6", "10^4"))
