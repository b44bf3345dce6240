/* Four elements of a word-size prime field in AVX2 registers: what the vector fields share.
 *
 * An element is LIMBS signed limbs in base 2^RADIX. A tidy one has every limb but the top one in
 * [-2^(RADIX-1), 2^(RADIX-1)), a top limb smaller than that, and a value below p in size. So only
 * zero has all limbs zero. It stands for the value divided by 2^LANE_SHIFT.
 *
 * As in signed_word.h, the compiler carries bounds, and an operand is tidied where it has to be.
 * The including header defines fz_reduce and fz_tidy, whose results are tidy.
 */
#include <immintrin.h>

#include "field/field.h"

#define LANES 4
#define FIELD_ODD
#define MAX_WEIGHT 5 /* of a sum of products */

typedef i64 lanes __attribute__((vector_size(32), aligned(8)));
typedef u64 unsigned_lanes __attribute__((vector_size(32), aligned(8)));

typedef struct {
    lanes limb[LIMBS];
} fe;

/* A sum of `bound` tidy values or their negatives. If all are negatives, a limb may reach
 * bound*2^(RADIX-1), and otherwise it stays below. */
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

INLINE fz fz_tidy(const hecc_field *F, fz a);

INLINE lanes shift_down(lanes a, int bits) { return (lanes)((unsigned_lanes)a >> bits); }
INLINE lanes wrapping_add(lanes a, u64 b) { return (lanes)((unsigned_lanes)a + b); }

/* The product of the low 32 bits, as signed. */
INLINE lanes times(lanes a, lanes b) { return (lanes)_mm256_mul_epi32((__m256i)a, (__m256i)b); }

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

/* Bit l is set if lane l of a kept value is zero. */
INLINE unsigned fe_zero_lanes(UNUSED const hecc_field *F, fe a)
{
    lanes any = {0};
    EACH_LIMB (i) any |= a.limb[i];
    return (unsigned)_mm256_movemask_pd((__m256d)(any == 0));
}

INLINE void split(i64 *limbs, i128 value)
{
    for (int i = 0; i < LIMBS - 1; i++) {
        limbs[i] = (i64)((u64)value << (64 - RADIX)) >> (64 - RADIX);
        value = (value - limbs[i]) >> RADIX;
    }
    limbs[LIMBS - 1] = (i64)value;
}

/* A stored word is a*2^64, and a lane a*2^LANE_SHIFT. This is word*2^(exponent - 64). */
static u64 rescale(const hecc_field *F, u64 word, int exponent)
{
    F->calls.mul(F, &word, &word, &F->powers_of_two[exponent]);
    F->calls.to_integer(F, &word, &word);
    return word;
}

static void fe_set_lane(const hecc_field *F, fe *a, int lane, const u64 *word)
{
    i64 limbs[LIMBS];
    u64 value = rescale(F, *word, LANE_SHIFT);
    split(limbs, value > *F->p / 2 ? (i128)value - *F->p : value);
    EACH_LIMB (i) a->limb[i][lane] = limbs[i];
}

static void fe_get_lane(const hecc_field *F, u64 *word, const fe *a, int lane)
{
    i128 value = 0;
    EACH_LIMB (i) value += (i128)a->limb[i][lane] * ((i128)1 << RADIX * i);
    CHECK(-(i128)*F->p < value && value < *F->p);
    *word = rescale(F, (u64)(value < 0 ? value + *F->p : value), 128 - LANE_SHIFT);
}

/* One inversion for the four lanes. */
OUTLINE fe fe_invert_lanes(const hecc_field *F, fe a)
{
    u64 value[LANES], prefix[LANES + 1] = {F->one[0]}, inverse;
    for (int l = 0; l < LANES; l++) {
        fe_get_lane(F, &value[l], &a, l);
        F->calls.mul(F, &prefix[l + 1], &prefix[l], &value[l]);
    }
    F->calls.inv(F, &inverse, &prefix[LANES]);
    for (int l = LANES - 1; l >= 0; l--) {
        F->calls.mul(F, &prefix[l], &prefix[l], &inverse);
        F->calls.mul(F, &inverse, &inverse, &value[l]);
        fe_set_lane(F, &a, l, &prefix[l]);
    }
    return a;
}

static void lanes_init(hecc_field *F)
{
    fe one = {0};
    fe_set_lane(F, &one, 0, F->one);
    EACH_LIMB (i) F->lane_one[i] = one.limb[i][0];
    split(F->lane_p, *F->p);
}
