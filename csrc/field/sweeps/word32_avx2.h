/* GF(p) for any odd prime below 2^32, with four coefficients at a time. */

#define FIELD_TAKES(F) (is_prime_field(F, 1) && (F)->p[0] >> 32 == 0)
#define WORD_HAS_SPARE_BITS
#define MODULUS (F->p[0])
#define MODULUS_INVERSE (F->p_inverse)

#include "field/scalar/word.h"

#include "field/sweeps/avx2.h"

typedef fv fv_factor;

/* The sum of the products modulo 2^64, and the sum of their high halves. */
typedef struct {
    fv wrapped, high;
} fvw;

INLINE fv fv_splat(UNUSED const hecc_field *F, fe a) { return _mm256_set1_epi64x((i64)a); }

/* For |a - b| <= p. A negative lane has a high half of all ones, which masks p. */
INLINE fv fv_sub(const hecc_field *F, fv a, fv b)
{
    const fv difference = _mm256_sub_epi64(a, b);
    return _mm256_add_epi64(difference, _mm256_srli_epi64(difference, 32) & fv_splat(F, MODULUS));
}

INLINE fv fv_add(const hecc_field *F, fv a, fv b)
{
    return fv_sub(F, a, _mm256_sub_epi64(fv_splat(F, MODULUS), b));
}

INLINE fvw fvw_zero(void) { return (fvw){fv_zero(), fv_zero()}; }

INLINE void fvw_add(fvw *w, fv_factor k, fv a)
{
    const fv product = _mm256_mul_epu32(k, a);
    w->wrapped = _mm256_add_epi64(w->wrapped, product);
    w->high = _mm256_add_epi64(w->high, _mm256_srli_epi64(product, 32));
}

/* The high half of the multiple of p that has the low half of a. It is below p. */
INLINE fv cancelling(const hecc_field *F, fv a)
{
    const fv m = _mm256_mul_epu32(a, fv_splat(F, MODULUS_INVERSE));
    return _mm256_srli_epi64(_mm256_mul_epu32(m, fv_splat(F, MODULUS)), 32);
}

/* Two of Montgomery's steps of 32 bits. For n <= 2^30 products, the first leaves
 * 0 < t <= n*p^2/2^32 + p < p*2^32, so the second is a difference of two values below p. */
INLINE fv fvw_reduce(const hecc_field *F, fvw w)
{
    const fv low = _mm256_sub_epi64(w.wrapped, _mm256_slli_epi64(w.high, 32));
    fv t = _mm256_add_epi64(_mm256_add_epi64(w.high, fv_splat(F, MODULUS)),
                            _mm256_srli_epi64(low, 32));
    t = _mm256_sub_epi64(t, cancelling(F, w.wrapped));
    return fv_sub(F, _mm256_srli_epi64(t, 32), cancelling(F, t));
}
