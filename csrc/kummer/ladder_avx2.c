/* The ladder with a point's four coordinates in four lanes, after Bernstein, Chuengsatiansup, Lange
 * and Schwabe, "Kummer strikes back". Constant time: no value is ever subnormal, infinite or NaN.
 * It needs AVX2, FMA and -ffp-contract=off. It is no instance of ladder.c, since its Hadamard
 * transform mixes the lanes, which no operation of a field does.
 *
 * An element is a sum of three doubles, which are multiples of 1, 2^43 and 2^85. Its size is s if
 * they are at most s times 2^42, 2^84 and 2^126. Sums are exact up to a size of 2^11. A step goes
 *
 *     size 1.01 -Hadamard-> 4.04 -product-> 44 -constant-> 1.01 -Hadamard-> 4.04 -square-> 44,
 *
 * and then by a constant to 1.01, or by a product to 115 and a carry to 1.01.
 */
#include <immintrin.h>

#include "kummer/point.h"

typedef __m256d lanes;
typedef struct {
    lanes limb[3];
} vector;

#define LIMB(i) UNROLLED_FOR (int i = 0; i < 3; i++)
#define fused_add _mm256_fmadd_pd
#define WRAP _mm256_set1_pd(0x1p-127) /* 2^127 = 1 */

static const double UNIT_OF[4] = {1, 0x1p43, 0x1p85, 0x1p127};

/* Adding this rounds anything below 2^51 units of the next limb to a whole number of them. */
INLINE lanes rounder(int i) { return _mm256_set1_pd(0x3p51 * UNIT_OF[i + 1]); }

INLINE vector sized(vector a, double size)
{
    LIMB(i)
    EACH (l) CHECK(__builtin_fabs(a.limb[i][l]) <= size * UNIT_OF[i + 1] / 2);
    return a;
}

/* A column of products, split exactly: `high` is the rounder plus what goes to the next limb, and
 * each product leaves an error of size at most 1 in `low`. */
typedef struct {
    lanes high, low;
} column;

INLINE column column_of(int i, lanes a, lanes b)
{
    const lanes high = fused_add(a, b, rounder(i));
    return (column){high, fused_add(a, b, rounder(i) - high)};
}

INLINE column column_plus(column c, lanes a, lanes b)
{
    const lanes high = fused_add(a, b, c.high);
    return (column){high, c.low + fused_add(a, b, c.high - high)};
}

INLINE vector gather(column c0, column c1, column c2)
{
    return (vector){{fused_add(c2.high - rounder(2), WRAP, c0.low), c1.low + (c0.high - rounder(0)),
                     c2.low + (c1.high - rounder(1))}};
}

/* For sizes s and t, the columns are at most st times 2^85, 2.5*2^126 and 3*2^168. They fit their
 * rounders while st < 341, and the result has size 2.5st + 3. */
INLINE vector product(vector a, vector b)
{
    const lanes *x = a.limb, *y = b.limb, wrapped = y[2] * WRAP;
    return gather(
        column_plus(column_plus(column_of(0, x[0], y[0]), x[1], wrapped), x[2], y[1] * WRAP),
        column_plus(column_plus(column_of(1, x[0], y[1]), x[1], y[0]), x[2], wrapped),
        column_plus(column_plus(column_of(2, x[0], y[2]), x[1], y[1]), x[2], y[0]));
}

INLINE vector square(vector a)
{
    const lanes *x = a.limb, doubled = x[0] + x[0], wrapped = x[2] * WRAP;
    return gather(column_plus(column_of(0, x[0], x[0]), x[1] + x[1], wrapped),
                  column_plus(column_of(1, x[1], doubled), x[2], wrapped),
                  column_plus(column_of(2, x[1], x[1]), x[2], doubled));
}

/* For integers below 2^12 and a size below 2^11, what is carried has a size below 2^-18. */
INLINE vector times_constants(vector a, lanes c)
{
    return sized(
        gather(column_of(0, a.limb[0], c), column_of(1, a.limb[1], c), column_of(2, a.limb[2], c)),
        1.01);
}

INLINE vector carry(vector a) { return times_constants(a, _mm256_set1_pd(1)); }

/* The Hadamard transform, with lanes 1 and 2 exchanged. Doing it again puts them back. */
INLINE vector transform(vector a)
{
    LIMB(i)
    {
        lanes v = fused_add(a.limb[i], (lanes){1, -1, 1, -1}, _mm256_permute_pd(a.limb[i], 5));
        a.limb[i] = fused_add(v, (lanes){1, 1, -1, -1}, _mm256_permute2f128_pd(v, v, 1));
    }
    return sized(a, 4.04);
}

INLINE vector to_lanes(const point *a)
{
    vector v;
    EACH (l) {
        const u128 x = as_integer(a->x[l]);
        v.limb[0][l] = (double)(i64)(x & (((u64)1 << 43) - 1));
        v.limb[1][l] = (double)(i64)(x >> 43 & (((u64)1 << 42) - 1)) * UNIT_OF[1];
        v.limb[2][l] = (double)(i64)(x >> 85) * UNIT_OF[2];
    }
    return carry(v);
}

/* The sum of the limbs is below p in size. With p added it is in range for one fold. */
INLINE void from_lanes(point *a, vector v)
{
    EACH (l) {
        const u128 x = (u128)(i64)v.limb[0][l] + ((u128)(i64)(v.limb[1][l] * 0x1p-43) << 43) +
                       ((u128)(i64)(v.limb[2][l] * 0x1p-85) << 85);
        a->x[l] = add(as_words(x + (~(u128)0 >> 1)), fe_zero(F));
    }
}

/* The step numbers are those of ladder.c. */
OUTLINE void steps(point pair[2], const point *divide, const uint8_t *k)
{
    const lanes e = {E[0], E[1], E[2], E[3]}, dual = {E_DUAL[0], E_DUAL[2], E_DUAL[1], E_DUAL[3]};
    const vector inverse = to_lanes(divide);
    vector doubled = to_lanes(pair), sum = to_lanes(pair + 1), own;
    for (int bit = SCALAR_BITS - 1; bit >= 0; bit--) {
        const lanes swap = _mm256_castsi256_pd(_mm256_set1_epi64x((i64)swap_mask(k, bit)));

        /* 1. To the dual coordinates. */
        doubled = transform(doubled), sum = transform(sum);
        LIMB(i) own.limb[i] = _mm256_blendv_pd(doubled.limb[i], sum.limb[i], swap);

        /* 2, 3. The product of both and the square of one, over the dual constants, and back. */
        sum = transform(times_constants(sized(product(doubled, sum), 44), dual));
        doubled = transform(times_constants(sized(square(own), 44), dual));

        /* 4. Square both, and divide each by its operands' difference. */
        sum = carry(sized(product(sized(square(sum), 44), inverse), 115));
        doubled = times_constants(sized(square(doubled), 44), e);
    }
    from_lanes(pair, doubled), from_lanes(pair + 1, sum);
    swap_pair(pair, swap_mask(k, -1));
}

/* The bounds need rounding to nearest, whatever mode the process has set. */
void hecc_kummer_steps_avx2(point pair[2], const point *divide, const uint8_t *k)
{
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST);
    steps(pair, divide, k);
    _mm_setcsr(mode);
    _mm256_zeroall();
}
