"""The Kummer keys, bytes to bytes, against libsodium's X25519 and Ed25519."""

from __future__ import annotations

from hecc import named_curve
from hecc.kummer import ExchangeKey, SigningKey

from ..harness import Bench, Ratio, Work, products
from ..peers.signatures import MESSAGE, ed25519

SECRET = bytes(range(32))


def run(bench: Bench) -> None:
    key, portable = ExchangeKey(SECRET), ExchangeKey(SECRET, cpu="portable")
    peer = ExchangeKey(SECRET[::-1]).public_bytes()
    bench.compare(
        "exchange, with decompression and compression",
        {
            "hecc": Work(lambda: key.exchange(peer)),
            "portable": Work(lambda: portable.exchange(peer)),
            "X25519": bench.peers.x25519(),
        },
        Ratio("X25519", "hecc", 1.5, 2.2),
        Ratio("X25519", "portable"),
    )

    signer = SigningKey(SECRET)
    public, signature = signer.verify_key(), signer.sign(MESSAGE)
    sign, verify = ed25519(bench.peers)
    own = Work(lambda: signer.sign(MESSAGE))
    bench.compare("sign", {"qDSA": own, "Ed25519": sign}, Ratio("Ed25519", "qDSA"))
    own = Work(lambda: public.verify(signature, MESSAGE))
    bench.compare("verify", {"qDSA": own, "Ed25519": verify}, Ratio("Ed25519", "qDSA"))

    D = named_curve("gaudry-schost").generator
    explicit = D.parent().curve.jacobian(algorithm="explicit")(D)
    bench.compare(
        "k * D on gaudry-schost, 250 bits",
        {"by the surface": products(D.__mul__, 250), "explicit": products(explicit.__mul__, 250)},
        Ratio("explicit", "by the surface"),
    )
