"""Harley's genus-3 addition and doubling, in the three variants of Gonda, Matsuo, Aoki, Chao and
Tsujii, "Improvements of addition algorithm on genus 3 hyperelliptic curves and their
implementation". Step numbers are those of its Table 1 (addition) and Table 2 (doubling), with the
corrections listed in docs/algorithms.md. `spj` is the paper's s'_j.

The curve is Y^2 = X^7 + f5*X^5 + ... + f0, in odd characteristic.
"""

from __future__ import annotations

from functools import partial

from ...algebra.field import FieldElement
from ...models.model import Divisor, Model
from .formulas import Elements, Formulas, Run, coefficients, divisor, need


def add(model: Model, d1: Divisor, d2: Divisor, variant: str) -> Run:
    """Toom: I + 70M + 113A. Karatsuba: I + 72M + 99A. Classical: I + 79M + 83A."""
    u12, u11, u10, v12, v11, v10 = coefficients(d1, 3)
    u22, u21, u20, v22, v21, v20 = coefficients(d2, 3)

    # 1, 2. The resultant r of U1 and U2.
    t1, t2 = u11 * u20 - u10 * u21, u12 * u20 - u10 * u22
    t3, t4, t5 = u20 - u10, u21 - u11, u22 - u12
    t6, t7, t8 = t4**2, t3 * t4, u12 * u21 - u11 * u22 + t3
    t9, t10 = t3**2 - t1 * t5, t2 * t5 - t7
    r = t8 * t9 + t2 * (t10 - t7) + t1 * t6
    need(r)

    # 3. I = r/U1 mod U2.
    i2 = t5 * t8 - t6
    i1 = u22 * i2 - t10
    i0 = u21 * i2 - (u22 * t10 + t9)

    # 4, 5. S' = (V2 - V1)*I mod U2.
    if variant == "toom":
        t1, t2, t3 = v10 - v20, v11 - v21, v12 - v22  # the lines below undo this sign
        t4, t5, t6 = t2 * i1, t1 * i0, t3 * i2
        t7 = u22 * t6
        t8 = t4 + t6 + t7 - (t2 + t3) * (i1 + i2)
        t9 = u20 + u22
        t10, t9 = (t9 + u21) * (t8 - t6), (t9 - u21) * (t8 + t6)
        sp0 = -(u20 * t8 + t5)
        sp2 = t6 - (sp0 + t4 + (t1 + t3) * (i0 + i2) + (t10 + t9) / 2)
        sp1 = t4 + t5 + (t9 - t10) / 2 - (t7 + (t1 + t2) * (i0 + i1))
    else:
        difference, u2 = (v22 - v12, v21 - v11, v20 - v10), (u22, u21, u20)
        if variant == "karatsuba":
            sp2, sp1, sp0 = _product_karatsuba(difference, (i2, i1, i0), u2, u20 + u21)
        else:
            sp2, sp1, sp0 = _product_classical(difference, (i2, i1, i0), u2)
    need(sp2)

    # 6. Monic S with w*S = S'/r, and wi = 1/w.
    t1 = yield r * sp2
    t2 = r * t1
    w, wi, s0, s1 = t1 * sp2**2, r * t2, t2 * sp0, t2 * sp1

    # 7. Z = S*U1.
    u1 = (u12, u11, u10)
    if variant == "toom":
        t6, t1 = s0 + s1, u10 + u12
        z = _z_toom(u1, s1, s0, t6 * (t1 + u11), (t1 - u11) * (s0 - s1))
    elif variant == "karatsuba":
        t6 = s0 + s1
        z = _z_karatsuba(u1, s1, s0, t6 * (u10 + u11))
    else:
        z = _z_classical(u1, s1, s0)
    z4, z3, z2, z1, _ = z

    # 8. Ut = (S*(Z + 2*wi*V1) - wi^2*(F - V1^2)/U1)/U2.
    ut3 = z4 + s1 - u22
    low1, low0 = wi * (2 * v12 - wi), wi * (2 * (v11 + s1 * v12) + wi * u12)
    if variant == "classical":
        ut2 = z3 + s0 + s1 * z4 - (u22 * ut3 + u21)
        ut1 = z2 + s1 * z3 + s0 * z4 + low1 - (u22 * ut2 + u21 * ut3 + u20)
        ut0 = z1 + s1 * z2 + s0 * z3 + low0 - (u22 * ut1 + u21 * ut2 + u20 * ut3)
    else:
        t5 = s1 * z4 - u22 * ut3
        ut2 = z3 + s0 + t5 - u21
        t2, t4 = (u22 + u21) * (ut3 + ut2), s0 * z3 - u21 * ut2
        ut1 = z2 + t6 * (z4 + z3) + low1 - (t5 + t2 + t4 + u20)
        ut0 = z1 + t4 + s1 * z2 + low0 - (u22 * ut1 + u20 * ut3)
    return _reduce(model, (ut3, ut2, ut1, ut0), w, z, (v12, v11, v10))


def double(model: Model, d1: Divisor, variant: str) -> Run:
    """Toom: I + 71M + 107A. Karatsuba: I + 73M + 95A. Classical: I + 78M + 83A."""
    u12, u11, u10, v12, v11, v10 = coefficients(d1, 3)
    f5, f4, f3 = model.f[5], model.f[4], model.f[3]
    u1 = (u12, u11, u10)

    # 1, 2. The resultant r of U1 and V1.
    t1, t2, t3, t4 = u11 * v10 - u10 * v11, u12 * v10 - u10 * v12, v11**2, v11 * v10
    t5, t6, t7 = v10 + u12 * v11 - u11 * v12, v10**2 - v12 * t1, v12 * t2 - t4
    r = t5 * t6 + t2 * (t7 - t4) + t1 * t3
    need(r)

    # 3. I = r/V1 mod U1.
    i2 = t3 - v12 * t5
    i1 = u12 * i2 + t7
    i0 = u11 * i2 + u12 * t7 + t6

    # 4. Z = (F - V1^2)/U1 mod U1.
    t1, t2, t3, t10 = 2 * u10, 2 * u11, u12**2, 2 * v12
    t4, t5 = f4 - (t1 + v12**2), f5 + t3 - t2
    z2, z1 = t5 + 2 * t3, u12 * (t2 - t5) + t4
    z0 = f3 + t3 * (t5 - u11) + u12 * (t1 - t4) + u11 * (u11 - f5) - t10 * v11

    # 5, 6. S' = Z*I mod U1.
    if variant == "toom":
        t1, t2, t3 = i1 * z1, i0 * z0, i2 * z2
        t4 = u12 * t3
        t5 = (i2 + i1) * (z2 + z1) - (t1 + t3 + t4)
        t6, t7 = u10 * t5, u10 + u12
        t8, t9 = t7 + u11, t7 - u11
        t7, t11 = t8 * (t3 + t5), t9 * (t5 - t3)
        sp2 = t1 + t6 + (i2 + i0) * (z2 + z0) - (t2 + t3 + (t7 + t11) / 2)
        sp1 = t4 + (i0 + i1) * (z1 + z0) + (t11 - t7) / 2 - (t1 + t2)
        sp0 = t2 - t6
    elif variant == "karatsuba":
        t8 = u10 + u11
        sp2, sp1, sp0 = _product_karatsuba((z2, z1, z0), (i2, i1, i0), u1, t8)
    else:
        sp2, sp1, sp0 = _product_classical((z2, z1, z0), (i2, i1, i0), u1)
    need(sp2)

    # 7. Monic S with w*S = S'/(2r), and wi = 1/w.
    t1 = 2 * r
    t2 = yield t1 * sp2
    t3 = t1 * t2
    w, wi, s0, s1 = t2 * sp2**2, t1 * t3, t3 * sp0, t3 * sp1

    # 8. G = S*U1.
    if variant == "toom":
        g = _z_toom(u1, s1, s0, t8 * (s1 + s0), t9 * (s0 - s1))
    elif variant == "karatsuba":
        g = _z_karatsuba(u1, s1, s0, t8 * (s0 + s1))
    else:
        g = _z_classical(u1, s1, s0)

    # 9. Ut = ((G + wi*V1)^2 - wi^2*F)/U1^2.
    ut3, ut2 = 2 * s1, s1**2 + 2 * s0
    ut1 = ut3 * s0 + wi * (t10 - wi)
    ut0 = s0**2 + 2 * (wi * ((s1 - u12) * v12 + v11 + wi * u12))
    return _reduce(model, (ut3, ut2, ut1, ut0), w, g, (v12, v11, v10))


def _product_karatsuba(a: Elements, i: Elements, u: Elements, u01: FieldElement) -> Elements:
    """a*I mod U in 11M, given u01 = u0 + u1."""
    (a2, a1, a0), (i2, i1, i0), (u2, u1, u0) = a, i, u
    t1, t2, t3 = a1 * i1, a0 * i0, a2 * i2
    t4 = (a1 + a2) * (i1 + i2) - (t1 + t3 + u2 * t3)
    t5 = u1 * t3 - t1
    sp0 = t2 - u0 * t4
    sp1 = (a0 + a1) * (i0 + i1) + t5 - (sp0 + u01 * (t3 + t4))
    return (a0 + a2) * (i0 + i2) - (t2 + t3 + t5 + u2 * t4), sp1, sp0


def _product_classical(a: Elements, i: Elements, u: Elements) -> Elements:
    """a*I mod U in 15M."""
    (a2, a1, a0), (i2, i1, i0), (u2, u1, u0) = a, i, u
    t1 = a2 * i2
    t2 = a1 * i2 + a2 * i1 - u2 * t1
    sp2 = a0 * i2 + a1 * i1 + a2 * i0 - (u1 * t1 + u2 * t2)
    return sp2, a0 * i1 + a1 * i0 - (u0 * t1 + u1 * t2), a0 * i0 - u0 * t2


def _z_toom(
    u: Elements, s1: FieldElement, s0: FieldElement, at_one: FieldElement, at_minus: FieldElement
) -> Elements:
    """S*U, from the values at 1 and -1 of the product of their lower parts."""
    u2, u1, u0 = u
    t, z0 = u2 * s1, u0 * s0
    return u2 + s1, u1 + s0 + t, (at_one + at_minus) / 2 - z0 + u0, (at_one - at_minus) / 2 - t, z0


def _z_karatsuba(u: Elements, s1: FieldElement, s0: FieldElement, cross: FieldElement) -> Elements:
    """S*U, from cross = (s0 + s1)*(u0 + u1)."""
    u2, u1, u0 = u
    t, z0 = u1 * s1, u0 * s0
    return u2 + s1, u1 + s0 + u2 * s1, u0 + t + u2 * s0, cross - (z0 + t), z0


def _z_classical(u: Elements, s1: FieldElement, s0: FieldElement) -> Elements:
    """S*U in 6M."""
    u2, u1, u0 = u
    return u2 + s1, u1 + s0 + u2 * s1, u0 + u1 * s1 + u2 * s0, u0 * s1 + u1 * s0, u0 * s0


def _reduce(model: Model, ut: Elements, w: FieldElement, z: Elements, v1: Elements) -> Divisor:
    """Steps 9 to 11 of the addition, which are steps 10 to 12 of the doubling."""
    (ut3, ut2, ut1, ut0), (z4, z3, z2, z1, z0), (v12, v11, v10) = ut, z, v1

    # Vt = w*Z + V1 mod Ut.
    t1 = ut3 - z4
    vt0, vt1 = w * (t1 * ut0 + z0) + v10, w * (t1 * ut1 + z1 - ut0) + v11
    vt2, vt3 = w * (t1 * ut2 + z2 - ut1) + v12, w * (t1 * ut3 + z3 - ut2)

    # U3 = (F - Vt^2)/Ut.
    t1, u32 = 2 * vt3, -(ut3 + vt3**2)
    u31 = model.f[5] - (ut2 + u32 * ut3 + t1 * vt2)
    u30 = model.f[4] - (ut1 + vt2**2 + u32 * ut2 + u31 * ut3 + t1 * vt1)

    # V3 = Vt mod U3.
    return divisor(u32, u31, u30, vt2 - u32 * vt3, vt1 - u31 * vt3, vt0 - u30 * vt3)


def formulas(variant: str) -> Formulas:
    """The pair for "toom", "karatsuba" or "classical"."""
    return Formulas(partial(add, variant=variant), partial(double, variant=variant))
