/* Affine genus 3 in one reduction step, on y^2 = x^7 + f5*x^5 + ... + f0 in odd characteristic.
 * Twin of laws/explicit/genus3.py, which explains the names and the steps. */

/* C = n*x + t, R = r1*x + r0, G = r1*x + g and M = C*(x - w) + m. */
typedef struct {
    fz n, t, r1, r0, g, resultant, m, w;
} chord;

/* Steps 2 and 3, interleaved. They fill in C and R with C*e = R*z mod c, and the resultant. */
INLINE void genus3_solve(const hecc_field *F, chord *s, fz e2, fz e1, fz e0, fz z2, fz z1, fz z0,
                         const fe *c)
{
    fz c0 = load(c[0]), c1 = load(c[1]), c2 = load(c[2]);

    /* 2. di = D(x^i), where D(P) is the determinant of e, z and P mod c. */
    fz d0 = fused(e1, z2, minus(e2, z1)), d1 = fused(e2, z0, minus(e0, z2));
    fz d2 = fused(e0, z1, minus(e1, z0));

    /* 3. Entries of the Bezout matrix of c and z. */
    fz m0 = fused(c1, z0, minus(c0, z1)), m1 = fused(c2, z0, minus(c0, z2));
    fz m2 = add(z0, fused(c2, z1, minus(c1, z2)));

    /* 2. ji = D(J*x^i) for J = x^2 + c2*x. Here j1, j2 and d3 are held negated. */
    fz j0 = add(d2, mul(c2, d1));
    fz j1 = fused(c0, d0, plus(c1, d1)), j2 = fused(c0, d1, plus(c1, d2));
    fz d3 = add(j1, mul(c2, d2));

    /* 3. The resultant is z0*low + m0*high + z2*mm. */
    fz low = fused(m2, z0, minus(twice(m1), z1)), high = fused(z1, z1, minus(z2, m2)), mm = sqr(m1);

    /* 2, 3. C = D(x*z)*x + D(J*z), R = D(x*e)*x + D(J*e), and the resultant. */
    s->n = fused(d1, z0, plus(d2, z1), minus(d3, z2));
    s->t = fused(j0, z0, minus(j1, z1), minus(j2, z2));
    s->r1 = fused(d1, e0, plus(d2, e1), minus(d3, e2));
    s->r0 = fused(j0, e0, minus(j1, e1), minus(j2, e2));
    s->resultant = fused(z0, low, plus(m0, high), plus(z2, mm));
}

/* Steps 1 to 4 of an addition. */
INLINE chord genus3_secant(const hecc_field *F, fz f5, const fe *a, const fe *b)
{
    chord s;

    /* 1. e = d - b and z = a mod c. Step 4 needs k = (x - w)*c + rest*x^2 + ... */
    fz a2 = load(a[2]), c2 = load(b[2]), e2 = sub(load(b[5]), load(a[5])), z2 = sub(a2, c2);
    s.w = add(a2, c2);
    fz rest = add(sub(f5, add(load(a[1]), load(b[1]))), fused(a2, a2, plus(c2, s.w)));
    genus3_solve(F, &s, e2, sub(load(b[4]), load(a[4])), sub(load(b[3]), load(a[3])), z2,
                 sub(load(a[1]), load(b[1])), sub(load(a[0]), load(b[0])), b);

    /* 4. G and M. */
    s.g = add(s.r0, fused(z2, s.r1, minus(s.n, e2)));
    s.m = fused(s.n, rest, minus(s.r1, add(load(a[5]), load(b[5]))));
    return s;
}

/* Steps 1 to 4 of a doubling. */
INLINE chord genus3_tangent(const hecc_field *F, fz f5, fz f4, fz f3, const fe *a)
{
    chord s;
    fz a0 = load(a[0]), a1 = load(a[1]), a2 = load(a[2]), b1 = load(a[4]), b2 = load(a[5]);

    /* 1. z = 2b, and e = k mod a for k = x^4 - a2*x^3 + k2*x^2 + k1*x + ... */
    fz square = sqr(a2), z2 = twice(b2);
    s.w = twice(a2);
    fz k2 = add(sub(f5, a1), square);
    fz k1 = add(sub(f4, a0), fused(a2, sub(a1, k2), minus(b2, b2)));
    fz e2 = add(sub(k2, a1), twice(square)), gap = sub(k1, a0);
    fz e1 = add(gap, mul(s.w, a1));
    fz e0 = add(f3, fused(a2, sub(twice(a0), gap), minus(z2, b1), minus(a1, k2)));
    genus3_solve(F, &s, e2, e1, e0, z2, twice(b1), twice(load(a[3])), a);

    /* 4. G = R, and M from k = (x - w)*a + e. */
    s.g = s.r0;
    s.m = fused(s.n, e2, minus(s.r1, z2));
    return s;
}

/* What a step keeps across its inversion. A doubling needs no g. */
enum { CHORD_T, CHORD_R1, CHORD_R0, CHORD_RESULTANT, CHORD_M, CHORD_G };

INLINE fe keep_chord(const hecc_field *F, fe *middle, const chord *s)
{
    middle[CHORD_T] = keep(s->t), middle[CHORD_R1] = keep(s->r1), middle[CHORD_R0] = keep(s->r0);
    middle[CHORD_RESULTANT] = keep(s->resultant), middle[CHORD_M] = keep(s->m);
    return keep(s->n);
}

PREPARE(genus3_add)
{
    chord s = genus3_secant(F, load(C->f[5]), a, b);
    middle[CHORD_G] = keep(s.g);
    return keep_chord(F, middle, &s);
}

PREPARE(genus3_double)
{
    chord s = genus3_tangent(F, load(C->f[5]), load(C->f[4]), load(C->f[3]), a);
    return keep_chord(F, middle, &s);
}

/* Steps 5 to 8, given i = 1/n. */
INLINE void genus3_finish(const hecc_field *F, fe *out, const fe *middle, const fe *a, const fe *b,
                          fz i, bool doubling)
{
    /* 5. Divide C, R, G and M by n. The resultant over n is step 7's j. */
    fz t = mul(load(middle[CHORD_T]), i), r1 = mul(load(middle[CHORD_R1]), i);
    fz r0 = mul(load(middle[CHORD_R0]), i), j = mul(load(middle[CHORD_RESULTANT]), i);
    fz g = doubling ? r0 : mul(load(middle[CHORD_G]), i);

    /* 6, 7. M = x^2 + m1*x + m0, S = (c + j*R)/C = x^2 + s1*x + s0, and p = C*M - R*G. */
    fz c2 = load(b[2]), w = add(load(a[2]), c2), s1 = sub(c2, t);
    fz m1 = sub(t, w), m0 = fused(load(middle[CHORD_M]), i, minus(w, t));
    fz s0 = add(load(b[1]), fused(j, r1, minus(t, s1)));
    fz p2 = load(keep(sub(add(m1, t), sqr(r1))));
    fz p1 = add(m0, fused(t, m1, minus(r1, add(r0, g)))), p0 = fused(t, m0, minus(r0, g));
    out[0] = keep(p0), out[1] = keep(p1), out[2] = keep(p2);

    /* 8. q = r1*p + j*M - S*G - d. */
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
