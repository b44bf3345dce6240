/* Each coordinate of a product is one sum of products. The largest operand is (beta + c)*p, or
 * 4*beta*p in a unitary square; setup.c allows for both. */
#include "pairing/tower.h"

void hecc_fp2_mul(const hecc_pairing *P, fp2 *out, const fp2 *a, const fp2 *b)
{
    fp c0;
    times(&c0, &a->c1, P->beta);
    dot(&c0, &a->c0, &b->c0, &c0, &b->c1);
    dot(&out->c1, &a->c0, &b->c1, &a->c1, &b->c0);
    out->c0 = c0;
}

/* xi*a, as operands: the second coordinate is returned, and is in `out` only if need be. */
INLINE const fp *xi_times(const hecc_pairing *P, fp2 *out, const fp2 *a)
{
    times(&out->c0, &a->c1, P->beta);
    if (!P->c) return &a->c0;
    times(&out->c1, &a->c0, P->c), gather(&out->c0, &out->c0, &out->c1);
    times(&out->c1, &a->c1, P->c), gather(&out->c1, &out->c1, &a->c0);
    return &out->c1;
}

void hecc_fp2_times_xi(const hecc_pairing *P, fp2 *out, const fp2 *a)
{
    fp2 x;
    mul(&out->c1, xi_times(P, &x, a), &P->one);
    mul(&out->c0, &x.c0, &P->one);
}

void hecc_fp2_invert_vartime(const hecc_pairing *P, fp2 *out, const fp2 *a)
{
    fp2 conjugate = *a;
    fp norm;
    neg(&conjugate.c1, &a->c1);
    times(&norm, &a->c1, P->beta);
    dot(&norm, &a->c0, &a->c0, &norm, &conjugate.c1);
    P->F->calls.inv(P->F, norm.w, norm.w);
    fp2_scale(P, out, &conjugate, &norm);
}

/* a = a0 + a1*s + (a2 + a3*s)*w, and likewise b. */
#define a0 (&a->even.c0)
#define a1 (&a->even.c1)
#define a2 (&a->odd.c0)
#define a3 (&a->odd.c1)
#define b0 (&b->even.c0)
#define b1 (&b->even.c1)
#define b2 (&b->odd.c0)
#define b3 (&b->odd.c1)

void hecc_fp4_mul(const hecc_pairing *P, fp4 *out, const fp4 *a, const fp4 *b)
{
    fp2 x;
    fp beta_b1, beta_b3;
    const fp *x1 = xi_times(P, &x, &a->odd);
    times(&beta_b1, b1, P->beta), times(&beta_b3, b3, P->beta);
    dot(&out->even.c0, a0, b0, a1, &beta_b1, &x.c0, b2, x1, &beta_b3);
    dot(&out->even.c1, a0, b1, a1, b0, &x.c0, b3, x1, b2);
    dot(&out->odd.c0, a0, b2, a1, &beta_b3, a2, b0, a3, &beta_b1);
    dot(&out->odd.c1, a0, b3, a1, b2, a2, b1, a3, b0);
}

void hecc_fp4_mul_sparse(const hecc_pairing *P, fp4 *out, const fp4 *a, const fp4 *b)
{
    fp2 x;
    fp beta_b1;
    const fp *x1 = xi_times(P, &x, &a->odd);
    times(&beta_b1, b1, P->beta);
    dot(&out->even.c0, a0, b0, a1, &beta_b1, &x.c0, b2);
    dot(&out->even.c1, a0, b1, a1, b0, x1, b2);
    dot(&out->odd.c0, a0, b2, a2, b0, a3, &beta_b1);
    dot(&out->odd.c1, a1, b2, a2, b1, a3, b0);
}

void hecc_fp4_sqr(const hecc_pairing *P, fp4 *out, const fp4 *a)
{
    fp2 x, twice;
    fp beta_a1, beta_a3;
    const fp *x1 = xi_times(P, &x, &a->odd);
    times(&beta_a1, a1, P->beta), times(&beta_a3, a3, P->beta);
    gather(&twice.c0, a0, a0), gather(&twice.c1, a1, a1);
    dot(&out->even.c0, a0, a0, a1, &beta_a1, &x.c0, a2, x1, &beta_a3);
    dot(&out->even.c1, &twice.c0, a1, &x.c0, a3, x1, a2);
    dot(&out->odd.c0, &twice.c0, a2, &twice.c1, &beta_a3);
    dot(&out->odd.c1, &twice.c0, a3, &twice.c1, a2);
}

/* even^2 - xi*odd^2 = 1, so the square's even part is 2*even^2 - 1, and also 2*xi*odd^2 + 1. */
void hecc_fp4_sqr_unitary(const hecc_pairing *P, fp4 *out, const fp4 *a)
{
    fp2 twice;
    fp t;
    gather(&twice.c0, a0, a0), gather(&twice.c1, a1, a1);
    mul(&out->even.c1, &twice.c0, &twice.c1);
    dot(&out->odd.c1, &twice.c0, a3, &twice.c1, a2);
    times(&t, a3, P->beta);
    dot(&out->odd.c0, &twice.c0, a2, &twice.c1, &t);
    if (P->c) {
        times(&t, a1, P->beta);
        dot(&t, &twice.c0, a0, &twice.c1, &t), sub(&out->even.c0, &t, &P->one);
    } else {
        times(&t, &t, 4);
        mul(&t, &t, a2), add(&out->even.c0, &t, &P->one);
    }
}

void hecc_fp4_frobenius(const hecc_pairing *P, fp4 *out, const fp4 *a)
{
    *out = *a;
    neg(&out->even.c1, &out->even.c1), neg(&out->odd.c1, &out->odd.c1);
    hecc_fp2_mul(P, &out->odd, &out->odd, &P->frobenius);
}

INLINE void row_times(const hecc_pairing *P, fp *out, const fp *row, const fp *v)
{
    dot(out, row, v, row + 1, v + 1, row + 2, v + 2, row + 3, v + 3);
}

void hecc_fp4_from_stored(const hecc_pairing *P, fp4 *out, const u64 *words)
{
    const int n = P->F->limbs;
    fp v[4], *const coordinates[] = {&out->even.c0, &out->even.c1, &out->odd.c0, &out->odd.c1};
    for (int i = 0; i < 4; i++) memcpy(v[i].w, words + i * n, 8 * (size_t)n);
    for (int i = 0; i < 4; i++) row_times(P, coordinates[i], P->inward[i], v);
}

void hecc_value_import(const hecc_pairing *P, uint64_t *out, const void *integers)
{
    const int n = P->F->limbs;
    u64 words[4 * MAX_LIMBS];
    memcpy(words, integers, 32 * (size_t)n);
    for (int i = 0; i < 4; i++) P->F->calls.from_integer(P->F, words + i * n, words + i * n);
    hecc_fp4_from_stored(P, (fp4 *)out, words);
}

void hecc_value_export(const hecc_pairing *P, void *integers, const uint64_t *value)
{
    const size_t bytes = 8 * (size_t)P->F->limbs;
    const fp4 *a = (const fp4 *)value;
    const fp v[] = {*a0, *a1, *a2, *a3};
    for (size_t i = 0; i < 4; i++) {
        fp coefficient;
        row_times(P, &coefficient, P->outward[i], v);
        P->F->calls.to_integer(P->F, coefficient.w, coefficient.w);
        memcpy((char *)integers + i * bytes, coefficient.w, bytes);
    }
}

void hecc_value_multiply(const hecc_pairing *P, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
    fp4 product;
    hecc_fp4_mul(P, &product, (const fp4 *)a, (const fp4 *)b);
    memcpy(out, &product, sizeof product);
}
