/* Lanczos's method modulo a prime. Twin of logarithms/index_calculus/linear/lanczos.py. In each function n is the length
 * of the prime if that is a constant, and 0 for one whose arithmetic is left to calls. */
#include "field/scalar/limbs.h"
#include "logarithms/index_calculus/relations.h"

#define LIMBS ((size_t)(n ? n : F->limbs))

INLINE void accumulate(const hecc_field *F, int n, u64 *wide, const u64 *a, const u64 *b)
{
    if (n) montgomery_accumulate(F, n, wide, a, b);
    else F->calls.accumulate(F, wide, a, b);
}

/* Also clears the sum. */
INLINE void reduce(const hecc_field *F, int n, u64 *out, u64 *wide)
{
    if (n) montgomery_reduce(F, n, out, wide);
    else F->calls.reduce(F, out, wide);
    for (size_t i = 0; i < 2 * LIMBS; i++) wide[i] = 0;
}

/* A row's products add up in one more word, with no reduction. One more step of Montgomery's then
 * brings the sum below p*R, and a product with 2^64 makes up for that step. */
INLINE void apply_lazily(const hecc_field *F, int n, u64 *out, const hecc_sparse *M, const u64 *x)
{
    u64 correction[2] = {F->r2[0]};
    if (n == 2) F->calls.from_integer(F, correction, (const u64[2]){0, 1});
    for (size_t i = 0; i < M->rows; i++) {
        u128 sums[3] = {0}; /* by the place of the product */
        u64 carries[3] = {0};
        for (size_t j = M->starts[i], end = M->starts[i + 1]; j < end; j++) {
            const u64 *a = M->values + j * LIMBS, *b = x + M->columns[j] * LIMBS;
            UNROLLED_FOR (int k = 0; k < n * n; k++) {
                const int place = k / n + k % n;
                const u128 product = (u128)a[k / n] * b[k % n];
                carries[place] += __builtin_add_overflow(sums[place], product, &sums[place]);
            }
        }
        u64 wide[5], row[2];
        u128 carry = 0;
        UNROLLED_FOR (int k = 0; k <= 2 * n; k++) {
            if (k < 3) carry += (u64)sums[k];
            if (k >= 1 && k < 4) carry += (u64)(sums[k - 1] >> 64);
            if (k >= 2) carry += carries[k - 2];
            wide[k] = (u64)carry, carry >>= 64;
        }
        carry = limbs_row(n, wide, F->p, wide[0] * -F->p_inverse);
        UNROLLED_FOR (int k = n; k <= 2 * n; k++)
            carry += wide[k], wide[k] = (u64)carry, carry >>= 64;
        montgomery_reduce(F, n, row, wide + 1);
        limbs_product(n, wide, row, correction);
        montgomery_reduce(F, n, out + i * LIMBS, wide);
    }
}

INLINE void apply(const hecc_field *F, int n, u64 *out, const hecc_sparse *M, const u64 *x)
{
    u64 sum[2 * MAX_LIMBS] = {0};
    if (n) apply_lazily(F, n, out, M, x);
    for (size_t i = 0; i < M->rows && !n; i++) {
        for (size_t j = M->starts[i], end = M->starts[i + 1]; j < end; j++)
            accumulate(F, n, sum, M->values + j * LIMBS, x + M->columns[j] * LIMBS);
        reduce(F, n, out + i * LIMBS, sum);
    }
}

INLINE void dot(const hecc_field *F, int n, u64 *out, const u64 *a, const u64 *b, size_t size)
{
    u64 sum[2 * MAX_LIMBS] = {0};
    for (size_t i = 0; i < size * LIMBS; i += LIMBS) accumulate(F, n, sum, a + i, b + i);
    reduce(F, n, out, sum);
}

INLINE bool step(const hecc_field *F, int n, const hecc_system *S)
{
    const size_t size = S->second.rows, words = size * LIMBS;
    u64 *w = S->state, *before = w + words, *x = before + words, *inverse = x + words;
    u64 *v = S->scratch, *image = v + words, sum[2 * MAX_LIMBS] = {0};
    u64 t[MAX_LIMBS], along[MAX_LIMBS], of_w[MAX_LIMBS], of_before[MAX_LIMBS];
    const u64 zero[MAX_LIMBS] = {0};
    apply(F, n, image, &S->first, w);
    apply(F, n, v, &S->second, image);
    dot(F, n, t, w, v, size);
    if (!memcmp(t, zero, 8 * LIMBS)) return false;
    dot(F, n, along, w, S->b, size), dot(F, n, of_w, v, v, size);
    F->calls.mul(F, of_before, t, inverse), F->calls.inv(F, inverse, t);
    F->calls.mul(F, along, along, inverse), F->calls.mul(F, of_w, of_w, inverse);
    for (size_t i = 0; i < words; i += LIMBS) {
        memcpy(sum + LIMBS, x + i, 8 * LIMBS); /* x*R, which the reduction turns back into x */
        accumulate(F, n, sum, along, w + i), reduce(F, n, x + i, sum);
        accumulate(F, n, sum, of_w, w + i), accumulate(F, n, sum, of_before, before + i);
        reduce(F, n, t, sum);
        memcpy(before + i, w + i, 8 * LIMBS);
        if (n) montgomery_sub(F, n, w + i, v + i, t);
        else F->calls.sub(F, w + i, v + i, t);
    }
    return true;
}

size_t hecc_lanczos(const hecc_system *S, size_t steps)
{
    hecc_field F;
    hecc_field_init(&F, &(hecc_spec){.p = S->prime, .limbs = S->limbs, .degree = 1, .cpu = S->cpu});
    size_t done = 0;
    while (done < steps && (F.limbs == 1   ? step(&F, 1, S)
                            : F.limbs == 2 ? step(&F, 2, S)
                                           : step(&F, 0, S)))
        done++;
    return done;
}
