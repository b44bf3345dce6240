"""The table of counting methods. Shortcuts are tried in this order, and a plan runs in it."""

from __future__ import annotations

from . import quadratic_form, subfield
from .binomial import characters
from .cartier import matrix
from .count import points
from .method import Method
from .supersingular import guess

METHODS: tuple[Method, ...] = (
    characters.METHOD,
    subfield.METHOD,
    quadratic_form.METHOD,
    guess.METHOD,
    matrix.METHOD,
    points.METHOD,
)
