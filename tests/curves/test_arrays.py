"""Batches, tables and sums of multiples, against one class at a time."""

import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest
from support import FIELDS, P61, P127, SHAPES, jacobians, label, oracle, random_curve, rare_classes

from hecc import InvalidInputError, named_curve, pairing, security

BACKENDS = ["python", "native"]


def scalars(count, bits, seed=0):
    generator = Random(seed)
    edges = [0, 1, -1, 2, 2**bits - 1, -(2**bits), 2 ** (bits - 1)]
    return (edges + [generator.randrange(-(2**bits), 2**bits) for _ in range(count)])[:count]


def mixed_classes(C, count):
    """Mostly general classes, with rare ones among them."""
    J = C.jacobian()
    D, step = J.random_element(seed=1), J.random_element(seed=2)
    classes = [D := D + step for _ in range(count)]
    for i, rare in enumerate(rare_classes(C)):
        classes[7 * i % count] = J(rare)
    return classes


@pytest.mark.parametrize(
    "q",
    [
        1009,
        65521,
        *(FIELDS[n] for n in ("below-2^32", "below-2^50", "below-2^64")),
        P61,
        P127,
        2**16,
    ],
)
@pytest.mark.parametrize(("genus", "model"), SHAPES)
def test_batches_with_rare_lanes(q, genus, model):
    """Over the small fields, some lanes also meet a rare case in mid-ladder."""
    C = random_curve(q, genus, model)
    classes, ks = mixed_classes(C, 139), scalars(139, 40)
    each = C.jacobian().array(k * D for k, D in zip(ks, classes, strict=True))
    common = C.jacobian().array(ks[-1] * D for D in classes)
    for J in jacobians(
        C, ["native"], ["explicit", "harley-toom"] if q % 2 else ["cantor", "explicit"]
    ):
        A = J.array(classes)
        assert A.multiply(ks) == A.multiply(ks, threads=3) == each, label(J)
        assert ks[-1] * A == common, label(J)
        assert J.sum_of_multiples(ks, A, "pippenger") == each.sum() == sum(each), label(J)
        assert J.sum_of_multiples(ks, A, "straus") == each.sum(), label(J)


@pytest.mark.parametrize("q", [3**3, 31, 2**5, P61, P127, 2**127])
def test_baby_steps_in_batches(q):
    C = random_curve(q, 2, "real")
    classes, B = mixed_classes(C, 139), C.infrastructure().base
    for step in (B, -B):
        expected = oracle(C).array(oracle(C)(D) + step for D in classes)
        assert all(
            J.array(classes) + step == expected for J in jacobians(C, algorithms=["explicit"])
        )


@pytest.mark.parametrize(("genus", "model"), [*SHAPES, (4, "imaginary")])
def test_batches_on_the_python_reference(genus, model):
    C = random_curve(101, genus, model)
    A, ks = C.jacobian().array(mixed_classes(C, 12)), scalars(12, 36)
    B = C.jacobian("python").array(A)
    assert B.multiply(ks) == A.multiply(ks)
    assert (-5 * B, B + B[::-1], B - B[3], B.sum()) == (-5 * A, A + A[::-1], A - A[3], A.sum())
    for method in ("straus", "pippenger"):
        assert B.parent().sum_of_multiples(ks, B, method) == A.multiply(ks).sum()


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("q", "genus", "model"), [(P61, 3, "imaginary"), (7, 2, "real"), (2**70, 2, "imaginary")]
)
def test_fixed_base(backend, q, genus, model):
    C = random_curve(q, genus, model)
    D, ks = C.jacobian().random_element(seed=1), [*scalars(10, 24), 3**40, -(3**40)]
    for width in (2, 3, None):
        T = C.jacobian(backend).fixed_base(D, bits=24, width=width)
        assert [k * T for k in ks] == [k * D for k in ks] == list(T.multiply_many(ks))
        assert list(T.multiply_many(ks[:5], threads=2)) == [k * D for k in ks[:5]]
    assert 77 * pickle.loads(pickle.dumps(T)) == 77 * D


def test_work_that_is_cut_into_slices(monkeypatch):
    G = named_curve("sutherland-g2-61")
    J, D, k = G.jacobian, G.generator, -(7**5000)
    monkeypatch.setattr(J._engine, "slice_steps", 3000)
    monkeypatch.setattr(J._packs, "steps", 3000)
    assert k.bit_length() > 2 * J._engine.slice_steps
    expected = k % G.order * D
    assert k * D == expected
    assert list(J.array([D, -D]).multiply([k, 1], threads=2)) == [expected, -D]
    assert J.sum_of_multiples([k, 1], [D, D], "pippenger") == expected + D


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("q", "model", "shape"),
    [
        (P61, "imaginary", (5,)),
        (P127, "real", (6, 2)),
        (3**50, "inert", (5, 2)),
        (2**64, "real", (6,)),
    ],
)
def test_numpy_rows(backend, q, model, shape):
    J = random_curve(q, 2, model).jacobian(backend)
    A = J.array([J.zero(), *(J.random_element(seed) for seed in range(3))])
    rows = A.to_numpy()
    assert (rows.dtype, rows.shape) == (np.uint64, (4, *shape))
    entries = [int.from_bytes(entry.tobytes(), "little") for entry in rows[1]]
    assert entries[:5] == A[1].to_dict()["u"] + A[1].to_dict()["v"]
    assert J.array(rows) == J.array(np.asfortranarray(rows)) == J.array(rows.astype(">u8")) == A
    assert J.array(rows[::-2]) == A[::-2]
    assert J.array(rows[:0]) == J.array([]) == 5 * A[:0] + A[:0]
    assert np.array_equal(np.asarray(A), rows)
    assert pickle.loads(pickle.dumps(A)) == A


@pytest.mark.parametrize("backend", BACKENDS)
def test_sequence_behaviour(backend):
    J = random_curve(101, 2).jacobian(backend)
    classes = [J.random_element(seed) for seed in range(5)]
    A = J.array(iter(classes))
    assert (len(A), list(A), A[-1], A[np.int8(1)]) == (5, classes, classes[-1], classes[1])
    assert list(A[[4, 0, 0]]) == [classes[4], classes[0], classes[0]]
    assert A[np.arange(5) % 2 == 0] == A[::2]
    assert np.int64(3) * A == A * 3 == np.full(5, 3) * A == A.multiply(np.full(5, 3, "uint64"))
    assert list(classes[0] - A) == [classes[0] - D for D in classes]
    assert hash(A) == hash(oracle(J.curve).array(A))
    for index in (5, -6, [0, 9], [True]):
        with pytest.raises(IndexError):
            A[index]


@pytest.mark.parametrize("backend", BACKENDS)
def test_bad_arrays_are_refused_with_the_index(backend):
    J = random_curve(101, 2, "real").jacobian(backend)
    A = J.array(J.random_element(seed) for seed in range(4))
    other = random_curve(103, 2).jacobian().zero()

    def changed(column, value):
        rows = A.to_numpy().astype("int64")
        rows[2, column] = value
        return rows

    for bad, cause in [
        (changed(3, A.to_numpy()[2, 3] ^ 1), "index 2.*not on the curve"),
        (changed(0, 101), "index 2.*from 0 to 100"),
        (changed(0, -1), "index 2.*negative"),
        (changed(slice(0, 3), 0), "index 2.*u is zero"),
        (changed(5, 2**32), "index 2.*out of range"),
        (A.to_numpy()[:, :5], r"shape \(4, 5\)"),
        (A.to_numpy()[0], "shape"),
        (A.to_numpy().astype(float), "dtype"),
        ([A[0], 5], "index 1 must be a divisor class"),
        ([A[0], A[1], other], "index 2 belongs to a different curve"),
        (A[0], "iterable of classes"),
    ]:
        with pytest.raises(InvalidInputError, match=cause):
            J.array(bad)
    for call, cause in [
        (lambda: A + A[:3], "lengths differ"),
        (lambda: A.multiply([1, 2]), "lengths differ"),
        (lambda: A.multiply([1, 2, 3.0, 4]), "index 2 must be an integer"),
        (lambda: A.multiply(2, threads=0), "threads"),
        (lambda: 2.0 * A, "must be an integer"),
        (lambda: A + other, "different curve"),
        (lambda: J.fixed_base(A[0], bits=10**8), "past the limit"),
    ]:
        with pytest.raises(InvalidInputError, match=cause):
            call()


def test_objects_are_shared_between_threads():
    G = named_curve("sutherland-g3-61")
    T = G.jacobian.fixed_base(G.generator)
    A = G.jacobian.array(i * G.generator for i in range(20, 0, -1))
    ks = scalars(200, 160)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda k: {k * G.generator, k * T, (k * A)[19]}, ks))
    assert results == [{k * G.generator} for k in ks]


def test_objects_travel_to_another_python_process():
    G = named_curve("gaudry-schost")
    D, T, A = G.generator, G.jacobian.fixed_base(G.generator), G.jacobian.array([G.generator])
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        results = [pool.submit(value.multiply, 99).result() for value in (D, T, A)]
    assert results == [99 * D, 99 * D, 99 * A]


@pytest.mark.parametrize(
    "call",
    [
        lambda G, array: G.curve.field(2) * array,
        lambda G, array: G.curve.base_extend(array),
        lambda G, array: security(G, array),
        lambda G, array: pairing.named("toy-c1-supersingular", cpu=array),
    ],
)
def test_a_numpy_array_in_the_wrong_place(call):
    with pytest.raises(InvalidInputError, match="not ndarray"):
        call(named_curve("gaudry-schost"), np.array([1, 2]))
