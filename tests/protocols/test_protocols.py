"""Diffie-Hellman, HCDSA, ElGamal, their keys, and the maps from bytes to classes."""

import hashlib
import pickle
import warnings
from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from models.test_encodings import damaged
from support import P61, random_curve

from hecc import (
    Group,
    HeccError,
    HyperellipticCurve,
    InvalidInputError,
    InvalidSignatureError,
    UnsupportedError,
    named_curve,
)
from hecc.protocols import (
    ElGamalPrivateKey,
    ElGamalPublicKey,
    PrivateKey,
    PublicKey,
    WeakGroupWarning,
    embed_message,
    extract_message,
    hash_to_group,
    message_capacity,
)
from hecc.protocols.derivation import hkdf, nonces
from hecc.protocols.subgroup import fingerprint

pytestmark = pytest.mark.filterwarnings("ignore::hecc.protocols.WeakGroupWarning")
NAMED = ["gaudry-schost", "gaudry-schost-real", "sutherland-g3-61-real", "smart-1"]
MADE = {
    "inert": (100003, 2, "inert", "auto"),
    "genus-1": (2**31 - 1, 1, "imaginary", "auto"),
    "binary-real": (2**9, 3, "real", "auto"),
    "reference": (10007, 2, "imaginary", "python"),
}
on_each_group = pytest.mark.parametrize("name", [*NAMED, *MADE])


@cache
def group(name):
    if name in NAMED:
        return named_curve(name)
    *shape, backend = MADE[name]
    curves = (random_curve(*shape, seed=seed) for seed in range(100))
    G = next(G for G in map(Group.from_curve, curves) if G.order > 2**20 and G.cofactor > 1)
    return Group.from_curve(G.curve.jacobian(backend))


def test_hkdf_on_the_first_case_of_rfc_5869():
    assert hkdf(b"\x0b" * 22, bytes(range(13)), bytes(range(0xF0, 0xFA)), 42).hex() == (
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865"
    )


@pytest.mark.parametrize(
    ("order", "secret", "hash_name", "k"),
    [
        (  # A.1, where the first two candidates are too large
            0x4000000000000000000020108A2E0CC0D99F8A5EF,
            0x09A4D6792295A7F730FC3F2B49CBC0F62E862272F,
            "sha256",
            0x23AF4074C90A02B3FE61D286D5C87F425E6BDD81B,
        ),
        (  # A.2.5
            0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
            0xC9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721,
            "sha256",
            0xA6E3C57DD01ABE90086538398355DD4C3B17AA873382B0F24D6129493D8AAD60,
        ),
    ],
)
def test_nonces_of_rfc_6979(order, secret, hash_name, k):
    assert next(nonces(order, secret, hashlib.new(hash_name, b"sample").digest(), hash_name)) == k


@on_each_group
def test_signatures(name):
    G, key = group(name), PrivateKey(group(name), 987654)
    signature, public, r, q = key.sign(b"m"), key.public_key(), G.order, G.curve.field.order()
    size, digest = len(signature) // 2, hashlib.sha256(b"m").digest()
    encoded = lambda *values: b"".join(n.to_bytes(size, "big") for n in values)  # noqa: E731

    k = next(nonces(r, 987654, digest, "sha256", fingerprint(G)))
    u = (k * G.curve.jacobian(algorithm="cantor")(G.generator)).u
    R = sum(c.to_integer() * q**i for i, c in enumerate(u)) % r
    s = ((int.from_bytes(digest, "big") >> 256 - r.bit_length()) + 987654 * R) * pow(k, -1, r) % r
    assert signature == encoded(R, s)
    assert public.verify(signature, b"m") is None
    if G.curve.model != "real" or G.curve.genus % 2 == 0:  # D and -D have the same u
        assert public.verify(encoded(R, r - s), b"m") is None

    wrong = [encoded(*pair) for pair in [(0, s), (R, 0), (r, s), (R, r), (R, s ^ 1), (R ^ 1, s)]]
    for other in [*wrong, signature[:-1], signature + b"\0", b"", key.sign(b"n")]:
        with pytest.raises(InvalidSignatureError):
            public.verify(other, b"m")
    with pytest.raises(InvalidSignatureError):
        PrivateKey(G, 987655).public_key().verify(signature, b"m")


def test_one_secret_in_two_groups_of_equal_order_has_two_nonces():
    r, e = group("gaudry-schost").order, int.from_bytes(hashlib.sha256(b"m").digest(), "big") >> 6
    signatures = (PrivateKey(group(name), 5).sign(b"m") for name in NAMED[:2])
    pairs = (divmod(int.from_bytes(signature, "big"), 2**256) for signature in signatures)
    assert len({(e + 5 * R) * pow(s, -1, r) % r for R, s in pairs}) == 2


def test_a_signature_that_leads_to_the_identity_is_refused():
    """phi(0) = 1, so (1, s) would hold for any s under the key -e*G."""
    G = group("gaudry-schost")
    e = int.from_bytes(hashlib.sha256(b"m").digest(), "big") >> 6
    with pytest.raises(InvalidSignatureError, match="does not match"):
        PublicKey(G, -e * G.generator).verify((1).to_bytes(32, "big") * 2, b"m")


@on_each_group
def test_exchange(name):
    G = group(name)
    alice, bob, eve = PrivateKey(G, 6), PrivateKey.generate(G), PrivateKey(G, 2)
    sent = PublicKey.from_bytes(bob.public_key().public_bytes(), G)
    assert sent.element == bob.private_value * G.generator
    assert alice.exchange(sent) == bob.exchange(alice.public_key())
    keys = {alice.exchange(sent), alice.exchange(sent, info=b"x"), eve.exchange(sent)}
    keys.add(eve.exchange(PublicKey(G, 3 * sent.element)))  # the same class, from other keys
    assert (len(keys), len(alice.exchange(sent, length=100))) == (4, 100)


@on_each_group
def test_elgamal(name):
    G = group(name)
    key = ElGamalPrivateKey(G, 13579)
    public = key.public_key()
    for message in (b"", b"\0\0a", bytes(1000)):
        assert key.decrypt(public.encrypt(message, b"to"), b"to") == message
    data = public.encrypt(b"attack at dawn")
    assert b"attack" not in data
    altered = [data[:i] + bytes([data[i] ^ 2]) + data[i + 1 :] for i in (0, 1, 3, -33, -1)]
    for wrong in [*altered, data[:-1], data + b"\0", data[:20]]:
        with pytest.raises(InvalidInputError):
            key.decrypt(wrong)
    for attempt in (lambda: key.decrypt(data, b"x"), lambda: ElGamalPrivateKey(G, 2).decrypt(data)):
        with pytest.raises(InvalidInputError, match="altered, or is for another key"):
            attempt()
    for M in (G.jacobian.zero(), 77 * G.generator):
        first, second = public.encrypt_class(M)
        assert key.decrypt_class((first, second)) == second - 13579 * first == M


@on_each_group
def test_classes_outside_the_subgroup_are_refused(name):
    G, key = group(name), ElGamalPrivateKey(group(name), 5)
    small = next(T for seed in range(99) if (T := G.order * G.jacobian.random_element(seed)))
    valid, ciphertext = PublicKey(G, G.generator).public_bytes(), key.public_key().encrypt(b"")
    size = len(small.to_bytes(compressed=True))
    for D, cause in ((small, "outside"), (G.generator + small, "outside"), (0 * small, "identity")):
        body = D.to_bytes(compressed=True)
        with pytest.raises(InvalidInputError, match=cause):
            PublicKey(G, D)
        with pytest.raises(InvalidInputError, match=cause):
            PublicKey.from_bytes(valid[:-size] + body, G)
        with pytest.raises(InvalidInputError, match=cause):
            key.decrypt(ciphertext[:1] + body + ciphertext[1 + size :])
    with pytest.raises(InvalidInputError, match="outside"):
        key.public_key().encrypt_class(small)
    with pytest.raises(InvalidInputError, match="outside"):
        key.decrypt_class((small, G.generator))


def test_a_second_subgroup_of_the_same_order_is_refused():
    """y^2 = x^6 + 1 over GF(p), p = 5 mod 6, has (p + 1)^2 classes."""
    G = Group.from_curve(HyperellipticCurve("y^2 = x^6 + 1", field=281))
    inside = {k * G.generator for k in range(1, 47)}
    others = {6 * G.jacobian.random_element(seed) for seed in range(20)} - inside - {0}
    assert (G.order, len(others) > 10) == (47, True)
    assert {PublicKey(G, D).element for D in inside} == inside
    for D in others:
        with pytest.raises(InvalidInputError, match="outside"):
            PublicKey(G, D)
    with pytest.raises(UnsupportedError, match="divides its cofactor"):
        hash_to_group(G, b"", b"test")


def test_keys_of_other_groups_and_kinds_are_refused():
    G, custom = group("gaudry-schost"), group("inert")
    same_curve = Group.from_curve(
        G.curve, G.order * G.cofactor, generator=2 * G.generator, name=G.name
    )
    key = PrivateKey(G, 5)
    for other in (custom, same_curve):
        data = PrivateKey(other, 5).public_key().public_bytes()
        with pytest.raises(InvalidInputError, match="another group"):
            key.exchange(PublicKey.from_bytes(data, other))
        with pytest.raises(InvalidInputError, match="another group"):
            PublicKey.from_bytes(data, G)
        with pytest.raises(InvalidInputError, match="another group"):
            PublicKey.from_bytes(key.public_key().public_bytes(), other)
        with pytest.raises(InvalidInputError, match="pass that group"):
            PublicKey.from_bytes(data)
    with pytest.raises(TypeError, match="must be a PublicKey"):
        key.exchange(ElGamalPublicKey(G, G.generator))
    with pytest.raises(InvalidInputError, match="is PrivateKey, not ElGamalPrivateKey"):
        ElGamalPrivateKey.from_bytes(key.private_bytes())
    with pytest.raises(InvalidInputError, match="format 2"):
        PrivateKey.from_bytes(b"hecc\2" + key.private_bytes()[5:])
    with pytest.raises(TypeError, match="from_curve"):
        PrivateKey.generate(G.curve)


@pytest.mark.parametrize("name", ["gaudry-schost", "inert"])
@given(data=st.data())
def test_any_bytes_are_their_own_key_or_are_refused(name, data):
    G = group(name)
    kind = data.draw(st.sampled_from([PrivateKey, ElGamalPrivateKey]))
    key = kind(G, data.draw(st.integers(1, G.order - 1)))
    for own, write in ((key, "private_bytes"), (key.public_key(), "public_bytes")):
        valid = getattr(own, write)()
        for string in data.draw(st.lists(damaged([valid]), min_size=6, max_size=6)):
            try:
                assert getattr(own.from_bytes(string, G), write)() == string
            except HeccError:
                assert string != valid
    assert pickle.loads(pickle.dumps(key.public_key())) == key.public_key()


def test_secrets_are_never_shown():
    G, secret = group("gaudry-schost"), 123456789
    shown = [repr(PrivateKey(G, secret))]
    for wrong in (-secret, 0, G.order, secret * 10**80, str(secret), float(secret)):
        with pytest.raises(InvalidInputError, match="the private value must") as caught:
            PrivateKey(G, wrong)
        shown.append(str(caught.value))
    for swapped in (lambda: PrivateKey(secret, G), lambda: PublicKey(G, secret)):
        with pytest.raises(TypeError) as caught:
            swapped()
        shown.append(str(caught.value))
    with pytest.raises(TypeError, match="private_bytes"):
        pickle.dumps(PrivateKey(G, secret))
    assert not any("1234" in text for text in shown)


def test_a_weak_group_warns_once_at_the_callers_line():
    G = Group.from_curve(HyperellipticCurve("y^2 = x^5 + 3x + 17", field=1009))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for own in (G, G, group("gaudry-schost")):
            PublicKey(own, PrivateKey.generate(own).public_key().element)
    assert [(w.category, w.filename) for w in caught] == [(WeakGroupWarning, __file__)]


def test_the_tiniest_groups_sign_or_say_why_not():
    outcomes = Counter()
    for seed in range(12):
        if (C := random_curve(2, 2, seed=seed)).jacobian().order() > 1:
            key = PrivateKey(Group.from_curve(C), 1)
            try:
                outcomes[key.public_key().verify(key.sign(b"m"), b"m")] += 1
            except InvalidInputError as error:
                outcomes["too small" in str(error)] += 1
    assert set(outcomes) == {None, True}


@on_each_group
def test_hashes(name):
    G = group(name)
    found = [hash_to_group(G, *pair) for pair in ((b"ab", b"c"), (b"a", b"bc"), (b"b", b"ca"))]
    assert (len(set(found)), hash_to_group(G, b"ab", b"c")) == (3, found[0])
    assert all(D != 0 and G.order * D == 0 for D in found)
    with pytest.raises(InvalidInputError, match="must not be empty"):
        hash_to_group(G, b"ab", b"")


def test_hashes_cover_a_small_group_evenly():
    G = Group.from_curve(HyperellipticCurve("y^2 = x^6 + 4x^5 + 2x^4 + 4x^2 + 4x + 2", field=5))
    counts = Counter(hash_to_group(G, bytes([i]), b"test") for i in range(240))
    assert len(counts) == G.order - 1 == 12
    assert sum((n - 20) ** 2 / 20 for n in counts.values()) < 31.3  # chi-squared at 0.1 %


@pytest.mark.parametrize(
    ("q", "genus", "model"),
    [(P61, 1, "imaginary"), (P61, 2, "inert"), (2**31, 3, "real"), (3, 24, "imaginary")],
)
def test_embedded_messages(q, genus, model):
    J = random_curve(q, genus, model).jacobian()
    size = message_capacity(J)
    for message in (b"", b"\0", bytes(size), b"\xff" * size):
        assert extract_message(embed_message(J, message)) == message
    with pytest.raises(InvalidInputError, match=f"and {size} fit"):
        embed_message(J, bytes(size + 1))
    with pytest.raises(InvalidInputError, match="too small"):
        embed_message(random_curve(11, 2).jacobian(), b"")
