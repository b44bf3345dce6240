/* Polynomials on flat arrays, with one reduction for each coefficient of a result.
 *
 * A function returns its result in new memory from the scope's arena, or a view of an input. So
 * nothing is allocated inside a step, and inputs are never changed unless a function says so.
 */
#include "poly/storage.inc"

#ifndef FIELD_HAS_DOT
/* Adds a[0]*b[0] + a[1]*b[-1] + ... */
OUTLINE void fw_add_dot(const hecc_field *F, fw *w, const fe *a, const fe *b, int n)
{
    fw sum = *w;
    for (int i = 0; i < n; i++) fw_add(F, &sum, a[i], b[-i]);
    *w = sum;
}
#endif

#ifdef FV_LANES
#include "poly/vector_sweeps.inc"
#else
#include "poly/sweeps.inc"
#endif

#include "poly/karatsuba.inc"

OUTLINE poly poly_add(scope *S, poly a, poly b)
{
    if (a.degree < 0 || b.degree < 0) return a.degree < 0 ? b : a;
    poly sum = poly_new(S, MAX(a.degree, b.degree));
    sweep_sum(S->F, sum.c, a, b, false);
    return poly_trim(S->F, sum);
}

OUTLINE poly poly_sub(scope *S, poly a, poly b)
{
    if (b.degree < 0) return a;
    poly difference = poly_new(S, MAX(a.degree, b.degree));
    sweep_sum(S->F, difference.c, a, b, true);
    return poly_trim(S->F, difference);
}

INLINE poly poly_neg(scope *S, poly a) { return S->F->binary ? a : poly_sub(S, POLY_ZERO, a); }

/* The factor must not be zero. */
OUTLINE poly poly_scale(scope *S, poly a, fe factor)
{
    poly scaled = poly_new(S, a.degree);
    sweep_scale(S->F, scaled.c, a, factor);
    return scaled;
}

/* The coefficients of x^from ... x^to in a*b + c*d, written to memory from poly_new. */
INLINE void poly_products(scope *S, fe *out, int from, int to, poly a, poly b, poly c, poly d)
{
    if (unlikely(karatsuba_pays(S->F, a, b) || karatsuba_pays(S->F, c, d)) && from <= to) {
        poly_clear((poly){out, to - from});
        add_product(*S, out, from, to, a, b);
        add_product(*S, out, from, to, c, d);
    } else {
        sweep_products(S, out, from, to, a, b, c, d);
    }
}

/* (a*b + c*d) div x^from: the terms below are never computed. */
OUTLINE poly poly_mul_high(scope *S, int from, poly a, poly b, poly c, poly d)
{
    int to = MAX(product_degree(a, b), product_degree(c, d));
    if (to < from) return POLY_ZERO;
    poly product = poly_new(S, to - from);
    poly_products(S, product.c, from, to, a, b, c, d);
    return poly_trim(S->F, product);
}

INLINE poly poly_mul(scope *S, poly a, poly b)
{
    return poly_mul_high(S, 0, a, b, POLY_ZERO, POLY_ZERO);
}

/* As sweep_divide. A long quotient is found by halves, so that most of the work is a product. */
static void divide(const scope *outer, fe *out, poly high, poly b, const fe *inverse)
{
    const int half = (high.degree + 1) / 2;
    if (!reaches(MIN(half - 1, b.degree), outer->F->thresholds.karatsuba)) {
        sweep_divide(outer, out, high, b, inverse);
        return;
    }
    scope S = *outer;
    const poly upper = poly_new(&S, high.degree - half), rest = poly_new(&S, half - 1);
    divide(&S, upper.c, poly_high(high, half), b, inverse);
    poly_move(rest.c, poly_low(high, half));
    const poly known = poly_clear(poly_new(&S, half - 1));
    add_product(S, known.c, b.degree - half, b.degree - 1, upper, b);
    sweep_accumulate(S.F, rest.c, known, true);
    divide(&S, out, rest, b, inverse);
    poly_move(out + half, upper);
}

/* The quotient by b of a polynomial whose terms from x^(deg b) up are `high`. The lower terms
 * have no part in it. `inverse` is that of b's leading coefficient, or NULL to have it found. */
OUTLINE poly poly_quotient(scope *S, poly high, poly b, const fe *inverse)
{
    CHECK(b.degree >= 0);
    if (high.degree < 0) return POLY_ZERO;
    fe found;
    if (poly_is_monic(S->F, b)) inverse = NULL;
    else if (!inverse) found = fe_inv(S->F, b.c[b.degree]), inverse = &found;
    if (!inverse && (high.degree == 0 || b.degree == 0)) return high;
    poly q = poly_new(S, high.degree);
    divide(S, q.c, high, b, inverse);
    return q;
}

INLINE poly poly_div(scope *S, poly a, poly b)
{
    return poly_quotient(S, poly_high(a, b.degree), b, NULL);
}

/* a - q*b, where q is the quotient of a by b. */
OUTLINE poly poly_remainder(scope *S, poly a, poly q, poly b)
{
    if (q.degree < 0) return a;
    poly r = poly_new(S, b.degree - 1);
    poly_products(S, r.c, 0, r.degree, q, b, POLY_ZERO, POLY_ZERO);
    return poly_trim(S->F, poly_sub(S, poly_low(a, b.degree), r));
}

INLINE poly poly_mod(scope *S, poly a, poly b)
{
    return poly_remainder(S, a, poly_div(S, a, b), b);
}

OUTLINE poly poly_monic(scope *S, poly a)
{
    return poly_is_monic(S->F, a) ? a : poly_scale(S, a, fe_inv(S->F, a.c[a.degree]));
}

/* a(scale*x + shift), by Horner's rule. */
OUTLINE poly poly_substitute(scope *S, poly a, fe scale, fe shift)
{
    const hecc_field *F = S->F;
    poly b = poly_move(poly_new(S, a.degree).c, a);
    for (int low = 0; low < b.degree && !fe_is_zero(F, shift); low++)
        for (int i = b.degree - 1; i >= low; i--) {
            fe product = fe_mul(F, shift, b.c[i + 1]);
            b.c[i] = fe_add(F, b.c[i], product);
        }
    fe power = scale;
    for (int i = 1; i <= b.degree; i++) {
        b.c[i] = fe_mul(F, b.c[i], power);
        power = fe_mul(F, power, scale);
    }
    return b;
}
