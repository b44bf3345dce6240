/* The third part of the field contract: neighbouring coefficients of a polynomial in one AVX2
 * register. A header defines `fe`, includes this one, and adds:
 *
 *   fv_add, fv_sub                   lane by lane
 *   fv_factor, fv_splat(F, fe)       one element, made ready to multiply all lanes
 *   fvw, fvw_zero, fvw_add(&w, factor, a), fvw_reduce      a sum of up to 2^30 such products
 *
 * A lane that holds no valid element gives a meaningless value, and does no other harm.
 */
#include <immintrin.h>

typedef __m256i fv;

#define FV_LANES ((int)(sizeof(fv) / sizeof(fe)))

INLINE fv fv_zero(void) { return _mm256_setzero_si256(); }
INLINE fv fv_load(const fe *a) { return _mm256_loadu_si256((const fv *)a); }
INLINE void fv_store(fe *out, fv a) { _mm256_storeu_si256((fv *)out, a); }

/* Keeps the first `count` lanes, and clears any others. */
INLINE fv fv_first(fv a, int count)
{
    static const _Alignas(64) i64 masks[8] = {-1, -1, -1, -1};
    return a & fv_load((const fe *)(masks + 4) - MIN(count, FV_LANES));
}
