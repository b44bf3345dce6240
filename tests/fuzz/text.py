"""Coverage-guided fuzzing of the readers of text. It needs Atheris, and is run by hand:

python tests/fuzz/text.py EMPTY_FOLDER -max_total_time=120 -timeout=5
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["hecc.text", "hecc.curves.io.pasted"]):
    from hecc import GF, HeccError, HyperellipticCurve

READERS = [
    lambda text: HyperellipticCurve(text, field=7),
    lambda text: HyperellipticCurve(text, field=16),
    HyperellipticCurve("y^2 = x^6 + x^2 + 1", field=101).jacobian(),
    HyperellipticCurve("y^2 = 3x^6 + x + 2", field=7).jacobian(),
    HyperellipticCurve("y^2 + y = x^5 + t", field=4).jacobian(),
    GF(9).polynomial_ring(),
]
CLASSES = ["(x, x^3 + 1, 2)", "elt<J | x, 1, 1>", "2[(0, 1)] - inf+ - inf-", "(x^2, y + 6 : 0)"]


def check(data):
    """Text is refused with a hecc error, or gives something that reads back from its printing."""
    for read in READERS:
        try:
            value = read(data.decode(errors="replace"))
        except HeccError:
            continue
        assert read(repr(value)) == value


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    from curves.io.test_pasted import CURVES

    for i, text in enumerate([*CLASSES, *(row[0] for row in CURVES)]):
        Path(sys.argv[1], f"seed-{i}").write_text(str(text), encoding="utf-8")
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
