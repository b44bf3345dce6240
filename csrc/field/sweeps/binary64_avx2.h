/* GF(2^m) for m <= 64, with four coefficients at a time by VPCLMULQDQ. */
#include "field/scalar/binary64.h"

#include "field/sweeps/avx2.h"

typedef fv fv_factor;

/* The products of lanes 0 and 2, and those of lanes 1 and 3. */
typedef struct {
    fv even, odd;
} fvw;

INLINE fv fv_splat(UNUSED const hecc_field *F, fe a) { return _mm256_set1_epi64x((i64)a); }
INLINE fv fv_add(UNUSED const hecc_field *F, fv a, fv b) { return a ^ b; }
#define fv_sub fv_add

INLINE fvw fvw_zero(void) { return (fvw){fv_zero(), fv_zero()}; }

INLINE void fvw_add(fvw *w, fv_factor k, fv a)
{
    w->even ^= _mm256_clmulepi64_epi128(a, k, 0);
    w->odd ^= _mm256_clmulepi64_epi128(a, k, 1);
}

/* As fw_reduce. */
INLINE fv fvw_reduce(const hecc_field *F, fvw w)
{
    const fv inverse = fv_splat(F, F->p_inverse), modulus = fv_splat(F, F->modulus[0]);
    const fvw q = {_mm256_clmulepi64_epi128(w.even, inverse, 0),
                   _mm256_clmulepi64_epi128(w.odd, inverse, 0)};
    fv high = _mm256_unpackhi_epi64(w.even ^ _mm256_clmulepi64_epi128(q.even, modulus, 0),
                                    w.odd ^ _mm256_clmulepi64_epi128(q.odd, modulus, 0));
    if (unlikely(F->modulus[1])) high ^= _mm256_unpacklo_epi64(q.even, q.odd);
    return high;
}
