"""What a curve keeps of the work done on it."""

from __future__ import annotations

from collections import Counter
from threading import Lock

from ..models.model import Model
from .knowledge import Knowledge

_JOINING = Lock()


class Facts:
    """A record, which an `Inquiry` fills in."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.known = Knowledge(model.field.order(), model.genus, [1])
        self.factors: Counter[int] | None = None  # of the order
        self.claim: int | None = None  # an order from a catalogue, to be proved on first use
        self.origin: tuple[Facts, bool] | None = None  # the curve that it came from, or its twist
        self.spent: set[tuple[str, int]] = set()  # the method and size of each finished stage
        self.ruled_out: set[str] = set()  # the closed forms that it does not have

    def learn(self, known: Knowledge) -> Knowledge:
        """Threads may share a curve, so what is known only ever grows."""
        with _JOINING:
            self.known = self.known.joined(known)
        return self.known

    def derived(self, model: Model, twisted: bool) -> Facts:
        """For another model of the curve or of its twist, perhaps over a larger field."""
        if not twisted and model.field.order() == self.known.q:
            return self
        facts = Facts(model)
        facts.origin = self, twisted
        return facts
