/* Karatsuba's product, for all of the coefficients or a range of them. */

INLINE bool karatsuba_pays(const hecc_field *F, poly a, poly b)
{
    return reaches(MIN(a.degree, b.degree), F->thresholds.karatsuba);
}

static void add_product(scope S, fe *out, int from, int to, poly a, poly b);

/* a*b from three products, where both have more than `half` coefficients. */
static poly karatsuba(scope *S, poly a, poly b, int half)
{
    const poly full = poly_clear(poly_new(S, a.degree + b.degree));
    const poly low = poly_low(full, 2 * half - 1), high = poly_high(full, 2 * half);
    add_product(*S, low.c, 0, low.degree, poly_low(a, half), poly_low(b, half));
    add_product(*S, high.c, 0, high.degree, poly_high(a, half), poly_high(b, half));

    const poly middle = poly_clear(poly_new(S, low.degree));
    const poly x = poly_move(poly_new(S, half - 1).c, poly_low(a, half));
    const poly y = poly_move(poly_new(S, half - 1).c, poly_low(b, half));
    sweep_accumulate(S->F, x.c, poly_high(a, half), false);
    sweep_accumulate(S->F, y.c, poly_high(b, half), false);
    add_product(*S, middle.c, 0, middle.degree, x, y);
    sweep_accumulate(S->F, middle.c, low, true);
    sweep_accumulate(S->F, middle.c, high, true);
    sweep_accumulate(S->F, full.c + half, poly_low(middle, a.degree + 1), false);
    return full;
}

/* Adds the coefficients of x^from ... x^to in a*b to out[0], out[1], ...
 *
 * Think of the products a_i*b_j as a rectangle, from which the range cuts two corners. It is halved
 * until a piece is small, or nearly square and nearly whole. */
static void add_product(scope S, fe *out, int from, int to, poly a, poly b)
{
    if (to < 0 || product_degree(a, b) < MAX(from, 0)) return;
    if (from < 0) out -= from, from = 0;
    for (int side = 0; side < 2; side++) {
        const int idle = MAX(0, from - b.degree);
        a = poly_high(poly_low(a, to + 1), idle), from -= idle, to -= idle;
        poly_swap(&a, &b);
    }
    if (a.degree < b.degree) poly_swap(&a, &b);
    to = MIN(to, a.degree + b.degree);

    const int half = a.degree / 2 + 1;
    const i64 below = from, above = a.degree + b.degree - to;
    if (!karatsuba_pays(S.F, a, b)) {
        const poly part = poly_new(&S, to - from);
        sweep_products(&S, part.c, from, to, a, b, POLY_ZERO, POLY_ZERO);
        sweep_accumulate(S.F, out, part, false);
    } else if (b.degree < half || 2 * (below * below + above * above) > (i64)a.degree * b.degree) {
        add_product(S, out, from, to, poly_low(a, half), b);
        add_product(S, out, from - half, to - half, poly_high(a, half), b);
    } else {
        sweep_accumulate(S.F, out, (poly){karatsuba(&S, a, b, half).c + from, to - from}, false);
    }
}
