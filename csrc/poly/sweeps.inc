/* The loops along a polynomial, one coefficient at a time. All the rest is built on these.
 * vector_sweeps.inc has the same functions for fields with vector instructions.
 *
 * An input may have leading zeros. `out` is from poly_new, and overlaps no input.
 */

/* out = a + b, or a - b. */
INLINE void sweep_sum(const hecc_field *F, fe *out, poly a, poly b, bool subtract)
{
    const int common = MIN(a.degree, b.degree);
    for (int i = 0; i <= common; i++)
        out[i] = subtract ? fe_sub(F, a.c[i], b.c[i]) : fe_add(F, a.c[i], b.c[i]);
    for (int i = common + 1; i <= a.degree; i++) out[i] = a.c[i];
    for (int i = common + 1; i <= b.degree; i++) out[i] = subtract ? fe_neg(F, b.c[i]) : b.c[i];
}

/* a += b, or a -= b, where `a` may point into the middle of a polynomial. */
OUTLINE void sweep_accumulate(const hecc_field *F, fe *a, poly b, bool subtract)
{
    for (int i = 0; i <= b.degree; i++)
        a[i] = subtract ? fe_sub(F, a[i], b.c[i]) : fe_add(F, a[i], b.c[i]);
}

INLINE void sweep_scale(const hecc_field *F, fe *out, poly a, fe factor)
{
    for (int i = 0; i <= a.degree; i++) out[i] = fe_mul(F, a.c[i], factor);
}

/* Adds the coefficient of x^k in a*b. */
INLINE void add_coefficient(const hecc_field *F, fw *w, poly a, poly b, int k)
{
    int first = MAX(0, k - b.degree), last = MIN(k, a.degree);
    if (first <= last) fw_add_dot(F, w, a.c + first, b.c + k - first, last - first + 1);
}

/* The coefficients of x^from ... x^to in a*b + c*d, each with one reduction. */
OUTLINE void sweep_products(const scope *S, fe *out, int from, int to, poly a, poly b, poly c,
                            poly d)
{
    const hecc_field *F = S->F;
    for (int k = from; k <= to; k++) {
        fw w;
        fw_zero(F, &w);
        add_coefficient(F, &w, a, b, k);
        add_coefficient(F, &w, c, d, k);
        out[k - from] = fw_reduce(F, &w);
    }
}

/* The quotient of high*x^(deg b) by b. `inverse` is that of b's leading coefficient, or NULL if
 * b is monic. */
OUTLINE void sweep_divide(const scope *S, fe *out, poly high, poly b, const fe *inverse)
{
    const hecc_field *F = S->F;
    for (int k = high.degree; k >= 0; k--) {
        fe c = high.c[k];
        int known = MIN(high.degree - k, b.degree);
        if (known > 0) {
            fw w;
            fw_zero(F, &w);
            fw_add_dot(F, &w, out + k + 1, b.c + b.degree - 1, known);
            fe product = fw_reduce(F, &w);
            c = fe_sub(F, c, product);
        }
        out[k] = inverse ? fe_mul(F, c, *inverse) : c;
    }
}

/* A copy for sweep_update, which may grow to this degree. */
INLINE poly sweep_room(scope *S, poly a, int degree) { return poly_move(poly_new(S, degree).c, a); }

/* a = k*a + (q1*x + q0)*b in place, as far as a degree of at most deg b + 1. NULL is k = 1. */
OUTLINE void sweep_update(const hecc_field *F, poly a, int degree, const fe *k, fe q1, fe q0,
                          poly b)
{
    for (int i = 0; i <= degree; i++) {
        fw w;
        if (i <= b.degree) fw_set(F, &w, q0, b.c[i]);
        else fw_zero(F, &w);
        if (i > 0) fw_add(F, &w, q1, b.c[i - 1]);
        if (k && i <= a.degree) fw_add(F, &w, *k, a.c[i]);
        fe sum = fw_reduce(F, &w);
        a.c[i] = k || i > a.degree ? sum : fe_add(F, sum, a.c[i]);
    }
}
