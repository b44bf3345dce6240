/* Affine genus 2 on y^2 + (x^3 + h2*x^2 + h1*x + h0)*y = f2*x^2 + f1*x + f0, in any characteristic.
 * Twin of laws/explicit/genus2_real.py, which explains the names and the steps. */

#define CURVE_H UNUSED fz h0 = load(C->h[0]), h1 = load(C->h[1]), h2 = load(C->h[2])

/* What a sum or a double keeps across its inversion. */
enum { REAL_R, REAL_S1, REAL_S0, REAL_G, REAL_L1 };

/* Step 3 up to its inversion, which is that of r*g for g = S1*(S1 + r). */
INLINE fe real_keep(const hecc_field *F, fe *middle, quotient s, fz l1)
{
    fz g = mul(s.s1, add(s.s1, s.r));
    middle[REAL_R] = keep(s.r), middle[REAL_S1] = keep(s.s1), middle[REAL_S0] = keep(s.s0);
    middle[REAL_G] = keep(g), middle[REAL_L1] = keep(l1);
    return keep(mul(s.r, g));
}

PREPARE(real_add)
{
    FIRST_OPERAND;
    SECOND_OPERAND;
    CURVE_H;

    /* 1, 2. S/r = (d - b)/a mod c, and l1. */
    quotient s = solve(F, sub(d1, b1), sub(d0, b0), sub(a1, c1), sub(a0, c0), c1, c0);
    return real_keep(F, middle, s, add3(sub(h1, c0), mul(c1, sub(c1, h2)), add(b1, d1)));
}

PREPARE(real_double)
{
    FIRST_OPERAND;
    CURVE_H;

    /* 1. z = l = (2b + h) mod a, and e = k mod a. */
    fz shifted = sub(a1, h2), z1_less_b1 = add3(sub(h1, a0), mul(a1, shifted), b1);
    fz z1 = load(keep(add(z1_less_b1, b1))), z0 = add3(h0, mul(shifted, a0), twice(b0));
    fz e1 = sub(mul(b1, add(a1, shifted)), b0);
    fz e0 = add(load(C->f[2]), fused(shifted, b0, minus(b1, sub(z1_less_b1, a0))));

    /* 2. S/r = e/z mod a. */
    return real_keep(F, middle, solve(F, e1, e0, z1, z0, a1, a0), z1);
}

FINISH(real_finish)
{
    FIRST_OPERAND;
    CURVE_H;

    /* 3. The inverse gives both s = S/r and j = 1/(s1*(s1 + 1)), which makes p monic. */
    fz r = load(middle[REAL_R]), i = load(inverse), over_r = mul(i, load(middle[REAL_G]));
    fz c1 = load(b[1]);
    fz s1 = mul(load(middle[REAL_S1]), over_r), s0 = mul(load(middle[REAL_S0]), over_r);
    fz j = mul(mul(i, r), sqr(r));

    /* 4. G = (s1 + 1)*x + g0. The long form holds for doublings too, where a1 - c1 is zero: the
     * test only saves a product for a caller that passes one array twice. */
    fe kept =
        a == b ? keep(add(s0, sub(h2, a1))) : keep(add3(s0, sub(h2, c1), mul(s1, sub(a1, c1))));
    fz g0 = load(kept);

    /* 5. p = j*(s*G + s1*l1 + b1). */
    fz p1 = mul(j, add(mul(s1, add(g0, s0)), s0));
    fz p0 = mul(j, add(fused(s0, g0, plus(s1, load(middle[REAL_L1]))), b1));

    /* 6. With y = a mod p, q = (x + t)*p - (h + b + s*y). */
    fz y1 = sub(a1, p1), y0 = sub(a0, p0), t = add(sub(h2, p1), mul(s1, y1));
    out[0] = keep(p0), out[1] = keep(p1);
    out[2] = keep(sub(fused(t, p0, minus(s0, y0)), add(h0, b0)));
    out[3] = keep(sub(add(fused(t, p1, minus(s1, y0), minus(s0, y1)), p0), add(h1, b1)));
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

/* Stores the p of the other zeros of y - v, which is (f - h*v - v^2)/u made monic. `inverse` is
 * that of v1. */
INLINE void real_other_zeros(const hecc_field *F, const curve *C, fe *out, const fe *u, const fe *v,
                             fe inverse)
{
    CURVE_H;
    fz w = load(inverse), shifted = sub(load(u[1]), h2), p1 = sub(mul(load(v[0]), w), shifted);
    fz products = fused(load(C->f[2]), w, plus(shifted, sub(p1, h2)));
    out[0] = keep(sub(add(h1, load(v[1])), add(load(u[0]), products))), out[1] = keep(p1);
}

/* The baby step: take the other zeros of y - b, and turn them over. */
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

/* Its inverse: turn over first, and then take the other zeros. */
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
