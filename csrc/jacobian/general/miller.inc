/* Miller's algorithm on Cantor's, in any genus and characteristic and on any model. Twin of
 * engines/miller/steps.py, and of engines/miller/evaluation.py where the supports meet only at
 * infinity.
 *
 * A function is known up to a constant, which a divisor of degree 0 does not see.
 */

/* The points (u, v), and two places at infinity. A model with just one uses the first. */
enum { AFFINE, INFINITY_PLUS, INFINITY_MINUS, SITES };

/* The function's value at each site, as a fraction. At the points it is a residue modulo u, and at
 * infinity a constant. Each has room for as many coefficients as u. */
typedef struct {
    poly u, v;
    poly top[SITES], bottom[SITES];
    fe x, y; /* what x and y start with, at a ramified infinity */
    int sites;
} miller_values;

INLINE fe leading(poly a) { return a.c[a.degree]; }

static void times_residue(scope S, const miller_values *M, poly *value, poly factor)
{
    *value = poly_move(value->c, mul_mod(&S, *value, poly_mod(&S, factor, M->u), M->u));
}

static void times_constant(const hecc_field *F, poly *value, fe factor)
{
    value->c[0] = fe_mul(F, value->c[0], factor);
}

/* The first coefficient of d(x) at infinity. At an inert place it is the norm of that. */
static fe polynomial_at_infinity(const hecc_group *G, const miller_values *M, poly d)
{
    const hecc_field *F = &G->field;
    fe value = leading(d);
    if (G->kind == HECC_INERT) return fe_sqr(F, value);
    for (int i = 0; i < d.degree && G->kind == HECC_IMAGINARY; i++) value = fe_mul(F, value, M->x);
    return value;
}

/* Multiplies one side of every fraction by d(x). */
static void times_polynomial(const hecc_group *G, scope S, miller_values *M, poly *side, poly d)
{
    times_residue(S, M, &side[AFFINE], d);
    const fe value = polynomial_at_infinity(G, M, d);
    for (int i = INFINITY_PLUS; i < M->sites; i++) times_constant(S.F, &side[i], value);
}

/* Multiplies by y + w(x). */
static void times_line(const hecc_group *G, scope S, miller_values *M, poly w)
{
    const hecc_field *F = S.F;
    poly *top = &M->top[INFINITY_PLUS];
    times_residue(S, M, &M->top[AFFINE], poly_add(&S, M->v, w));
    if (G->kind == HECC_IMAGINARY) {
        times_constant(F, top, w.degree <= G->genus ? M->y : polynomial_at_infinity(G, M, w));
        return;
    }

    /* At inf+ and inf-, y + w starts as these do, unless one is zero. */
    const poly parts[2] = {poly_add(&S, w, as_poly(G->v_plus)),
                           poly_add(&S, w, as_poly(G->v_minus))};
    /* The product of the values at both places is minus the norm. */
    if (G->kind == HECC_INERT || parts[0].degree < 0 || parts[1].degree < 0) {
        const fe norm = leading(norm_high(G, &S, poly_neg(&S, w), 0));
        times_constant(F, top + (G->kind == HECC_REAL && parts[0].degree >= 0), fe_neg(F, norm));
    }
    for (int i = 0; i < 2 && G->kind == HECC_REAL; i++) {
        if (parts[i].degree >= 0) times_constant(F, top + i, leading(parts[i]));
        else times_constant(F, &M->bottom[INFINITY_PLUS + i], leading(parts[!i]));
    }
}

/* total += a, and the values take the function of that step. */
static void miller_step(const hecc_group *G, scope S, miller_values *M, u64 *total, const u64 *a)
{
    /* 1. Compose. The opposite points that cancel are the zeros of `cancelled`. */
    poly cancelled, w;
    divisor d = unreduced_sum(G, &S, &w, &cancelled, total, a);
    if (cancelled.degree > 0) times_polynomial(G, S, M, M->top, cancelled);

    /* 2. Reduce. Each pass takes the divisor of (y + v + h)/u away, for the new u and v. */
    while (!is_reduced(G, d)) {
        scope T = S;
        reduction_step(G, T, &d, &w);
        times_line(G, T, M, poly_add(&T, d.v, as_poly(G->h)));
        times_polynomial(G, T, M, M->bottom, d.u);
    }
    normalise(G, &S, total, d);
}

/* Miller's loop over `bits`, from `total` and `values` as they stand. `values` holds the top and
 * the bottom for each site in turn, each as u.count integers. */
static int general_miller(const hecc_group *G, u64 *total, void *values, const u64 *a,
                          const char *bits, size_t count, hecc_integers u, hecc_integers v, arena A)
{
    const hecc_field *F = &G->field;
    scope S = {F, A};
    miller_values M = {.sites = G->kind == HECC_REAL ? SITES : SITES - 1};

    /* Read the points, and the fractions so far. */
    if (!read_poly(&S, &M.u, u) || !read_poly(&S, &M.v, v)) return HECC_NOT_IN_FIELD;
    if (M.u.degree < 0) return HECC_U_IS_ZERO;
    const size_t bytes = 8 * (size_t)F->integer_words * (size_t)u.count;
    poly *all[2 * SITES];
    for (size_t i = 0; i < 2 * SITES; i++) {
        all[i] = &(i % 2 ? M.bottom : M.top)[i / 2];
        if (!read_poly(&S, all[i], (hecc_integers){(char *)values + i * bytes, u.count}))
            return HECC_NOT_IN_FIELD;
    }

    /* In the uniformiser x^g/y, x starts with 1/c and y with 1/c^g, where c leads f. */
    if (G->kind == HECC_IMAGINARY) {
        M.x = M.y = fe_inv(F, leading(as_poly(G->f)));
        for (int i = 1; i < G->genus; i++) M.y = fe_mul(F, M.y, M.x);
    }

    /* For each bit, square the fractions and double the total. Then add a if the bit is set. */
    for (size_t k = 0; k < count; k++) {
        for (int i = 0; i < 2 * M.sites; i++) {
            if (i / 2 == AFFINE) times_residue(S, &M, all[i], *all[i]);
            else times_constant(F, all[i], all[i]->c[0]);
        }
        miller_step(G, S, &M, total, total);
        if (bits[k] == '1') miller_step(G, S, &M, total, a);
    }

    /* Write the fractions back. */
    memset(values, 0, 2 * SITES * bytes);
    for (size_t i = 0; i < 2 * SITES; i++)
        write_integers(F, (char *)values + i * bytes, all[i]->c, all[i]->degree + 1);
    return HECC_OK;
}
