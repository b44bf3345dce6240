"""k * D in genus 2 and 3 on each kind of field, against NTL on the same field."""

from __future__ import annotations

import gmpy2

from ..harness import Bench, Ratio, products, random_curve

GENERIC_128 = int(gmpy2.next_prime(3**80 * 2))
GENERIC_256 = int(gmpy2.next_prime(3**161))
ROWS = [  # genus, name, q, bits, at least, aim
    (2, "2^61 - 1", 2**61 - 1, 122, 70, 130),
    (2, "2^127 - 1", 2**127 - 1, 254, 55, 85),
    (2, "a generic 128-bit prime", GENERIC_128, 256, 30, 48),
    (2, "a generic 256-bit prime", GENERIC_256, 512, 14, 22),
    (2, "GF(2^127)", 2**127, 254, 35, 70),
    (3, "2^60 - 93", 2**60 - 93, 160, 10, 20),
]


def run(bench: Bench) -> None:
    for genus, name, q, bits, at_least, aim in ROWS:
        C = random_curve(q, genus)
        D = C.jacobian("native").random_element(seed=1)
        contenders = {
            "hecc": products(D.__mul__, bits),
            "portable": products(C.jacobian(cpu="portable")(D).__mul__, bits, 4),
            "NTL": bench.peers.ntl(C.field, genus, bits),
        }
        title = f"genus {genus}, {name}, {bits} bits"
        bench.compare(title, contenders, Ratio("NTL", "hecc", at_least, aim))
