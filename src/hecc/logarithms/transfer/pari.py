"""Logarithms in finite fields by PARI's fflog, through gp or cypari2.

Either runs in a child process, which Ctrl-C ends and which leaves this one's signals alone.
"""

from __future__ import annotations

import shutil
from importlib.util import find_spec
from math import log2, sqrt
from pathlib import Path

from ...algebra.field import FieldElement, digits
from ...errors import HeccError
from ...runtime import child
from ...runtime.costs import RATES
from ...runtime.progress import Progress

MISSING = "it needs PARI: install the program gp, or pip install cypari2"
_CYPARI = "import cypari2; print(cypari2.Pari(sizemax={stack})(sys.stdin.read()))"
_LEAST_STACK = 2**24


def command(memory: int) -> list[str] | None:
    """A program that reads one expression and prints its value."""
    stack = str(max(memory, _LEAST_STACK))
    if gp := shutil.which("gp"):
        return [str(Path(gp).absolute()), "-q", "-f", "-D", f"parisizemax={stack}"]
    if find_spec("cypari2"):
        return child.python_command(_CYPARI.format(stack=stack))
    return None


def seconds(p: int, n: int, r: int) -> float:
    """In a subgroup of order r of GF(p^n). PARI has index calculus for prime fields and for small
    characteristic, and otherwise uses rho.
    """
    bits, generic = n * log2(p), RATES["pari, generic"]["step"] * sqrt(min(r, 2**900))
    if p == 2:
        return min(generic, RATES["pari, binary"]["61 bits"] * 2 ** min((bits - 61) / 10, 900))
    if n == 1 or (n > 4 and p < 2**12):
        return min(generic, RATES["pari, prime"]["60 bits"] * 2 ** min((bits - 60) / 5.5, 900))
    return generic


def field_log(
    program: list[str], power: FieldElement, root: FieldElement, r: int, progress: Progress
) -> int:
    """For a root of prime order r, and a power of it. `progress` counts seconds."""
    field = root.parent()
    p, n = field.characteristic(), field.degree()
    modulus = field.modulus().to_integers() if n > 1 else [0, 1]
    elements = (f"t^0*subst(Polrev({digits(a.to_integer(), p, n)}),x,t)" for a in (power, root))
    script = (
        f"(t->lift(fflog({','.join(elements)},[{r},Mat([{r},1])])))"
        f"(ffgen(Mod(1,{p})*Polrev({modulus},'s)))\n"
    )
    result = child.run(program, script, progress)
    if not result.stdout.strip().isdigit():
        raise HeccError(f"PARI's fflog failed: {(result.stderr or result.stdout).strip()[-300:]}")
    return int(result.stdout)
