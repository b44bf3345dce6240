"""Classes as bytes: one encoding for each class, and a class for no other bytes."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import P61, P127, all_pairs, random_curve, rare_classes

from hecc import HyperellipticCurve, InvalidInputError, UnsupportedError

TINY = [
    (3, 1, "real"),
    (5, 2, "imaginary"),
    (4, 2, "real"),
    (3, 2, "inert"),
    (2, 3, "real"),
    (3, 3, "imaginary"),
    (2, 4, "inert"),
]
LARGE = [(P61, 3, "real"), (P127, 2, "imaginary"), (2**31, 6, "imaginary"), (5**13, 2, "real")]


def test_the_format_by_hand():
    """x^2 + 10x = x(x + 10). v is 10 at 0 and 5 at 1, so only the first factor has its bit set."""
    J = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()
    D = J("x^2 + 10x", "6x + 10")
    assert list(D.to_bytes()) == [2 * 2, 0, 10, 10, 6]
    assert list(D.to_bytes(compressed=True)) == [1 + 2 * (2 + 3 * 0b01), 0, 10]
    J = HyperellipticCurve("y^2 = x^6 + x + 1", field=257).jacobian()
    assert list(J("x", 256, 1).to_bytes()) == [2 * (1 + 3 * 1), 0, 0, 0, 0, 1, 0, 0, 0]


@pytest.mark.parametrize(("q", "genus", "model"), TINY)
def test_exactly_the_classes_of_a_tiny_jacobian_decode(q, genus, model):
    C = random_curve(q, genus, model)
    J, decoded = C.jacobian(), {}
    classes = [J(*pair) for pair in all_pairs(C)]
    for header, body in product(range(1, 256, 2), product(range(q), repeat=genus)):
        with suppress(InvalidInputError):
            decoded[bytes([header, *body])] = J.from_bytes(bytes([header, *body]))
    assert decoded == {D.to_bytes(compressed=True): D for D in classes}
    assert len(decoded) == len(classes)
    assert [J.from_bytes(D.to_bytes()) for D in classes] == classes


@pytest.mark.parametrize(("q", "genus", "model"), LARGE)
def test_rare_classes_of_a_large_one(q, genus, model):
    C = random_curve(q, genus, model)
    J, size = C.jacobian(), ((q - 1).bit_length() + 7) // 8
    for D, compressed in product([*rare_classes(C), J.random_element(seed=1)], [False, True]):
        data = D.to_bytes(compressed)
        assert (J.from_bytes(data), J(D).to_bytes(compressed)) == (D, data)
        assert len(data) == (2 - compressed) * genus * size + (1 if genus <= 3 else 2)
        for wrong in (data[:-1], data + b"\0", data[: -genus * size], data + bytes(genus * size)):
            with pytest.raises(InvalidInputError, match="bytes, not"):
                J.from_bytes(wrong)


@st.composite
def damaged(draw, valid):
    """Any bytes, or valid ones with a few bytes changed, put in or taken out."""
    data = bytearray(draw(st.sampled_from(valid)))
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, max(len(data) - 1, 0)))
        data[at : at + 1] = draw(st.binary(min_size=1, max_size=1) | st.binary(max_size=2))
    return draw(st.just(bytes(data)) | st.just(bytes(data)) | st.binary(max_size=len(data)))


@pytest.mark.parametrize(("q", "genus", "model"), [(251, 3, "real"), (2**7, 2, "inert"), LARGE[1]])
@given(data=st.data())
def test_any_bytes_decode_to_themselves_or_are_refused(q, genus, model, data):
    J = random_curve(q, genus, model).jacobian()
    valid = [D.to_bytes(c) for D in (J.zero(), J.random_element(seed=1)) for c in (False, True)]
    for string in data.draw(st.lists(damaged(valid), min_size=10, max_size=10)):
        try:
            D = J.from_bytes(string)
        except InvalidInputError:
            assert string not in valid
        else:
            assert string in (D.to_bytes(), D.to_bytes(compressed=True))


def test_causes_are_named():
    J = HyperellipticCurve("y^2 = x^5 + x^3 + 1", field=11).jacobian()
    for data, cause in [
        ([4, 0, 21, 10, 6], "not in the field"),
        ([2, 10, 1, 5, 0], "above its degree"),
        ([2, 10, 0, 5, 1], "above its degree"),
        ([10, 0, 10, 10, 6], "spare bit"),
        ([4, 0, 10, 10, 8], "not on the curve"),
        ([3, 9, 0], "not on the curve"),
        ([], "5 bytes, not 0"),
    ]:
        with pytest.raises(InvalidInputError, match=cause):
            J.from_bytes(bytes(data))
    with pytest.raises(TypeError, match="must be bytes"):
        J.from_bytes("04")
    with pytest.raises(UnsupportedError, match="real_model"):
        random_curve(7, 3, "inert").jacobian().from_bytes(bytes(7))
