"""The group law, drawn over the real numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy
from matplotlib.axes import Axes
from numpy.polynomial import Polynomial

from ..errors import InvalidInputError, wrong_type
from .canvas import BLUE, GREEN, GREY, ORANGE, axes, legend_below

Points = Sequence[tuple[float, float]]
_EXAMPLE = (0, 4, 0, -5, 0, 1), ((-1.1, 1), (0.8, -1)), ((0.1, 1), (2.1, 1))


def _numbers(value: Any, what: str) -> Any:
    try:
        array = numpy.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise wrong_type(what, "a list of real numbers", value) from None
    if not numpy.isfinite(array).all():
        raise InvalidInputError(f"{what} must be finite")
    return array


def _on_curve(f: Polynomial, given: Any, what: str) -> tuple[Any, Any]:
    array, genus = _numbers(given, what), f.degree() // 2
    if array.shape != (genus, 2):
        raise InvalidInputError(f"{what} must be {genus} pairs (x, y) in genus {genus}")
    if (f(array[:, 0]) < 0).any():
        raise InvalidInputError(f"f is negative at an x of {what}, so no real point lies there")
    return array[:, 0], numpy.copysign(numpy.sqrt(f(array[:, 0])), array[:, 1])


def _draw_curve(ax: Axes, f: Any, low: float, high: float) -> None:
    ends = [root.real for root in f.roots() if abs(root.imag) < 1e-9]
    x = numpy.union1d(numpy.linspace(low, high, 3000), ends)
    y = numpy.where(numpy.isin(x, ends), 0, numpy.sqrt(numpy.where(f(x) < 0, numpy.nan, f(x))))
    ax.plot(x, y, x, -y, color="black", linewidth=1.2)


def group_law(
    f: Sequence[float] | None = None,
    first: Points | None = None,
    second: Points | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """The sum of two classes on y^2 = f over the reals, in genus 1 or 2, or else an example.

    f is a list of 4 or 6 coefficients, constant first. A class is g points (x, y) with distinct x.
    Only the sign of y counts: the point is put on the curve.

    >>> ax = hecc.plot.group_law([1, -1, 0, 1], [(0, 1)], [(1, -1)])
    >>> ax.collections[-1].get_offsets().round(6).tolist()
    [[3.0, 5.0]]
    """
    given = _EXAMPLE if f is None and first is None and second is None else (f, first, second)
    coefficients = _numbers(given[0], "f")
    if coefficients.shape not in ((4,), (6,)) or not coefficients[-1]:
        raise InvalidInputError("f must be the coefficients of a polynomial of degree 3 or 5")
    right = Polynomial(coefficients)
    operands = (
        _on_curve(right, given[1], "the first class"),
        _on_curve(right, given[2], "the second class"),
    )
    xs, ys = numpy.concatenate(operands, axis=1)
    if len(set(xs)) < len(xs):
        raise InvalidInputError("the points must have distinct x")
    through = Polynomial(numpy.linalg.solve(numpy.vander(xs, increasing=True), ys))
    others = ((through**2 - right) // Polynomial.fromroots(xs)).trim(1e-12).roots()
    rest = others.real[abs(others.imag) < 1e-9]

    ax, every = axes(ax, 7, 5.5), numpy.concatenate([xs, rest, right.roots().real])
    margin, top = 0.12 * numpy.ptp(every), 1.4 * abs(through(numpy.append(xs, rest))).max()
    low, high = every.min() - margin, every.max() + margin
    _draw_curve(ax, right, low, high)
    x = numpy.linspace(low, high, 500)
    ax.plot(
        x,
        through(x),
        color=GREY,
        label="the line through both" if len(xs) == 2 else "the cubic through both",
    )
    for (own_x, own_y), colour, name in zip(
        operands, (BLUE, ORANGE), ("$D_1$", "$D_2$"), strict=True
    ):
        ax.scatter(own_x, own_y, color=colour, label=name, zorder=3)
    ax.vlines(rest, through(rest), -through(rest), color=GREEN, linestyles="dotted")
    ax.scatter(
        rest, through(rest), color="white", edgecolors=GREEN, label="$-(D_1 + D_2)$", zorder=3
    )
    name = "$D_1 + D_2$" + (", whose points are complex" if len(rest) < len(others) else "")
    ax.scatter(rest, -through(rest), color=GREEN, label=name, zorder=3)
    ax.set(xlim=(low, high), ylim=(-top - 0.1, top + 0.1), xlabel="x", ylabel="y")
    legend_below(ax, 5)
    return ax
