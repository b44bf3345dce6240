"""The methods of a curve that come from its zeta function."""

from __future__ import annotations

from ..algebra.counting import uncounted
from ..algebra.field import FieldElement
from ..algebra.integer_polynomial import IntegerPolynomial
from ..engines.table import BACKENDS
from ..errors import InvalidInputError, in_range, one_of
from ..models.model import Model
from ..runtime.budget import Budget
from ..runtime.limits import MAX_COUNT_BITS
from ..zeta.facts import Facts
from ..zeta.methods.cartier import matrix as cartier
from .class_order import uses_c


def _native(backend: str) -> bool:
    return uses_c(one_of(backend, "backend", BACKENDS))


class Counts:
    """Each method chooses its algorithm, proves its answer, and keeps it with the curve.

    `budget` is in estimated seconds, 600 by default. Past it, `OutOfReachError` comes at once.
    """

    __slots__ = ()
    _model: Model
    _known: Facts | None

    @property
    def _facts(self) -> Facts:
        if self._known is None:
            self._known = Facts(self._model)  # type: ignore[misc]
        return self._known

    @uncounted()
    def frobenius_polynomial(
        self, *, budget: float | None = None, backend: str = "auto"
    ) -> IntegerPolynomial:
        """The characteristic polynomial P of Frobenius, which is monic. P(1) is the order of the
        Jacobian, and P(-1) that of the twist's.

        >>> HyperellipticCurve("y^2 + x*y = x^5 + x^2 + 1", field=2).frobenius_polynomial()
        x^4 - x^3 - 2*x + 4
        """
        return IntegerPolynomial(self._facts.series(_native(backend), Budget(budget))[::-1])

    @uncounted()
    def count_points(
        self, n: int = 1, *, budget: float | None = None, backend: str = "auto"
    ) -> list[int]:
        """The numbers of points of the smooth curve over GF(q), GF(q^2), ..., GF(q^n).

        >>> HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).count_points(3)
        [8, 138, 1328]
        """
        q = self._model.field.order()
        n = in_range(n, "n", 1, MAX_COUNT_BITS // (q - 1).bit_length())
        excesses = self._facts.excesses(n, _native(backend), Budget(budget))
        return [q**k + 1 + s for k, s in enumerate(excesses, 1)]

    @uncounted()
    def p_rank(self, *, budget: float | None = None, backend: str = "auto") -> int:
        """The r, from 0 to g, for which p^r classes over the algebraic closure are killed by p.

        >>> HyperellipticCurve("y^2 + x*y = x^5 + x^2 + 1", field=2).p_rank()
        1
        """
        return self._facts.p_rank(_native(backend), Budget(budget))

    def is_ordinary(self, *, budget: float | None = None, backend: str = "auto") -> bool:
        """Whether the p-rank is the genus."""
        return self.p_rank(budget=budget, backend=backend) == self._model.genus

    @uncounted()
    def is_supersingular(self, *, budget: float | None = None, backend: str = "auto") -> bool:
        """Whether all slopes of the Newton polygon are 1/2. From genus 3 on, that is more than
        p-rank 0.

        >>> C = named_curve("smart-1").curve
        >>> C.p_rank(), C.is_supersingular()
        (0, False)
        """
        return self._facts.is_supersingular(_native(backend), Budget(budget))

    @uncounted()
    def cartier_matrix(
        self, *, budget: float | None = None, backend: str = "auto"
    ) -> list[list[FieldElement]]:
        """The rows of the Cartier-Manin matrix, in odd characteristic. Entry (i, j), counted from
        1, is the coefficient of x^(ip - j) in (f + h^2/4)^((p - 1)/2).

        >>> HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).cartier_matrix()
        [[10, 10], [10, 5]]
        """
        native = _native(backend)
        if self._model.field.characteristic() == 2:
            raise InvalidInputError("the Cartier-Manin matrix needs an odd characteristic")
        Budget(budget).require(cartier.seconds(self._model, native), "the Cartier-Manin matrix")
        return cartier.matrix(self._model, native)
