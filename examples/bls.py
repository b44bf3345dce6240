"""Boneh, Lynn and Shacham, "Short signatures from the Weil pairing", with aggregation.

For study only: the curve has at most about 80 bits of security, and nothing is constant time.
"""

import json
import secrets

from hecc import InvalidInputError, pairing

P = pairing.named("fan-gong-jao-329")


def new_key():
    secret = 1 + secrets.randbelow(P.order - 1)
    return secret, secret * P.g2


def hashed(public, message):
    """The key is hashed too, so that no signer can cancel another in an aggregate."""
    return P.hash_to_g1(json.dumps(public.to_dict()).encode() + message)


def sign(key, message):
    secret, public = key
    return secret * hashed(public, message)


def in_g2(public):
    p = P.curve.field.order()
    return public and not P.order * public and public.frobenius() == p % P.order * public


def verify(signature, signed):
    """`signed` lists (public key, message). All the pairings share one final power."""
    if not signed or not all(in_g2(public) for public, _ in signed):
        return False
    pairs = [(hashed(public, message), public) for public, message in signed]
    try:
        return P.product([(-signature, P.g2), *pairs]) == 1
    except InvalidInputError:  # the signature is not in G1
        return False


alice, bob = new_key(), new_key()
signature = sign(alice, b"pay Bob 5")
print("Alice's signature:", verify(signature, [(alice[1], b"pay Bob 5")]))
print("On another message:", verify(signature, [(alice[1], b"pay Bob 500")]))
print("Under Bob's key:", verify(signature, [(bob[1], b"pay Bob 5")]))
print("Moved out of G1:", verify(signature + P.jacobian("x", 0), [(alice[1], b"pay Bob 5")]))
both = signature + sign(bob, b"received")
print("Two in one:", verify(both, [(alice[1], b"pay Bob 5"), (bob[1], b"received")]))
