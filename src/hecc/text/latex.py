"""LaTeX and HTML for Jupyter, from what hecc prints."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from html import escape

LONGEST = 5000  # characters; beyond, MathJax is slow and a line is unreadable, so text is shown
_WORDS = {
    "*": " ",
    "inf+": r"\infty_{+}",
    "inf-": r"\infty_{-}",
    "inf": r"\infty",
    "y_plus": r"y_{+}",
}


def latex(printed: str) -> str:
    """Only for hecc's own printing of mathematics, which holds no text from a user."""
    text = re.sub(r"\^([0-9]+)", r"^{\1}", printed)
    text = re.sub(r"GF\(([0-9^{}]+)\)", r"\\mathbb{F}_{\1}", text)
    text = re.sub(r"inf[-+]?|y_plus|\*", lambda found: _WORDS[found[0]], text)
    text = re.sub(r" ?(Jacobian of|Polynomials in|over|with|at distance) ", r"\\text{ \1 }", text)
    return text.replace("(", r"\left(").replace(")", r"\right)")


class Typeset:
    """Lets Jupyter typeset an object's `repr`."""

    __slots__ = ()

    def _repr_latex_(self) -> str | None:
        return f"${latex(text)}$" if len(text := repr(self)) <= LONGEST else None


def html_table(
    rows: Iterable[Sequence[object]], head: Sequence[str] = (), caption: str = ""
) -> str:
    """Every cell is escaped, and MathJax is told to leave it alone."""

    def line(cells: Iterable[object], tag: str) -> str:
        shown = (f'<{tag} style="text-align: left">{escape(str(cell))}</{tag}>' for cell in cells)
        return f"<tr>{''.join(shown)}</tr>"

    title = f'<caption style="text-align: left">{escape(caption)}</caption>' if caption else ""
    body = (line(head, "th") if head else "") + "".join(line(row, "td") for row in rows)
    return f'<table class="tex2jax_ignore mathjax_ignore">{title}{body}</table>'
