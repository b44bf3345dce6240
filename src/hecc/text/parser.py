"""A parser for polynomial expressions in x and y over a finite field."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

import gmpy2

from ..errors import InvalidInputError, brief
from ..limits import MAX_DEGREE, MAX_NESTING, MAX_PRODUCTS, MAX_TEXT_LENGTH

if TYPE_CHECKING:
    from ..algebra.field import FieldElement, FiniteField

Terms = dict[tuple[int, int], "FieldElement"]  # (power of x, power of y) -> non-zero coefficient

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_PLAIN_DIGITS = str.maketrans(_SUPERSCRIPTS, "0123456789")
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\u00b7\u22c5\u00d7", "--***")  # minus, dash, dots, cross
_TOKEN = re.compile(rf"0[xX][0-9a-fA-F]+|[0-9]+(?:\.[0-9]*)?|\*\*|[{_SUPERSCRIPTS}]+|\S")
_CLOSING = {"(": ")", "{": "}"}


class _Token(NamedTuple):
    text: str  # empty at the end
    start: int


class Parser:
    """Reads a text from left to right. `x_letters` are the letters that stand for x.

    Over GF(p^m), t and Sage's a stand for the field's generator.
    """

    def __init__(self, text: str, field: FiniteField, x_letters: str = "xX") -> None:
        if len(text) > MAX_TEXT_LENGTH:
            raise InvalidInputError(
                f"the text is longer than the limit of {MAX_TEXT_LENGTH} characters"
            )
        self._text, self._field = text, field
        one = field.one()
        self._letters: dict[str, Terms] = {letter: {(0, 1): one} for letter in "yY"}
        self._letters |= {letter: {(1, 0): one} for letter in x_letters}
        if field.degree() > 1:
            self._letters |= {letter: {(0, 0): field.gen()} for letter in "ta"}
        self._matches = _TOKEN.finditer(text.translate(_PLAIN_SIGNS))
        self._token = _Token("", 0)
        self._advance()
        self._depth = 0
        self._products_left = len(text) + MAX_PRODUCTS // (1 + field.order().bit_length() // 64)

    def fail(self, problem: str) -> InvalidInputError:
        """An error that says what is wrong, and where."""
        start = self._token.start
        place = f"at {self._text[start : start + 12]!r}" if self._token.text else "at the end"
        return InvalidInputError(f"cannot read {brief(self._text)}: {problem} {place}")

    def _advance(self) -> str:
        text = self._token.text
        match = next(self._matches, None)
        self._token = _Token(match.group(), match.start()) if match else _Token("", 0)
        return text

    def accept(self, *symbols: str) -> str:
        """Take the next token if it is one of these, and return it or the empty string."""
        return self._advance() if self._token.text in symbols else ""

    def expect(self, symbol: str) -> None:
        """Take a token that must come next. The empty string stands for the end."""
        if self._token.text != symbol:
            raise self.fail(f"expected {symbol!r}" if symbol else "unexpected text")
        self._advance()

    def _at_number(self) -> bool:
        return "0" <= self._token.text[:1] <= "9"

    def integer(self) -> int:
        """Read a decimal or hexadecimal number."""
        text = self._token.text
        if not self._at_number() or "." in text:
            raise self.fail("expected a whole number")
        self._advance()
        return int(gmpy2.mpz(text[2:], 16) if text[1:2] in ("x", "X") else gmpy2.mpz(text, 10))

    def expression(self) -> Terms:
        """Read a sum of products."""
        total: Terms = {}
        sign = self.accept("+", "-")
        while True:
            negative = (sign == "-") != bool(sign and self.accept("-"))
            for powers, c in self._product().items():
                accumulate(total, powers, -c if negative else c)
            if not (sign := self.accept("+", "-")):
                return total

    def _product(self) -> Terms:
        result = self._power()
        while True:
            if self.accept("/"):
                result = self._multiply(result, self._reciprocal(self._power()))
                if self._token.text == "(" or self._token.text.isalpha():
                    raise self.fail("a product after a fraction needs a * or brackets")
            elif self.accept("*") or self._token.text == "(" or self._token.text.isalpha():
                result = self._multiply(result, self._power())
            elif self._at_number():
                raise self.fail("a number needs a ^ or a * before it")
            else:
                return result

    def _reciprocal(self, terms: Terms) -> Terms:
        if not terms:
            raise self.fail(f"a denominator is zero in {self._field._name()}")
        if list(terms) != [(0, 0)]:
            raise self.fail("only a constant can be a denominator")
        self._spend(50)
        return {(0, 0): terms[0, 0].inverse()}

    def _power(self) -> Terms:
        base = self._atom()
        if self.accept("^", "**"):
            opening = self.accept(*_CLOSING)
            exponent = self.integer()
            if opening:
                self.expect(_CLOSING[opening])
        elif self._token.text and self._token.text[0] in _SUPERSCRIPTS:
            exponent = int(gmpy2.mpz(self._advance().translate(_PLAIN_DIGITS), 10))
        else:
            return base
        if self._token.text in ("^", "**"):
            raise self.fail("a power of a power needs brackets")
        if len(base) == 1:
            (((i, j), c),) = base.items()
            self._check_degree(i * exponent, j * exponent)
            self._spend(0 if c == 1 else exponent.bit_length() // 8)
            return {(i * exponent, j * exponent): c if c == 1 else c**exponent}
        self._check_degree(exponent, 0)
        result = {(0, 0): self._field.one()}
        for bit in f"{exponent:b}":
            result = self._multiply(result, result)
            if bit == "1":
                result = self._multiply(result, base)
        return result

    def _atom(self) -> Terms:
        text = self._token.text
        if self._at_number():
            c = self._field._coefficient(self.integer())
            return {(0, 0): c} if c else {}
        if text in self._letters:
            return self._letters[self._advance()]
        if text.isalpha():
            known = ", ".join(sorted({letter.lower() for letter in self._letters}))
            raise self.fail(f"only the letters {known} are known, and there is another")
        if text != "(":
            raise self.fail("expected a number, a letter or a bracket")
        if self._depth == MAX_NESTING:
            raise self.fail(f"brackets nest deeper than the limit of {MAX_NESTING}")
        self._advance()
        self._depth += 1
        inner = self.expression()
        self._depth -= 1
        self.expect(")")
        return inner

    def _multiply(self, a: Terms, b: Terms) -> Terms:
        self._spend(len(a) * len(b))
        result: Terms = {}
        for (i, j), c in a.items():
            for (k, m), d in b.items():
                self._check_degree(i + k, j + m)
                accumulate(result, (i + k, j + m), c * d)
        return result

    def _spend(self, products: int) -> None:
        self._products_left -= products
        if self._products_left < 0:
            raise self.fail("multiplying out is past the limit; build it from polynomials instead,")

    def _check_degree(self, in_x: int, in_y: int) -> None:
        if in_x > MAX_DEGREE:
            raise self.fail(f"the degree passes the limit of {MAX_DEGREE}")
        if in_y > 2:
            raise self.fail("y has a power above 2")


def accumulate(total: Terms, powers: tuple[int, int], c: FieldElement) -> None:
    """Add one term to a sum."""
    if powers in total:
        c += total.pop(powers)
    if c:
        total[powers] = c
