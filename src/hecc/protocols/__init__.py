"""Diffie-Hellman, HCDSA and ElGamal in any group of prime order, for study.

None of it is constant time: `hecc.kummer` has the keys that are. docs/protocols.md gives each
scheme.

>>> from hecc.protocols import PrivateKey
>>> alice, bob = (PrivateKey.generate(named_curve("gaudry-schost")) for _ in range(2))
>>> alice.exchange(bob.public_key()) == bob.exchange(alice.public_key())
True
>>> alice.public_key().verify(alice.sign(b"genus two"), b"genus two")
"""

from .elgamal import ElGamalPrivateKey, ElGamalPublicKey
from .messages import embed_message, extract_message, hash_to_group, message_capacity
from .signing import PrivateKey, PublicKey
from .subgroup import WeakGroupWarning

__all__ = [
    "ElGamalPrivateKey",
    "ElGamalPublicKey",
    "PrivateKey",
    "PublicKey",
    "WeakGroupWarning",
    "embed_message",
    "extract_message",
    "hash_to_group",
    "message_capacity",
]
