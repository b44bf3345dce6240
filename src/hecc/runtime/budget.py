"""The allowance of time for one request."""

from __future__ import annotations

from math import inf, log2
from numbers import Real
from typing import Any

from ..errors import InvalidInputError, OutOfReachError, brief, wrong_type
from .limits import DEFAULT_BUDGET

_UNITS = ((31_557_600, "years"), (86_400, "days"), (3600, "hours"), (60, "minutes"))


def cost(count: int | float, each: float) -> float:
    """count * each, which is infinite where the count is too large for a float."""
    return count * each if count < 1e300 else inf


def duration(seconds: float) -> str:
    if seconds == inf:
        return "more than 2^900 seconds"
    if seconds > 1e11:
        return f"about 2^{log2(seconds):.0f} seconds"
    size, unit = next((u for u in _UNITS if seconds >= 2 * u[0]), (1, "seconds"))
    return f"about {float(f'{seconds / size:.2g}'):g} {unit}"


class Budget:
    """Seconds by fixed estimates for one core of a recent computer, and not by the clock. So
    whether a request is refused does not depend on the machine or on its load.
    """

    def __init__(self, seconds: Any = None) -> None:
        if seconds is None:
            seconds = DEFAULT_BUDGET
        if isinstance(seconds, bool) or not isinstance(seconds, Real):
            raise wrong_type("budget", "a number of seconds", seconds)
        given: Any = seconds
        if not given > 0:
            raise InvalidInputError(
                f"budget must be a positive number of seconds, not {brief(given)}"
            )
        self.total = self.left = cost(given, 1.0)

    def allows(self, seconds: float) -> bool:
        return seconds <= self.left and seconds < inf

    def require(self, seconds: float, what: str, remedy: str = "") -> None:
        """Refuse a task that does not fit. `remedy` completes "raise the budget, or ..."."""
        if self.allows(seconds):
            return
        needed = 1.1 * (self.total - self.left + seconds)
        advice = [f"pass budget={float(f'{needed:.2g}'):g} or more"] if needed < 1e9 else []
        advice += [remedy] if remedy else []
        raise OutOfReachError(
            f"{what} would take {duration(seconds)}, and the budget is {self.total:g} seconds"
            + (f": {', or '.join(advice)}" if advice else "")
        )

    def spend(self, seconds: float, what: str, remedy: str = "") -> None:
        self.require(seconds, what, remedy)
        self.left -= seconds

    def accept(self, seconds: float, what: str, remedy: str = "") -> None:
        """Check a whole plan, whose steps then spend. Those that it could not foresee get a margin,
        so that a plan near the limit is not refused half way.
        """
        self.require(seconds, what, remedy)
        self.left = max(self.left, 1.5 * seconds)
