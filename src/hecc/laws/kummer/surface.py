"""The fast Kummer surface of the Gaudry-Schost curve: the Jacobian with D and -D identified.

The ladder is from Gaudry, "Fast genus 2 arithmetic based on theta functions". Compression and the
test of a sum are from Renes and Smith, "qDSA: small and secure digital signatures with curve-based
Diffie-Hellman key pairs". A point is four projective coordinates. Nothing here is constant time.
The step numbers are our own, and the C twins have the same.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from ...algebra.field import FieldElement
from ...algebra.galois import GF

Point = tuple[FieldElement, ...]

P = 2**127 - 1
N = 2**250 - 0x334D69820C75294D2C27FC9F9A154FF47730B4B840C05BD  # the Jacobian has 16N classes
BITS = 251
F = GF(P)


def point(coordinates: Iterable[int]) -> Point:
    return tuple(map(F, coordinates))


IDENTITY = point((11, -22, -19, -3))  # the squared theta constants
_E = point((114, -57, -66, -418))  # proportional to 1/IDENTITY
_E_DUAL = point((-833, 2499, 1617, 561))  # and to 1/hadamard(IDENTITY)
_MIXED = F(0x3F0AF1105CDF5D22B9081C27322257BC)  # Renes and Smith print its negative


def hadamard(a: Point) -> Point:
    s, d, t, e = a[0] + a[1], a[0] - a[1], a[2] + a[3], a[2] - a[3]
    return s + t, s - t, d + e, d - e


def _times(a: Point, b: Point) -> Point:
    return tuple(x * y for x, y in zip(a, b, strict=True))


def _convolve(c: Sequence[FieldElement | int], a: Point) -> Point:
    """Coordinate i is the sum of c[i xor j]*a[j]."""
    return tuple(sum((a[j] * c[i ^ j] for j in range(4)), F.zero()) for i in range(4))


def normalised(a: Point) -> Point:
    """With the first coordinate that is not zero made 1."""
    return _times(a, (next(x for x in a if x).inverse(),) * len(a))


def unwrap(w: Point) -> Point:
    """(x, y, z, t) from (x/y, x/z, x/t)."""
    return w[0] * w[1] * w[2], w[1] * w[2], w[0] * w[2], w[0] * w[1]


def step(a: Point, b: Point, wrapped: Point) -> tuple[Point, Point]:
    """2a and a + b, given b - a wrapped. 7M + 12S, and 12 products with small constants."""
    # 1. To the dual coordinates.
    a, b = hadamard(a), hadamard(b)

    # 2. a*a and a*b, over the dual constants.
    a, b = _times(_times(a, a), _E_DUAL), _times(_times(a, b), _E_DUAL)

    # 3. Back from the dual coordinates.
    a, b = hadamard(a), hadamard(b)

    # 4. Square both, and divide each by its operands' difference: the identity, and b - a.
    b = _times(b, b)
    return _times(_times(a, a), _E), (b[0], *_times(b[1:], wrapped))


def ladder(k: int, base: Point) -> tuple[Point, Point]:
    """k*base and (k + 1)*base, for k >= 0 and a base with no zero coordinate."""
    a, b, wrapped = IDENTITY, base, tuple(base[0] / x for x in base[1:])
    for bit in f"{k:b}":
        if bit == "1":
            b, a = step(b, a, wrapped)
        else:
            a, b = step(a, b, wrapped)
    return a, b


def _quadratic(l1: FieldElement, l2: FieldElement, t: FieldElement) -> Point:
    """The surface is k2*l4^2 - 2*k3*l4 + k4 = 0 in the coordinates (l1, l2, t, l4), t = 0 or 1."""
    q0, q1, q2, q3, q4, q5, q6, q7 = 3575, 9625, 4625, 12259, 11275, 7475, 6009, 43991
    k2 = (q5 * l1) ** 2 + (q3 * l2) ** 2 + q4**2 * t
    k2 -= 2 * q3 * (q2 * l1 * l2 + t * (q0 * l1 - q1 * l2))
    k3 = q3 * (q0 * (l1**2 + t) * l2 - q1 * l1 * (l2**2 + t) + q2 * (l1**2 + l2**2) * t)
    k3 -= q6 * q7 * l1 * l2 * t
    k4 = (q3 * l1) ** 2 + (q5 * l2) ** 2 - 2 * q3 * l1 * l2 * (q0 * l2 - q1 * l1 + q2)
    return k2, k3, k4 * t + (q4 * l1 * l2) ** 2


def compress(a: Point) -> bytes:
    """32 bytes: l1, t and l2, and a bit that tells which root of `_quadratic` l4 is."""
    # 1. To the coordinates of `_quadratic`, with the first of t, l2, l1, l4 that is not 0 made 1.
    l1, l2, t, l4 = _convolve((1097, 569, 128, -961), a)
    t, l2, l1, l4 = normalised((t, l2, l1, l4))

    # 2. k2*l4 - k3 is a square root of k3^2 - k2*k4. The sign is its lowest bit.
    k2, k3, _ = _quadratic(l1, l2, t)
    sign = int(k2 * l4 - k3) & 1

    # 3. Pack 127 + 1 + 127 + 1 bits.
    return (int(l1) | int(t) << 127 | int(l2) << 128 | sign << 255).to_bytes(32, "little")


def decompress(data: bytes) -> Point | None:
    """The point that compresses to these 32 bytes, if there is one."""
    # 1. Unpack.
    n = int.from_bytes(data, "little")
    l1, t, l2, sign = F(n & P), F(n >> 127 & 1), F(n >> 128 & P), n >> 255

    # 2. l4/scale is the root with that sign. If k2 = 0, the equation is at most linear.
    k2, k3, k4 = _quadratic(l1, l2, t)
    if k2:
        root = (discriminant := k3**2 - k2 * k4) ** 2**125
        if root**2 != discriminant:
            return None
        scale, l4 = k2, k3 + (root if int(root) & 1 == sign else -root)
    else:
        scale, l4 = 2 * k3, k4 if k3 else F.one()

    # 3. Back to the surface's coordinates. Any encoding but the canonical one is refused.
    a = _convolve((3, 19, 22, -11), (scale * l1, scale * l2, scale * t, l4))
    return a if any(a) and compress(a) == data else None


def _diagonal_forms(a: Point, b: Point, m: Point) -> Point:
    """The four B_ii(a, b). m is the identity, and all three are in the dual coordinates."""
    squares = _convolve(_times(_times(a, a), _E_DUAL), _times(_times(b, b), _E_DUAL))
    return _times(m, _convolve((-4697, 5951, 5753, -1991), squares))


def _twice_mixed_form(a: Point, b: Point, m: Point, i: int, j: int) -> FieldElement:
    """2*B_ij(a, b) for i < j, likewise."""
    k, n = (index for index in range(4) if index not in (i, j))
    factor = m[i] * m[j] * (m[i] * m[k] - m[j] * m[n]) * (m[i] * m[n] - m[j] * m[k])
    form = m[k] * m[n] * (a[i] * a[j] - a[k] * a[n]) * (b[i] * b[j] - b[k] * b[n])
    form += (m[i] * m[j] - m[k] * m[n]) * a[k] * a[n] * b[k] * b[n]
    return 2 * _MIXED * factor * form


def related(a: Point, b: Point, c: Point) -> bool:
    """Whether c is a + b or a - b.

    For s = a + b and d = a - b, the biquadratic forms B_ij(a, b) are s[i]*d[j] + s[j]*d[i], up to a
    common factor.
    """
    # 1. To the dual coordinates.
    (a, b, c), m = map(hadamard, (a, b, c)), hadamard(IDENTITY)

    # 2. The forms B_ii.
    diagonal = _diagonal_forms(a, b, m)

    # 3. For each i < j, (c[i] : c[j]) must be a root of B_jj*X^2 - 2*B_ij*X*Y + B_ii*Y^2.
    for i, j in combinations(range(4), 2):
        cross = _twice_mixed_form(a, b, m, i, j) * c[i] * c[j]
        if diagonal[j] * c[i] ** 2 + diagonal[i] * c[j] ** 2 != cross:
            return False
    return True
