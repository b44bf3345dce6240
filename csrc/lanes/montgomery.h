/* GF(p) in four lanes, in Montgomery's form with R = 2^(LIMBS*RADIX), for p < R/32. */

#define LANE_SHIFT (LIMBS * RADIX)

#include "lanes/avx2.h"

INLINE lanes signed_shift_down(lanes a)
{
    const u64 sign = (u64)1 << 63;
    return shift_down(wrapping_add(a, sign), RADIX) - (i64)(sign >> RADIX);
}

INLINE lanes everywhere(i64 a) { return (lanes){a, a, a, a}; }

/* Brings the low limbs into their range, and leaves the value as it is. */
INLINE fz carry(lanes *limb)
{
    const i64 middle = (i64)1 << (RADIX - 1);
    fz a = {.bound = 1};
    UNROLLED_FOR (int i = 0; i < LIMBS - 1; i++) {
        lanes shifted = limb[i] + middle;
        limb[i + 1] += signed_shift_down(shifted);
        limb[i] = (shifted & (2 * middle - 1)) - middle;
    }
    EACH_LIMB (i) a.limb[i] = limb[i];
    return a;
}

/* The multiple of p that is taken off is at most R/2 + R/2^RADIX in size. So the result is at most
 * p/2 + p/2^RADIX + weight*p^2/R, which is below p for a weight up to 15. With two limbs of 31
 * bits, a column is at most (5 + 1)*2^60 + 2^32. */
INLINE fz fz_reduce(const hecc_field *F, const fz_sum *s)
{
    lanes column[2 * LIMBS];
    UNROLLED_FOR (int i = 0; i < 2 * LIMBS; i++) column[i] = s->column[i];
    const lanes inverse = everywhere((i64)(F->p_inverse << (32 - RADIX)));
    EACH_LIMB (i) {
        lanes m = (lanes)_mm256_srai_epi32((__m256i)times(column[i], inverse), 32 - RADIX);
        EACH_LIMB (j) column[i + j] -= times(m, everywhere(F->lane_p[j]));
        column[i + 1] += signed_shift_down(column[i]);
    }
    return carry(column + LIMBS);
}

/* A product with one, which is at most p/2: the weight is bound/2 <= 8, and the columns, whose
 * limbs have been carried, are those of weight 1. The top limb is at most 16*2^(RADIX-5). */
INLINE fz fz_tidy(const hecc_field *F, fz a)
{
    fz_sum s = {0};
    a = carry(a.limb);
    EACH_LIMB (i)
        EACH_LIMB (j) s.column[i + j] += times(a.limb[i], everywhere(F->lane_one[j]));
    return fz_reduce(F, &s);
}
