"""L(T) in closed form for y^2 + y = f in characteristic 2, where no exponent of f has more than two
bits. These curves are supersingular, and include all such curves of genus 1 and 2.

The trace of f(x) is a quadratic form over GF(2), whose zeros follow from its rank and its Arf
invariant: see van der Geer and van der Vlugt, "Reed-Muller codes and supersingular curves, I".
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import count
from operator import mul, xor
from random import Random
from typing import TYPE_CHECKING

from ...algebra.field import FiniteField
from ...algebra.internals import modulus_of
from ...algebra.polynomial import Polynomial
from ...models.forms import fastest_model, plain_form
from ...models.model import Model
from ...runtime.costs import RATES
from ...runtime.progress import Progress
from ..knowledge import Knowledge
from ..series import Series, coefficients, complete
from .method import Learns, Method, Stage

if TYPE_CHECKING:
    from ..inquiry import Inquiry

_LARGEST_DIMENSION = 8192


def recognise(model: Model) -> Polynomial | None:
    """The f of an equation y^2 + y = f for the curve, if it has this form."""
    field = model.field
    if field.characteristic() != 2 or field.degree() * model.genus > _LARGEST_DIMENSION:
        return None
    f, h = plain_form(fastest_model(model) or model)
    if h.degree() or any(c and i.bit_count() > 2 for i, c in enumerate(f)):
        return None
    return f / h**2


def _traces(field: FiniteField) -> int:
    """Bit i is the trace of t^i, for i < 2m, by Newton's identities."""
    m, modulus = field.degree(), modulus_of(field)
    sums = [m % 2]
    terms = [m - i for i in range(m) if modulus[i]]
    for k in range(1, 2 * m):
        sums.append(sum(k if i == k else sums[k - i] for i in terms if i <= k) % 2)
    return sum(bit << i for i, bit in enumerate(sums))


def _matrix(f: Polynomial, prime: Polynomial) -> list[int]:
    """The trace of f(x) - f(0) is that of x*R(x) for an additive R. Bit i of row j is the trace of
    e_i R(e_j), for the basis t^a z^b of GF(q)[z]/prime.
    """
    field, n, z = f.base_ring(), prime.degree(), f.parent().gen()
    m, traces, terms = field.degree(), _traces(field), []  # R is the sum of c*x^power
    for i, c in enumerate(f):
        if i and c:
            while i % 2 == 0:
                i, c = i // 2, c.sqrt()
            terms.append((c * c, 1) if i == 1 else (c, i - 1))
    relative = (z * prime.derivative()).shift(2 * n) // prime  # the traces of z^k, from the top
    rows, starts = [], [z**0 * c for c, _ in terms]
    steps = [pow(z, power, prime) for _, power in terms]
    ratios = [field.gen() ** power for _, power in terms]
    for _ in range(n):
        images, starts = starts, [a * b % prime for a, b in zip(starts, steps, strict=True)]
        for _ in range(m):
            product, row = sum(images, z * 0) * relative, 0
            for k in range(n):  # the trace of z^k R(e_j) to GF(q)
                bits = product[2 * n - k].to_integer()
                shifts = (traces >> i for i in range(m) if bits >> i & 1)
                row |= reduce(xor, shifts, 0) % (1 << m) << k * m
            rows.append(row)
            images = list(map(mul, images, ratios))
    return rows


def _character_sum(rows: list[int]) -> int:
    """The sum of (-1)^Q(x), by splitting off one hyperbolic plane after another."""
    m, total = len(rows), 1
    columns = [
        int("".join(bits)[::-1], 2) for bits in zip(*(f"{r:0{m}b}" for r in rows), strict=True)
    ]
    # A vector, its image under the bilinear form, and its value.
    left = [(1 << j, rows[j] ^ columns[m - 1 - j], rows[j] >> j & 1) for j in range(m)]

    def paired(a: tuple[int, int, int], b: tuple[int, int, int]) -> int:
        return (a[0] & b[1]).bit_count() & 1

    def plus(a: tuple[int, int, int], b: tuple[int, int, int]) -> tuple[int, int, int]:
        return a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2] ^ paired(a, b)

    while left:
        a = left.pop()
        if (b := next((b for b in left if paired(a, b)), None)) is None:
            total *= 0 if a[2] else 2
            continue
        left.remove(b)
        total *= -2 if a[2] and b[2] else 2
        left = [plus(c, a) if paired(c, b) else c for c in left]
        left = [plus(c, b) if paired(c, a) else c for c in left]
    return total


def seconds(model: Model) -> float:
    """An estimate for `series`."""
    m, g, rate = model.field.degree(), model.genus, RATES["quadratic form"]
    matrix = rate["degree"] + rate["bit of matrix"] * (g * m) ** 2
    return g * (matrix + rate["product"] * (m + 3) * g * g + rate["polynomial"] * g**3)


def series(f: Polynomial, genus: int) -> Series:
    field, generator, s = f.base_ring(), Random(0), []
    with Progress("counting zeros of quadratic forms", genus) as progress:
        for n in range(1, genus + 1):
            drawn = (f.parent().random_element(n, monic=True, seed=generator) for _ in count())
            rows = _matrix(f, next(filter(Polynomial.is_irreducible, drawn)))
            s.append((-1) ** (n * int(f[0].trace())) * _character_sum(rows))
            progress.advance()
    return complete(coefficients(s), field.order())


def stages(inquiry: Inquiry) -> Iterator[Stage]:
    model = inquiry.model
    if f := recognise(model):

        def run(own: Inquiry) -> Knowledge:
            return own.known.with_series(series(f, model.genus))

        yield Stage("the point count", model.field.degree() * model.genus, seconds(model), run)


METHOD: Method = Method(
    "quadratic-form",
    Learns.ALL,
    stages,
    "y^2 + y = f in characteristic 2, where no exponent of f has more than two bits",
    is_shortcut=True,
)
