"""The pairing of mcl on BLS12-381, a yardstick of far higher security."""

from __future__ import annotations

from importlib import import_module, metadata

from ..harness import Work
from . import Peers


def bls12_381_pairing(peers: Peers) -> Work | None:
    """One pairing with its final power, called from Python."""
    try:
        pymcl = import_module("pymcl")
    except ImportError:
        peers.missing["pymcl"] = "pip install pymcl"
        return None
    peers.versions["pymcl"] = metadata.version("pymcl")
    a, b = pymcl.g1 * pymcl.Fr("12345"), pymcl.g2 * pymcl.Fr("67890")
    return Work(lambda: pymcl.pairing(a, b))
