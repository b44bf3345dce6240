/* The registers of contract.h, on AVX2. A header defines `fe`, and then includes this one. */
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
