/* Genus 3 without inversions. Twin of `Weighted` in laws/explicit/genus3.py, which explains
 * the names and the steps.
 * A state is a class on the curve scaled by x -> z^2*x and y -> z^7*y, then z, f3, f4 and f5. */

enum { G3_Z = 6, G3_F3, G3_F4, G3_F5 };

/* The image of a class under (x, y) -> (z^2*x, z^7*y). */
INLINE void genus3_scale(const hecc_field *F, fe *out, const fe *b, fz z)
{
    fz z2 = sqr(z), z3 = mul(z2, z), z4 = sqr(z2);
    out[2] = keep(mul(load(b[2]), z2)), out[5] = keep(mul(load(b[5]), z3));
    out[1] = keep(mul(load(b[1]), z4)), out[4] = keep(mul(load(b[4]), mul(z4, z)));
    out[0] = keep(mul(load(b[0]), sqr(z3))), out[3] = keep(mul(load(b[3]), mul(z4, z3)));
}

/* Steps 5 to 8, in place. `b` is the second operand, and may be the state. A rare case returns
 * false and changes nothing. */
INLINE bool genus3_finish_scaled(const hecc_field *F, fe *state, const chord *s, const fe *b)
{
    if (unlikely(fz_is_zero(F, s->n))) return false;

    /* 5. C, R, G, M and j keep their factor n, so M = n*x^2 + m1*x + m0. */
    fz n = s->n, t = s->t, r1 = s->r1, g = s->g, j = s->resultant;
    fz n2 = sqr(n), m1 = sub(t, mul(s->w, n)), m0 = sub(s->m, mul(s->w, t));
    fz s1 = sub(mul(load(b[2]), n), t), jn = mul(j, n);
    fz n3 = mul(n2, n), n4 = sqr(n2), s1n = mul(s1, n);

    /* 6. n^2*p = C*M - R*G. */
    fz p2 = fused(n, add(m1, t), minus(r1, r1));
    fz p1 = fused(n, m0, plus(t, m1), minus(r1, add(s->r0, g))), p0 = fused(t, m0, minus(s->r0, g));

    /* 7. n^2*S = n^2*x^2 + s1n*x + s0. */
    fz s0 = fused(load(b[1]), n2, minus(t, s1), plus(j, r1));

    /* 8. n^3*q. Scaling the curve by n supplies the powers that p and q still lack. */
    fz q2 = fused(r1, sub(p2, s1n), plus(n2, sub(j, g)), minus(load(b[5]), n3));
    fz q1 = fused(r1, sub(p1, s0), plus(jn, m1), minus(s1n, g), minus(load(b[4]), n3));
    fz q0 = fused(r1, p0, plus(jn, m0), minus(s0, g), minus(load(b[3]), n3));
    state[2] = keep(p2), state[1] = keep(mul(p1, n2)), state[0] = keep(mul(p0, n4));
    state[G3_F5] = keep(mul(load(state[G3_F5]), n4));
    state[G3_F4] = keep(mul(load(state[G3_F4]), sqr(n3)));
    state[5] = keep(q2), state[4] = keep(mul(q1, n2)), state[3] = keep(mul(q0, n4));
    state[G3_F3] = keep(mul(load(state[G3_F3]), sqr(n4)));
    state[G3_Z] = keep(mul(load(state[G3_Z]), n));
    return true;
}

static bool genus3_weighted_double(const hecc_group *restrict G, void *restrict memory)
{
    const hecc_field *F = &G->field;
    fe *state = memory;
    chord s = genus3_tangent(F, load(state[G3_F5]), load(state[G3_F4]), load(state[G3_F3]), state);
    return genus3_finish_scaled(F, state, &s, state);
}

static bool genus3_weighted_add(const hecc_group *restrict G, void *restrict memory,
                                const u64 *record)
{
    const hecc_field *F = &G->field;
    fe *state = memory, affine[6], b[6];
    class_get(F, affine, record, 3);
    genus3_scale(F, b, affine, load(state[G3_Z]));
    chord s = genus3_secant(F, load(state[G3_F5]), state, b);
    return genus3_finish_scaled(F, state, &s, b);
}

static void genus3_lift(const hecc_group *G, void *memory, const u64 *record)
{
    const curve *C = G->batch.curve;
    fe *state = memory;
    class_get(&G->field, state, record, 3);
    state[G3_Z] = fe_one(&G->field);
    state[G3_F3] = C->f[3], state[G3_F4] = C->f[4], state[G3_F5] = C->f[5];
}

static fe genus3_denominator(const hecc_field *F, const fe *state)
{
    return store(load(state[G3_Z]));
}

static void genus3_affine(const hecc_field *F, fe *out, const fe *state, fe inverse)
{
    genus3_scale(F, out, state, load(inverse));
}

static const coordinates GENUS3_WEIGHTED = {
    genus3_lift, genus3_weighted_double, genus3_weighted_add, genus3_denominator, genus3_affine,
};
