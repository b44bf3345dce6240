"""Keys and nonces from HMAC."""

from __future__ import annotations

import hmac
from collections.abc import Iterator

from ..models.encoding import byte_length

LONGEST_KEY = 255 * 32  # bytes from one HKDF


def framed(*parts: bytes) -> bytes:
    """Each part after its length, so that no two lists of parts give the same bytes."""
    return b"".join(len(part).to_bytes(8, "big") + part for part in parts)


def hkdf(secret: bytes, salt: bytes, info: bytes, length: int) -> bytes:
    """RFC 5869 with SHA-256."""
    key, block, output = hmac.digest(salt, secret, "sha256"), b"", b""
    while len(output) < length:
        block = hmac.digest(key, block + info + bytes([len(output) // 32 + 1]), "sha256")
        output += block
    return output[:length]


def leading_bits(data: bytes, order: int) -> int:
    """RFC 6979's bits2int: as many of the first bits as the order has."""
    return int.from_bytes(data, "big") >> max(0, 8 * len(data) - order.bit_length())


def nonces(
    order: int, secret: int, digest: bytes, hash_name: str, extra: bytes = b""
) -> Iterator[int]:
    """The candidates of RFC 6979, section 3.2, with the additional data of section 3.6."""
    size = byte_length(order)
    seed = b"".join(n.to_bytes(size, "big") for n in (secret, leading_bits(digest, order) % order))
    key, value = bytes(len(digest)), b"\1" * len(digest)
    for suffix in (b"\0" + seed + extra, b"\1" + seed + extra):
        key = hmac.digest(key, value + suffix, hash_name)
        value = hmac.digest(key, value, hash_name)
    while True:
        stream = b""
        while len(stream) < size:
            value = hmac.digest(key, value, hash_name)
            stream += value
        if 0 < (k := leading_bits(stream, order)) < order:
            yield k
        key = hmac.digest(key, value + b"\0", hash_name)
        value = hmac.digest(key, value, hash_name)
