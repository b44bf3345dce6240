"""Peers that sign. Each gives the work of signing and of verifying, or None twice if missing."""

from __future__ import annotations

from importlib import import_module
from importlib.metadata import version

from ..harness import Work
from . import Peers

MESSAGE = b"A message of thirty-two bytes..."
Pair = tuple[Work | None, Work | None]


def ed25519(peers: Peers) -> Pair:
    try:
        sodium = import_module("nacl.bindings")
    except ImportError:
        peers.missing["Ed25519"] = "pip install pynacl"
        return None, None
    peers.versions["Ed25519"] = f"PyNaCl {version('pynacl')}"
    public, secret = sodium.crypto_sign_seed_keypair(bytes(range(32)))
    signed = sodium.crypto_sign(MESSAGE, secret)
    return (
        Work(lambda: sodium.crypto_sign(MESSAGE, secret)),
        Work(lambda: sodium.crypto_sign_open(signed, public)),
    )


def secp256k1(peers: Peers) -> Pair:
    """ECDSA in libsecp256k1."""
    try:
        key = import_module("coincurve").PrivateKey(bytes(range(32)))
    except ImportError:
        peers.missing["secp256k1"] = "pip install coincurve"
        return None, None
    peers.versions["secp256k1"] = f"coincurve {version('coincurve')}"
    signature, public = key.sign(MESSAGE), key.public_key
    return Work(lambda: key.sign(MESSAGE)), Work(lambda: public.verify(signature, MESSAGE))
