"""HCDSA: Smart's Table 2, and genus 2 against ECDSA on secp256k1."""

from __future__ import annotations

import warnings

from hecc import GF, Group, HyperellipticCurve, named_curve
from hecc.protocols import PrivateKey, WeakGroupWarning

from ..harness import Bench, Ratio, Work
from ..peers.signatures import MESSAGE, secp256k1


def _elliptic_groups() -> dict[str, Group]:
    """sect163k1 and secp160r1, from SEC 2, with generators of our own."""
    binary = HyperellipticCurve("y^2 + x*y = x^3 + x^2 + 1", field=GF(2**163))
    b = 0x1C97BEFC54BD7A8B65ACF89F81D4D4ADC565FA45
    prime = HyperellipticCurve([b, -3, 0, 1], field=2**160 - 2**31 - 1)
    return {
        "genus 1, GF(2^163)": Group.from_curve(binary),
        "genus 1, GF(p)": Group.from_curve(prime, 0x100000000000000000001F4C8F927AED3CA752257),
    }


def _works(group: Group) -> tuple[Work, Work]:
    """Over several messages, so that the CPU cannot learn the branches of one."""
    key = PrivateKey(group, group.order // 3)
    messages, public = [MESSAGE[:-1] + bytes([i]) for i in range(8)], key.public_key()
    signed = [(key.sign(message), message) for message in messages]
    return (
        Work(lambda: [key.sign(message) for message in messages], len(messages)),
        Work(lambda: [public.verify(*pair) for pair in signed], len(messages)),
    )


def run(bench: Bench) -> None:
    warnings.simplefilter("ignore", WeakGroupWarning)
    own, peer = _works(named_curve("gaudry-schost")), secp256k1(bench.peers)
    for i, (verb, at_least) in enumerate([("sign", None), ("verify", 1 / 1.5)]):
        contenders = {"HCDSA": own[i], "secp256k1": peer[i]}
        bench.compare(f"gaudry-schost: {verb}", contenders, Ratio("secp256k1", "HCDSA", at_least))

    if not bench.wants("Table 2: sign, verify"):
        return
    groups = {f"genus {g}": named_curve(f"smart-{row}") for g, row in ((5, 1), (6, 7), (7, 12))}
    works = {name: _works(group) for name, group in (groups | _elliptic_groups()).items()}
    contenders = {
        f"{name} {verb}": pair[i]
        for i, verb in enumerate(("sign", "verify"))
        for name, pair in works.items()
    }
    bench.compare("Table 2: sign, verify", contenders)
