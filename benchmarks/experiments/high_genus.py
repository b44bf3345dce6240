"""k * D in genus 5 to 100 against NTL, and growth up to genus 1000."""

from __future__ import annotations

from math import log

from hecc.native.library import lib

from ..general_law import chosen, race, sample, steps
from ..harness import Bench, Ratio, products, random_curve

BITS = 160
TARGETS = [  # field, its size, genus, least ratio, aim
    ("GF(2^31)", 2**31, 5, 35, 60),
    ("GF(2^31)", 2**31, 16, 60, 100),
    ("GF(2^31)", 2**31, 100, 100, 180),
    ("GF(2^23)", 2**23, 7, 35, 60),
    ("GF(2^5)", 2**5, 31, 30, 150),
    ("GF(2^32 - 5)", 2**32 - 5, 10, 2, 4),
    ("GF(2^32 - 5)", 2**32 - 5, 50, 3.5, 6),
]


def run(bench: Bench) -> None:
    for field, q, genus, at_least, aim in TARGETS:
        if bench.wants(title := f"k * D, {BITS} bits, {field}, genus {genus}."):
            C = random_curve(q, genus)
            D = C.jacobian().random_element(seed=1)
            contenders = {
                "hecc": products(lambda k, D=D: k * D, BITS, 4 if genus > 20 else 16),
                "NTL": bench.peers.ntl(C.field, genus, BITS),
            }
            bench.compare(title, contenders, Ratio("NTL", "hecc", at_least, aim))
    for field, q in [("GF(2^31)", 2**31), ("GF(2^32 - 5)", 2**32 - 5)]:
        if bench.wants(title := f"growth from genus 100 to 1000, {field}"):
            _growth(bench, title, q)


def _growth(bench: Bench, title: str, q: int) -> None:
    """A power of 2 is quadratic growth, and a power of 1 linear."""
    choices = {genus: chosen(sample(q, genus), "auto") for genus in (100, 1000)}
    jobs = {genus: steps(sample(q, genus), choice, "double") for genus, choice in choices.items()}
    times = race(jobs, 3 * bench.rounds)
    memory = {genus: lib.hecc_step_bytes(choice.engine.handle) for genus, choice in choices.items()}
    bench.note(
        title,
        doubling_us_100=times[100] * 1e6,
        doubling_us_1000=times[1000] * 1e6,
        time_power=log(times[1000] / times[100], 10),
        working_bytes_100=memory[100],
        working_bytes_1000=memory[1000],
        memory_power=log(memory[1000] / memory[100], 10),
    )
