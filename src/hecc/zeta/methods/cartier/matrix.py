"""The Frobenius polynomial modulo p, from the Cartier-Manin matrix, and modulo 2.

For y^2 = F the matrix is W_ij = c_(ip-j), where F^((p-1)/2) is the sum of c_k x^k. Over a large
prime field each row's worth comes from the first p coefficients on a translate of the curve, as in
Harvey and Sutherland, "Computing Hasse-Witt matrices of hyperelliptic curves in average polynomial
time, II". Results are the coefficients a_0 ... a_g of L(T) = det(1 - T*Frobenius).
"""

from __future__ import annotations

from functools import reduce
from math import inf, log2
from operator import mul

from ....algebra import flint
from ....algebra.field import FieldElement
from ....algebra.internals import dot, from_flint, to_flint
from ....algebra.polynomial import Polynomial
from ....models.forms import branch_degrees, shifted, square_form
from ....models.model import Model
from ....models.steps import reverse
from ....runtime.progress import Progress
from .recurrence import product, product_seconds

Matrix = list[list[FieldElement]]
_LONGEST_POWER = 2**20  # words in a polynomial whose square FLINT finds within a second


def modulo_two(model: Model) -> list[int]:
    """The 2-torsion is spanned by the differences of the ramified points."""
    series = [1] + [0] * model.genus
    for d in branch_degrees(model):
        series = [c ^ (i >= d and series[i - d]) for i, c in enumerate(series)]
    for _ in range(1 if model.field.characteristic() == 2 else 2):  # divide by 1 + T
        series = [sum(series[: i + 1]) % 2 for i in range(len(series))]
    return series


def _power_seconds(model: Model) -> float:
    field, g = model.field, model.genus
    words = (g + 1) * field.characteristic() * (2 * field.degree() - 1)
    return 4e-8 * words * log2(words) if words <= 2 * _LONGEST_POWER else inf


def _recurrence_seconds(model: Model, native: bool) -> float:
    p, g = model.field.order(), model.genus
    if model.field.degree() > 1 or p <= 4 * g + 4:
        return inf
    d = 2 * g + 1 + (model.kind != "imaginary")
    full, top = (product_seconds(p, d, k, native) for k in (p, p // (1 + d % 2)))
    return (g - 1) * full + top


def seconds(model: Model, native: bool) -> float:
    """An estimate for `modulo_p`, which is infinite where it does not apply."""
    if model.field.characteristic() == 2:
        return inf
    g, m = model.genus, model.field.degree()
    algebra = 1e-3 + (3e-6 * g * g + 1e-8 * g**3 if m == 1 else 4e-6 * g**3 * (m + g / 20))
    return min(_power_seconds(model), _recurrence_seconds(model, native)) + algebra


def _by_power(f: Polynomial, g: int) -> Matrix:
    """One square at a time, so that Ctrl-C is heard."""
    field = f.base_ring()
    p, power = field.characteristic(), (base := to_flint(f))
    for bit in f"{p // 2:b}"[1:]:
        power = power * power * base if bit == "1" else power * power

    def coefficient(k: int) -> FieldElement:
        return from_flint(field, power[k]) if k >= 0 else field.zero()

    return [[coefficient(i * p - j) for j in range(1, g + 1)] for i in range(1, g + 1)]


def _below_p(f: Polynomial, g: int, native: bool, progress: Progress) -> list[int]:
    """c_(p-1) ... c_(p-g), from F*G' = (p-1)/2 * F'*G for the power G.

    With F(0) = 1 that is k c_k = sum of (i/2 - k) F_i c_(k-i). The vector carries a factor k!.
    """
    p = f.base_ring().order()
    steps, f = (p - 1, f) if f[0] else (p // 2, f.shift(-1))
    c, d = (f * f[0].inverse()).to_integers(), f.degree()
    a = [[i * (p + 1) // 2 * c[i] % p for i in range(1, d + 1)]] + [[0] * d] * (d - 1)
    b = [[-c_i % p for c_i in c[1:]]] + [[int(i == j) for j in range(d)] for i in range(d - 1)]
    vector = product(p, a, b, [1] + [0] * (d - 1), steps, native, progress)
    [factorial] = [-1] if steps == p - 1 else product(p, [[0]], [[1]], [1], steps, native, progress)
    scale = pow(int(f[0]), p // 2, p) * pow(factorial, -1, p)
    return [entry * scale % p for entry in vector[:g]]


def _by_recurrence(f: Polynomial, g: int, native: bool, progress: Progress) -> Matrix:
    """Column j, as the polynomial w_j = sum of W_ij X^(i-1), has at X = a the coefficient of
    x^(p-1) in (x + a)^(j-1) * F(x + a)^((p-1)/2). The reversed F gives the last row.
    """
    field, ring = f.base_ring(), f.parent()
    p, roots = field.order(), [int(root) for root, _ in f.roots()]
    shifts = [*dict.fromkeys([*roots, *range(g)])][: g - 1]
    values = [_below_p(reverse(f, 2 * g + 2), g, native, progress)[::-1]]
    for a in shifts:  # a root halves the work
        low = _below_p(shifted(f, field(a)), g, native, progress)
        powers = ((ring([a, 1]) ** j).to_integers() for j in range(g))
        values.append([sum(map(mul, power, low)) % p for power in powers])
    nodes = [[0] * (g - 1) + [1]] + [[pow(a, i, p) for i in range(g)] for a in shifts]
    solution = flint.nmod_mat(nodes, p).solve(flint.nmod_mat(values, p))
    return [[field(int(solution[i, j])) for j in range(g)] for i in range(g)]


def matrix(model: Model, native: bool) -> Matrix:
    """The Cartier-Manin matrix, in odd characteristic."""
    f, estimate = square_form(model), _recurrence_seconds(model, native)
    if _power_seconds(model) < estimate:
        return _by_power(f, model.genus)
    with Progress("Cartier-Manin matrix", estimate) as progress:
        return _by_recurrence(f, model.genus, native, progress)


def _times(a: Matrix, b: Matrix) -> Matrix:
    columns = [list(column) for column in zip(*b, strict=True)]
    return [[dot(row, column) for column in columns] for row in a]


def _reversed_charpoly(w: Matrix) -> list[FieldElement]:
    """det(1 - T*W) by Berkowitz's method, which does not divide."""
    one = w[0][0].parent().one()
    series = [one]
    for k, row in enumerate(w):
        column, factor = [w[i][k] for i in range(k)], [one, -row[k]]
        for _ in range(k):
            factor.append(-dot(row, column))
            column = [dot(w[i], column) for i in range(k)]
        series = [dot(series, factor[i::-1]) for i in range(k + 2)]
    return series


def modulo_p(model: Model, native: bool) -> list[int]:
    """By Manin's congruence, from the product of the conjugates of the matrix."""
    conjugates, p = [matrix(model, native)], model.field.characteristic()
    if model.field.degree() == 1:
        rows = [[*map(int, row)] for row in conjugates[0]]
        return [*map(int, flint.nmod_mat(rows, p).charpoly().coeffs()[::-1])]
    while len(conjugates) < model.field.degree():
        conjugates.append([[c**p for c in row] for row in conjugates[-1]])
    return [int(c) for c in _reversed_charpoly(reduce(_times, reversed(conjugates)))]
