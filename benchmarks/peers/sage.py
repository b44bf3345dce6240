"""Sage's `frobenius_polynomial`, in a process of its own, on the Python that SAGE_PYTHON names."""

from __future__ import annotations

import json
import os
import subprocess
import sys

from hecc import HyperellipticCurve

from ..harness import External
from . import Peers

_IMPORTS = """
try:
    from sage.all__sagemath_schemes import GF, HyperellipticCurve
except ImportError:
    from sage.all import GF, HyperellipticCurve
"""
_PROGRAM = f"""{_IMPORTS}
import json, sys, time
from sage.version import version
p, f = json.loads(sys.argv[1])
curve = HyperellipticCurve(GF(p)["x"](f))
start = time.perf_counter()
polynomial = curve.frobenius_polynomial()
print(json.dumps([time.perf_counter() - start, [int(c) for c in polynomial], version]))
"""
_REMEDY = (
    "pip install passagemath-{schemes,pari,ntl,flint,singular,modules,repl,linbox,m4ri-m4rie} "
    "in an environment of its own, and set SAGE_PYTHON to its python"
)


def frobenius_polynomial(peers: Peers, curve: HyperellipticCurve) -> External | None:
    """For y^2 = f over a prime field. Start-up is not timed, and the answers must agree."""
    python = os.environ.get("SAGE_PYTHON", sys.executable)
    try:
        subprocess.run([python, "-c", _IMPORTS], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        peers.missing["Sage"] = _REMEDY
        return None

    def measure() -> float:
        given = json.dumps([curve.field.order(), curve.f.to_integers()])
        output = subprocess.check_output([python, "-c", _PROGRAM, given])
        seconds, polynomial, peers.versions["Sage"] = json.loads(output)
        if polynomial != list(curve.frobenius_polynomial()):
            raise RuntimeError(f"Sage and hecc disagree on {curve}")
        return seconds

    return External(measure)
