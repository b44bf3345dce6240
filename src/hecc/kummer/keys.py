"""The keys. A secret stays bytes in Python, and only hashlib and the C read it."""

from __future__ import annotations

import secrets
from hashlib import shake_128
from typing import Any, NoReturn, TypeVar

from .. import _restore
from ..errors import InvalidInputError, InvalidSignatureError, InvalidTypeError, byte_string
from .backends import surface_for
from .qdsa import Surface, Verdict

Key = TypeVar("Key", bound="_SecretKey")

_REFUSALS: dict[int, str] = {
    Verdict.NO_POINT: "the public key is not the canonical encoding of a point on the surface",
    Verdict.ZERO_COORDINATE: "the public key has a zero coordinate, as points of small order do",
    Verdict.SMALL_ORDER: "the public key has a small order",
    Verdict.IDENTITY: "the secret gives the identity, and so is no key",
}


def _hash(*parts: bytes) -> bytes:
    return shake_128(b"".join(parts)).digest(64)


def _accepted(verdict: int, result: bytes = b"") -> bytes:
    if verdict:
        raise InvalidInputError(_REFUSALS[verdict])
    return result


class _Key:
    __slots__ = ("_public", "_surface")
    _public: bytes
    _surface: Surface

    @property
    def backend(self) -> str:
        """The backend: "native", or "python" for the reference."""
        return self._surface.backend

    @property
    def cpu(self) -> str | None:
        """The ladder in use: "avx2" or "portable". None on the reference."""
        return self._surface.cpu

    def public_bytes(self) -> bytes:
        """The public key, in 32 bytes."""
        return self._public

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with the public key {self._public.hex()}>"


class _SecretKey(_Key):
    __slots__ = ("_secret",)

    def __init__(self, secret: bytes, *, backend: str = "auto", cpu: str = "auto") -> None:
        self._secret = byte_string(secret, "the secret", 32)
        self._surface = surface_for(backend, cpu, secret=True)
        self._public = _accepted(*self._surface.base_multiple(self._scalar()))

    def _scalar(self) -> bytes:
        return self._secret

    @classmethod
    def generate(cls: type[Key], *, backend: str = "auto", cpu: str = "auto") -> Key:
        """A new key, from the operating system's randomness."""
        return cls(secrets.token_bytes(32), backend=backend, cpu=cpu)

    def private_bytes(self) -> bytes:
        """The secret, in the 32 bytes that the constructor takes."""
        return self._secret

    def __reduce__(self) -> NoReturn:
        raise InvalidTypeError("a secret key is not pickled: store its private_bytes() with care")


class ExchangeKey(_SecretKey):
    """One party to a Diffie-Hellman exchange, from a secret of 32 bytes.

    Without the C kernels it refuses to run, unless `backend="python"` asks for the reference, which
    is not constant time. `cpu="portable"` forces the portable ladder.

    >>> alice, bob = (hecc.kummer.ExchangeKey.generate() for _ in range(2))
    >>> shared = alice.exchange(bob.public_bytes())
    >>> len(shared), shared == bob.exchange(alice.public_bytes())
    (32, True)
    """

    __slots__ = ()

    def exchange(self, peer_bytes: bytes) -> bytes:
        """The shared point, in 32 bytes. They are not uniform: hash them to get a key."""
        peer = byte_string(peer_bytes, "the public key", 32)
        return _accepted(*self._surface.exchange(self._secret, peer))


class SigningKey(_SecretKey):
    """A qDSA key, from a secret of 32 bytes. `backend` and `cpu` are as for `ExchangeKey`.

    >>> key = hecc.kummer.SigningKey.generate()
    >>> signature = key.sign(b"genus two")
    >>> len(signature), key.verify_key().verify(signature, b"genus two")
    (64, None)
    """

    __slots__ = ()

    def _scalar(self) -> bytes:
        return _hash(self._secret)[32:]

    def verify_key(self) -> VerifyKey:
        """The public key, on the same backend."""
        return VerifyKey(self._public, backend=self.backend, cpu=self.cpu or "auto")

    def sign(self, message: bytes) -> bytes:
        """The signature, in 64 bytes. The same message always gets the same one."""
        message, expanded = byte_string(message, "the message"), _hash(self._secret)
        r = _hash(expanded[:32], message)
        _, commitment = self._surface.base_multiple(r)
        h = _hash(commitment, self._public, message)
        return commitment + self._surface.response(r, h, expanded[32:])

    def verify(self, signature: bytes, message: bytes) -> None:
        """As `verify_key().verify`."""
        self.verify_key().verify(signature, message)


class VerifyKey(_Key):
    """A qDSA public key, from its 32 bytes. A point of small order is refused.

    >>> hecc.kummer.VerifyKey(bytes(32))
    Traceback (most recent call last):
    hecc.errors.InvalidInputError: the public key has a small order
    """

    __slots__ = ()

    def __init__(self, public: bytes, *, backend: str = "auto", cpu: str = "auto") -> None:
        self._public = byte_string(public, "the public key", 32)
        self._surface = surface_for(backend, cpu, secret=False)
        _accepted(self._surface.check(self._public))

    def verify(self, signature: bytes, message: bytes) -> None:
        """Return nothing, or raise `InvalidSignatureError`. Anyone can turn a valid signature into
        a second one for the same message.
        """
        signature = byte_string(signature, "the signature")
        h = _hash(signature[:32], self._public, byte_string(message, "the message"))
        if len(signature) != 64:
            raise InvalidSignatureError(f"a signature has 64 bytes, not {len(signature)}")
        if not self._surface.verify(self._public, signature, h):
            raise InvalidSignatureError("the signature does not match the message and the key")

    def __eq__(self, other: object) -> bool:
        return self._public == other._public if isinstance(other, VerifyKey) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._public)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore.verify_key, (self._public,)
