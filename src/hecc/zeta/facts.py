"""What has been proved about one curve, and the choice of method for what has not."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from math import inf, log, prod
from random import Random

from ..algebra.galois import GF
from ..algebra.integers import factor
from ..engines.engine import Raw
from ..engines.table import Choice
from ..errors import HeccError, InvalidInputError, OutOfReachError, brief
from ..groups.element import find_multiple
from ..groups.sampling import random_class
from ..groups.search.shanks import is_zero
from ..groups.window import Window
from ..models import subfield
from ..models.changes import extend
from ..models.forms import branch_degrees
from ..models.model import Model
from ..runtime.budget import Budget
from ..runtime.limits import MAX_FIELD_BITS
from ..runtime.progress import Progress
from . import series as zeta
from .knowledge import Knowledge
from .methods import quadratic_form
from .methods.binomial import characters as binomial
from .methods.cartier import matrix as cartier
from .methods.count import points as counting
from .methods.supersingular import guess as supersingular
from .methods.supersingular import volcano
from .planner import Plan, Planner, group_of
from .proof import Proof, expected_span

_TRIVIAL = 0.01  # seconds, below which nothing cleverer is looked for
_SHORT = 1.0  # seconds that a shortcut may take, and a plan for which none is tried
_GIVE_ORDER = "give the order to J.set_order if you know it"


def _required(group: Choice | None) -> Choice:
    if group is None:
        raise HeccError("a plan needs classes on a curve that has none: this is a bug in hecc")
    return group


class Facts:
    """`native` says which twins run. `claim` is an order from a catalogue, proved on first use."""

    def __init__(self, model: Model) -> None:
        self.model, self._q, self._g = model, model.field.order(), model.genus
        self.known_series: zeta.Series | None = None
        self.known_order: int | None = None
        self.claim: int | None = None
        self._knowledge: Knowledge | None = None
        self._factors: Counter[int] | None = None
        self._is_general = False
        self._origin: tuple[Facts, bool] | None = None

    def derived(self, model: Model, twisted: bool) -> Facts:
        """For another model of the curve or of its twist, perhaps over a larger field."""
        if not twisted and model.field.order() == self._q:
            return self
        facts = Facts(model)
        facts._origin = self, twisted
        return facts

    def _lifted(self, q: int, twisted: bool, native: bool, budget: Budget) -> zeta.Series:
        """L(T) of this curve over GF(q), or of the twist of that."""
        degree = round(log(q) / log(self._q))
        series = zeta.extended(self.series(native, budget), self._q, degree)
        return zeta.twisted(series) if twisted else series

    def _inherited(self, native: bool, budget: Budget) -> zeta.Series | None:
        """The curve that this one came from helps if it is smaller, special or of known order."""
        if self._origin:
            origin, twisted = self._origin
            with suppress(OutOfReachError):
                if origin._q < self._q or origin._known_or_special(
                    Planner(origin.model, native), budget
                ):
                    return origin._lifted(self._q, twisted, native, budget)
        return None

    def _learn(self, series: zeta.Series) -> zeta.Series:
        self.known_series, self.known_order = series, sum(series)
        return series

    def _closed_form(self, native: bool, budget: Budget) -> zeta.Series | None:
        model = self.model
        if form := binomial.recognise(model):
            budget.spend(binomial.seconds(form), "the Jacobi sums")
            if series := binomial.series(form):
                return series
        if descent := subfield.descend(model):
            return Facts(descent.model)._lifted(self._q, descent.twisted, native, budget)
        if f := quadratic_form.recognise(model):
            budget.spend(quadratic_form.seconds(model), "the point count")
            return quadratic_form.series(f, self._g)
        return None

    def _shortcut(self, planner: Planner, budget: Budget) -> zeta.Series | None:
        """L(T) if it is known, or comes from a little counting, a closed form or a subfield."""
        if self.known_series:
            return self.known_series
        if (plan := planner.best_start(self._g)).seconds < min(_TRIVIAL, budget.left):
            return self._learn(zeta.complete(self._gather(plan, planner, budget).exact, self._q))
        series = self._inherited(planner.native, budget)
        if not series and not self._is_general:
            series = self._closed_form(planner.native, budget)
            self._is_general = series is None
        return series and self._learn(series)

    def _gather(self, plan: Plan, planner: Planner, budget: Budget) -> Knowledge:
        model, native, p = self.model, planner.native, self.model.field.characteristic()
        known = self._knowledge or Knowledge(self._q, self._g, [1], cartier.modulo_two(model), 2)
        if plan.cartier and known.modulus % p:
            budget.spend(cartier.seconds(model, native), "the Cartier-Manin matrix")
            known = known.with_residues(cartier.modulo_p(model, native), p)
        self._knowledge = known = known.settled()
        while (n := len(known.exact)) <= plan.counts:
            budget.spend(counting.seconds(model, n, native), f"counting points in degree {n}")
            s = [*zeta.excesses(known.exact, n - 1), counting.excess(model, n, native)]
            self._knowledge = known = known._replace(exact=zeta.coefficients(s)).settled()
        return known

    def _supersingular_order(self, planner: Planner, budget: Budget) -> int | None:
        """The guess only saves the search. The proof is the same as for any other order."""
        if len(supersingular.multiple(self.model)) == 1 or planner.group is None:
            return None
        parts = supersingular.multiple(self.model, planner.group)
        if len(parts) == 1 or (plan := planner.best(polynomial=False, given=True)).seconds > _SHORT:
            return None
        proof = Proof(planner.group, [self._gather(plan, planner, budget).orders()], budget)
        if not proof.try_multiple(parts):
            return None
        if volcano.applies(self.model):  # then nothing needs to be factored
            budget.spend(volcano.seconds(self.model), "the test for supersingularity")
            if volcano.is_supersingular(self.model):
                windows = [Window(n, 1, 1) for n in volcano.orders(self.model)]
                return Proof(planner.group, windows, budget).order()
        try:
            return proof.order()
        except OutOfReachError as error:
            message = f"the curve looks supersingular, but in the proof of its order {error}"
            raise OutOfReachError(message) from None

    def _known_or_special(self, planner: Planner, budget: Budget) -> int | None:
        if self.known_order is None and self.claim:
            with suppress(InvalidInputError):
                self.prove(self.claim, planner.native, budget)
            self.claim = None
        if self.known_order is None:
            self._shortcut(planner, budget)
        if self.known_order is None and planner.best(polynomial=False).seconds > _SHORT:
            self.known_order = self._supersingular_order(planner, budget)
        return self.known_order

    def _search_order(self, known: Knowledge, planner: Planner, budget: Budget) -> int:
        if self.known_order is None:
            window = known.orders()
            self.known_order = (
                window.first
                if window.size == 1
                else Proof(_required(planner.group), [window], budget).order()
            )
        return self.known_order

    def order(self, native: bool, budget: Budget) -> int:
        planner = Planner(self.model, native)
        if order := self._known_or_special(planner, budget):
            return order
        plan = planner.best(polynomial=False)
        budget.accept(plan.seconds, "the order of this Jacobian", _GIVE_ORDER)
        return self._search_order(self._gather(plan, planner, budget), planner, budget)

    def prove(self, claim: int, native: bool, budget: Budget) -> None:
        """Take a claimed order as the order, or say why it is not."""
        planner, reason = Planner(self.model, native), None
        if self.known_order is None:
            with suppress(OutOfReachError):
                self._shortcut(planner, Budget(_SHORT))
        if (
            not self.known_order
            and volcano.applies(self.model)
            and claim in volcano.orders(self.model)
        ):
            self.known_order = self._supersingular_order(planner, budget)
        if self.known_order is None:
            plan = planner.best(polynomial=False, given=True)
            budget.accept(plan.seconds, "the proof of this order")
            window = self._gather(plan, planner, budget).orders()
            if not window.holds(claim):
                reason = "the bounds and congruences for this curve rule it out"
            elif window.size == 1:
                self.known_order = claim
            elif (proof := Proof(_required(planner.group), [window], budget)).try_multiple([claim]):
                self.known_order = proof.order()
            else:
                reason = "it does not kill every class"
        if self.known_order != claim:
            reason = reason or f"that is {brief(self.known_order)}"
            raise InvalidInputError(f"{brief(claim)} is not the order of the Jacobian: {reason}")

    def multiple(self, group: Choice, a: Raw, budget: Budget) -> int:
        """A multiple of a class's order. The group's order needs no proof for that."""
        planner = Planner(self.model, group.backend == "native")
        planner.group = group
        for n in (self.known_order, self.claim):
            if n and is_zero(group, group.engine.multiply(a, n)):
                return n
        if series := self._shortcut(planner, budget):
            return sum(series)
        plan = planner.best(polynomial=False)
        if plan.seconds > _SHORT:
            guess = prod(supersingular.multiple(self.model, group))
            if is_zero(group, group.engine.multiply(a, guess)):
                return guess
        remedy = "pass a multiple or bounds"
        budget.accept(plan.seconds, "the order of this class", remedy)
        window = self._gather(plan, planner, budget).orders()
        if window.size == 1:
            return window.first
        span = expected_span(window.size, self._g)
        return find_multiple(group, a, window, span, budget, remedy) or 0

    def hints(self) -> list[int]:
        """Integers that split the order, for factoring."""
        if self._factors:
            return list(self._factors)
        if self.known_series and self._g <= 64:
            return zeta.algebraic_factors(self.known_series)
        return supersingular.multiple(self.model)

    def factors(self, native: bool, budget: Budget) -> Counter[int]:
        """Of the order."""
        if self._factors is None:
            self._factors = factor(self.order(native, budget), budget, self.hints())
        return self._factors

    def series(self, native: bool, budget: Budget) -> zeta.Series:
        planner = Planner(self.model, native)
        order = self._known_or_special(planner, budget)
        if series := self._shortcut(planner, budget):
            return series
        plan = planner.best(polynomial=True, given=bool(order))
        budget.accept(plan.seconds, "the Frobenius polynomial", "" if order else _GIVE_ORDER)
        known = self._gather(plan, planner, budget)
        if known.is_complete:
            return self._learn(zeta.complete(known.exact, self._q))
        return self._learn(self._from_order(known, planner, budget))

    def _from_order(self, known: Knowledge, planner: Planner, budget: Budget) -> zeta.Series:
        order, q = self._search_order(known, planner, budget), self._q
        if len(known.exact) == self._g:
            return zeta.complete(
                [*known.exact, order - sum(zeta.complete([*known.exact, 0], q))], q
            )
        starts = [known]
        if len(known.exact) == 1:  # the order leaves few values of a_1
            starts = [known.with_next(a) for a in known.next_given(order).values()]
        windows: list[Window] = [start.twist_orders(order) for start in starts]
        proof = Proof(_required(planner.twist_group), windows, budget)
        if planner.best(polynomial=False).seconds > _SHORT:
            proof.try_multiple(supersingular.multiple(self.model, planner.twist_group))
        left = list(known.completions(order, proof.order()))
        for degree in (3, 4, 5):
            if len(left) > 1 and degree * q.bit_length() <= MAX_FIELD_BITS:
                left = self._test_over_extension(left, degree, planner.native)
        while len(left) > 1:
            known = self._gather(Plan(0, len(known.exact), False), planner, budget)
            left = [a for a in left if a[: len(known.exact)] == known.exact]
        return left[0]

    def _test_over_extension(
        self, candidates: list[zeta.Series], degree: int, native: bool
    ) -> list[zeta.Series]:
        """Those whose order over the extension kills a random class."""
        group = group_of(extend(self.model, GF(self._q**degree)).target, native)
        if group is None:
            return candidates
        a, kept = random_class(group.engine, Random(0)), []
        with Progress("testing Frobenius polynomials", len(candidates)) as progress:
            for series in candidates:
                order = sum(zeta.extended(series, self._q, degree))
                kept += [series] if is_zero(group, group.engine.multiply(a, order)) else []
                progress.advance()
        return kept

    def excesses(self, count: int, native: bool, budget: Budget) -> list[int]:
        """s_1 ... s_count, without all of L(T) where that is cheaper."""
        planner = Planner(self.model, native)
        if count < self._g and not self.known_series:
            plan = planner.best_start(count)
            if plan.seconds > _SHORT:
                with suppress(OutOfReachError):
                    self.series(native, Budget(min(plan.seconds, budget.left)))
            if not self.known_series and plan.seconds < inf:
                budget.accept(plan.seconds, "this point count")
                return zeta.excesses(self._gather(plan, planner, budget).exact, count)
        return zeta.excesses(self.series(native, budget), count)

    def p_rank(self, native: bool, budget: Budget) -> int:
        p, seconds = self.model.field.characteristic(), cartier.seconds(self.model, native)
        if p == 2:  # Deuring and Shafarevich
            return sum(branch_degrees(self.model)) - 1
        if volcano.applies(self.model) and seconds > _TRIVIAL and not self.known_series:
            budget.spend(volcano.seconds(self.model), "the test for supersingularity")
            return int(not volcano.is_supersingular(self.model))
        if seconds > _SHORT:
            with suppress(OutOfReachError):
                self.series(native, Budget(min(seconds, budget.left)))
        if self.known_series or seconds == inf:
            return zeta.rank(self.series(native, budget), p)
        budget.accept(seconds, "the Cartier-Manin matrix")
        return zeta.rank(
            self._gather(Plan(0, 0, True), Planner(self.model, native), budget).residues, p
        )

    def is_supersingular(self, native: bool, budget: Budget) -> bool:
        """That implies p-rank 0, and up to genus 2 it is the same."""
        if self.p_rank(native, budget):
            return False
        field = self.model.field
        return self._g <= 2 or zeta.is_supersingular(
            self.series(native, budget), field.characteristic(), field.degree()
        )
