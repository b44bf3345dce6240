"""ElGamal: hashed and authenticated for messages, in the manner of Abdalla, Bellare and Rogaway's
DHIES, and in textbook form for classes.
"""

from __future__ import annotations

import hashlib
import hmac
from typing import Any

from ..curves.divisor import DivisorClass
from ..curves.internals import model_of
from ..errors import InvalidInputError, as_list, byte_string
from ..models.encoding import encoded_length
from .derivation import framed, hkdf
from .keys import PrivateBase, PublicBase

_FORMAT, _TAG_BYTES = b"\1", 32


class _Cipher:
    """The keys of one message. Encryption comes first, and then the tag."""

    def __init__(self, key: PublicBase | PrivateBase, head: bytes, shared: DivisorClass) -> None:
        context = framed(b"hecc elgamal", head, key._element.to_bytes())
        self._keys = hkdf(shared.to_bytes(), key._subgroup.fingerprint, context, 64)

    def mask(self, data: bytes) -> bytes:
        stream = hashlib.shake_256(self._keys[:32]).digest(len(data))
        masked = int.from_bytes(data, "big") ^ int.from_bytes(stream, "big")
        return masked.to_bytes(len(data), "big")

    def tag(self, body: bytes, associated_data: bytes) -> bytes:
        return hmac.digest(self._keys[32:], framed(associated_data, body), "sha256")


class ElGamalPublicKey(PublicBase):
    """A key to encrypt to. It is made, checked and stored as a `PublicKey` is.

    >>> G = named_curve("gaudry-schost")
    >>> key = hecc.protocols.ElGamalPrivateKey.generate(G)
    >>> a, b = (key.public_key().encrypt_class(k * G.generator) for k in (2, 3))
    >>> key.decrypt_class((a[0] + b[0], a[1] + b[1])) == 5 * G.generator
    True
    """

    __slots__ = ()
    _KIND = 4

    def encrypt(self, message: bytes, associated_data: bytes = b"") -> bytes:
        """Encrypt a message of any length. `associated_data` is authenticated and not sent."""
        message = byte_string(message, "the message")
        associated_data = byte_string(associated_data, "associated_data")
        k = self._subgroup.random_scalar()
        head = _FORMAT + self._subgroup.table.multiply(k).to_bytes(compressed=True)
        cipher = _Cipher(self, head, k * self._element)
        body = cipher.mask(message)
        return head + body + cipher.tag(body, associated_data)

    def encrypt_class(self, message: DivisorClass) -> tuple[DivisorClass, DivisorClass]:
        """The textbook pair (kG, M + kQ), for a class M of the subgroup. Anyone can alter it."""
        message = self._subgroup.member(message, "the message", zero=True)
        k = self._subgroup.random_scalar()
        return self._subgroup.table.multiply(k), message + k * self._element


class ElGamalPrivateKey(PrivateBase):
    """A key to decrypt with. It is not constant time.

    It has its own type because `decrypt_class` multiplies any class by the secret. Use one key for
    messages or for classes, and never for both.

    >>> key = hecc.protocols.ElGamalPrivateKey.generate(named_curve("gaudry-schost"))
    >>> key.decrypt(key.public_key().encrypt(b"genus two"))
    b'genus two'
    """

    __slots__ = ()
    _KIND = 3

    def public_key(self) -> ElGamalPublicKey:
        """The public key."""
        return self._public(ElGamalPublicKey)

    def decrypt(self, ciphertext: bytes, associated_data: bytes = b"") -> bytes:
        """Undo `encrypt`. A ciphertext that was altered raises `InvalidInputError`."""
        data, jacobian = byte_string(ciphertext, "the ciphertext"), self._subgroup.jacobian
        associated_data = byte_string(associated_data, "associated_data")
        start = len(_FORMAT) + encoded_length(model_of(jacobian), compressed=True)
        if len(data) < start + _TAG_BYTES:
            raise InvalidInputError(f"a ciphertext has at least {start + _TAG_BYTES} bytes")
        if not data.startswith(_FORMAT):
            raise InvalidInputError(f"the ciphertext has format {data[0]}, and this hecc reads 1")
        head, body, tag = data[:start], data[start:-_TAG_BYTES], data[-_TAG_BYTES:]
        sent = self._subgroup.member(jacobian.from_bytes(head[1:]), "the ciphertext's class")
        cipher = _Cipher(self, head, self._secret * sent)
        if not hmac.compare_digest(tag, cipher.tag(body, associated_data)):
            raise InvalidInputError("the ciphertext was altered, or is for another key")
        return cipher.mask(body)

    def decrypt_class(self, ciphertext: Any) -> DivisorClass:
        """Undo `encrypt_class`."""
        pair = as_list(ciphertext, "the ciphertext")
        if len(pair) != 2:
            raise InvalidInputError(f"the ciphertext is a pair of classes, not {len(pair)} items")
        a, b = (self._subgroup.member(d, "a class of the ciphertext", zero=True) for d in pair)
        return b - self._secret * a
