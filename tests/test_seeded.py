"""A seeded call, and a hash, give what they gave in the release that recorded them.

After adding calls, run this file with a new name in tests/stored/ to record those that have none.
"""

import json
import sys
import warnings
from functools import cache, partial
from pathlib import Path

import pytest

import hecc
from hecc import Group, HyperellipticCurve, kummer, named_curve, pairing, protocols

STORED = Path(__file__).with_name("stored")
CURVES = [
    ("y^2 + y = x^5 + x^3", 2),
    ("y^2 + (x^3 + x + 1)*y = x^5 + x", 4),
    ("y^2 = 3x^6 + x + 2", 7),
    ("y^2 = x^13 + 2x + 1", 3),
    ("y^2 = x^3 + 2x + 3", 97),
    ("y^2 = x^8 + 3x + 1", 101),
    ("y^2 = x^5 + t*x + 1", 3**5),
    ("y^2 = x^21 + x + 5", 65521),
    ("y^2 = x^7 + 3x^5 + x^4 + 4x^3 + x^2 + 5x + 84538", 2**61 - 1),
    ("y^2 + x*y = x^5 + t*x^3 + 1", 2**67),
    ("y^2 = x^5 + t*x + 1", (2**61 - 1) ** 2),
    ("y^2 = 4x^6 + x + 1", 2**127 - 1),
    ("y^2 = x^5 + t*x^2 + 1", 3**97),
    ("y^2 = x^5 + 7x + 3", 2**255 - 19),
]
FAMILIES = [
    ("cm", {"bits": 64}),
    ("cm", {"bits": 127, "max_cofactor": 1}),
    ("x^n+a", {"bits": 40, "genus": 3}),
    ("v^2+v=u^n", {"bits": 48}),
    ("x^5+ax", {"bits": 64}),
    ("subfield", {"bits": 30, "subfield": 4}),
    ("subfield", {"field": 3**23}),
    ("smart", {"field": 2**31, "genus": 5}),
    ("random", {"bits": 16}),
    ("random", {"field": 2**11}),
    ("random", {"bits": 40, "genus": 1}),
]


def draws(equation, q):
    C = HyperellipticCurve(equation, field=q)
    jacobians = C.jacobian(), C.jacobian("python")
    return {
        "element": C.field.random_element(seed=5).to_integer(),
        "polynomial": C.f.parent().random_element(3, seed=5).to_integers(),
        "point": repr(C.random_point(seed=5)),
        "classes": [
            J.random_element(seed=seed).to_bytes(compressed=True).hex()
            for seed, J in enumerate(jacobians)
        ],
    }


def described(G):
    return [G.name, G.curve.to_dict(), G.generator.to_dict(), G.order, G.cofactor, G.source]


def generated(family, options):
    return [described(hecc.generate_curve(family, seed=seed, **options)) for seed in (1, 2)]


def hashes(name):
    G = named_curve(name)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", protocols.WeakGroupWarning)
        signature = protocols.PrivateKey(G, 3**20).sign(b"m")
    classes = protocols.hash_to_group(G, b"m", b"d"), protocols.embed_message(G, b"m")
    return [signature.hex(), *(D.to_bytes().hex() for D in classes)]


def pairing_hashes(name):
    P = pairing.named(name)
    classes = [P.g1, P.g2, P.hash_to_g1(b"m"), P.hash_to_g2(b"m")]
    classes += [P.hash_to_twist(b"m")] if P.embedding_degree % 2 == 0 else []
    return [P.pair(P.g1, P.g2).to_integer(), *(D.to_bytes().hex() for D in classes)]


def generated_pairing(k, bits):
    P = pairing.generate(k, bits, seed=1)
    return [P.curve.to_dict(), P.order, P.extension.to_dict(), P.g1.to_dict()]


def kummer_keys():
    alice, bob = (kummer.ExchangeKey(bytes([i]) * 32) for i in (1, 2))
    signer = kummer.SigningKey(bytes(range(32)))
    found = alice.public_bytes(), alice.exchange(bob.public_bytes()), signer.sign(b"m")
    return [data.hex() for data in found]


def structure(equation, q):
    J = HyperellipticCurve(equation, field=q).jacobian()
    return [[[n, D.to_dict()] for n, D in J.structure()], described(Group.from_curve(J, seed=3))]


def field_logarithm():
    D = 10 * HyperellipticCurve("y^2 = x^5 + 1", field=1063).jacobian().random_element(seed=1)
    return [a.to_integer() for a in hecc.frey_rueck(31415 * D, D, seed=1)]


def logarithms_in_wide_bounds():
    """Many k lie in these bounds."""
    D = HyperellipticCurve("y^2 = x^5 + x + 3", field=1009).jacobian().random_element(seed=1)
    return [
        hecc.discrete_log(31415 * D, D, bounds=(10**6, 10**9), method=method, seed=1)
        for method in ("auto", "bsgs", "kangaroo", "rho")
    ]


def exported_vectors():
    pytest.importorskip("hypothesis")
    curves = [HyperellipticCurve(equation, field=q) for equation, q in CURVES[1:3] + CURVES[8:9]]
    return hecc.testing.export_vectors(curves, count=8, seed=1)


CALLS = {
    **{f"draws on {e} over {q}": partial(draws, e, q) for e, q in CURVES},
    **{f"generate_curve {f} {options}": partial(generated, f, options) for f, options in FAMILIES},
    **{
        f"hashes on {name}": partial(hashes, name)
        for name in ("gaudry-schost", "gaudry-schost-real", "koblitz-g2-113", "smart-12")
    },
    **{
        f"pairing {name}": partial(pairing_hashes, name)
        for name in ("fan-gong-jao-329", "toy-c1-supersingular", "toy-c2-ordinary-k5")
    },
    **{f"pairing.generate {k}": partial(generated_pairing, k, 32) for k in (4, 7)},
    **{
        f"structure of {e} over {q}": partial(structure, e, q)
        for e, q in [("y^2 = x^5 + x + 3", 65521), ("y^2 = x^5 + 4x", 41), *CURVES[5:7]]
    },
    "kummer keys": kummer_keys,
    "frey_rueck": field_logarithm,
    "discrete_log": logarithms_in_wide_bounds,
    "export_vectors": exported_vectors,
}


@cache
def recorded():
    files = sorted(STORED.glob("seeded-*.json"))
    return {k: v for file in files for k, v in json.loads(file.read_text("utf-8")).items()}


def test_every_record_has_its_call():
    assert sorted(recorded()) == sorted(CALLS)


@pytest.mark.parametrize("name", CALLS)
def test_a_call_gives_what_it_gave(name):
    assert CALLS[name]() == recorded()[name]


if __name__ == "__main__":
    new = (name for name in CALLS if name not in recorded())
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(CALLS[name]())}" for name in new)
    with (STORED / sys.argv[1]).open("x", encoding="utf-8") as file:
        file.write(f"{{\n{lines}\n}}\n")
