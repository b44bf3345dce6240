/* The functions of sweeps.inc, on FV_LANES neighbouring coefficients at a time.
 *
 * The arena rounds each piece up to whole vectors, so a store never leaves its polynomial. A load
 * may run less than a vector past the end of one, and the lanes there are masked or never used.
 */
#include "field/sweeps/contract.h"

/* The coefficients from x^i on, with zeros past the degree. */
INLINE fv fv_at(poly a, int i)
{
    return i > a.degree ? fv_zero() : fv_first(fv_load(a.c + i), a.degree + 1 - i);
}

INLINE fv fv_mul(const hecc_field *F, fv_factor k, fv a)
{
    fvw w = fvw_zero();
    fvw_add(&w, k, a);
    return fvw_reduce(F, w);
}

INLINE void sweep_sum(const hecc_field *F, fe *out, poly a, poly b, bool subtract)
{
    for (int i = 0; i <= MAX(a.degree, b.degree); i += FV_LANES) {
        const fv x = fv_at(a, i), y = fv_at(b, i);
        fv_store(out + i, subtract ? fv_sub(F, x, y) : fv_add(F, x, y));
    }
}

/* The elements just past the end have zero added to them. */
OUTLINE void sweep_accumulate(const hecc_field *F, fe *a, poly b, bool subtract)
{
    for (int i = 0; i <= b.degree; i += FV_LANES) {
        const fv x = fv_load(a + i), y = fv_at(b, i);
        fv_store(a + i, subtract ? fv_sub(F, x, y) : fv_add(F, x, y));
    }
}

INLINE void sweep_scale(const hecc_field *F, fe *out, poly a, fe factor)
{
    const fv_factor k = fv_splat(F, factor);
    for (int i = 0; i <= a.degree; i += FV_LANES) fv_store(out + i, fv_mul(F, k, fv_load(a.c + i)));
}

/* The copy has a vector of zeros below it, and zeros above it up to `degree`. */
INLINE poly sweep_room(scope *S, poly a, int degree)
{
    fe *c = poly_new(S, FV_LANES + degree).c + FV_LANES;
    fv_store(c - FV_LANES, fv_zero());
    for (int i = 0; i <= degree; i += FV_LANES) fv_store(c + i, fv_at(a, i));
    return (poly){c, a.degree};
}

/* Makes b the longer factor, with a vector of zeros on each side. */
INLINE void pad_longer(scope *S, poly *a, poly *b)
{
    if (a->degree > b->degree) poly_swap(a, b);
    if (a->degree >= 0) *b = sweep_room(S, *b, b->degree + FV_LANES - 1);
}

/* Adds the coefficients of a*b from x^k on. */
INLINE void add_block(const hecc_field *F, fvw *w, poly a, poly b, int k)
{
    const ptrdiff_t last = MIN(a.degree, k + FV_LANES - 1);
    for (ptrdiff_t i = MAX(0, k - b.degree); i <= last; i++)
        fvw_add(w, fv_splat(F, a.c[i]), fv_load(b.c + k - i));
}

OUTLINE void sweep_products(const scope *outer, fe *out, int from, int to, poly a, poly b, poly c,
                            poly d)
{
    scope S = *outer;
    pad_longer(&S, &a, &b), pad_longer(&S, &c, &d);
    for (int k = from; k <= to; k += FV_LANES) {
        fvw w = fvw_zero();
        add_block(S.F, &w, a, b, k);
        add_block(S.F, &w, c, d, k);
        fv_store(out + k - from, fvw_reduce(S.F, w));
    }
}

#define GROUP 4 /* coefficients of a quotient that are found together */

/* The first terms of the series 1/b at infinity, backwards, and then a vector of zeros. */
INLINE void reciprocal(const hecc_field *F, fe *out, int count, poly b, const fe *inverse)
{
    fv_store(out, fv_zero()), fv_store(out + GROUP, fv_zero());
    fe *first = out + GROUP - 1;
    *first = inverse ? *inverse : fe_one(F);
    UNROLLED_FOR (int i = 1; i < GROUP; i++) {
        if (i == count) break;
        fw w;
        fw_zero(F, &w);
        UNROLLED_FOR (int j = 1; j < i; j++)
            fw_add(F, &w, first[-j], poly_at(F, b, b.degree - i + j));
        fe sum = poly_at(F, b, b.degree - i);
        if (inverse) sum = fe_mul(F, sum, *inverse);
        if (i > 1) sum = fe_add(F, sum, fw_reduce(F, &w));
        first[-i] = fe_neg(F, inverse ? fe_mul(F, sum, *inverse) : sum);
    }
}

/* A group of the quotient is what the groups above it leave of the dividend, times 1/b. */
OUTLINE void sweep_divide(const scope *outer, fe *out, poly high, poly b, const fe *inverse)
{
    scope S = *outer;
    const hecc_field *F = S.F;
    const int n = high.degree;
    fe series[GROUP + FV_LANES], left[FV_LANES];
    reciprocal(F, series, n + 1, b, inverse);
    const fe *top = (n > b.degree ? sweep_room(&S, b, b.degree + FV_LANES) : b).c + b.degree;
    for (ptrdiff_t k = n & -FV_LANES; k >= 0; k -= FV_LANES) {
        const fv dividend = fv_at(high, (int)k);
        fvw known = fvw_zero();
        ptrdiff_t j = MIN(n, b.degree + k + FV_LANES - 1);
        for (ptrdiff_t i = MIN(n - k, FV_LANES - 1) & -GROUP; i >= 0; i -= GROUP) {
            for (; j >= k + i + GROUP; j--)
                fvw_add(&known, fv_splat(F, out[j]), fv_load(top + k - j));
            fv_store(left,
                     k + i + GROUP > n ? dividend : fv_sub(F, dividend, fvw_reduce(F, known)));
            fvw w = fvw_zero();
            UNROLLED_FOR (int l = 0; l < GROUP; l++)
                fvw_add(&w, fv_splat(F, left[i + l]), fv_load(series + GROUP - 1 - l));
            const fv group = fvw_reduce(F, w);
            memcpy(out + k + i, &group, GROUP * sizeof(fe));
        }
    }
}

/* A polynomial that grows has zeros above its degree, and keeps them. One that shrinks may be
 * left with anything there. The top goes first, since the next step waits for it. */
INLINE void sweep_update(const hecc_field *F, poly a, int degree, const fe *k, fe q1, fe q0, poly b)
{
    const fv_factor high = fv_splat(F, q1), low = fv_splat(F, q0), own = fv_splat(F, k ? *k : 0);
    for (ptrdiff_t i = degree & -FV_LANES; i >= 0; i -= FV_LANES) {
        const fv old = fv_load(a.c + i);
        fvw w = fvw_zero();
        if (k) fvw_add(&w, own, old);
        fvw_add(&w, high, fv_load(b.c + i - 1));
        fvw_add(&w, low, fv_load(b.c + i));
        fv_store(a.c + i, k ? fvw_reduce(F, w) : fv_add(F, old, fvw_reduce(F, w)));
    }
}
