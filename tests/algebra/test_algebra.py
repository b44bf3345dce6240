"""Fields and polynomials, against FLINT and against brute force."""

from itertools import product

import flint
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import P61, P127

from hecc import GF, InvalidInputError

SIZES = [2, 3, 4, 9, 125, 2**8, P61, P61**2, 2**127, 3**40, 2**255 - 19, 65537**3]


def in_flint(F):
    """The map into FLINT's copy of a field."""
    p, m = F.characteristic(), F.degree()
    context = flint.fq_default_ctx(modulus=flint.fmpz_mod_poly_ctx(p)(F.modulus().to_integers()))
    return lambda a: context([a.to_integer() // p**i % p for i in range(m)])


def elements(F):
    return st.integers(0, F.order() - 1).map(F.from_integer)


@pytest.mark.parametrize("q", SIZES)
@given(data=st.data())
def test_fields_agree_with_flint(q, data):
    F = GF(q)
    a, b, k, image = (
        data.draw(elements(F)),
        data.draw(elements(F)),
        data.draw(st.integers(0)),
        in_flint(F),
    )
    assert image(a + b) == image(a) + image(b)
    assert image(a - b) == image(a) - image(b)
    assert image(a * b) == image(a) * image(b)
    assert image(a**k) == image(a) ** k
    assert a.is_square() == image(a).is_square()
    assert (a * a).sqrt() in (a, -a)
    assert a in F.solve_quadratic(b, a * (a + b))
    if b:
        assert image(a / b) == image(a) / image(b)


@pytest.mark.parametrize("q", [2, 3, 4, 8, 9, 16, 17])
def test_quadratics_by_brute_force(q):
    F = GF(q)
    for h, f in product(F, F):
        assert F.solve_quadratic(h, f) == [y for y in F if y * y + h * y == f]


@pytest.mark.parametrize(
    ("q", "modulus"),
    [  # Luebeck's table of Conway polynomials, and then the rule for larger fields
        (4, "x^2 + x + 1"),
        (49, "x^2 + 6*x + 3"),
        (125, "x^3 + 3*x + 3"),
        (2**8, "x^8 + x^4 + x^3 + x^2 + 1"),
        (3**5, "x^5 + 2*x + 1"),
        (2**31, "x^31 + x^3 + 1"),
        (2**127, "x^127 + x + 1"),
        (2**163, "x^163 + x^7 + x^6 + x^3 + 1"),
        (P127**2, "x^2 + 1"),
    ],
)
def test_default_moduli_never_change(q, modulus):
    assert str(GF(q).modulus()) == modulus


@pytest.mark.parametrize("q", [2, 7, 9, 2**31, P127])
@given(data=st.data())
def test_polynomials(q, data):
    F = GF(q)
    a, b = (F.polynomial_ring()(data.draw(st.lists(elements(F), max_size=8))) for _ in range(2))
    x = data.draw(elements(F))
    assert ((a * b)(x), (a - b)(x), a(b)(x)) == (a(x) * b(x), a(x) - b(x), a(b(x)))
    assert a.parent()(str(a)) == a
    d, s, t = a.xgcd(b)
    assert d == s * a + t * b == a.gcd(b)
    if b:
        quotient, remainder = divmod(a, b)
        assert (quotient * b + remainder, a % d, b % d) == (a, 0, 0)
        assert remainder.degree() < b.degree()
        whole = b.parent()(b.leading_coefficient())
        for factor, power in b.factor():
            whole *= factor**power
        assert whole == b


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: GF(6), ValueError, "not a prime power"),
        (lambda: GF(1), ValueError, "not a prime power"),
        (lambda: GF(-7), ValueError, "not a prime power"),
        (lambda: GF(561**2), ValueError, "not a prime power"),
        (lambda: GF(7.0), TypeError, "must be an integer"),
        (lambda: GF(2**100_000), ValueError, "limit"),
        (lambda: GF(16, "x^4 + x^2 + 1"), ValueError, "reducible"),
        (lambda: GF(16, [1, 1, 1]), ValueError, "degree 4"),
        (lambda: GF(7)(0).inverse(), ZeroDivisionError, "division by zero"),
        (lambda: GF(7)(3).sqrt(), ValueError, "not a square"),
        (lambda: GF(7)(3) + GF(5)(1), ValueError, "not in"),
        (lambda: GF(7)(3) * 0.5, TypeError, "float"),
        (lambda: GF(9).from_integer(9), ValueError, "from 0 to 8"),
        (lambda: GF(9).polynomial_ring()([4, 1]), ValueError, "ambiguous.*from_integer"),
        (lambda: GF(7).polynomial_ring().gen() ** 10**9, ValueError, "exponent"),
    ],
)
def test_refusals(make, error, cause):
    with pytest.raises(error, match=cause) as raised:
        make()
    assert isinstance(raised.value, InvalidInputError)


@pytest.mark.parametrize("monic", [True, 5, "yes"])
def test_monic_is_a_truth_value(monic):
    assert GF(11).polynomial_ring().random_element(2, monic=monic, seed=1).is_monic()
