"""Miller's loop on the inversion-free steps, and the short loops of Fan, Gong and Jao.

psi is the automorphism with psi(a) = L*a, and F_j is f_{L,a}(psi^-j(b)). docs/pairings.md lists
where these formulas differ from the printed ones. Factors in GF(p) are left out. For an even
embedding degree b is from the twist, and so are the denominators, which then lie in a subfield.
The step numbers of `miller_loop` are our own, and csrc/pairing/miller.c has the same.
"""

# ruff: noqa: N803, N806
from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ...algebra.counting import uncounted
from ...laws.explicit.formulas import need
from ...models.model import Divisor, Model
from ..automorphism.scaling import Scaling
from .encapsulated import Line, Step, steps
from .lines import AtPair, AtPoint, at
from .tower import Flat, Tower


class Kind(IntEnum):
    LONG = 0
    THEOREM_1 = 1
    THEOREM_2 = 2


class Loop(NamedTuple):
    """A loop ends at length*a, and `end` takes a there if a has order n."""

    kind: Kind
    length: int
    end: Scaling


def _products(
    taken: Sequence[Step], values: Callable[[Line], list[Any]], start: list[Any], divide: bool
) -> list[Any]:
    """The loop of Algorithm 2. Raises RareCase if a factor vanishes."""
    f = start
    for doubling, over, under in taken:
        if doubling:
            f = [x * x for x in f]
        for line in over:
            if divide or line.Y:
                f = [x * g for x, g in zip(f, values(line), strict=True)]
        for line in under if divide else ():
            for j, g in enumerate(values(line)):
                need(g)
                f[j] /= g
    return f


def _at_images(
    field: Tower | Flat, kind: Kind, b: Divisor, first: AtPoint | AtPair, back: list[Scaling]
) -> Callable[[Line], list[Any]]:
    """What takes a line to its values at the images of b under `back`. `first` is b's own site."""
    if kind == Kind.THEOREM_2 and isinstance(first, AtPoint):
        return lambda line: first.mirrors(line, back)
    with uncounted():
        images = [scaling.divisor(b) for scaling in back[1:]]
    sites = [first, *(at(field, image) for image in images)]
    return lambda line: [site.value(line) for site in sites]


def _combine(kind: Kind, L: int, F: list[Any]) -> Any:
    """Theorem 2's ((F_0^L*F_1)^L*F_2)^L*F_3, by Horner's rule. Theorem 1 takes the product of all
    four of that rule's stages. The long loop has F_0 alone.
    """
    f = stage = F[0]
    for factor in F[1:]:
        stage = stage**L * factor
        f = f * stage if kind == Kind.THEOREM_1 else stage
    return f


def miller_loop(model: Model, field: Tower | Flat, loop: Loop, a: Divisor, b: Divisor) -> Any:
    """A value whose final power is t(a, b) for the long loop, and t(a, b)^m for a short one. It is
    None if a is not where the loop should end. Neither class is zero.
    """
    kind, L, psi = loop

    # 1. The lines on the way from a to L*a, which must be psi(a).
    taken, total = steps(model, a, L)
    with uncounted():
        if total != psi.divisor(a):
            return None
        back = [psi.power(-j) for j in range(1 if kind == Kind.LONG else 4)]

    # 2. F_j, the product of their values at psi^-j(b).
    first, divide = at(field, b), field.field.degree() % 2 == 1
    F = _products(taken, _at_images(field, kind, b, first, back), [field.one] * len(back), divide)

    # 3. The product of powers of the F_j.
    f = _combine(kind, L, F)

    # 4. The last function. In Theorem 1 it is the one through the orbit of a. Otherwise it is u(x),
    # which adds -a to a, and which is left out wherever the denominators are.
    if kind == Kind.THEOREM_1:
        f = f * first.quadratic(*_through_orbit(a))
    elif divide:
        f = f * first.value(Line.of(0, a.u))
    need(f)
    return f


def _through_orbit(a: Divisor) -> tuple[int, Any, Any]:
    """The polynomial in y whose zeros are the five images of a, on y^2 = x^5 + f0."""
    u1, u0, v1, v0 = a.u[1], a.u[0], a.v[1], a.v[0]
    if a.u.degree() == 1:
        return 0, v0.parent().one(), -v0
    return 1, u1 * v1 - 2 * v0, v0 * (v0 - u1 * v1) + u0 * v1**2
