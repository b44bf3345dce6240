"""Which twin runs, and with which CPU features."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

from ..errors import UnsupportedError, one_of
from . import library

BACKENDS = ("auto", "native", "python")
P = TypeVar("P")
N = TypeVar("N")


class Backend(NamedTuple):
    """The keywords `backend` and `cpu`, read once where they enter.

    A subject's twins share an interface, and `pick` is the one line that chooses between them.
    """

    name: str  # "native" or "python"
    features: int = 0  # those that the C may use
    asked: str = "auto"  # the keywords as they were given
    cpu: str = "auto"

    @staticmethod
    def of(backend: Any = "auto", cpu: Any = "auto") -> Backend:
        """A forced choice that this machine cannot honour is refused."""
        one_of(backend, "backend", BACKENDS)
        if backend == "python" and isinstance(cpu, str) and cpu == "auto":
            return PYTHON
        features = library.allowed_features(cpu)
        if backend == "python":
            raise UnsupportedError("cpu chooses among the C kernels, and the backend is 'python'")
        wanted = Backend("native", features, backend, cpu)
        return wanted.covering(library.lib is not None, library.MISSING)

    def pick(self, python: P, native: N) -> P | N:
        return native if self.name == "native" else python

    def where(self, is_covered: bool) -> Backend:
        """For a part of the work: the reference does it unless the C covers it."""
        return self if is_covered else self._replace(name="python", features=0)

    def covering(self, is_covered: bool, refusal: str) -> Backend:
        """The same for the work that was asked for, where a forced choice is never replaced."""
        if not is_covered and (self.asked == "native" or self.cpu != "auto"):
            raise UnsupportedError(refusal)
        return self.where(is_covered)

    def unforced(self) -> Backend:
        """For work on other curves and fields, which the C need not cover."""
        return self if self.asked == "python" else Backend(self.name, self.features)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker reads the keywords again, for its own machine."""
        return Backend.of, (self.asked, self.cpu)


PYTHON = Backend("python", asked="python")
