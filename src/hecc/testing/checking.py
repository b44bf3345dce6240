"""A user's group law against the reference."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import hypothesis
from hypothesis import strategies as st

from ..curves.divisor import DivisorClass
from ..errors import HeccError, InvalidInputError, as_integer, brief, in_range, wrong_type
from .strategies import Pair, additions, class_pairs, jacobian_of


class GroupLawError(HeccError, AssertionError):
    """From `check_group_law`. It has the `curve`, the `operands`, what was `expected` and what was
    `found`, which is a result or an exception.

    >>> try:
    ...     hecc.testing.check_group_law(lambda C, D, E: D, field=5, genus=1)
    ... except hecc.testing.GroupLawError as error:
    ...     print(error.operands[0], error.found == error.expected)
    (1, 0) False
    """

    curve: Any = None
    operands: tuple[Any, ...] = ()
    expected: Any = None
    found: Any = None


def _agrees(found: Any, expected: DivisorClass) -> bool:
    """Only the canonical form agrees: a u that is not monic is a fault."""
    if isinstance(found, DivisorClass):
        return found == expected
    ring = expected.parent().curve.field.polynomial_ring()
    if isinstance(found, dict):
        found = [found.get(key) for key in expected.to_dict()]
    try:
        u, v, *n = found
        plain = [isinstance(p, (list, tuple)) and all(hasattr(c, "__index__") for c in p) for p in (u, v)]
        read = [ring.from_integers(p) if ints else ring(p) for p, ints in zip((u, v), plain, strict=True)]
    except (TypeError, ValueError):
        return False
    return [*read, *n] == list(expected)


def _compare(name: str, function: Callable[..., Any], operands: tuple[Any, ...], expected: DivisorClass) -> None:
    curve = expected.parent().curve
    try:
        found = function(curve, *operands)
    except Exception as error:
        found, outcome = error, "raised"
    else:
        if _agrees(found, expected):
            return
        outcome = "gave"
    shown = "".join(f"\n    {operand}" for operand in operands)
    failure = GroupLawError(
        f"on {curve}, {name} of{shown}\n{outcome}\n    {brief(found, 2000)}\nand should give\n    {expected}"
    )
    failure.curve, failure.operands, failure.expected, failure.found = curve, operands, expected, found
    raise failure from (found if outcome == "raised" else None)


def check_group_law(
    add: Callable[..., Any],
    *,
    negate: Callable[..., Any] | None = None,
    multiply: Callable[..., Any] | None = None,
    curve: Any = None,
    max_examples: int = 300,
    seed: int = 0,
    **shape: Any,
) -> None:
    """Compare `add(C, D, E)`, `negate(C, D)` and `multiply(C, k, D)` with Cantor's algorithm, and
    raise `GroupLawError` with a shrunk counterexample if they differ.

    A class unpacks as `u, v = D`, and `D.to_dict()` gives plain integers. Return a class, a dict, or
    (u, v), with n on a real model, as polynomials or as lists of integers. Give one `curve`, or any
    of `field`, `genus`, `model` and `simple` as for `additions`.

    >>> hecc.testing.check_group_law(lambda C, D, E: tuple(D + E), genus=2, max_examples=20)
    """
    for name, function in (("add", add), ("negate", negate or add), ("multiply", multiply or add)):
        if not callable(function):
            raise wrong_type(name, "a function", function)
    if unknown := set(shape) - ({"field", "genus", "model", "simple"} if curve is None else set()):
        raise InvalidInputError(
            f"check_group_law takes a curve, or else field, genus, model and simple: not {min(unknown)}"
        )
    pairs = additions(**shape) if curve is None else class_pairs(jacobian_of(curve))

    @hypothesis.seed(as_integer(seed, "seed"))
    @hypothesis.settings(
        max_examples=in_range(max_examples, "max_examples", 1, 10**9),
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
    )
    @hypothesis.given(pairs, st.integers(-(2**16), 2**16) if multiply else st.just(0))
    def law_holds(pair: Pair, k: int) -> None:
        d, e = map(pair[0].parent().curve.jacobian("python", "cantor"), pair)
        _compare("the sum", add, pair, d + e)
        if negate:
            _compare("the negative", negate, pair[:1], -d)
        if multiply:
            _compare("the product", multiply, (k, pair[0]), k * d)

    law_holds()
