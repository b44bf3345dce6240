"""What the pictures share."""

from __future__ import annotations

import textwrap

from matplotlib import pyplot
from matplotlib.axes import Axes

from ..errors import wrong_type

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#e69f00", "#009e73", "#999999"


def axes(ax: Axes | None, width: float = 6, height: float = 5) -> Axes:
    if ax is None:
        return pyplot.subplots(figsize=(width, height), layout="compressed")[1]
    if not isinstance(ax, Axes):
        raise wrong_type("ax", "matplotlib's axes", ax)
    return ax


def label(text: object, width: int = 60) -> str:
    """At most two lines, in which matplotlib finds no mathematics."""
    lines = textwrap.wrap(str(text), width, max_lines=2, placeholder=" ...")
    return "\n".join(lines).replace("$", r"\$")


def legend_below(ax: Axes, columns: int = 3) -> None:
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=columns, frameon=False)
