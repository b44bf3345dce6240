"""Takes a pasted curve apart into the texts of its equation and its field."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..errors import InvalidInputError, brief
from .fields import FieldText, read_field, read_integer
from .tidy import inside, split, tidy

_MOST_STATEMENTS = 20
_PROMPT = r"(?m)^[ \t]*(?:sage:|>>>|gp ?>|[>?]|%[0-9]+ ?=)"
_NEW_STATEMENT = (
    r"[;,]|\n(?=[ \t]*(?:[A-Za-z]\w{0,8}(?:\.?<\w+>|\(\w\))? ?:?=|[yY]\^))|\bwhere\b|\band\b"
)
_TITLE = r"(?i)^(?:Jacobian of\s+)?(?:(?:Hyper)?elliptic\s+Curve\s+)?(?:defined\s+by\s+)?"
_ASSIGNMENT = re.compile(r"(?s)([A-Za-z]\w{0,8})(?:\.?<(\w+)>|\(\w\))?\s*:?=(?!=)\s*(.*)")
_FIELD = r"(?:GF|FiniteField|GaloisField)\s*\(.*\)|Rationals\(\)|QQ|ZZ"
_GENERAL_FORM = r"(?i)(\w)\^\{?2\}?(?:\+(?:h\(\w\)\*?\1|h\*?\1|\1\*?h\(\w\)))?=f(?:\(\w\))?"


class CurveText(NamedTuple):
    """Either `equation` or `f` is given. `rational` marks integers that are meant to be reduced."""

    equation: str | None
    f: str | None
    h: str | None
    y_plus: str | None
    field: FieldText | None
    rational: bool


class _Reader:
    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        self.fields: list[tuple[str, str | None]] = []  # each with a name for its generator
        self.rational = False

    def put(self, key: str, text: str) -> None:
        if key in ("f", "h") and text.lower() in (key, f"{key}(x)"):  # it is defined elsewhere
            self.parts[f"needs {key}"] = text
        elif self.parts.setdefault(key, text) != text:
            raise InvalidInputError(f"the text gives more than one {key}: {brief(text)} is another")

    def _without_field(self, text: str) -> str:
        text, *rest = re.split(r"\bover\b", text, maxsplit=1)
        if rest:
            field, *equation = re.split(r"\bdefined\s+by\b|:", rest[0], maxsplit=1)
            self.fields.append((field, None))
            text = equation[0] if equation else text
        text, *rest = re.split(r"(\(?)\bmod(?:ulo)?\b", text, maxsplit=1)
        if rest:
            self.fields.append((rest[1].strip().removesuffix(")" if rest[0] else ""), None))
        if label := re.match(r"\s*[A-Z]\w{0,3}'?\s*(?:/([^:=]+))?:(?!=)", text):
            self.fields += [(label[1], None)] if label[1] else []
            text = text[label.end() :]
        return text.strip()

    def statement(self, text: str) -> None:
        text = self._without_field(re.sub(_TITLE, "", text))
        name, generator = "", None
        if (found := _ASSIGNMENT.fullmatch(text)) and not re.fullmatch("[yYvV]2", found[1]):
            name, generator, text = found.groups()
        if ring := re.fullmatch(r"(?s)PolynomialRing\((.*)\)|(.*)\[(?:['\"]\w['\"])?\]", text):
            base = split(ring[1] or ring[2], ",")[0]
            self.fields += [(base, None)] if re.fullmatch(_FIELD, base) else []
        elif re.fullmatch(_FIELD, text):
            self.fields.append((text, generator))
        elif name in ("p", "q"):
            self.numbers[name] = read_integer(text, self.numbers)
        elif name.lower() in ("f", "h", "y_plus"):
            self.put(name.lower(), text)
        elif name and not (name[0].isupper() or text.startswith(("Hyper", "["))):
            raise InvalidInputError(
                f"the text defines {name}, and only p, q, f and h are understood"
            )
        elif text:
            self._curve(text)

    def _curve(self, text: str) -> None:
        call = text.startswith("HyperellipticCurve") and inside(text[18:].strip())
        pair = split(re.sub(r", ?(?:names ?= ?)?['\"].{1,20}$", "", call), ",") if call else [text]
        if len(pair) == 1 and len(listed := split(inside(pair[0], "[]") or "", ",")) == 2:
            pair = listed
        if len(pair) not in (1, 2):
            raise InvalidInputError(f"cannot read {brief(text)}: expected f, or f and h")
        if "=" not in pair[0]:
            self.rational |= (
                len(pair) == 2 and all(part.startswith(("[", "R")) for part in pair) and not call
            )
            for key, part in zip("fh", pair, strict=False):
                self.put(key, part.removeprefix(f"{key}="))
        elif re.fullmatch(_GENERAL_FORM, plain := "".join(text.split())):
            for key in "fh"[: 1 + ("h" in plain.lower())]:
                self.put(key, key)
        else:
            self.put("equation", text)

    def field(self, text: str) -> FieldText | None:
        read = [(read_field(own, self.numbers), name) for own, name in self.fields]
        found = [field._replace(name=name or field.name) for field, name in read]
        self.rational |= any(not field.size for field in found)
        finite = [field for field in found if field.size]
        if len({field.size for field in finite}) > 1:
            raise InvalidInputError("the text names two different fields")
        if finite:
            return max(finite, key=lambda field: (bool(field.modulus), bool(field.name)))
        residue = re.search(r"Mod\([-\w ]{1,3000},\s*([0-9]+)\)", text)
        size = (
            self.numbers.get("q")
            or self.numbers.get("p")
            or (residue and read_integer(residue[1], {}))
        )
        return FieldText(size) if size else None


def read_curve(text: str) -> CurveText:
    text, reader = tidy(text).replace("y_{+}", "y_plus"), _Reader()
    if re.fullmatch(r"[0-9]+\.[a-z]+\.[0-9]+\.[0-9]+", text):
        raise InvalidInputError(
            f"{text[:40]} is a label in the LMFDB, which hecc does not look up: paste the equation"
        )
    statements = split(re.sub(_PROMPT, "", text).removesuffix("."), _NEW_STATEMENT)
    if len(statements) > _MOST_STATEMENTS:
        raise InvalidInputError(f"cannot read {brief(text)}: a list of coefficients needs [ and ]")
    for statement in statements:
        reader.statement(statement)
    parts, field = reader.parts, reader.field(text)
    if missing := [key for key in "fh" if f"needs {key}" in parts and key not in parts]:
        raise InvalidInputError(f"the text names {missing[0]}, but does not say what it is")
    if "equation" in parts and {"f", "h"} & set(parts):
        raise InvalidInputError(f"{brief(text)} has an equation, and something else beside it")
    if not {"equation", "f"} & set(parts):
        raise InvalidInputError(f"{brief(text)} holds no equation, and no polynomial f")
    if field and field.name:
        parts = {key: re.sub(rf"\b{field.name}\b", " alpha ", own) for key, own in parts.items()}
    equation, f, h, y_plus = map(parts.get, ("equation", "f", "h", "y_plus"))
    return CurveText(equation, f, h, y_plus, field, reader.rational)
