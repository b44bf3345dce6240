"""What ladders and engines need from a group law."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol, TypeVar

from ..models.model import Divisor, Model

T = TypeVar("T")


class Law(Protocol[T]):
    """An abelian group on values of type T."""

    def zero(self) -> T: ...
    def add(self, a: T, b: T, /) -> T: ...
    def double(self, a: T, /) -> T: ...
    def negate(self, a: T, /) -> T: ...


class DivisorLaw(ABC):
    """The group of reduced divisors on a model of minimal degrees."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def zero(self) -> Divisor:
        return self.model.zero()

    @abstractmethod
    def reduce(self, d: Divisor, /) -> Divisor:
        """The reduced divisor in the class of a semi-reduced one, with deg v < deg u."""

    @abstractmethod
    def add(self, d1: Divisor, d2: Divisor, /) -> Divisor: ...
    @abstractmethod
    def double(self, d1: Divisor, /) -> Divisor: ...
    @abstractmethod
    def negate(self, d1: Divisor, /) -> Divisor: ...

    def add_all(self, pairs: Sequence[tuple[Divisor, Divisor]]) -> list[Divisor]:
        """Many sums. A law with explicit formulas shares one inversion between them."""
        return [self.add(*pair) for pair in pairs]
