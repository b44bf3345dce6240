/* Harley's genus-3 formulas in the three variants of Gonda et al., with their fused products.
 * Twin of laws/explicit/harley.py, with its names. Step numbers are those of the paper's Table 1
 * (addition) and Table 2 (doubling). Their tests for zero, steps 2 and 5 of the addition and 2 and
 * 6 of the doubling, are here one test of the product that is to be inverted. */

enum variant { TOOM, KARATSUBA, CLASSICAL };

/* c2*X^2 + c1*X + c0. A U has X^3 besides. */
typedef struct {
    fz c2, c1, c0;
} triple;

INLINE triple triple_at(const hecc_field *F, const fe *a)
{
    return (triple){load(a[2]), load(a[1]), load(a[0])};
}

/* a*i mod u, in 10, 11 or 15 products. The quotient is top*X + next. */
INLINE triple harley_product(const hecc_field *F, enum variant variant, triple a, triple i,
                             triple u)
{
    fz top = mul(a.c2, i.c2);
    if (variant == CLASSICAL) {
        fz next = fused(a.c1, i.c2, plus(a.c2, i.c1), minus(u.c2, top));
        return (triple){sub(fused(a.c0, i.c2, plus(a.c1, i.c1), plus(a.c2, i.c0)),
                            fused(u.c1, top, plus(u.c2, next))),
                        fused(a.c0, i.c1, plus(a.c1, i.c0), minus(u.c0, top), minus(u.c1, next)),
                        fused(a.c0, i.c0, minus(u.c0, next))};
    }
    fz t1 = mul(a.c1, i.c1), t2 = mul(a.c0, i.c0), t4 = mul(u.c2, top);
    fz next = sub(mul(add(a.c1, a.c2), add(i.c1, i.c2)), add3(t1, top, t4));
    fz sp0 = sub(t2, mul(u.c0, next));
    fz a01 = add(a.c0, a.c1), i01 = add(i.c0, i.c1), a02 = add(a.c0, a.c2), i02 = add(i.c0, i.c2);
    if (variant == KARATSUBA) {
        fz t5 = sub(mul(u.c1, top), t1);
        return (triple){sub(fused(a02, i02, minus(u.c2, next)), add3(t2, top, t5)),
                        add(fused(a01, i01, minus(add(u.c0, u.c1), add(top, next))), sub(t5, sp0)),
                        sp0};
    }
    fz even = add(u.c0, u.c2);
    fz at_one = mul(add(even, u.c1), add(top, next)),
       at_minus = mul(sub(even, u.c1), sub(next, top));
    return (triple){sub(add(t1, mul(a02, i02)), add3(sp0, top, half(add(at_one, at_minus)))),
                    sub(add3(t4, mul(a01, i01), half(sub(at_minus, at_one))), add(t1, t2)), sp0};
}

/* What a step keeps across its inversion: S', and r, or 2r in a doubling. */
enum { KEPT_SP0, KEPT_SP1, KEPT_SP2, KEPT_R };

INLINE fe keep_harley(const hecc_field *F, fe *middle, fz r, triple sp)
{
    middle[KEPT_SP0] = keep(sp.c0), middle[KEPT_SP1] = keep(sp.c1), middle[KEPT_SP2] = keep(sp.c2);
    middle[KEPT_R] = keep(r);
    return keep(mul(r, sp.c2));
}

INLINE fe harley_add(const hecc_field *F, UNUSED const curve *C, enum variant variant, fe *middle,
                     const fe *a, const fe *b)
{
    triple u1 = triple_at(F, a), v1 = triple_at(F, a + 3), u2 = triple_at(F, b),
           v2 = triple_at(F, b + 3);

    /* 1. The resultant r of U1 and U2. */
    fz t1 = fused(u1.c1, u2.c0, minus(u1.c0, u2.c1)), t2 = fused(u1.c2, u2.c0, minus(u1.c0, u2.c2));
    fz t3 = sub(u2.c0, u1.c0), t4 = sub(u2.c1, u1.c1), t5 = sub(u2.c2, u1.c2);
    fz t6 = sqr(t4), t7 = mul(t3, t4), t8 = add(fused(u1.c2, u2.c1, minus(u1.c1, u2.c2)), t3);
    fz t9 = fused(t3, t3, minus(t1, t5)), t10 = sub(mul(t2, t5), t7);
    fz r = fused(t8, t9, plus(t2, sub(t10, t7)), plus(t1, t6));

    /* 3. I = r/U1 mod U2. */
    fz i2 = sub(mul(t5, t8), t6);
    triple i = {i2, sub(mul(u2.c2, i2), t10), sub(fused(u2.c1, i2, minus(u2.c2, t10)), t9)};

    /* 4. S' = (V2 - V1)*I mod U2. */
    triple difference = {sub(v2.c2, v1.c2), sub(v2.c1, v1.c1), sub(v2.c0, v1.c0)};
    return keep_harley(F, middle, r, harley_product(F, variant, difference, i, u2));
}

INLINE fe harley_double(const hecc_field *F, const curve *C, enum variant variant, fe *middle,
                        const fe *a, UNUSED const fe *b)
{
    triple u = triple_at(F, a), v = triple_at(F, a + 3);

    /* 1. The resultant r of U1 and V1. */
    fz t1 = fused(u.c1, v.c0, minus(u.c0, v.c1)), t2 = fused(u.c2, v.c0, minus(u.c0, v.c2));
    fz t3 = sqr(v.c1), t4 = mul(v.c1, v.c0), t5 = add(v.c0, fused(u.c2, v.c1, minus(u.c1, v.c2)));
    fz t6 = fused(v.c0, v.c0, minus(v.c2, t1)), t7 = sub(mul(v.c2, t2), t4);
    fz r = fused(t5, t6, plus(t2, sub(t7, t4)), plus(t1, t3));

    /* 3. I = r/V1 mod U1. */
    fz i2 = sub(t3, mul(v.c2, t5));
    triple i = {i2, add(mul(u.c2, i2), t7), add(fused(u.c1, i2, plus(u.c2, t7)), t6)};

    /* 4. Z = (F - V1^2)/U1 mod U1. */
    fz f5 = load(C->f[5]);
    t1 = twice(u.c0), t2 = twice(u.c1), t3 = sqr(u.c2);
    t4 = sub(load(C->f[4]), add(t1, sqr(v.c2))), t5 = sub(add(f5, t3), t2);
    fz z0 = fused(t3, sub(t5, u.c1), plus(u.c2, sub(t1, t4)), plus(u.c1, sub(u.c1, f5)),
                  minus(twice(v.c2), v.c1));
    triple z = {add(t5, twice(t3)), add(mul(u.c2, sub(t2, t5)), t4), add(load(C->f[3]), z0)};

    /* 5. S' = Z*I mod U1. */
    return keep_harley(F, middle, twice(r), harley_product(F, variant, z, i, u));
}

INLINE void harley_finish(const hecc_field *F, const curve *C, enum variant variant, bool doubling,
                          fe *out, const fe *middle, const fe *a, const fe *b, fz inverse)
{
    triple u = triple_at(F, a), v = triple_at(F, a + 3), u2 = triple_at(F, b);

    /* 6 (doubling: 7). Monic S with w*S = S'/r, for the r that was kept, and wi = 1/w. */
    fz r = load(middle[KEPT_R]), scale = mul(r, inverse);
    fz w = mul(inverse, sqr(load(middle[KEPT_SP2]))), wi = mul(r, scale);
    fz s0 = mul(scale, load(middle[KEPT_SP0])), s1 = mul(scale, load(middle[KEPT_SP1]));

    /* 7 (doubling: 8). Z = S*U1, which the doubling calls G. */
    fz t = mul(u.c2, s1), z4 = add(u.c2, s1), z3 = add3(u.c1, s0, t), z2, z1, z0 = mul(u.c0, s0);
    if (variant == TOOM) {
        fz even = add(u.c0, u.c2);
        fz at_one = mul(add(s0, s1), add(even, u.c1)), at_minus = mul(sub(s0, s1), sub(even, u.c1));
        z1 = sub(half(sub(at_one, at_minus)), t),
        z2 = add(sub(half(add(at_one, at_minus)), z0), u.c0);
    } else if (variant == KARATSUBA) {
        t = mul(u.c1, s1);
        z1 = sub(mul(add(s0, s1), add(u.c0, u.c1)), add(z0, t)), z2 = add3(u.c0, t, mul(u.c2, s0));
    } else {
        z1 = fused(u.c0, s1, plus(u.c1, s0)), z2 = add(u.c0, fused(u.c1, s1, plus(u.c2, s0)));
    }

    fz ut3, ut2, ut1, ut0, low1 = sub(twice(v.c2), wi);
    if (doubling) {
        /* 9 of the doubling. Ut = ((G + wi*V1)^2 - wi^2*F)/U1^2. */
        ut3 = twice(s1), ut2 = add(sqr(s1), twice(s0)), ut1 = fused(ut3, s0, plus(wi, low1));
        ut0 = fused(s0, s0, plus(twice(wi), add(fused(sub(s1, u.c2), v.c2, plus(wi, u.c2)), v.c1)));
    } else {
        /* 8 of the addition. Ut = (S*(Z + 2*wi*V1) - wi^2*(F - V1^2)/U1)/U2. */
        fz low0 = add(fused(twice(s1), v.c2, plus(wi, u.c2)), twice(v.c1));
        ut3 = sub(add(z4, s1), u2.c2);
        fz t5 = fused(s1, z4, minus(u2.c2, ut3)), t4;
        ut2 = sub(add3(z3, s0, t5), u2.c1);
        t4 = fused(s0, z3, minus(u2.c1, ut2));
        if (variant == CLASSICAL)
            ut1 = sub(fused(s1, z3, plus(s0, z4), plus(wi, low1)),
                      fused(u2.c2, ut2, plus(u2.c1, ut3)));
        else
            ut1 = sub(fused(add(s0, s1), add(z4, z3), plus(wi, low1),
                            minus(add(u2.c2, u2.c1), add(ut3, ut2))),
                      add(t5, t4));
        ut1 = add(ut1, sub(z2, u2.c0));
        ut0 = add3(z1, t4, fused(s1, z2, plus(wi, low0), minus(u2.c2, ut1), minus(u2.c0, ut3)));
    }

    /* 9 (doubling: 10). Vt = w*Z + V1 mod Ut. */
    t = sub(ut3, z4);
    fz vt3 = mul(w, add(mul(t, ut3), sub(z3, ut2)));
    fz vt2 = add(mul(w, add(mul(t, ut2), sub(z2, ut1))), v.c2);
    fz vt1 = add(mul(w, add(mul(t, ut1), sub(z1, ut0))), v.c1);
    fz vt0 = add(mul(w, add(mul(t, ut0), z0)), v.c0);

    /* 10 (doubling: 11). U3 = (F - Vt^2)/Ut. */
    fz u32 = neg(add(ut3, sqr(vt3)));
    fz u31 = sub(load(C->f[5]), add(ut2, fused(u32, ut3, plus(twice(vt3), vt2))));
    fz u30 = sub(load(C->f[4]),
                 add(ut1, fused(vt2, vt2, plus(u32, ut2), plus(u31, ut3), plus(twice(vt3), vt1))));
    out[0] = keep(u30), out[1] = keep(u31), out[2] = keep(u32);

    /* 11 (doubling: 12). V3 = Vt mod U3. */
    out[3] = keep(sub(vt0, mul(u30, vt3))), out[4] = keep(sub(vt1, mul(u31, vt3)));
    out[5] = keep(sub(vt2, mul(u32, vt3)));
}

#define HARLEY(V)                                                                                 \
    PREPARE(add_##V) { return harley_add(F, C, V, middle, a, b); }                                \
    PREPARE(double_##V) { return harley_double(F, C, V, middle, a, b); }                          \
    FINISH(add_finish_##V) { harley_finish(F, C, V, false, out, middle, a, b, load(inverse)); }   \
    FINISH(double_finish_##V) { harley_finish(F, C, V, true, out, middle, a, b, load(inverse)); } \
    static const formulas HARLEY_##V = {.add = {add_##V, add_finish_##V},                         \
                                        .twice = {double_##V, double_finish_##V},                 \
                                        .negate = genus3_negate};

HARLEY(TOOM)
HARLEY(KARATSUBA)
HARLEY(CLASSICAL)
