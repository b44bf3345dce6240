"""The exported programs, run in PARI/GP and in Sage where those are installed. SAGE_PYTHON names a
Python that has Sage.
"""

import os
import shutil
import subprocess

import pytest
from support import random_curve

from hecc import UnsupportedError


@pytest.mark.skipif(not shutil.which("gp"), reason="needs PARI/GP")
@pytest.mark.parametrize(("q", "model"), [(101, "imaginary"), (27, "real"), (25, "inert")])
def test_pari(q, model):
    C = random_curve(q, 2, model)
    D = C.jacobian().random_element(seed=1)
    check = "print([Vecrev(hyperellcharpoly(C)), (D[2]^2 + C[2]*D[2] - C[1]) % D[1] == 0])"
    output = subprocess.check_output(["gp", "-q", "-f"], input=f"{D.to_pari()}\n{check}", text=True)
    assert output.strip() == str([list(C.frobenius_polynomial()), 1])


@pytest.mark.skipif("SAGE_PYTHON" not in os.environ, reason="needs Sage")
@pytest.mark.parametrize("q", [101, 2**61 - 1, 2**8, 7**3])
def test_sage_adds_and_prints_what_hecc_reads_back(q):
    C = random_curve(q, 2)
    D = C.jacobian().random_element(seed=1)
    program = f"""
from sage.all__sagemath_schemes import *
from sage.misc.latex import latex
{D.to_sage()}
print(C, latex(C), D + D + D, latex(D + D + D), sep="\\n")
"""
    lines = subprocess.check_output(
        [os.environ["SAGE_PYTHON"], "-c", program], text=True
    ).splitlines()
    assert [type(C)(line) for line in lines[:2]] == [C, C]
    assert [C.jacobian()(line) for line in lines[2:]] == [3 * D, 3 * D]


def test_what_another_system_cannot_hold_is_refused():
    with pytest.raises(UnsupportedError, match="imaginary"):
        random_curve(7, 2, "real").jacobian().zero().to_sage()
    with pytest.raises(UnsupportedError, match="odd genus"):
        random_curve(7, 3, "real").jacobian().zero().to_magma()
