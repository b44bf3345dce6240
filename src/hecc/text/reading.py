"""The three things that text can hold: a polynomial, an equation, and a class.

A polynomial comes back as its coefficients, constant first.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import InvalidInputError, brief
from .parser import Parser, Terms, accumulate

if TYPE_CHECKING:
    from ..algebra.field import FieldElement, FiniteField

Coefficients = list["FieldElement"]


def _by_power_of_y(terms: Terms, field: FiniteField) -> list[Coefficients]:
    """The coefficients of 1, y and y^2."""
    rows: list[Coefficients] = [[], [], []]
    for (i, j), c in terms.items():
        rows[j] += [field.zero()] * (i + 1 - len(rows[j]))
        rows[j][i] = c
    return rows


def _polynomial(parser: Parser, field: FiniteField) -> Coefficients:
    constant, linear, square = _by_power_of_y(parser.expression(), field)
    if linear or square:
        raise parser.fail("expected a polynomial in x alone, but found y in the part that stops")
    return constant


def read_polynomial(text: str, field: FiniteField, letters: str = "xX") -> Coefficients:
    """Read a polynomial in one letter."""
    parser = Parser(text, field, letters)
    polynomial = _polynomial(parser, field)
    parser.expect("")
    return polynomial


def read_equation(text: str, field: FiniteField) -> tuple[Coefficients, Coefficients]:
    """Read an equation, with terms on either side, as the (f, h) of y^2 + h*y = f."""
    parser = Parser(text, field)
    terms = parser.expression()
    parser.expect("=")
    parser.accept("=")
    for powers, c in parser.expression().items():
        accumulate(terms, powers, -c)
    parser.expect("")
    constant, linear, square = _by_power_of_y(terms, field)
    if len(square) != 1:
        raise InvalidInputError(
            f"{brief(text)} is not of the form y^2 + h(x)*y = f(x): the coefficient of y^2 "
            + ("depends on x" if square else f"is zero in {field._name()}")
        )
    scale = square[0].inverse()
    return [-c * scale for c in constant], [c * scale for c in linear]


def read_class(text: str, field: FiniteField) -> tuple[Coefficients, Coefficients, int | None]:
    """Read "(u, v)" or "(u, v : n)", as classes are printed."""
    parser = Parser(text, field)
    closing = "]" if parser.accept("[") else ")"
    if closing == ")":
        parser.expect("(")
    u = _polynomial(parser, field)
    parser.expect(",")
    v = _polynomial(parser, field)
    n = parser.integer() if parser.accept(":") else None
    parser.expect(closing)
    parser.expect("")
    return u, v, n
