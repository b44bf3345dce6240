/* Affine genus 3 in one reduction step, on y^2 = x^7 + f5*x^5 + ... + f0 in odd characteristic.
 * Twin of laws/explicit/genus3.py, which explains the names. */

typedef struct {
    fz n, t, r1, r0, g, resultant, m, w;
} chord;

/* Fills in n, t, r1, r0 and the resultant, for (n*x + t)*e = (r1*x + r0)*z mod c. */
INLINE void genus3_solve(const hecc_field *F, chord *s, fz e2, fz e1, fz e0, fz z2, fz z1, fz z0,
                         const fe *c)
{
    fz c0 = load(c[0]), c1 = load(c[1]), c2 = load(c[2]);
    fz d0 = fused(e1, z2, minus(e2, z1)), d1 = fused(e2, z0, minus(e0, z2));
    fz d2 = fused(e0, z1, minus(e1, z0));
    fz m0 = fused(c1, z0, minus(c0, z1)), m1 = fused(c2, z0, minus(c0, z2));
    fz m2 = add(z0, fused(c2, z1, minus(c1, z2)));
    fz j0 = add(d2, mul(c2, d1));
    fz j1 = fused(c0, d0, plus(c1, d1)), j2 = fused(c0, d1, plus(c1, d2)); /* both negated, */
    fz d3 = add(j1, mul(c2, d2));                                          /* and so is this */
    fz low = fused(m2, z0, minus(twice(m1), z1)), high = fused(z1, z1, minus(z2, m2)), mm = sqr(m1);
    s->n = fused(d1, z0, plus(d2, z1), minus(d3, z2));
    s->t = fused(j0, z0, minus(j1, z1), minus(j2, z2));
    s->r1 = fused(d1, e0, plus(d2, e1), minus(d3, e2));
    s->r0 = fused(j0, e0, minus(j1, e1), minus(j2, e2));
    s->resultant = fused(z0, low, plus(m0, high), plus(z2, mm));
}

INLINE chord genus3_secant(const hecc_field *F, fz f5, const fe *a, const fe *b)
{
    chord s;
    fz a2 = load(a[2]), c2 = load(b[2]), e2 = sub(load(b[5]), load(a[5])), z2 = sub(a2, c2);
    s.w = add(a2, c2);
    fz k2 = add(sub(f5, add(load(a[1]), load(b[1]))), fused(a2, a2, plus(c2, s.w)));
    genus3_solve(F, &s, e2, sub(load(b[4]), load(a[4])), sub(load(b[3]), load(a[3])), z2,
                 sub(load(a[1]), load(b[1])), sub(load(a[0]), load(b[0])), b);
    s.g = add(s.r0, fused(z2, s.r1, minus(s.n, e2)));
    s.m = fused(s.n, k2, minus(s.r1, add(load(a[5]), load(b[5]))));
    return s;
}

INLINE chord genus3_tangent(const hecc_field *F, fz f5, fz f4, fz f3, const fe *a)
{
    chord s;
    fz a0 = load(a[0]), a1 = load(a[1]), a2 = load(a[2]), b1 = load(a[4]), b2 = load(a[5]);
    fz square = sqr(a2), z2 = twice(b2);
    s.w = twice(a2);
    fz q2 = add(sub(f5, a1), square);
    fz q1 = add(sub(f4, a0), fused(a2, sub(a1, q2), minus(b2, b2)));
    fz k2 = add(sub(q2, a1), twice(square)), gap = sub(q1, a0);
    fz k1 = add(gap, mul(s.w, a1));
    fz k0 = add(f3, fused(a2, sub(twice(a0), gap), minus(z2, b1), minus(a1, q2)));
    genus3_solve(F, &s, k2, k1, k0, z2, twice(b1), twice(load(a[3])), a);
    s.g = s.r0;
    s.m = fused(s.n, k2, minus(s.r1, z2));
    return s;
}

INLINE fe keep_chord(const hecc_field *F, fe *middle, const chord *s)
{
    middle[0] = keep(s->t), middle[1] = keep(s->r1), middle[2] = keep(s->r0);
    middle[3] = keep(s->resultant), middle[4] = keep(s->m);
    return keep(s->n);
}

PREPARE(genus3_add)
{
    chord s = genus3_secant(F, load(C->f[5]), a, b);
    middle[5] = keep(s.g);
    return keep_chord(F, middle, &s);
}

PREPARE(genus3_double)
{
    chord s = genus3_tangent(F, load(C->f[5]), load(C->f[4]), load(C->f[3]), a);
    return keep_chord(F, middle, &s);
}

INLINE void genus3_finish(const hecc_field *F, fe *out, const fe *middle, const fe *a, const fe *b,
                          fz i, bool doubling)
{
    fz t = mul(load(middle[0]), i), r1 = mul(load(middle[1]), i), r0 = mul(load(middle[2]), i);
    fz j = mul(load(middle[3]), i), g = doubling ? r0 : mul(load(middle[5]), i);
    fz c2 = load(b[2]), w = add(load(a[2]), c2), s1 = sub(c2, t);
    fz m1 = sub(t, w), m0 = fused(load(middle[4]), i, minus(w, t));
    fz s0 = add(load(b[1]), fused(j, r1, minus(t, s1)));
    fz p2 = load(keep(sub(add(m1, t), sqr(r1))));
    fz p1 = add(m0, fused(t, m1, minus(r1, add(r0, g)))), p0 = fused(t, m0, minus(r0, g));
    out[0] = keep(p0), out[1] = keep(p1), out[2] = keep(p2);
    out[3] = keep(sub(fused(r1, p0, plus(j, m0), minus(s0, g)), load(b[3])));
    out[4] = keep(sub(fused(r1, sub(p1, s0), plus(j, m1), minus(s1, g)), load(b[4])));
    out[5] = keep(sub(add(mul(r1, sub(p2, s1)), j), add(g, load(b[5]))));
}

FINISH(genus3_add_finish) { genus3_finish(F, out, middle, a, b, load(inverse), false); }
FINISH(genus3_double_finish) { genus3_finish(F, out, middle, a, a, load(inverse), true); }

NEGATE(genus3_negate)
{
    for (int i = 0; i < 3; i++) out[i] = a[i], out[3 + i] = keep(neg(load(a[3 + i])));
}

static const formulas GENUS3 = {
    .add = {genus3_add, genus3_add_finish},
    .twice = {genus3_double, genus3_double_finish},
    .negate = genus3_negate,
};
