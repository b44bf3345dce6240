"""Frobenius polynomials against Sage, large fields, closed forms, generation and expansions."""

from __future__ import annotations

import json
import subprocess
import sys
from functools import partial
from itertools import count

import gmpy2

from hecc import HyperellipticCurve, generate_curve, named_curve

from ..harness import Bench, Ratio, Work, products, random_curve
from ..peers import sage

_ALONE = """
import json, resource, sys, time
start = time.perf_counter()
from hecc import *
curves = [HyperellipticCurve.from_dict(stored) for stored in json.loads(sys.argv[1])]
results = [{task} for C in curves]
usage = resource.getrusage(resource.RUSAGE_SELF)
megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
print(json.dumps([time.perf_counter() - start, time.process_time(), megabytes]))
"""


def _alone(
    bench: Bench, title: str, curves: list[HyperellipticCurve], task: str, limit: float
) -> None:
    """In a new process, with its imports: nothing is cached, and the peak memory is its own."""
    if bench.wants(title):
        given = json.dumps([C.to_dict() for C in curves])
        output = subprocess.check_output([sys.executable, "-c", _ALONE.format(task=task), given])
        seconds, cpu, megabytes = json.loads(output)
        bench.note(title, seconds=seconds, cpu_seconds=cpu, peak_MB=megabytes, limit_seconds=limit)


def _afresh(C: HyperellipticCurve) -> object:
    return HyperellipticCurve(C.f, h=C.h).frobenius_polynomial()


def _against_sage(bench: Bench) -> None:
    """A rational root of f halves part of hecc's work, so both cases are timed."""
    for genus, bits, targets in ((2, 29, (10, 30)), (3, 26, (1,))):
        for rooted in (False, True):
            title = f"Sage, genus {genus}, {bits} bits, f with {'a' if rooted else 'no'} root"
            if bench.wants(title):
                curves = (
                    random_curve(int(gmpy2.prev_prime(2**bits)), genus, seed=s) for s in count()
                )
                C = next(C for C in curves if bool(C.f.roots()) == rooted)
                peer = sage.frobenius_polynomial(bench.peers, C)
                contenders = {"hecc": Work(partial(_afresh, C)), "Sage": peer}
                bench.compare(title, contenders, Ratio("Sage", "hecc", *targets))


def run(bench: Bench) -> None:
    _against_sage(bench)
    smart = [named_curve(f"smart-{row}").curve for row in range(1, 14)]
    _alone(bench, "Smart's Table 1, factored and rated", smart, "security(C)", 30)

    p = next(n for n in range(2**256 // 280 * 280 + 1, 0, -280) if gmpy2.is_prime(n))
    for equation in ("y^2 = x^5 + 3", "y^2 = x^5 + 3x", "y^2 + y = x^7"):
        curves = [HyperellipticCurve(equation, field=p)]
        _alone(bench, f"closed form, 256 bits, {equation}", curves, "C.frobenius_polynomial()", 1)

    for name, q in (("GF(2^31)", 2**31), ("a 40-bit prime", 2**40 - 87)):
        for seed in range(3):
            title, curves = (
                f"large, genus 2 over {name}, seed {seed}",
                [random_curve(q, 2, seed=seed)],
            )
            _alone(bench, title, curves, "C.frobenius_polynomial()", 600)

    for family, options in (
        ("cm", {"bits": 128}),
        ("x^n+a", {"bits": 128}),
        ("smart", {"field": 2**31, "genus": 7}),
        ("random", {"bits": 24}),
    ):
        search = partial(generate_curve, family, **options)
        work = Work(lambda search=search: [search(seed=seed) for seed in range(8)], 8)
        bench.compare(f"generation, {family}, {options}", {"mean of 8 seeds": work})

    for name in ("smart-1", "smart-12", "koblitz-g2-113"):
        for backend, scalars in (("native", 16), ("python", 1)):
            G = named_curve(name)
            D, bits = G.curve.jacobian(backend)(G.generator), G.order.bit_length()
            methods = {
                m: products(partial(D.multiply, method=m), bits, scalars)
                for m in ("auto", "frobenius")
            }
            bench.compare(f"expansion, {name}, {backend}", methods, Ratio("auto", "frobenius"))
