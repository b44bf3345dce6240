"""Sage's generic `discrete_log`, in a process of its own, as in sage.py."""

from __future__ import annotations

import json
import os
import subprocess
import sys

from hecc import DivisorClass

from ..harness import External
from . import Peers
from .sage import _IMPORTS, _REMEDY

_PROGRAM = f"""{_IMPORTS}
import json, sys, time
from sage.groups.generic import discrete_log
from sage.version import version
p, f, u, v, order, k = json.loads(sys.argv[1])
R = GF(p)["x"]
base = HyperellipticCurve(R(f)).jacobian()(GF(p))([R(u), R(v)])
target = k * base
start = time.perf_counter()
assert discrete_log(target, base, ord=order, operation="+") == k
print(json.dumps([time.perf_counter() - start, version]))
"""


def discrete_log(peers: Peers, base: DivisorClass, order: int) -> External | None:
    """For y^2 = f over a prime field. Sage's baby steps take their mean time for a logarithm in
    the middle of the range, so that is the one it gets. Start-up is not timed.
    """
    python, curve = os.environ.get("SAGE_PYTHON", sys.executable), base.parent().curve
    if subprocess.run([python, "-c", _IMPORTS], capture_output=True).returncode:
        peers.missing["Sage"] = _REMEDY
        return None
    polynomials = (part.to_integers() for part in (curve.f, base.u, base.v))
    given = json.dumps([curve.field.order(), *polynomials, order, order // 2])

    def measure() -> float:
        output = subprocess.check_output([python, "-c", _PROGRAM, given])
        seconds, peers.versions["Sage"] = json.loads(output)
        return seconds

    return External(measure)
