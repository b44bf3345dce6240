"""Known answers on another CPU's build of the C. HECC_REPLAY is the command that runs its program
csrc/bindings/replay.c, as in .ci/run.
"""

import os
import shlex
import subprocess
from hashlib import shake_128

import pytest
from support import (
    ALGORITHMS,
    FIELDS,
    SHAPES,
    jacobians,
    name_of,
    oracle,
    random_curve,
    rare_classes,
    vectors,
)

from hecc import HyperellipticCurve
from hecc.native import group
from hecc.native.library import ffi, lib
from hecc.native.spec import scalars_as_bytes, words_for
from hecc.reference.qdsa import Surface

pytestmark = pytest.mark.replay
NAMES = ("imaginary", "real", "pitfalls", "named-curves", "smart", "high-genus")
LINES = [line for name in NAMES for line in vectors(name) if line["cases"] and line["genus"] <= 31]


class SpecRecorder:
    """Stands in for the library, and copies out the spec of each new group."""

    def __getattr__(self, name):
        return getattr(lib, name)

    def hecc_group_new(self, handle, spec):
        p = int.from_bytes(ffi.buffer(spec.p, 8 * spec.limbs), "little")
        entry = 8 * words_for(p**spec.degree - 1)
        modulus = entry if p == 2 else 8 * spec.limbs * spec.degree
        lists = spec.f, spec.h, spec.v_plus, spec.inward, spec.outward
        sized = [(spec.p, 8 * spec.limbs), (spec.modulus, modulus)]
        sized += [(integers.data, entry * integers.count) for integers in lists]
        self.blobs = [ffi.buffer(spec)[:], *(ffi.buffer(*part)[:] for part in sized)]
        return lib.hecc_group_new(handle, spec)


def replay(monkeypatch, C, sums, products):
    """`sums` are (a, b, a + b), and `products` (d, k, k*d)."""
    rows = lambda classes: oracle(C).array(classes).to_numpy().tobytes()  # noqa: E731
    a, b, totals = ([case[i] for case in sums] for i in range(3))
    d, k, multiples = ([case[i] for case in products] for i in range(3))
    blobs = [rows(a), rows(b), rows(totals), rows(-D for D in a)]
    blobs += [rows(d), scalars_as_bytes(k)[0], rows(multiples)]
    blobs.append(len(rows([oracle(C).zero()])).to_bytes(8, "little"))
    algorithms = {J.algorithm for J in jacobians(C, ["native"], ALGORITHMS)}
    monkeypatch.setattr(group, "lib", recorder := SpecRecorder())
    for algorithm in sorted(algorithms):
        HyperellipticCurve.from_dict(C.to_dict()).jacobian("native", algorithm)
        data = b"".join(len(blob).to_bytes(8, "little") + blob for blob in recorder.blobs + blobs)
        done = subprocess.run(
            shlex.split(os.environ["HECC_REPLAY"]), input=data, capture_output=True
        )
        assert done.returncode == 0, (algorithm, done.stderr)
        assert int(done.stdout) >= 3 * (len(sums) + len(products))


@pytest.mark.parametrize("line", LINES, ids=name_of)
def test_vectors(monkeypatch, line):
    C = HyperellipticCurve.from_dict(line)
    read, cases = oracle(C).from_dict, line["cases"]
    sums = [[read(c[key]) for key in ("a", "b", "result")] for c in cases if c["op"] == "add"]
    products = [(read(c["a"]), c["k"], read(c["result"])) for c in cases if c["op"] == "mul"]
    replay(monkeypatch, C, sums, products[-2:])  # emulation is slow


@pytest.mark.parametrize("name", FIELDS)
@pytest.mark.parametrize(("genus", "model"), SHAPES)
def test_every_kernel_against_the_reference(monkeypatch, name, genus, model):
    C = random_curve(FIELDS[name], genus, model)
    classes = rare_classes(C)
    sums = [(D, E, D + E) for D in classes[:3] for E in classes]
    replay(monkeypatch, C, sums, [(D, 100 + i, (100 + i) * D) for i, D in enumerate(classes[::3])])


@pytest.mark.parametrize("line", [line for line in vectors("kummer") if line["op"] == "verify"])
def test_kummer_keys(line):
    key, message, signature = (bytes.fromhex(line[k]) for k in ("public", "message", "signature"))
    h = shake_128(signature[:32] + key + message).digest(64)
    command = shlex.split(os.environ["HECC_REPLAY"].replace("bindings/replay", "kummer/replay"))
    output = subprocess.check_output(command, input=key + signature + h + h[::-1])
    verdicts, points = zip(
        Surface().base_multiple(h[::-1]), Surface().exchange(h[:32], key), strict=True
    )
    response = Surface().response(h[::-1], h, signature[:32])
    assert output == bytes([line["result"], *verdicts]) + b"".join(points) + response
