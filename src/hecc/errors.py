"""The exceptions that hecc raises, and the checks of plain arguments that raise them."""

from __future__ import annotations

import operator
from collections.abc import Collection
from typing import Any


class HeccError(Exception):
    """The root of every error that hecc raises.

    >>> try:
    ...     GF(6)
    ... except HeccError as error:
    ...     print(error)
    the field size 6 is not a prime power
    """


class InvalidInputError(HeccError, ValueError):
    """The input is wrong, or past a stated limit. The message names the failed condition.

    >>> HyperellipticCurve("y^2 = x^5", field=7)
    Traceback (most recent call last):
    hecc.errors.InvalidInputError: the curve is singular where x = 0
    """


class UnsupportedError(HeccError, NotImplementedError):
    """The request is valid, but the forced backend, algorithm or CPU path does not cover it.

    >>> HyperellipticCurve("y^2 = x^5 + 1", field=7).jacobian(algorithm="harley-toom")
    Traceback (most recent call last):
    hecc.errors.UnsupportedError: algorithm 'harley-toom' does not cover this curve...
    """


class OutOfReachError(HeccError):
    """The request is valid but would take too long. Raised before the wait.

    >>> HyperellipticCurve("y^2 = x^5 + 1", field=2**61 - 1).points()
    Traceback (most recent call last):
    hecc.errors.OutOfReachError: ...
    """


class InvalidSignatureError(HeccError):
    """A signature does not hold. `verify` raises this, and otherwise returns nothing.

    >>> key = hecc.kummer.SigningKey.generate()
    >>> key.verify_key().verify(key.sign(b"pay 1"), b"pay 2")
    Traceback (most recent call last):
    hecc.errors.InvalidSignatureError: the signature does not match the message and the key
    """


class InvalidTypeError(InvalidInputError, TypeError):
    """An argument has the wrong type. Users catch it as `TypeError`."""


class DivisionByZeroError(InvalidInputError, ZeroDivisionError):
    """A division by zero. Users catch it as `ZeroDivisionError`."""


class BadIndexError(InvalidInputError, IndexError):
    """An index is out of range. Users catch it as `IndexError`."""


def brief(value: object, limit: int = 80) -> str:
    """Show a value in a message, cut to a readable length."""
    if isinstance(value, int) and value.bit_length() > 3 * limit:
        return f"<an integer of {value.bit_length()} bits>"
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # holds an integer too long to print, or nests too deep
        return f"<a {type(value).__name__}>"
    return text if len(text) <= limit else f"{text[: limit - 20]} ... {text[-15:]}"


def wrong_type(what: str, wanted: str, value: object) -> InvalidTypeError:
    """The error for an argument of the wrong type."""
    return InvalidTypeError(f"{what} must be {wanted}, not {type(value).__name__} {brief(value)}")


def wrong_secret_type(what: str, wanted: str, value: object) -> InvalidTypeError:
    """The same where the value may be a secret, so that only its type is shown."""
    return InvalidTypeError(f"{what} must be {wanted}, not {type(value).__name__}")


def as_integer(value: Any, what: str) -> int:
    """Accept Python's, numpy's, gmpy2's and Sage's integers, and nothing inexact."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise wrong_type(what, "an integer", value) from None


def byte_string(value: Any, what: str, length: int | None = None) -> bytes:
    """Accept bytes and their like. The value may be a secret, so no message shows it."""
    if not isinstance(value, (bytes, bytearray, memoryview)):
        raise wrong_secret_type(what, "bytes", value)
    data = bytes(value)
    if length is not None and len(data) != length:
        raise InvalidInputError(f"{what} must have {length} bytes, not {len(data)}")
    return data


def in_range(value: Any, what: str, low: int, high: int) -> int:
    """Accept an integer from `low` to `high`, both included."""
    number = as_integer(value, what)
    if not low <= number <= high:
        raise InvalidInputError(
            f"{what} must be from {brief(low)} to {brief(high)}, not {brief(number)}"
        )
    return number


def one_of(value: Any, what: str, choices: Collection[str]) -> str:
    """Accept one of a few names."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InvalidInputError(f"{what} must be one of {listed}, not {brief(value)}")
    return value


def entry(stored: Any, key: str, what: str) -> Any:
    """Read a required key of a stored dictionary."""
    if not hasattr(stored, "keys"):
        raise wrong_type(what, "a dictionary", stored)
    if key not in stored:
        raise InvalidInputError(f"{what} lacks the key {key!r}")
    return stored[key]


def as_list(value: Any, what: str) -> list[Any]:
    """Accept an ordered collection, but not text."""
    if not isinstance(value, (str, bytes, bytearray, memoryview, dict, set, frozenset)):
        try:
            items = iter(value)
        except TypeError:
            pass
        else:
            return list(items)
    raise wrong_type(what, "a list", value)


def positive(value: Any, what: str) -> int:
    """Accept an integer from 1 on."""
    if (number := as_integer(value, what)) < 1:
        raise InvalidInputError(f"{what} must be positive, not {brief(number)}")
    return number


def as_bounds(value: Any) -> tuple[int, int]:
    """Accept (low, high). A range is refused before it could be listed."""
    if isinstance(value, range) or len(ends := as_list(value, "bounds")) != 2:
        raise InvalidInputError(f"bounds must be (low, high), low <= high, not {brief(value)}")
    return as_integer(ends[0], "a bound"), as_integer(ends[1], "a bound")
