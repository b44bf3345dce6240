"""Lanczos's method for a sparse symmetric system modulo a large prime, as in LaMacchia and Odlyzko,
"Solving large sparse linear systems over finite fields".
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from ....native.backend import Backend
from ....runtime.costs import RATES

Sparse = Sequence[dict[int, int]]  # for each row, its entries by column


class Lanczos:
    """Solves A*x = b for the symmetric A = second*first, in at most len(b) steps.

    `state` is the direction w, the one before it, x, and the inverse of the last w*A*w. It starts
    as b and zeros. The method ends where w*A*w = 0. That is at w = 0, with x a solution, except by
    a chance of about 1/prime in each step.
    """

    @staticmethod
    def entry_seconds(prime: int) -> float:
        """For an entry of a matrix, in each step."""
        return RATES["lanczos, python"]["entry"]

    def __init__(
        self,
        prime: int,
        first: Sparse,
        second: Sparse,
        b: list[int],
        state: list[int],
        backend: Backend,
    ) -> None:
        self._prime, self._matrices, self._b, self._state = prime, (first, second), b, state

    def run(self, steps: int) -> int:
        """Returns how many of these steps were taken before the end."""
        r, n = self._prime, len(self._b)
        for done in range(steps):
            w, before, x = (self._state[i * n : (i + 1) * n] for i in range(3))

            # 1. v = A*w.
            v = w
            for matrix in self._matrices:
                v = [sum(c * v[j] for j, c in row.items()) % r for row in matrix]

            # 2. t = w*A*w.
            if not (t := sum(map(mul, w, v)) % r):
                return done

            # 3. The solution's part along w, and v's parts along w and the direction before it.
            inverse = pow(t, -1, r)
            along = sum(map(mul, w, self._b)) * inverse % r
            of_w, of_before = sum(map(mul, v, v)) * inverse % r, t * self._state[-1] % r

            # 4. x gains its part. The rest of v is the next direction, A-orthogonal to all so far.
            x = [(x[i] + along * w[i]) % r for i in range(n)]
            following = [(v[i] - of_w * w[i] - of_before * before[i]) % r for i in range(n)]
            self._state = [*following, *w, *x, inverse]
        return steps

    def state(self) -> list[int]:
        return self._state
