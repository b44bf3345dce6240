"""The checks of arguments between the methods that give orders and `hecc.orders`."""

from __future__ import annotations

from math import isqrt
from typing import TYPE_CHECKING, Any

from ..algebra.counting import uncounted
from ..errors import InvalidInputError, as_integer, as_list, brief
from ..orders.budget import Budget
from ..orders.element import find_multiple, order_from_multiple, value
from ..orders.window import Window

if TYPE_CHECKING:
    from .divisor import DivisorClass


def positive(number: Any, what: str) -> int:
    if (n := as_integer(number, what)) < 1:
        raise InvalidInputError(f"{what} must be positive, not {brief(n)}")
    return n


def _window(bounds: Any) -> Window:
    ends = [as_integer(end, "a bound") for end in as_list(bounds, "bounds")]
    if len(ends) != 2 or not 0 <= ends[0] <= ends[1] or not ends[1]:
        raise InvalidInputError(
            f"bounds must be (low, high) with 0 <= low <= high and high > 0, not {brief(bounds)}"
        )
    return Window.between(max(ends[0], 1), ends[1])


@uncounted()
def class_order(d: DivisorClass, multiple: Any, bounds: Any, seconds: Any) -> int:
    group, budget = d._jacobian._choice, Budget(seconds)
    if multiple is not None:
        if bounds is not None:
            raise InvalidInputError("give a multiple or bounds, and not both")
        multiple = positive(multiple, "multiple")
        if multiple * d:
            raise InvalidInputError(f"{brief(multiple)} is not a multiple of the class's order")
    elif bounds is not None:
        window = _window(bounds)
        multiple = find_multiple(group, d._raw, window, window.size, budget, "narrow the bounds")
        if multiple is None:
            raise InvalidInputError(f"no multiple of the class's order lies in {brief(bounds)}")
    elif not d:
        return 1
    else:
        q, g = d._jacobian._model.field.order(), d._jacobian._model.genus
        root = isqrt(4 * q)
        window = Window.between(
            max((q + 1 - root - 1) ** g, 1) if q > 4 else 1, (q + 2 + root) ** g
        )
        span = window.size // (2 * g) + 1
        multiple = find_multiple(group, d._raw, window, span, budget, "pass a multiple or bounds")
    return value(order_from_multiple(group, d._raw, multiple, budget))
