/* GF(2^61 - 1) in four lanes: plain values in limbs of 31 and 30 bits. */

#define LIMBS 2
#define RADIX 31
#define LANE_SHIFT 0

#include "lanes/avx2.h"

/* low + high*2^31, for |low|, |high| < 2^63 - 2^33, with |top limb| <= 2^29 + 5 in the result.
 * AVX2 has no signed shift of 64 bits, so each carry is taken from a value made positive. */
INLINE fz carry(lanes low, lanes high)
{
    const i64 mask31 = 0x7fffffff, mask30 = 0x3fffffff;
    const u64 sign = (u64)1 << 63;
    low = wrapping_add(low, sign + (1 << 30));
    high = wrapping_add(high + shift_down(low, 31), sign + (1 << 29) - (sign >> 31));
    low = (low & mask31) + shift_down(high, 30); /* 2^61 = 1; this is 2^33 + 2^30 too large */
    high = (high & mask30) + shift_down(low, 31) - (4 + (1 << 29));
    return (fz){{(low & mask31) - (1 << 30), high}, 1, false};
}

/* 2^62 = 2. The low column is then at most 5*(2^60 + 2*2^58) and a little more, below 2^63. */
INLINE fz fz_reduce(UNUSED const hecc_field *F, const fz_sum *s)
{
    return carry(s->column[0] + s->column[2] + s->column[2], s->column[1]);
}

INLINE fz fz_tidy(UNUSED const hecc_field *F, fz a) { return carry(a.limb[0], a.limb[1]); }
