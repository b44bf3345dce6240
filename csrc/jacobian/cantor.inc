/* Cantor's reduction in any genus, characteristic and model. Twin of the Cantor ending in
 * reference/nucomp.py. The unreduced v is never squared: Tenner's recurrence does the rest.
 */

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

/* Reduces (u, v, n), given u*w = f - h*v - v^2. Each step swaps the divisor for the other zeros of
 * a function y - v, turned over. On a real model the last steps choose the v that follows y at
 * inf+ or at inf-, which moves n down or up. */
static void reduce(const hecc_group *G, scope *S, u64 *out, divisor d, poly w)
{
    const int g = G->genus;
    const poly h = as_poly(G->h), v_plus = as_poly(G->v_plus);
    const int room = MAX(MAX(d.u.degree, w.degree), MAX(d.v.degree, 2 * g + 2));
    d.u = poly_move(poly_new(S, room).c, d.u), d.v = poly_move(poly_new(S, room).c, d.v);
    w = poly_move(poly_new(S, room).c, w);
    while (!is_reduced(G, d)) {
        scope T = *S;
        poly target = POLY_ZERO;
        if (G->kind == HECC_REAL && d.u.degree <= g + 1)
            target = d.n < 0 ? as_poly(G->v_minus) : v_plus;
        poly gap = poly_sub(&T, d.v, target), q = poly_div(&T, gap, d.u);
        poly v = poly_add(&T, target, poly_remainder(&T, gap, q, d.u)),
             opposite = poly_add(&T, v, h);
        poly next = poly_add(&T, w, poly_mul(&T, q, poly_add(&T, d.v, opposite)));
        if (G->kind == HECC_REAL) { /* the order of the pole of y - v at inf+ */
            int pole = poly_sub(&T, v, v_plus).degree;
            d.n += (pole >= 0 ? pole : d.u.degree + next.degree - (g + 1)) - next.degree;
        }
        d.v = poly_move(d.v.c, poly_neg(&T, opposite));
        next = poly_move(w.c, next);
        w = d.u, d.u = next;
    }
    normalise(G, S, out, d);
}

static void reduce_divisor(const hecc_group *G, scope *S, u64 *out, divisor d)
{
    if (is_reduced(G, d)) normalise(G, S, out, d);
    else reduce(G, S, out, d, cofactor(G, S, d));
}

static void cantor_finish(const hecc_group *G, scope *S, u64 *out, composite c)
{
    if (!poly_is_monic(S->F, (poly){&c.scale, 0})) c.K = poly_scale(S, c.K, fe_inv(S->F, c.scale));
    divisor d = {poly_mul(S, c.L, c.N), poly_add(S, c.V, poly_mul(S, c.N, c.K)), c.n};
    if (is_reduced(G, d)) {
        normalise(G, S, out, d);
        return;
    }
    poly sum = poly_add(S, poly_add(S, d.v, c.V), as_poly(G->h));
    poly product = poly_mul_high(S, c.L.degree, c.K, sum, POLY_ZERO, POLY_ZERO);
    reduce(G, S, out, d,
           poly_quotient(S, poly_sub(S, poly_high(c.W, c.L.degree), product), c.L, NULL));
}
