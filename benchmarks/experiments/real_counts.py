"""Real curves, counted: Jacobson, Rezai Rad and Scheidler's Table 1, and the share of holes."""

from __future__ import annotations

from collections import Counter

from hecc import TextbookExchange, count_operations
from hecc.laws.balanced import Balanced
from hecc.laws.infrastructure import Untracked
from hecc.laws.scalar import straus
from hecc.models.model import Divisor, Model

from ..harness import Bench, random_curve, random_scalars
from .real_curves import SETTINGS

BITS, P61 = 160, 2**61 - 1
SCALARS = random_scalars(BITS, 12)
# The paper's products and squares for each bit, with a fixed and with a variable base.
PRINTED = {"imaginary": (30.66, 30.66), "real": (33, 40.33), "infrastructure": (33, 40.33)}


class CountedLaw(Balanced):
    """A composition is followed by ceil(g/2) steps of reduction. Any other step is a baby step."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.counts = Counter(doublings=0, additions=0, baby_steps=0)

    def compose(self, d1: Divisor, d2: Divisor) -> Divisor:
        self.counts["doublings" if d1 == d2 else "additions"] += 1
        self.counts["baby_steps"] -= self.c
        return super().compose(d1, d2)

    def flip(self, u, w):
        self.counts["baby_steps"] += 1
        return super().flip(u, w)


class CountedIdeals(Untracked):
    """Genus 2 leaves its explicit formulas aside, so that the law sees every step."""

    def _explicit(self, run) -> None:
        return None


def _steps(bench: Bench, genus: int) -> None:
    C = random_curve(P61, genus, "real")
    base, D = C.infrastructure().base._divisor(), C.jacobian().random_element(seed=1)._divisor()
    ideals = CountedIdeals(C._model)
    ladders = {
        "fixed base, Jacobian": lambda k: straus(ideals.law, [(k, base)], 2),
        "fixed base, infrastructure": ideals.fixed_distance,
        "variable base, Jacobian": lambda k: ideals.multiple(D, k),
        "variable base, infrastructure": lambda k: ideals.variable_distance(D, k),
    }
    for name, ladder in ladders.items():
        if bench.wants(title := f"steps for {BITS} bits, genus {genus}, {name}"):
            law = ideals.law = CountedLaw(C._model)
            for k in SCALARS:
                ladder(k)
            bench.note(title, **{step: n / len(SCALARS) for step, n in law.counts.items()})


def _field_operations(bench: Bench, name: str) -> None:
    if not bench.wants(title := f"products and squares for each bit, genus 2, {name}"):
        return
    model, setting = SETTINGS[name]
    J, options = random_curve(P61, 2, model).jacobian("python"), {"setting": setting}
    options["track"] = model == "imaginary"
    peer = TextbookExchange(J, 3**50, **options).public
    with count_operations() as fixed:
        parties = [TextbookExchange(J, k, **options) for k in SCALARS]
    with count_operations() as variable:
        for party in parties:
            party.shared(peer)
    per_bit = [(c.multiplications + c.squarings) / BITS / len(SCALARS) for c in (fixed, variable)]
    bench.note(title, fixed=per_bit[0], variable=per_bit[1], in_the_paper=PRINTED[name])


def _holes(bench: Bench, q: int) -> None:
    if bench.wants(title := f"share of holes among the multiples of B, genus 2, GF({q})"):
        cycles = [random_curve(q, 2, "real", seed).infrastructure() for seed in range(20)]
        share = sum(len(c.holes()) for c in cycles) / sum(c.regulator() for c in cycles)
        bench.note(title, share_times_q=share * q)


def run(bench: Bench) -> None:
    for genus in (2, 3, 4, 5):
        _steps(bench, genus)
    for name in SETTINGS:
        _field_operations(bench, name)
    for q in (31, 64, 101, 256, 503):
        _holes(bench, q)
