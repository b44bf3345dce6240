"""Changes of model, as maps of points and classes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..algebra.counting import uncounted
from ..engines.choice import reduce
from ..errors import InvalidInputError, brief, wrong_type
from ..models.steps import Extension, Place, Step
from .array import DivisorArray
from .divisor import DivisorClass
from .jacobian import Jacobian
from .point import Point

if TYPE_CHECKING:
    from .curve import HyperellipticCurve


class CurveMap:
    """A change of model, from one of the curve's `map_to_...` methods.

    Call it on a point, a class or an array of classes. `inverse()` goes back.

    >>> C = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11)
    >>> phi = C.map_to_real_model()
    >>> phi.codomain, phi(C.point(0, 1)), phi(C.point(1, 5))
    (y^2 = x^6 + x^3 + x over GF(11), y_plus = 1, inf+, (1, 5))
    >>> D = C.jacobian().random_element(seed=1)
    >>> phi(7 * D) == 7 * phi(D), phi.inverse()(phi(D)) == D
    (True, True)
    """

    def __init__(
        self,
        domain: HyperellipticCurve,
        steps: Sequence[Step],
        recipe: tuple[Callable[..., CurveMap], tuple[Any, ...]],
        *,
        codomain: HyperellipticCurve | None = None,
        below: Sequence[Extension] = (),
    ) -> None:
        """`recipe` is the call that made the map. `below` holds the extensions that lead into the
        domain and into the codomain, where the map also takes what lies over a smaller field.
        """
        self._domain, self._steps, self._recipe, self._below = domain, steps, recipe, below
        self._codomain = codomain or domain._with_model(steps[-1].target)

    @property
    def domain(self) -> HyperellipticCurve:
        """The curve that the map starts from."""
        return self._domain

    @property
    def codomain(self) -> HyperellipticCurve:
        """The curve that it arrives at."""
        return self._codomain

    @uncounted()
    def inverse(self) -> CurveMap:
        """The way back. From an extension field, it refuses what is not rational below."""
        steps = [step.inverse() for step in reversed(self._steps)]
        return CurveMap(
            self._codomain,
            steps,
            (self.inverse, ()),
            codomain=self._domain,
            below=self._below[::-1],
        )

    def _steps_from(self, curve: HyperellipticCurve) -> Sequence[Step]:
        if curve == self._domain:
            return self._steps
        if self._below and curve._model == self._below[0].source:
            return [self._below[0], *self._steps]
        raise InvalidInputError(
            f"the map starts from {brief(self._domain, 160)}, and the argument belongs to a "
            f"different curve: {brief(curve, 160)}"
        )

    def _jacobian_for(self, source: Jacobian) -> Jacobian:
        return self._codomain.jacobian(source._backend.unforced().asked)

    @uncounted()
    def __call__(self, value: Any) -> Any:
        if isinstance(value, Point):
            place: Place = value._sign if value.is_at_infinity() else value.xy()
            for step in self._steps_from(value.curve):
                place = step.place(place)
            if isinstance(place, int):
                return Point(self._codomain, None, None, place)
            return Point(self._codomain, *place)
        if not isinstance(value, (DivisorClass, DivisorArray)):
            raise wrong_type("the argument of a map", "a point, a class or an array", value)
        steps, jacobian = self._steps_from(value.parent().curve), self._jacobian_for(value.parent())
        if isinstance(value, DivisorArray):
            return jacobian.array(map(self, value))
        jacobian._require_classes()
        d = value._divisor()
        for step in steps:
            d = step.divisor(d)
        return jacobian._class(reduce(jacobian._model, d))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        return f"Map from {self._domain} to {self._codomain}"
