"""The programs that hecc is compared with. A missing one gives None, and says how to get it."""

from __future__ import annotations

import json
import os
import subprocess
from functools import cached_property
from importlib import import_module
from pathlib import Path

from hecc import FiniteField

from ..harness import External, Work

_SOURCE = Path(__file__).with_name("ntl_cantor.cpp")
_PROGRAM = _SOURCE.parents[2] / "build" / "peers" / "ntl_cantor"


class Peers:
    def __init__(self) -> None:
        self.versions: dict[str, str] = {}
        self.missing: dict[str, str] = {}

    @cached_property
    def _has_ntl(self) -> bool:
        if _PROGRAM.exists() and _PROGRAM.stat().st_mtime > _SOURCE.stat().st_mtime:
            return True
        _PROGRAM.parent.mkdir(parents=True, exist_ok=True)
        command = [os.environ.get("CXX", "c++"), "-O2", "-std=c++17", _SOURCE, "-o", _PROGRAM]
        try:
            subprocess.run(
                [*command, "-lntl", "-lgmp", "-pthread"], check=True, capture_output=True
            )
        except (OSError, subprocess.CalledProcessError):
            self.missing["NTL"] = "install g++ and NTL (Debian: apt install g++ libntl-dev)"
            return False
        return True

    def ntl(self, field: FiniteField, genus: int, bits: int, what: str = "mul") -> External | None:
        """Cantor's algorithm on NTL, over GF(p) or GF(2^m). `what` is "mul", "add" or "double"."""
        binary = field.characteristic() == 2
        kind = ["binary", field.degree()] if binary else ["prime", field.order()]

        def measure() -> float:
            output = subprocess.check_output([_PROGRAM, *map(str, [*kind, genus, bits])])
            answer = json.loads(output)
            self.versions["NTL"] = answer["peer"]
            return answer[f"{what}_us"] / 1e6

        return External(measure) if self._has_ntl else None

    def x25519(self) -> Work | None:
        """One variable-base multiplication in libsodium, called from Python."""
        try:
            nacl, bindings = import_module("nacl"), import_module("nacl.bindings")
        except ImportError:
            self.missing["X25519"] = "pip install pynacl"
            return None
        self.versions["X25519"] = f"PyNaCl {nacl.__version__}"
        secret = bytes(range(32))
        point = bindings.crypto_scalarmult_base(secret)
        return Work(lambda: bindings.crypto_scalarmult(secret, point))
