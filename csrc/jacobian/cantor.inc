/* Cantor's algorithm in any genus, characteristic and model. Twin of reference/cantor.py.
 *
 * Composition gives the sum as (L*N, V + N*K), where N*W = f - h*V - V^2, as in Imbert and
 * Jacobson. So the unreduced v is never squared, and Tenner's recurrence does the rest.
 */

typedef struct {
    poly L, N, K, V, W;
    int n;
} composite;

/* w = (f - h*v - v^2)/u. */
static poly cofactor(const hecc_group *G, scope *S, divisor d)
{
    return poly_quotient(S, norm_high(G, S, d.v, d.u.degree), d.u, NULL);
}

static composite compose(const hecc_group *G, scope *S, divisor d1, divisor d2)
{
    composite c = {d1.u, d2.u, POLY_ZERO, d2.v, cofactor(G, S, d2), d1.n + d2.n - neutral_n(G)};
    poly a, common = poly_gcd_left(S, &a, d2.u, d1.u);
    c.K = poly_mul(S, a, poly_sub(S, d1.v, d2.v));
    if (common.degree > 0) { /* opposite points cancel, and shared ones are doubled */
        poly t2 = poly_add(S, poly_add(S, d1.v, d2.v), as_poly(G->h));
        poly b, opposite = poly_gcd_left(S, &b, t2, common);
        a = poly_div(S, poly_sub(S, opposite, poly_mul(S, b, t2)), common);
        c.K = poly_mul_high(S, 0, a, poly_mod(S, c.K, d1.u), b, c.W);
        c.L = poly_div(S, c.L, opposite), c.N = poly_div(S, c.N, opposite);
        c.W = poly_mul(S, c.W, opposite);
        c.n += opposite.degree;
    }
    c.K = poly_mod(S, c.K, c.L);
    return c;
}

static composite compose_double(const hecc_group *G, scope *S, divisor d)
{
    composite c = {d.u, d.u, POLY_ZERO, d.v, cofactor(G, S, d), 2 * d.n - neutral_n(G)};
    poly t2 = poly_add(S, poly_add(S, d.v, d.v), as_poly(G->h));
    poly a, ramified = poly_gcd_left(S, &a, t2, d.u);
    if (ramified.degree > 0) c.L = c.N = poly_div(S, d.u, ramified);
    c.K = poly_mod(S, poly_mul(S, a, poly_mod(S, c.W, c.L)), c.L);
    if (ramified.degree > 0) c.W = poly_mul(S, c.W, ramified);
    c.n += ramified.degree;
    return c;
}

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

static void general_twice(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    scope S = {&G->field, A};
    cantor_finish(G, &S, out, compose_double(G, &S, divisor_get(G, &S, a)));
}

static void general_add(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A)
{
    scope S = {&G->field, A};
    if (record_degree(a) < record_degree(b)) {
        general_add(G, out, b, a, A);
    } else if (record_degree(b) == 0) {
        divisor d = divisor_get(G, &S, a);
        d.n += record_n(b) - neutral_n(G);
        reduce_divisor(G, &S, out, d);
    } else if (!memcmp(a, b, record_bytes(G))) {
        general_twice(G, out, a, A);
    } else {
        divisor larger = divisor_get(G, &S, a);
        cantor_finish(G, &S, out, compose(G, &S, divisor_get(G, &S, b), larger));
    }
}

static void general_negate(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    const hecc_field *F = &G->field;
    if (G->kind == HECC_IMAGINARY && G->h.count == 0) {
        const size_t v = 1 + (size_t)(G->genus * F->words);
        for (size_t i = 0; i < v; i++) out[i] = a[i];
        for (size_t i = v; i < G->record_words; i += (size_t)F->words) {
            fe c = fe_get(F, a + i);
            fe_put(F, out + i, fe_neg(F, c));
        }
        return;
    }
    scope S = {F, A};
    divisor d = divisor_get(G, &S, a);
    d.v = poly_neg(&S, poly_add(&S, d.v, as_poly(G->h)));
    d.n = 2 * neutral_n(G) - d.u.degree - d.n;
    reduce_divisor(G, &S, out, d);
}
