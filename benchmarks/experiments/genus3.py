"""Genus 3 over 2^61 - 1: the main job, Gonda et al.'s three variants, and start-up."""

from __future__ import annotations

import subprocess
import sys
from functools import partial

from hecc import HyperellipticCurve, named_curve

from ..harness import Bench, External, Ratio, Work, products

BITS = 160
IMPORT = "import time; t = time.perf_counter(); import hecc; print(time.perf_counter() - t)"


def run(bench: Bench) -> None:
    G = named_curve("sutherland-g3-61")
    C, D, E = G.curve, G.generator, G.jacobian.random_element(seed=1)
    bench.compare(
        "genus 3, 2^61 - 1, 160 bits",
        {
            "hecc": products(lambda k: k * D, BITS),
            "X25519": bench.peers.x25519(),
            "NTL": bench.peers.ntl(C.field, 3, BITS),
        },
        Ratio("NTL", "hecc", 70, 110),
        Ratio("X25519", "hecc", 1.4, 2.1),
    )
    bench.compare(
        "D + E",
        {"hecc": Work(lambda: D + E), "NTL": bench.peers.ntl(C.field, 3, BITS, "add")},
        Ratio("NTL", "hecc", 7, 12),
    )

    variants = {}
    for algorithm in ("harley-toom", "harley-karatsuba", "harley-classical", "explicit", "cantor"):
        own = C.jacobian("native", algorithm)(D)
        variants[algorithm] = products(partial(own.multiply, coordinates="affine"), BITS)
    variants["inversion-free"] = products(partial(D.multiply, coordinates="projective"), BITS)
    ratios = [Ratio(name, "inversion-free") for name in list(variants)[:-1]]
    bench.compare("k * D in C: the affine laws, and the inversion-free one", variants, *ratios)

    general = "y^2 + (3x^3 + x + 5)*y = 7x^7 + 2x^6 + 3x^5 + x^4 + 4x^3 + x^2 + 5x + 9"
    bench.compare(
        "start-up: import, and a curve with its Jacobian",
        {
            "import": External(
                lambda: float(subprocess.check_output([sys.executable, "-c", IMPORT]))
            ),
            "short curve": Work(partial(_build, C.equation())),
            "general curve": Work(partial(_build, general)),
        },
    )


def _build(equation: str) -> object:
    return HyperellipticCurve(equation, field=2**61 - 1).jacobian()
