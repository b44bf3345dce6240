"""Changes of model are isomorphisms, on points and on classes."""

import pickle
from contextlib import suppress
from itertools import product

import pytest
from support import P61, all_pairs, count_points, random_curve

from hecc import GF, HyperellipticCurve, InvalidInputError, UnsupportedError

KINDS = ["imaginary", "real", "inert"]
TINY = [
    random_curve(q, genus, kind, seed)
    for (q, genus), kind, seed in product(
        [(5, 1), (3, 2), (4, 2), (5, 2), (3, 3), (2, 3), (2, 4)], KINDS, [1, 2]
    )
] + [
    HyperellipticCurve("y^2 + 2x^4*y = -x^8 + 2x^5 + x + 1", field=5),
    HyperellipticCurve("y^2 + x*y = x^6 + x^5 + 1", field=2),
]


def has_classes(C):
    return C.model != "inert" or C.genus % 2 == 0


def isomorphisms(C):
    for P in C.points()[len(C.points_at_infinity()) :]:
        phi = C.map_to_imaginary_model(P) if P.is_weierstrass() else C.map_to_real_model(P)
        assert phi.codomain.model == ("imaginary" if P.is_weierstrass() else "real")
        assert phi(P) == phi.codomain.points_at_infinity()[0]
        yield phi
    if C.field.characteristic() != 2:
        assert C.simplified_model().h == 0
        yield C.map_to_simplified_model()


@pytest.mark.parametrize("C", TINY, ids=repr)
@pytest.mark.slow
def test_isomorphisms_on_tiny_curves(C):
    for phi in isomorphisms(C):
        E, back = phi.codomain, phi.inverse()
        assert HyperellipticCurve.from_dict(E.to_dict()) == E
        assert {phi(P) for P in C.points()} == set(E.points())
        assert [back(phi(P)) for P in C.points()] == C.points()
        if not (has_classes(C) and has_classes(E)):
            continue
        J = C.jacobian()
        classes = [J(*pair) for pair in all_pairs(C)]
        image = {D: phi(D) for D in classes}
        assert all(
            image[D + F] == image[D] + image[F]
            for D, F in product(classes, classes[:: 1 + len(classes) // 6])
        )
        assert all(back(image[D]) == D for D in classes)
        for P, Q in product(C.points(), repeat=2):
            assert image[J(P, Q)] == E.jacobian()(phi(P), phi(Q))


@pytest.mark.parametrize("C", TINY[:-2], ids=repr)
def test_twists_and_extensions_on_tiny_curves(C):
    q, twist, up, phi = (
        C.field.order(),
        C.quadratic_twist(),
        C.map_to_extension(degree=2),
        C.map_to_quadratic_twist(),
    )
    assert len(C.points()) + len(twist.points()) == 2 * (q + 1)
    assert len(up.codomain.points()) == count_points(C, 2)
    assert (phi.domain, phi.codomain) == (up.codomain, twist.base_extend(q * q))
    assert {phi(P) for P in phi.domain.points()} == set(phi.codomain.points())
    rational = []
    for P in up.codomain.points():
        with suppress(InvalidInputError):
            rational.append(up.inverse()(P))
    assert sorted(rational, key=repr) == sorted(C.points(), key=repr)
    if has_classes(C):  # for an inert curve, this checks its law through the real model
        classes = [C.jacobian()(*pair) for pair in all_pairs(C)]
        for change in (up, phi):
            image = {D: change(D) for D in classes}
            assert len(set(image.values())) == len(classes)
            assert all(image[D + E] == image[D] + image[E] for D, E in product(classes, repeat=2))
        assert all(up.inverse()(up(D)) == D for D in classes)


@pytest.mark.parametrize(("q", "kind", "genus"), list(product([P61, 2**20, 3**7], KINDS, [2, 4])))
def test_maps_on_large_fields(q, kind, genus):
    C = random_curve(q, genus, kind, seed=3)
    D = C.jacobian().random_element(seed=1)
    for phi in (C.map_to_real_model(C.random_point(1)), C.map_to_extension(degree=2)):
        assert phi(12345 * D) == 12345 * phi(D)
        assert pickle.loads(pickle.dumps(phi.inverse()))(phi(D)) == D
        assert phi(C.jacobian().array([D, -D]))[1] == -phi(D)
    twisted = C.map_to_quadratic_twist()
    assert twisted(77 * D) == 77 * twisted(D)
    E = C.quadratic_twist().jacobian().random_element(seed=1)
    with pytest.raises(InvalidInputError, match="not defined over"):
        C.map_to_extension(degree=2).inverse()(twisted.inverse()(E))


def test_fields_with_unrelated_moduli():
    C = HyperellipticCurve("y^2 = x^5 + t*x + 1", field=GF(9, "t^2 + 1"))
    up, D = C.map_to_extension(GF(3**6)), C.jacobian().random_element(seed=1)
    assert len(up.codomain.points()) == count_points(C, 3)
    assert up.inverse()(5 * up(D)) == 5 * D


def test_searches_leave_the_prime_field():
    """Every x in GF(p) gives a non-square here, and every element of GF(p) is a square."""
    F = GF(P61**2)
    C = HyperellipticCurve("y^2 = x^6 + x + 1", field=F).quadratic_twist()
    assert (C.model, C.real_model().model) == ("inert", "real")


def test_odd_inert_models_point_to_the_real_one():
    C = HyperellipticCurve("y^2 = 3x^8 + x + 1", field=7)
    J = C.jacobian()
    for make in (J.zero, J.random_element, lambda: J(1, 0), lambda: J.array([])):
        with pytest.raises(UnsupportedError, match=r"real_model\(\)"):
            make()
    assert C.real_model().jacobian().random_element(seed=1).n is not None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda C: C.imaginary_model(), "has none"),
        (lambda C: C.imaginary_model(C.point(0, 1)), "no Weierstrass point"),
        (lambda C: C.real_model(C.points()[0]), "at infinity"),
        (lambda C: C.real_model((0, 1)), "must be a point"),
        (lambda C: C.quadratic_twist(2), "is a square"),
        (lambda C: C.base_extend(25), "no extension"),
        (lambda C: C.base_extend(), "either"),
        (lambda C: C.base_extend(degree=10**9), "degree must be"),
        (lambda C: C.map_to_real_model()(TINY[0].random_point(1)), "different curve"),
    ],
)
def test_refusals(change, cause):
    with pytest.raises(InvalidInputError, match=cause):
        change(HyperellipticCurve("y^2 = x^6 + 1", field=7))
