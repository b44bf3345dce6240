"""The infrastructure's steps and ladders as Jacobson, Rezai Rad and Scheidler time them: without
n or distances, which is right only while no hole is met. An ideal is a divisor with n = 0.

The two ladders, of Jacobson, Scheidler and Stein, are rebuilt from what that paper says of them.
They carry an offset of c = ceil(g/2), which each giant step restores.
"""

from __future__ import annotations

from ..models.model import Divisor, Model
from .balanced import Balanced
from .explicit import genus2_real
from .explicit.formulas import Run, run_all
from .scalar import signed_digits


def giant_step(law: Balanced, a: Divisor, b: Divisor) -> Divisor:
    """The reduced product, whose distance is delta(a) + delta(b) - c - n. Mostly n is 0."""
    d = law.lower(law.compose(a, b))
    return law.backward(d) if d.u.degree() > law.g else d


class Untracked:
    """On the model of `short_real`. Genus 2 uses its explicit formulas."""

    def __init__(self, model: Model) -> None:
        self.model, self.law = model, Balanced(model)
        self.g, self.c = self.law.g, self.law.c

    def _explicit(self, run: Run) -> Divisor | None:
        return run_all([run])[0] if self.g == 2 else None

    def giant(self, a: Divisor, b: Divisor) -> Divisor:
        run = genus2_real.double(self.model, a) if a == b else genus2_real.add(self.model, a, b)
        return self._explicit(run) or giant_step(self.law, a, b)._replace(n=0)

    def baby(self, a: Divisor, steps: int) -> Divisor:
        formula = genus2_real.forward if steps > 0 else genus2_real.backward
        general = self.law.forward if steps > 0 else self.law.backward
        for _ in range(abs(steps)):
            a = self._explicit(formula(self.model, a)) or general(a)._replace(n=0)
        return a

    def conjugate(self, a: Divisor) -> Divisor:
        return self.law.conjugate(a)._replace(n=0)

    def fixed_distance(self, k: int) -> Divisor:
        """FIXED-DIST2: the ideal of distance k > g."""
        # 1. t is the value of the top digits of k - c: just enough of them for t + c > g.
        digits, t = signed_digits(k - self.c, 2), 0
        while digits and t < self.g + 1 - self.c:
            t = 2 * t + digits.pop()

        # 2. The ideal of distance t + c. The first baby step covers g + 1, and each other one 1.
        ideal = self.baby(self.model.zero()._replace(n=0), t + self.c - self.g)

        # 3. A giant step and a baby step take the distance t + c to 2t + digit + c.
        for digit in reversed(digits):
            ideal = self.baby(self.giant(ideal, ideal), digit)
        return ideal

    def _ladder(self, plus: Divisor, minus: Divisor, k: int) -> Divisor:
        """The ideal of distance k*s + c, from those of the distances c + s and c - s."""
        ideal = plus
        for digit in reversed(signed_digits(k, 2)[:-1]):
            ideal = self.giant(ideal, ideal)
            if digit:
                ideal = self.giant(ideal, plus if digit > 0 else minus)
        return ideal

    def variable_distance(self, a: Divisor, k: int) -> Divisor:
        """VAR-DIST2: the ideal of distance k*delta(a) + c, for k > 0."""
        halfway = self.baby(a, self.g // 2)
        return self._ladder(self.baby(halfway, self.g % 2), self.conjugate(halfway), k)

    def multiple(self, d: Divisor, k: int) -> Divisor:
        """k*D in the Jacobian, for k > 0. In odd genus, -D takes one baby step."""
        return self._ladder(d, self.baby(self.conjugate(d), self.g % 2), k)
