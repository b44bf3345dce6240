"""Pairings on Jacobians. None of this is constant time.

`tate` and `weil` take any curve. A `Pairing` is a fast one on the genus-2 families of Fan, Gong and
Jao, with its two groups. The names in `__all__` are the public interface.
"""

from .catalog import named, names
from .generation import generate
from .glv import GLV
from .plain import tate, weil
from .tuned import Pairing

__all__ = ["GLV", "Pairing", "generate", "named", "names", "tate", "weil"]
