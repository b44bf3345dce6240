"""Real curves: k * D, the regulator, and Jacobson, Rezai Rad and Scheidler's timing tables."""

from __future__ import annotations

from functools import partial
from random import Random

import gmpy2

from hecc import TextbookExchange, named_curve

from ..harness import Bench, Ratio, Work, products, random_curve, random_scalars

# Security in bits: the paper's totals of real over imaginary, over GF(p) and over GF(2^m).
PAPER = {
    80: (2.536 / 2.341, 7.430 / 6.660),
    112: (3.766 / 3.465, 3.970 / 3.698),
    128: (5.199 / 4.813, 4.574 / 4.286),
    192: (9.963 / 9.200, 10.240 / 9.482),
    256: (14.655 / 13.643, 19.182 / 17.512),
}
SETTINGS = {
    "imaginary": ("imaginary", "jacobian"),
    "real": ("real", "jacobian"),
    "infrastructure": ("real", "infrastructure"),
}


def run(bench: Bench) -> None:
    G = named_curve("gaudry-schost-real")
    bench.compare(
        "k * D, real genus 2, 2^127 - 1, 254 bits",
        {
            "hecc": products(G.generator.__mul__, 254),
            "affine": products(partial(G.generator.multiply, coordinates="affine"), 254),
            "NTL": bench.peers.ntl(G.curve.field, 2, 254),
        },
        Ratio("NTL", "hecc", 18, 50),
    )
    bench.compare(
        "the regulator of a genus-2 curve over 2^24 - 3",
        {f"curve {seed}": Work(partial(_regulator, seed)) for seed in range(3)},
    )
    for bits, printed in PAPER.items():
        p = int(gmpy2.next_prime(Random(bits).getrandbits(bits - 2) | 1 << (bits - 1)))
        _exchanges(bench, f"key exchange, GF(p) of {bits} bits", p, 2 * bits, printed[0])
        _exchanges(bench, f"key exchange, GF(2^{bits})", 2**bits, 2 * bits, printed[1])


def _regulator(seed: int) -> int:
    """On a new curve, which remembers no earlier answer."""
    return random_curve(2**24 - 3, 2, "real", seed).infrastructure().regulator()


def _exchanges(bench: Bench, title: str, q: int, bits: int, printed: float) -> None:
    """One party's work, by affine NAF ladders in C, with the same secrets in each setting."""
    if not bench.wants(title):
        return
    secrets, contenders = random_scalars(bits, 8), {}
    for name, (model, setting) in SETTINGS.items():
        C = random_curve(q, 2, model)
        point = C.jacobian("native")(C.random_point(seed=1)) if model == "imaginary" else None
        party = partial(TextbookExchange, C.jacobian("native"), setting=setting, point=point)
        parties, peer = [party(k) for k in secrets], party(secrets[0] // 3).public
        contenders[f"fixed {name}"] = Work(lambda f=party: [f(k) for k in secrets], len(secrets))
        contenders[f"variable {name}"] = Work(
            lambda parties=parties, peer=peer: [own.shared(peer) for own in parties], len(secrets)
        )
    seconds = bench.compare(title, contenders)
    total = {name: seconds[f"fixed {name}"] + seconds[f"variable {name}"] for name in SETTINGS}
    bench.note(
        f"{title}: totals",
        real_over_imaginary=total["real"] / total["imaginary"],
        in_the_paper=printed,
        infrastructure_over_real=total["infrastructure"] / total["real"],
    )
