/* Cantor's reduction in any genus, characteristic and model. Twin of `cantor_ending` in
 * laws/composition.py, and on a real model of laws/balanced.py. The unreduced v is never squared:
 * Tenner's recurrence does the rest. */

static bool is_reduced(const hecc_group *G, divisor d)
{
    if (G->kind != HECC_REAL) return d.u.degree <= G->genus;
    return d.n >= 0 && d.u.degree + d.n <= G->genus;
}

static void normalise(const hecc_group *G, scope *S, u64 *out, divisor d)
{
    d.u = poly_monic(S, d.u);
    d.v = poly_mod(S, d.v, d.u);
    if (G->kind != HECC_REAL) d.n = 0;
    divisor_put(G, S, out, d);
}

/* Moves a divisor and its cofactor to where the steps can change them. */
INLINE void reduction_start(const hecc_group *G, scope *S, divisor *d, poly *w)
{
    const int room = MAX(MAX(d->u.degree, w->degree), MAX(d->v.degree, 2 * G->genus + 2));
    d->u = poly_move(poly_new(S, room).c, d->u), d->v = poly_move(poly_new(S, room).c, d->v);
    *w = poly_move(poly_new(S, room).c, *w);
}

/* Swaps the divisor for the other zeros of a function y - v, turned over, and leaves -v - h in
 * d->v. On a real model the last steps choose the v that follows y at inf+ or at inf-, which moves
 * n down or up. */
OUTLINE void reduction_step(const hecc_group *G, scope S, divisor *d, poly *w)
{
    const int g = G->genus;
    const poly v_plus = as_poly(G->v_plus);

    /* 1. v = d->v - q*u, the one that is nearest to the target. */
    poly target = POLY_ZERO;
    if (G->kind == HECC_REAL && d->u.degree <= g + 1)
        target = d->n < 0 ? as_poly(G->v_minus) : v_plus;
    poly gap = poly_sub(&S, d->v, target), q = poly_div(&S, gap, d->u);
    poly v = poly_add(&S, target, poly_remainder(&S, gap, q, d->u));

    /* 2. Tenner's recurrence for the other zeros: (f - h*v - v^2)/u = w + q*(d->v + v + h). */
    poly opposite = poly_add(&S, v, as_poly(G->h));
    poly next = poly_add(&S, *w, poly_mul(&S, q, poly_add(&S, d->v, opposite)));

    /* 3. n gains the order of the pole of y - v at inf+, less the new degree. If v is v_plus, the
     * pole at inf- has the order g + 1, and the number of zeros gives the other. */
    if (G->kind == HECC_REAL) {
        int pole = poly_sub(&S, v, v_plus).degree;
        d->n += (pole >= 0 ? pole : d->u.degree + next.degree - (g + 1)) - next.degree;
    }

    /* 4. Turn the zeros over. The old u is their cofactor. */
    d->v = poly_move(d->v.c, poly_neg(&S, opposite));
    next = poly_move(w->c, next);
    *w = d->u, d->u = next;
}

/* Reduces (u, v, n), given u*w = f - h*v - v^2. */
static void reduce(const hecc_group *G, scope *S, u64 *out, divisor d, poly w)
{
    reduction_start(G, S, &d, &w);
    while (!is_reduced(G, d)) reduction_step(G, *S, &d, &w);
    normalise(G, S, out, d);
}

static void reduce_divisor(const hecc_group *G, scope *S, u64 *out, divisor d)
{
    if (is_reduced(G, d)) normalise(G, S, out, d);
    else reduce(G, S, out, d, cofactor(G, S, d));
}

/* The composite as a divisor. It leaves K divided by the scale. */
INLINE divisor expand(scope *S, composite *c)
{
    if (!poly_is_monic(S->F, (poly){&c->scale, 0}))
        c->K = poly_scale(S, c->K, fe_inv(S->F, c->scale));
    return (divisor){poly_mul(S, c->L, c->N), poly_add(S, c->V, poly_mul(S, c->N, c->K)), c->n};
}

/* Cantor's ending. The composite (L*N, v) has the cofactor (W - K*(v + V + h))/L. */
static void cantor_finish(const hecc_group *G, scope *S, u64 *out, composite c)
{
    const divisor d = expand(S, &c);
    if (is_reduced(G, d)) {
        normalise(G, S, out, d);
        return;
    }
    poly sum = poly_add(S, poly_add(S, d.v, c.V), as_poly(G->h));
    poly product = poly_mul_high(S, c.L.degree, c.K, sum, POLY_ZERO, POLY_ZERO);
    reduce(G, S, out, d,
           poly_quotient(S, poly_sub(S, poly_high(c.W, c.L.degree), product), c.L, NULL));
}
