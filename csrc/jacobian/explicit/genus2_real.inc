/* Affine genus 2 on y^2 + (x^3 + h2*x^2 + h1*x + h0)*y = f2*x^2 + f1*x + f0, in any characteristic.
 * Twin of laws/explicit/genus2_real.py. */

#define CURVE_H UNUSED fz h0 = load(C->h[0]), h1 = load(C->h[1]), h2 = load(C->h[2])

INLINE fe real_keep(const hecc_field *F, fe *middle, quotient s, fz l1)
{
    fz g = mul(s.s1, add(s.s1, s.r));
    middle[0] = keep(s.r), middle[1] = keep(s.s1), middle[2] = keep(s.s0);
    middle[3] = keep(g), middle[4] = keep(l1);
    return keep(mul(s.r, g));
}

PREPARE(real_add)
{
    FIRST_OPERAND;
    SECOND_OPERAND;
    CURVE_H;
    quotient s = solve(F, sub(d1, b1), sub(d0, b0), sub(a1, c1), sub(a0, c0), c1, c0);
    return real_keep(F, middle, s, add3(sub(h1, c0), mul(c1, sub(c1, h2)), add(b1, d1)));
}

PREPARE(real_double)
{
    FIRST_OPERAND;
    CURVE_H;
    fz shifted = sub(a1, h2), k = add3(sub(h1, a0), mul(a1, shifted), b1);
    fz z1 = load(keep(add(k, b1))), z0 = add3(h0, mul(shifted, a0), twice(b0));
    fz e1 = sub(mul(b1, add(a1, shifted)), b0);
    fz e0 = add(load(C->f[2]), fused(shifted, b0, minus(b1, sub(k, a0))));
    return real_keep(F, middle, solve(F, e1, e0, z1, z0, a1, a0), z1);
}

/* A doubling has b = a, and then a1 - c1 is zero. */
FINISH(real_finish)
{
    FIRST_OPERAND;
    CURVE_H;
    fz r = load(middle[0]), i = load(inverse), w = mul(i, load(middle[3])), c1 = load(b[1]);
    fz s1 = mul(load(middle[1]), w), s0 = mul(load(middle[2]), w), j = mul(mul(i, r), sqr(r));
    fe kept =
        a == b ? keep(add(s0, sub(h2, a1))) : keep(add3(s0, sub(h2, c1), mul(s1, sub(a1, c1))));
    fz g0 = load(kept), p1 = mul(j, add(mul(s1, add(g0, s0)), s0));
    fz p0 = mul(j, add(fused(s0, g0, plus(s1, load(middle[4]))), b1));
    fz y1 = sub(a1, p1), y0 = sub(a0, p0), k = add(sub(h2, p1), mul(s1, y1));
    out[0] = keep(p0), out[1] = keep(p1);
    out[2] = keep(sub(fused(k, p0, minus(s0, y0)), add(h0, b0)));
    out[3] = keep(sub(add(fused(k, p1, minus(s1, y0), minus(s0, y1)), p0), add(h1, b1)));
}

/* Stores (-h - b) mod p. */
INLINE void real_conjugate(const hecc_field *F, const curve *C, fe *v, fz p1, fz p0, fz b1, fz b0)
{
    CURVE_H;
    fz gap = sub(h2, p1);
    v[0] = keep(sub(mul(gap, p0), add(h0, b0)));
    v[1] = keep(sub(add(mul(gap, p1), p0), add(h1, b1)));
}

NEGATE(real_negate)
{
    FIRST_OPERAND;
    out[0] = a[0], out[1] = a[1];
    real_conjugate(F, C, out + 2, a1, a0, b1, b0);
}

/* Stores (v*(v + h) - f)/u made monic, given the inverse of v1. */
INLINE void real_other_zeros(const hecc_field *F, const curve *C, fe *out, const fe *u, const fe *v,
                             fe inverse)
{
    CURVE_H;
    fz w = load(inverse), shifted = sub(load(u[1]), h2), p1 = sub(mul(load(v[0]), w), shifted);
    fz products = fused(load(C->f[2]), w, plus(shifted, sub(p1, h2)));
    out[0] = keep(sub(add(h1, load(v[1])), add(load(u[0]), products))), out[1] = keep(p1);
}

PREPARE(real_forward)
{
    (void)F, (void)middle;
    return a[3];
}

FINISH(real_forward_finish)
{
    real_other_zeros(F, C, out, a, a + 2, inverse);
    real_conjugate(F, C, out + 2, load(out[1]), load(out[0]), load(a[3]), load(a[2]));
}

PREPARE(real_backward)
{
    FIRST_OPERAND;
    real_conjugate(F, C, middle, a1, a0, b1, b0);
    return middle[1];
}

FINISH(real_backward_finish)
{
    real_other_zeros(F, C, out, a, middle, inverse);
    out[2] = middle[0], out[3] = middle[1];
}

static const formulas GENUS2_REAL = {
    .add = {real_add, real_finish},
    .twice = {real_double, real_finish},
    .negate = real_negate,
    .forward = {real_forward, real_forward_finish},
    .backward = {real_backward, real_backward_finish},
};
