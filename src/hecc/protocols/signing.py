"""Diffie-Hellman, and HCDSA: the DSA that Smart times in "On the performance of hyperelliptic
cryptosystems". He does not give its map from classes to integers, so that is our own.
"""

from __future__ import annotations

import hashlib
from itertools import islice

import gmpy2

from ..algebra.field import from_digits
from ..curves.divisor import DivisorClass
from ..curves.internals import group_of, raw_of
from ..errors import (
    InvalidInputError,
    InvalidSignatureError,
    byte_string,
    in_range,
    wrong_secret_type,
)
from .derivation import LONGEST_KEY, framed, hkdf, leading_bits, nonces
from .keys import PrivateBase, PublicBase

_TRIES = 1000  # only a group of a handful of classes can fail them all


def _hash_name(order: int) -> str:
    return "sha256" if order.bit_length() <= 256 else "sha512"


def _digest(message: bytes, order: int) -> bytes:
    return hashlib.new(_hash_name(order), byte_string(message, "the message")).digest()


def _phi(d: DivisorClass, order: int) -> int:
    """All of u as one integer. A single coefficient has only q values, so q tries would forge."""
    engine = group_of(d.parent()).engine
    u = engine.row(raw_of(d))[: engine.model.genus + 1]
    return from_digits(u, engine.model.field.order()) % order


class PublicKey(PublicBase):
    """A class of the group other than the identity, which is checked when the key is made.

    >>> G = named_curve("gaudry-schost")
    >>> key = hecc.protocols.PublicKey(G, 5 * G.generator)
    >>> key.from_bytes(key.public_bytes()) == hecc.protocols.PrivateKey(G, 5).public_key()
    True
    """

    __slots__ = ()
    _KIND = 2

    def verify(self, signature: bytes, message: bytes) -> None:
        """Return nothing, or raise `InvalidSignatureError`. On most curves anyone can turn a
        valid signature into a second one for the same message.
        """
        subgroup, signature = self._subgroup, byte_string(signature, "the signature")
        order, size, jacobian = subgroup.order, subgroup.scalar_bytes, subgroup.jacobian
        e = leading_bits(_digest(message, order), order)
        if len(signature) != 2 * size:
            raise InvalidSignatureError(f"a signature has {2 * size} bytes, not {len(signature)}")
        r, s = int.from_bytes(signature[:size], "big"), int.from_bytes(signature[size:], "big")
        if not (0 < r < order and 0 < s < order):
            raise InvalidSignatureError("a value in the signature is 0, or not below the order")
        w = int(gmpy2.invert(s, order))
        terms = [
            (e * w % order, raw_of(subgroup.group.generator)),
            (r * w % order, raw_of(self._element)),
        ]
        total = DivisorClass(jacobian, group_of(jacobian).engine.straus(terms, 0, "auto"))
        if _phi(total, order) != r or (r == 1 and not total):  # the identity has u = 1
            raise InvalidSignatureError("the signature does not match the message and the key")


class PrivateKey(PrivateBase):
    """A key for Diffie-Hellman and HCDSA, from `generate(group)` or from a group and a scalar. It
    is not constant time.

    >>> key = hecc.protocols.PrivateKey.generate(named_curve("gaudry-schost"))
    >>> signature = key.sign(b"genus two")
    >>> len(signature), key.public_key().verify(signature, b"genus two")
    (64, None)
    """

    __slots__ = ()
    _KIND = 1

    def public_key(self) -> PublicKey:
        """The public key."""
        return self._public(PublicKey)

    def exchange(self, peer: PublicKey, *, length: int = 32, info: bytes = b"") -> bytes:
        """A shared key of `length` bytes, by HKDF. It depends on both public keys and on `info`."""
        if not isinstance(peer, PublicKey):
            raise wrong_secret_type("the peer's key", "a PublicKey", peer)
        subgroup, info = self._subgroup, byte_string(info, "info")
        if peer._subgroup.fingerprint != subgroup.fingerprint:
            raise InvalidInputError("the peer's key belongs to another group")
        length = in_range(length, "length", 1, LONGEST_KEY)
        parties = sorted(key._element.to_bytes() for key in (self, peer))
        shared = self._secret * subgroup.jacobian(peer._element)
        context = framed(b"hecc exchange", *parties, info)
        return hkdf(shared.to_bytes(), subgroup.fingerprint, context, length)

    def sign(self, message: bytes) -> bytes:
        """The signature. Its nonce follows RFC 6979, so a message always gets the same one."""
        subgroup, order = self._subgroup, self._subgroup.order
        digest = _digest(message, order)
        e = leading_bits(digest, order)
        # Without the group in it, one secret in two groups of equal order would reuse a nonce.
        candidates = nonces(order, self._secret, digest, _hash_name(order), subgroup.fingerprint)
        for k in islice(candidates, _TRIES):
            r = _phi(subgroup.table.multiply(k), order)
            s = int((e + self._secret * r) * gmpy2.invert(k, order) % order)
            if r and s:
                return b"".join(n.to_bytes(subgroup.scalar_bytes, "big") for n in (r, s))
        raise InvalidInputError(f"a group of order {order} is too small to sign this message")
