/* GF(2^61 - 1) in the four lanes of AVX2 registers.
 *
 * An element is a plain value in two signed limbs, low + high*2^31. A tidy one has low in
 * [-2^30, 2^30) and |high| <= 2^29 + 5. It is below p in size, so only zero has both limbs zero.
 * As in scalar/signed_word.h, the compiler carries bounds, and tidies an operand where it must.
 */
#include <immintrin.h>

#include "field/field.h"

#define P61 (((i64)1 << 61) - 1)
#define LIMBS 2

#define FIELD_TAKES(F) (is_prime_field(F, 1) && (F)->p[0] == P61)
#define FIELD_ODD
#define STORED_WORDS 1
#define LANES 4
#define LANE_WORDS LIMBS
#define LANE_ALIGNMENT 32

#define MAX_WEIGHT 5 /* of a sum of products */

typedef i64 lanes __attribute__((vector_size(32), aligned(8)));
typedef u64 unsigned_lanes __attribute__((vector_size(32), aligned(8)));

typedef struct {
    lanes limb[LIMBS];
} fe;

/* A sum of `bound` tidy values or their negatives. If all are negatives, a limb may reach
 * bound*2^30, and otherwise it stays below. */
typedef struct {
    lanes limb[LIMBS];
    int bound;
    bool reaches_top;
} fz;

typedef struct {
    lanes column[2 * LIMBS];
    int weight, products; /* the weight adds up the products of the factors' bounds */
} fz_sum;

#define EACH_LIMB(i) UNROLLED_FOR (int i = 0; i < LIMBS; i++)

INLINE lanes shift_down(lanes a, int bits) { return (lanes)((unsigned_lanes)a >> bits); }
INLINE lanes wrapping_add(lanes a, u64 b) { return (lanes)((unsigned_lanes)a + b); }

/* The product of the low 32 bits, as signed. */
INLINE lanes times(lanes a, lanes b) { return (lanes)_mm256_mul_epi32((__m256i)a, (__m256i)b); }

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

INLINE fz fz_load(UNUSED const hecc_field *F, fe a)
{
    fz z = {.bound = 1};
    EACH_LIMB (i) z.limb[i] = a.limb[i];
    return z;
}

INLINE fe fz_keep(const hecc_field *F, fz a)
{
    fe kept;
    if (a.bound > 1 || a.reaches_top) a = fz_tidy(F, a);
    EACH_LIMB (i) kept.limb[i] = a.limb[i];
    return kept;
}

INLINE fz fz_add(UNUSED const hecc_field *F, fz a, fz b)
{
    EACH_LIMB (i) a.limb[i] += b.limb[i];
    a.bound += b.bound, a.reaches_top &= b.reaches_top;
    CHECK(a.bound <= 16);
    return a;
}

INLINE fz fz_neg(UNUSED const hecc_field *F, fz a)
{
    EACH_LIMB (i) a.limb[i] = -a.limb[i];
    a.reaches_top = true;
    return a;
}

INLINE fz fz_sub(const hecc_field *F, fz a, fz b) { return fz_add(F, a, fz_neg(F, b)); }

/* A factor's limbs must fit 32 bits with their sign. */
INLINE fz fz_factor(const hecc_field *F, fz a)
{
    if (a.bound + a.reaches_top > 2) a = fz_tidy(F, a);
    EACH_LIMB (i)
        for (int l = 0; l < LANES; l++) CHECK(a.limb[i][l] == (int32_t)a.limb[i][l]);
    return a;
}

/* Leaves a weight of 1 for each product that may follow. */
INLINE void fz_sum_with(const hecc_field *F, fz_sum *s, fz a, fz b, bool subtract)
{
    int room = MAX_WEIGHT - s->weight - (3 - s->products);
    a = fz_factor(F, a), b = fz_factor(F, b);
    if (a.bound * b.bound > room && a.bound > 1) a = fz_tidy(F, a);
    if (a.bound * b.bound > room) b = fz_tidy(F, b);
    EACH_LIMB (i)
        EACH_LIMB (j) {
            lanes product = times(a.limb[i], b.limb[j]);
            s->column[i + j] += subtract ? -product : product;
        }
    s->weight += a.bound * b.bound, s->products++;
    CHECK(s->weight <= MAX_WEIGHT);
}

INLINE void fz_sum_add(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    fz_sum_with(F, s, a, b, false);
}
INLINE void fz_sum_sub(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    fz_sum_with(F, s, a, b, true);
}

INLINE void fz_sum_start(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    *s = (fz_sum){0};
    fz_sum_add(F, s, a, b);
}

INLINE void fz_sum_square(const hecc_field *F, fz_sum *s, fz a)
{
    if (a.bound > 1) a = fz_tidy(F, a);
    fz_sum_start(F, s, a, a);
}

INLINE unsigned fe_zero_lanes(UNUSED const hecc_field *F, fe a)
{
    lanes any = {0};
    EACH_LIMB (i) any |= a.limb[i];
    return (unsigned)_mm256_movemask_pd((__m256d)(any == 0));
}

/* A stored word is a*2^64 = 8a, so that both conversions are rotations of 61 bits. */
static void fe_set_lane(UNUSED const hecc_field *F, fe *a, int lane, const u64 *word)
{
    i64 value = (i64)(*word >> 3 | (*word & 7) << 58);
    value -= P61 & -(value >> 60);
    const i64 high = (value + (1 << 30)) >> 31;
    a->limb[0][lane] = value - high * ((i64)1 << 31), a->limb[1][lane] = high;
}

static void fe_get_lane(UNUSED const hecc_field *F, u64 *word, const fe *a, int lane)
{
    const i64 value = a->limb[0][lane] + a->limb[1][lane] * ((i64)1 << 31);
    CHECK(-P61 < value && value < P61);
    const u64 plain = (u64)(value + (P61 & value >> 63));
    *word = (plain << 3 & P61) | plain >> 58;
}
