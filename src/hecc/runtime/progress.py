"""Progress bars for long runs: shown in a terminal and in Jupyter, and silent when piped."""

from __future__ import annotations

import sys
import warnings
from time import monotonic
from typing import Any

from .lazy import tqdm

QUIET_SECONDS = 1.0  # a run that ends sooner shows nothing, and does not import tqdm
_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


def _is_watched() -> bool:
    if ipython := sys.modules.get("IPython"):
        shell = getattr(ipython, "get_ipython", lambda: None)()
        if hasattr(shell, "kernel"):
            return True
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # there is no stream, or it is closed
        return False


def announce(text: str) -> None:
    """A line before a long run, for those who would see its bar."""
    if _is_watched():
        print(text, file=sys.stderr)


class Progress:
    """A context for a run of about `total` units of work. The bar goes when the run ends."""

    def __init__(self, title: str, total: float) -> None:
        self._title, self._total, self._done = title, float(min(max(total, 1), 1e300)), 0.0
        self._due = monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def advance(self, amount: float = 1) -> None:
        amount = min(amount, self._total - self._done)
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif monotonic() >= self._due:
            self._due = float("inf")
            if _is_watched():
                self._open()

    def _open(self) -> None:
        with warnings.catch_warnings():  # without its widgets, Jupyter gets the plain bar
            warnings.simplefilter("ignore")
            bar = tqdm.tqdm
        self._bar = bar(
            desc=self._title,
            total=self._total,
            initial=self._done,
            leave=False,
            miniters=0,
            bar_format=_FORMAT,
        )

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
