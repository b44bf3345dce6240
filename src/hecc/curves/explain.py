"""An addition of classes, written out step by step."""

from __future__ import annotations

import re
from typing import Any

from .. import _restore
from ..algebra.counting import uncounted
from ..algebra.polynomial import Polynomial
from ..errors import OutOfReachError, wrong_type
from ..laws.balanced import Balanced
from ..models.model import Divisor, Model
from ..models.substitution import minimal
from ..text.latex import LONGEST, latex
from .divisor import DivisorClass

_HIGHEST_GENUS = 100
_OTHER_ZEROS = "Take the other zeros of y - {}, turned over."


class Explanation:
    """What `explain` returns. Print it, or let Jupyter typeset it.

    `steps` holds pairs of a sentence and its equations, and `result` is the sum.

    >>> J = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()
    >>> explain(J("x^2 + 1", 1), J("x + 10", 5)).steps[1]
    ('Find the x that the two share.', ['d_1 = gcd(u_1, u_2) = e_1*u_1 + e_2*u_2 = 1', ...])
    """

    steps: list[tuple[str, list[str]]]
    result: DivisorClass

    def __init__(self, first: DivisorClass, second: DivisorClass) -> None:
        self._operands = first, second
        self.steps = []
        typed = first.parent()._model
        model, substitution = minimal(typed)
        pair = first._divisor(), second._divisor()
        self._say("Add two classes on y^2 + h*y = f.", typed, *pair)
        if model != typed:
            pair = substitution.divisor(pair[0]), substitution.divisor(pair[1])
            self._say("Leading terms cancel, so first shift y.", model, *pair)
        d = self._compose(model, *pair)
        d = self._balance(model, d) if model.kind == "real" else self._reduce(model, d)
        self.result = first.parent()._class(substitution.inverse().divisor(d))
        self._add(
            "The sum is" if model == typed else "Shift y back. The sum is",
            f"D_1 + D_2 = {self.result}",
        )

    def _add(self, sentence: str, *equations: str) -> None:
        self.steps.append((sentence, list(equations)))

    def _say(self, sentence: str, model: Model, *pair: Divisor) -> None:
        lines = [f"f = {model.f}", f"h = {model.h}"]
        for i, (u, v, n) in enumerate(pair, 1):
            name, weight = (f" : n_{i}", f" : {n}") if model.kind == "real" else ("", "")
            lines.append(f"D_{i} = (u_{i}, v_{i}{name}) = ({u}, {v}{weight})")
        self._add(sentence, *lines)

    def _compose(self, model: Model, first: Divisor, second: Divisor) -> Divisor:
        (u1, v1, n1), (u2, v2, n2) = first, second
        d1, e1, e2 = u1.xgcd(u2)
        gcd = f"d_1 = gcd(u_1, u_2) = e_1*u_1 + e_2*u_2 = {d1}"
        self._add("Find the x that the two share.", gcd, f"e_1 = {e1}", f"e_2 = {e2}")
        if d1 == 1:
            d, u = d1, u1 * u2
            v = (e1 * u1 * v2 + e2 * u2 * v1) % u
            lines = [f"u = u_1*u_2 = {u}", f"v = (e_1*u_1*v_2 + e_2*u_2*v_1) mod u = {v}"]
            sentence = "There is none, so the Chinese remainder theorem joins the divisors."
        else:
            d, c1, c2 = d1.xgcd(v1 + v2 + model.h)
            gcd = f"d = gcd(d_1, v_1 + v_2 + h) = c_1*d_1 + c_2*(v_1 + v_2 + h) = {d}"
            self._add(
                "Among them, find those where the points are opposite.",
                gcd,
                f"c_1 = {c1}",
                f"c_2 = {c2}",
            )
            u = u1 * u2 // (d * d)
            v = (c1 * (e1 * u1 * v2 + e2 * u2 * v1) + c2 * (v1 * v2 + model.f)) // d % u
            formula = "(c_1*(e_1*u_1*v_2 + e_2*u_2*v_1) + c_2*(v_1*v_2 + f))/d mod u"
            lines = [f"u = u_1*u_2/d^2 = {u}", f"v = {formula} = {v}"]
            sentence = "Join the divisors. Opposite points cancel, and equal ones count twice."
        n, c = 0, model.zero().n
        if model.kind == "real":
            n = n1 + n2 - c + d.degree()
            lines.append(f"n = n_1 + n_2 - {c}{' + deg d' * (d1 != 1)} = {n}")
        self._add(sentence, *lines)
        return Divisor(u, v, n)

    def _flip(
        self, model: Model, sentence: str, u: Polynomial, w: Polynomial, name: str
    ) -> Divisor:
        u = (model.norm(w) // u).monic()
        v = (-model.h - w) % u
        self._add(
            sentence,
            *[f"w = {w}"] * (name == "w"),
            f"u = monic((f - h*{name} - {name}^2)/u) = {u}",
            f"v = (-h - {name}) mod u = {v}",
        )
        return Divisor(u, v)

    def _reduce(self, model: Model, d: Divisor, spare: int = 0) -> Divisor:
        while d.u.degree() > model.genus + spare:
            sentence = f"The degree {d.u.degree()} is too high. {_OTHER_ZEROS.format('v')}"
            before, d = d, self._flip(model, sentence, d.u, d.v, "v")
            if spare:
                d = self._with_n(Balanced(model).lower_once(before))
        return d

    def _with_n(self, d: Divisor) -> Divisor:
        self.steps[-1][1].append(f"n = {d.n}")
        return d

    def _balance(self, model: Model, d: Divisor) -> Divisor:
        law, d = Balanced(model), self._reduce(model, d, spare=1)
        while not 0 <= d.n <= model.genus - d.u.degree():
            reason, sign, branch, step = (
                ("n is negative", "minus", law.v_minus, law.backward)
                if d.n < 0
                else ("n + deg u is above the genus", "plus", law.v_plus, law.forward)
            )
            sentence = f"Now {reason}. Find the w = v mod u that follows y at {sign} infinity. "
            sentence += _OTHER_ZEROS.format("w")
            self._flip(model, sentence, d.u, branch + (d.v - branch) % d.u, "w")
            d = self._with_n(step(d))
        return d

    def __repr__(self) -> str:
        blocks = ("\n    ".join([sentence, *equations]) for sentence, equations in self.steps)
        return "\n".join(blocks).replace("_", "")

    def _repr_markdown_(self) -> str | None:
        if max(len(line) for _, equations in self.steps for line in equations) > LONGEST:
            return None
        blocks = []
        for i, (sentence, equations) in enumerate(self.steps, 1):
            lines = r" \\ ".join(_typeset(line).replace(" = ", " &= ", 1) for line in equations)
            words = re.sub(
                r"y\^2 \+ h\*y = f|y - [vw]|w = v mod u|n \+ deg u|\b[nxy]\b",
                lambda m: f"${_typeset(m[0])}$",
                sentence,
            )
            blocks.append(f"**{i}.** {words}\n\n$$\\begin{{aligned}} {lines} \\end{{aligned}}$$")
        return "\n\n".join(blocks)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.explanation, self._operands


def _typeset(text: str) -> str:
    words = {"mod": r"\bmod", "monic": r"\operatorname{monic}", "gcd": r"\gcd", "deg": r"\deg"}
    return re.sub("|".join(words), lambda found: words[found[0]], latex(text))


@uncounted()
def explain(first: DivisorClass, second: DivisorClass | None = None) -> Explanation:
    """Cantor's algorithm on two classes or one doubled, with its gcds, cofactors and reductions.

    >>> J = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()
    >>> explain(J("x^2 + 1", 1), J("x + 10", 5))
    Add two classes on y^2 + h*y = f.
    ...
    The degree 3 is too high. Take the other zeros of y - v, turned over.
        u = monic((f - h*v - v^2)/u) = x^2 + 8*x + 8
    ...
    """
    if not isinstance(first, DivisorClass):
        raise wrong_type("the first argument", "a divisor class", first)
    jacobian = first.parent()
    if jacobian.curve.genus > _HIGHEST_GENUS:
        raise OutOfReachError(f"an addition is written out up to genus {_HIGHEST_GENUS}")
    raw = jacobian._raw_of(first if second is None else second, "the second argument")
    return Explanation(first, DivisorClass(jacobian, raw))
