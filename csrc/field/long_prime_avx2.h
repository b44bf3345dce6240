/* Four products at once modulo a prime of 224 to 256 bits, with AVX2 and FMA. It needs rounding to
 * nearest, and -ffp-contract=off.
 *
 * An element is a plain value in six signed limbs of 44 bits, held in doubles. Its size is s if
 * they are at most s*2^43, give or take 2^9 for each unit. The compiler carries the sizes, and an
 * operand is tidied where it has to be. A product has size 1 and is below p in absolute value, so
 * only zero has all its limbs zero. The top limb of a sum of 64 products still has size 1, and
 * needs no carry.
 */
#include <immintrin.h>

#include "field/field.h"

#define FIELD_TAKES(F) (is_prime_field(F, 4) && (F)->p[3] >> 31)
#define LIMBS 6
#define MAX_WEIGHT 12 /* of a product, which is the product of its factors' sizes */
#define EACH_LIMB(i) UNROLLED_FOR (int i = 0; i < LIMBS; i++)
#define EACH_LANE(l) UNROLLED_FOR (int l = 0; l < 4; l++)

typedef __m256d lanes;

typedef struct {
    lanes low;    /* limbs 0 to 3 */
    __m128d high; /* and 4 and 5 */
    int size;
} element;

/* Four elements, each in a lane. */
typedef struct {
    lanes limb[LIMBS];
} vector;

typedef struct {
    double p[LIMBS], inverse;  /* 2^220/p */
    double fold[LIMBS][LIMBS]; /* the powers from 2^264 on modulo p, at most p/2 */
} modulus;

#define everywhere _mm256_set1_pd
#define fused_add _mm256_fmadd_pd
#define ROUNDER                                                                      \
    everywhere(0x3p95) /* adding it rounds anything below 2^95 to a multiple of 2^44 \
                        */

INLINE element element_get(const double *a)
{
    return (element){_mm256_loadu_pd(a), _mm_loadu_pd(a + 4), 1};
}

INLINE void element_put(double *out, element a)
{
    _mm256_storeu_pd(out, a.low), _mm_storeu_pd(out + 4, a.high);
}

INLINE element sum(element a, element b)
{
    return (element){a.low + b.low, a.high + b.high, a.size + b.size};
}

INLINE element gap(element a, element b)
{
    return (element){a.low - b.low, a.high - b.high, a.size + b.size};
}

INLINE element twice(element a) { return sum(a, a); }

INLINE bool product_is_zero(element a)
{
    return _mm256_movemask_pd((lanes)(a.low == 0)) == 15 &&
           _mm_movemask_pd((__m128d)(a.high == 0)) == 3;
}

INLINE void transpose(lanes out[4], lanes a, lanes b, lanes c, lanes d)
{
    const lanes ab0 = _mm256_unpacklo_pd(a, b), ab1 = _mm256_unpackhi_pd(a, b);
    const lanes cd0 = _mm256_unpacklo_pd(c, d), cd1 = _mm256_unpackhi_pd(c, d);
    out[0] = _mm256_permute2f128_pd(ab0, cd0, 0x20),
    out[1] = _mm256_permute2f128_pd(ab1, cd1, 0x20);
    out[2] = _mm256_permute2f128_pd(ab0, cd0, 0x31),
    out[3] = _mm256_permute2f128_pd(ab1, cd1, 0x31);
}

INLINE vector gather(element a, element b, element c, element d)
{
    vector v;
    const lanes even = _mm256_set_m128d(c.high, a.high), odd = _mm256_set_m128d(d.high, b.high);
    transpose(v.limb, a.low, b.low, c.low, d.low);
    v.limb[4] = _mm256_unpacklo_pd(even, odd), v.limb[5] = _mm256_unpackhi_pd(even, odd);
    return v;
}

typedef struct {
    element at[4];
} four;

/* Of a vector of size 1. */
INLINE four scatter(const vector *v)
{
    lanes low[4];
    transpose(low, v->limb[0], v->limb[1], v->limb[2], v->limb[3]);
    const lanes even = _mm256_unpacklo_pd(v->limb[4], v->limb[5]);
    const lanes odd = _mm256_unpackhi_pd(v->limb[4], v->limb[5]);
    return (four){{{low[0], _mm256_castpd256_pd128(even), 1},
                   {low[1], _mm256_castpd256_pd128(odd), 1},
                   {low[2], _mm256_extractf128_pd(even, 1), 1},
                   {low[3], _mm256_extractf128_pd(odd, 1), 1}}};
}

/* From a size of up to 2^9 to size 1. */
INLINE vector tidy(vector a)
{
    UNROLLED_FOR (int i = LIMBS - 2; i >= 0; i--) {
        const lanes high = (a.limb[i] + ROUNDER) - ROUNDER;
        a.limb[i] -= high, a.limb[i + 1] = fused_add(high, everywhere(0x1p-44), a.limb[i + 1]);
    }
    return a;
}

/* A sum of products, split exactly: `high` is the rounder plus a multiple of 2^44, and each product
 * adds at most 2^43 to `low`. */
typedef struct {
    lanes high, low;
} column;

INLINE column column_plus(column c, lanes a, lanes b)
{
    const lanes high = fused_add(a, b, c.high);
    EACH_LANE (l) CHECK(0x2p95 < high[l] && high[l] < 0x4p95);
    c = (column){high, c.low + fused_add(a, b, c.high - high)};
    __asm__ volatile("" : "+x"(c.high), "+x"(c.low)); /* keeps the order of the source */
    return c;
}

/* What it gives to the next limb. */
INLINE lanes carried(column c)
{
    return fused_add(c.high, everywhere(0x1p-44), everywhere(-0x3p51));
}

#define NOTHING everywhere(-0.0) /* the compiler drops a sum with it */

/* For a weight up to 12, the six top limbs of the product have sizes that add up to less than 142.
 * Folding them leaves a value below 142*2^42*p + 37*2^263 < 2^49.4*p. Five roundings take its
 * quotient by p less than 0.42 from the truth, so the remainder is below 0.92p. */
OUTLINE void multiply(const modulus *M, vector *out, const vector *a, const vector *b)
{
    lanes t[2 * LIMBS], carry = NOTHING;
    column
        c[2 * LIMBS]; /* row by row, so that neighbouring instructions do not wait for each other */
    UNROLLED_FOR (int k = 0; k < 2 * LIMBS; k++) c[k] = (column){ROUNDER, NOTHING};
    UNROLLED_FOR (int k = 0; k < 2 * LIMBS - 1; k++) {
        EACH_LIMB (j)
            if (k < LIMBS) c[k + j] = column_plus(c[k + j], a->limb[k], b->limb[j]);
        t[k] = c[k].low + carry, carry = carried(c[k]);
        __asm__(""
                : "+r"(b), "+m"(t[k])); /* or b stays in registers, and the columns are spilled */
    }
    t[2 * LIMBS - 1] = carry, carry = NOTHING;
    EACH_LIMB (j) c[j] = (column){ROUNDER, t[j]};
    EACH_LIMB (k)
        EACH_LIMB (j) c[j] = column_plus(c[j], t[LIMBS + k], everywhere(M->fold[k][j]));
    EACH_LIMB (j) t[j] = c[j].low + carry, carry = carried(c[j]);
    const lanes top =
        fused_add(carry, everywhere(0x1p44), fused_add(t[4], everywhere(0x1p-44), t[5]));
    const lanes minus_q =
        _mm256_round_pd(top * -M->inverse, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    lanes taken = NOTHING;
    EACH_LIMB (j) {
        c[j] = column_plus((column){ROUNDER, t[j]}, minus_q, everywhere(M->p[j]));
        out->limb[j] = c[j].low + taken, taken = carried(c[j]);
    }
    out->limb[5] = fused_add(carry + taken, everywhere(0x1p44), out->limb[5]);
    *out = tidy(*out);
    EACH_LANE (l)
        CHECK(__builtin_fabs(out->limb[5][l] + out->limb[4][l] * 0x1p-44) * M->inverse < 0.92);
}

/* ab, cd, ef and gh. The second factors are tidied if need be, and the first have a size up to 12.
 */
INLINE four products(const modulus *M, element a, element b, element c, element d, element e,
                     element f, element g, element h)
{
    vector left = gather(a, c, e, g), right = gather(b, d, f, h), out;
    CHECK(MAX(MAX(a.size, c.size), MAX(e.size, g.size)) <= MAX_WEIGHT);
    if (MAX(MAX(a.size * b.size, c.size * d.size), MAX(e.size * f.size, g.size * h.size)) >
        MAX_WEIGHT)
        right = tidy(right);
    multiply(M, &out, &left, &right);
    return scatter(&out);
}

/* From and to four words. */

static void limbs_from_words(double *out, const u64 *words)
{
    i64 carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        const int at = 44 * i / 64;
        const u128 pair = (u128)(at < 3 ? words[at + 1] : 0) << 64 | words[at];
        const i64 limb = (i64)(pair >> 44 * i % 64 & (((u64)1 << 44) - 1)) + carry;
        carry = (limb + ((i64)1 << 43)) >> 44;
        out[i] = (double)(limb - carry * ((i64)1 << 44));
    }
}

/* Of a value below p in absolute value. */
static void words_from_limbs(const hecc_field *F, u64 *out, const double *limbs)
{
    i128 rest = 0;
    for (int word = 0, i = 0; word < 4; word++) {
        for (; i < LIMBS && 44 * i < 64 * word + 64; i++)
            rest += (i128)(i64)limbs[i] * ((i128)1 << (44 * i - 64 * word));
        out[word] = (u64)rest, rest >>= 64;
    }
    u128 total = 0;
    for (int word = 0; word < 4 && rest < 0; word++)
        total = (total >> 64) + out[word] + F->p[word], out[word] = (u64)total;
}

static void modulus_init(modulus *M, const hecc_field *F)
{
    limbs_from_words(M->p, F->p);
    M->inverse = 0x1p92 / (double)((u128)F->p[3] << 64 | F->p[2]);
    u64 power[4] = {1}, opposite[4];
    for (int bit = 1; bit <= 44 * (2 * LIMBS - 1); bit++) {
        F->calls.add(F, power, power, power);
        if (bit % 44 || bit < 44 * LIMBS) continue;
        F->calls.sub(F, opposite, (const u64[4]){0}, power);
        double *limbs = M->fold[bit / 44 - LIMBS];
        limbs_from_words(limbs, opposite[3] < power[3] ? opposite : power);
        EACH_LIMB (i) limbs[i] *= opposite[3] < power[3] ? -1 : 1;
    }
}
