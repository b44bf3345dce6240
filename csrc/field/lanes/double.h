/* GF(p) for p < 2^50 in four lanes of doubles, with AVX2 and fused multiply-add.
 *
 * A lane holds an integer v, exactly, with |v| <= bound*p/64. As in scalar/signed_word.h, the
 * compiler carries the bounds, and an operand is tidied where it has to be. The file must be
 * compiled with -ffp-contract=off: the rounding of each product is part of the method.
 */
#include <immintrin.h>

#include "field/field.h"

/* From 2^50 on, scalar products are faster. */
#define FIELD_TAKES(F) (is_prime_field(F, 1) && (F)->p[0] >> 50 == 0)
#define FIELD_ODD
#define STORED_WORDS 1
#define LANES 4
#define LANE_WORDS 1
#define LANE_ALIGNMENT 32
#define LANES_HOLD_WALKS

#define BOUND_AT_REST 63 /* so that |v| < p, and only zero is zero */
#define BOUND_OF_SUM 512 /* |v| < 2^53 */
#define MAX_WEIGHT 16384 /* of a product, which is the product of its factors' bounds */

typedef double lanes __attribute__((vector_size(32), aligned(8)));
typedef lanes fe;

typedef struct {
    lanes v;
    int bound;
} fz, fz_sum;

INLINE double modulus(const hecc_field *F) { return (double)(i64)F->p[0]; }

INLINE fz fz_make(UNUSED const hecc_field *F, lanes v, int bound)
{
    CHECK(bound <= BOUND_OF_SUM);
    for (int l = 0; l < LANES; l++)
        CHECK(v[l] == (double)(i64)v[l] && 64 * llabs((i64)v[l]) <= bound * (i64)F->p[0]);
    return (fz){v, bound};
}

/* v - q*p, where q is the integer nearest to v/p after two roundings, each of 2^-53 in ratio. */
INLINE lanes less_multiple(const hecc_field *F, lanes v)
{
    const lanes q =
        _mm256_round_pd(v * (1 / modulus(F)), _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    return _mm256_fnmadd_pd(q, _mm256_set1_pd(modulus(F)), v);
}

/* |v/p| <= 8, so that q is off by at most 1/2 + 2^-48. */
INLINE fz fz_tidy(const hecc_field *F, fz a) { return fz_make(F, less_multiple(F, a.v), 33); }

/* ab = high + low exactly. The rounding of `high` is a third error, so q differs from ab/p by at
 * most 1/2 + 3.01*2^-53*weight*p/4096, and that is below (33 + 3*weight/512)/64. The difference
 * high - q*p is an integer below 2^53, which the fused operation gives exactly. */
INLINE fz fz_product(const hecc_field *F, fz a, fz b)
{
    if (a.bound * b.bound > MAX_WEIGHT && a.bound >= b.bound) a = fz_tidy(F, a);
    if (a.bound * b.bound > MAX_WEIGHT) b = fz_tidy(F, b);
    if (a.bound * b.bound > MAX_WEIGHT) a = fz_tidy(F, a);
    const lanes high = a.v * b.v, low = _mm256_fmsub_pd(a.v, b.v, high);
    return fz_make(F, less_multiple(F, high) + low, 34 + 3 * a.bound * b.bound / 512);
}

INLINE fz fz_add(const hecc_field *F, fz a, fz b)
{
    if (a.bound + b.bound > BOUND_OF_SUM && a.bound >= b.bound) a = fz_tidy(F, a);
    if (a.bound + b.bound > BOUND_OF_SUM) b = fz_tidy(F, b);
    if (a.bound + b.bound > BOUND_OF_SUM) a = fz_tidy(F, a);
    return fz_make(F, a.v + b.v, a.bound + b.bound);
}

INLINE fz fz_neg(const hecc_field *F, fz a) { return fz_make(F, -a.v, a.bound); }
INLINE fz fz_sub(const hecc_field *F, fz a, fz b) { return fz_add(F, a, fz_neg(F, b)); }

/* Doubles cannot hold a sum of unreduced products, so each is reduced at once. */
INLINE void fz_sum_start(const hecc_field *F, fz_sum *s, fz a, fz b) { *s = fz_product(F, a, b); }
INLINE void fz_sum_square(const hecc_field *F, fz_sum *s, fz a) { *s = fz_product(F, a, a); }
INLINE fz fz_reduce(UNUSED const hecc_field *F, const fz_sum *s) { return *s; }

INLINE void fz_sum_add(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    *s = fz_add(F, *s, fz_product(F, a, b));
}

INLINE void fz_sum_sub(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    *s = fz_sub(F, *s, fz_product(F, a, b));
}

INLINE fz fz_load(const hecc_field *F, fe a) { return fz_make(F, a, BOUND_AT_REST); }

INLINE fe fz_keep(const hecc_field *F, fz a)
{
    return a.bound > BOUND_AT_REST ? fz_tidy(F, a).v : a.v;
}

INLINE unsigned fe_zero_lanes(UNUSED const hecc_field *F, fe a)
{
    return (unsigned)_mm256_movemask_pd((__m256d)(a == 0));
}

/* Below 2^52 an integer is the mantissa of its sum with 2^52. */
INLINE void fe_integers(const hecc_field *F, u64 low[LANES], const fe *a)
{
    const lanes shift = _mm256_set1_pd(0x1p52);
    const lanes integer = *a + _mm256_and_pd(_mm256_set1_pd(modulus(F)), (__m256d)(*a < 0));
    _mm256_storeu_si256((__m256i *)low, (__m256i)(integer + shift) ^ (__m256i)shift);
}

INLINE void fe_gather(fe *out, const u64 *const entries[LANES], size_t count)
{
    const double *const *at = (const double *const *)entries;
    UNROLLED_FOR (size_t j = 0; j < count; j += 2) {
        const __m256d even = _mm256_loadu2_m128d(at[2] + j, at[0] + j);
        const __m256d odd = _mm256_loadu2_m128d(at[3] + j, at[1] + j);
        out[j] = _mm256_unpacklo_pd(even, odd), out[j + 1] = _mm256_unpackhi_pd(even, odd);
    }
}

static void fe_set_lane(const hecc_field *F, fe *a, int lane, const u64 *word)
{
    u64 value;
    F->calls.to_integer(F, &value, word);
    (*a)[lane] = (double)(i64)(value - (F->p[0] & -(u64)(value > F->p[0] / 2)));
}

static void fe_get_lane(const hecc_field *F, u64 *word, const fe *a, int lane)
{
    const i64 value = (i64)(*a)[lane];
    F->calls.from_integer(F, word, &(u64){(u64)value + (F->p[0] & (u64)(value >> 63))});
}
