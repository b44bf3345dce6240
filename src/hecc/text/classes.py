"""Takes a pasted class or point apart."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InvalidInputError, brief
from . import letters
from .fields import read_integer
from .reading import Coefficients, read_element, read_in_x_and_y
from .tidy import inside, split, tidy

if TYPE_CHECKING:
    from ..algebra.field import FieldElement, FiniteField

_INFINITY = r"(?:P_?\{? ?)?(?:inf(?:ty|inity)?|oo)\}?(?:[_^]?\{?([-+])\}?)?"
_WRAPPER = r"elt ?< ?\w+ ?\||[A-Za-z]\w{0,8} ?:?= ?|(?:J|D|div) ?!?(?= ?[(\[0])"


class Pair(NamedTuple):
    """Mumford's (u, v), with the n after a colon or Magma's degree after a comma."""

    u: Coefficients
    v: Coefficients
    n: int | None = None
    degree: int | None = None


def unwrapped(text: str) -> str:
    """Without a name before it and a full stop after."""
    text = text.rstrip(".; \n")
    for _ in range(2):  # D = J(...)
        if found := re.match(_WRAPPER, text):
            text = ("<" if "|" in found[0] else "") + text[found.end() :].strip()
    return text


def read_uv(u: str, v: str, field: FiniteField) -> tuple[Coefficients, Coefficients]:
    """Two tidy texts. Older versions of Sage print y - v in place of v."""
    known = letters.for_polynomial(u, field, beside=v)
    (first, *with_y), (second, linear, square) = (read_in_x_and_y(t, field, known) for t in (u, v))
    if any(with_y) or square or linear not in ([], [1]):
        raise InvalidInputError(f"in ({brief(u)}, {brief(v)}), y may only appear as in y - v(x)")
    return first, [-c for c in second] if linear else second


def read_pair(text: str, field: FiniteField) -> Pair | None:
    """A tidy text, unless it is a point or a sum of points."""
    inner = inside(text, "() [] <>")
    if text == "0" or inner in ("0", "1"):
        return Pair([field.one()], [], degree=0)
    if inner is None or re.fullmatch(_INFINITY, inner):
        return None
    parts = split(inner, ",")
    if len(parts) == 1:
        return read_pair(inner, field) if text[0] == "(" and inner[:1] == "[" else None
    v, *n = split(parts[1], ":")
    if len(parts) + len(n) > 3:
        raise InvalidInputError(f"cannot read {brief(text)}: expected (u, v) or (u, v : n)")
    weight, degree = (read_integer(own[0], {}) if own else None for own in (n, parts[2:]))
    return Pair(*read_uv(parts[0], v, field), weight, degree)


def read_ideal(text: str) -> tuple[str, str, int | None]:
    """The texts of u and v in "[u, v] at distance d", and d."""
    pair, _, distance = tidy(text).partition("at distance")
    if len(parts := split(inside(pair.strip(), "[] ()") or "", ",")) != 2:
        raise InvalidInputError(f"cannot read {brief(text)}: expected [u, v]")
    return parts[0], parts[1], read_integer(distance.strip(), {}) if distance else None


def read_point(text: str, field: FiniteField) -> str | list[FieldElement]:
    """Two or three coordinates, or at infinity the sign: "+", "-" or ""."""
    text = inside(text, "[]") or text
    if found := re.fullmatch(_INFINITY, inside(text) or text):
        return found[1] or ""
    inner = inside(text) or text
    parts = split(inner, ",")
    if len(parts) != 2 and len(parts := split(inner, ":")) != 3:
        raise InvalidInputError(
            f"cannot read {brief(text)}: expected a class (u, v), or a point (x, y), "
            "(X : Y : Z) or inf"
        )
    return [read_element(part, field) for part in parts]


def read_sum(text: str) -> list[tuple[int, str]]:
    """The multiplicities and the texts of the points in [P] + [Q] - 2[inf]."""
    text = re.sub(r"inf[_^]?([-+])(?=\s*(?:[-+]|$))|inf[_^]([-+])", r"inf_{\1\2}", text)
    parts = [part for part in split(text, r"(?=[-+])") if part]
    terms = []
    for part in parts or [text]:
        found = re.match(r"([-+]?)\s*([0-9]*)\s*\*?\s*", part)
        sign, count = found.groups() if found else ("", "")
        point = part[found.end() if found else 0 :]
        terms.append((read_integer(count or "1", {}) * (-1 if sign == "-" else 1), point))
    return terms
