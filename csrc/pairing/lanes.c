/* The calls of lanes.h. All four coordinates of a product are one sum of products of vectors.
 * It is no instance of tower.c, since its lanes hold the parts of one element and must mix. */
#include "pairing/lanes.h"

#include <immintrin.h>

typedef __m256i vector;

#define DIGIT_MASK _mm256_set1_epi64x(((i64)1 << LANE_DIGIT_BITS) - 1)
#define DIGITS(a) ((vector *)(a)->digits)
#define EACH_DIGIT(i) UNROLLED_FOR (int i = 0; i < LANE_DIGITS; i++)
#define PICK(a, i, j, k, l) _mm256_permute4x64_epi64(a, _MM_SHUFFLE(l, k, j, i))

static void load(const lane_field *V, lanes *out, const fp *const c[4])
{
    vector words[6];
    UNROLLED_FOR (int i = 0; i < 6; i++)
        words[i] = i < 5 || V->limbs > 5 ? _mm256_setr_epi64x((i64)c[0]->w[i], (i64)c[1]->w[i],
                                                              (i64)c[2]->w[i], (i64)c[3]->w[i])
                                         : _mm256_setzero_si256();
    EACH_DIGIT (i) {
        const int word = LANE_DIGIT_BITS * i / 64, shift = LANE_DIGIT_BITS * i % 64;
        vector digit = _mm256_srli_epi64(words[word], shift);
        if (shift + LANE_DIGIT_BITS > 64) digit |= _mm256_slli_epi64(words[word + 1], 64 - shift);
        DIGITS(out)[i] = digit & DIGIT_MASK;
    }
}

static void store(UNUSED const lane_field *V, fp c[4], const lanes *a)
{
    memset(c, 0, 4 * sizeof *c);
    for (int i = 0; i < LANE_DIGITS; i++) {
        const int word = LANE_DIGIT_BITS * i / 64, shift = LANE_DIGIT_BITS * i % 64;
        for (int k = 0; k < 4; k++) {
            const u128 digit = (u128)a->digits[i][k] << shift;
            c[k].w[word] |= (u64)digit, c[k].w[word + 1] |= (u64)(digit >> 64);
        }
    }
}

/* The right factors carry small multipliers, which add up to at most 4*beta <= 12 in a lane. */
typedef struct {
    vector left[LANE_DIGITS], right[LANE_DIGITS];
} term;

/* sum + a*b. The empty asm keeps the compiler from gathering the products first, and spilling. */
INLINE vector accumulate(vector sum, vector a, vector b)
{
    sum = _mm256_add_epi64(sum, _mm256_mul_epu32(a, b));
    __asm__("" : "+x"(sum));
    return sum;
}

/* A digit times 12 is below 2^32, and a column is below 12*(12 + 1)*2^56 < 2^64 with its carry.
 * The sum is below 4*beta*(3p)^2 < p*R, so the result is below 2p, or 3p with 1 added. */
INLINE void sum_of_products(const lane_field *V, lanes *out, const term *terms, int count,
                            bool plus_one)
{
    const vector inverse = _mm256_set1_epi64x((i64)V->inverse), *p = DIGITS(&V->p);
    vector t[LANE_DIGITS];
    EACH_DIGIT (j) t[j] = _mm256_setzero_si256();
    _Pragma("GCC unroll 1") for (int i = 0; i < LANE_DIGITS; i++)
    {
        __asm__("" : "+r"(terms), "+r"(p)); /* or their loads are hoisted, and spilled */
        UNROLLED_FOR (int k = 0; k < count; k++) {
            const vector digit = terms[k].left[i];
            EACH_DIGIT (j) t[j] = accumulate(t[j], digit, terms[k].right[j]);
        }
        const vector m = _mm256_mul_epu32(t[0], inverse) & DIGIT_MASK;
        t[1] =
            _mm256_add_epi64(t[1], _mm256_srli_epi64(accumulate(t[0], m, p[0]), LANE_DIGIT_BITS));
        UNROLLED_FOR (int j = 1; j < LANE_DIGITS; j++) t[j - 1] = accumulate(t[j], m, p[j]);
        t[LANE_DIGITS - 1] = _mm256_setzero_si256();
    }
    vector carry = _mm256_setzero_si256();
    EACH_DIGIT (j) {
        if (plus_one) t[j] = _mm256_add_epi64(t[j], DIGITS(&V->one)[j]);
        carry = _mm256_add_epi64(carry, t[j]);
        DIGITS(out)[j] = carry & DIGIT_MASK;
        carry = _mm256_srli_epi64(carry, LANE_DIGIT_BITS);
    }
    CHECK(_mm256_testz_si256(carry, carry));
}

#define TIMES(a, i, j, k, l) _mm256_mul_epu32(a, _mm256_setr_epi64x(i, j, k, l))

/* Term k is b's coefficient of w^k, times a*w^k. */
INLINE void product(const lane_field *V, lanes *out, const lanes *a, const lanes *b, int count)
{
    const i64 beta = (i64)V->beta;
    term t[4];
    EACH_DIGIT (i) {
        const vector x = t[0].right[i] = DIGITS(a)[i];
        UNROLLED_FOR (int k = 0; k < count; k++)
            t[k].left[i] = _mm256_set1_epi64x((i64)b->digits[i][k]);
        t[1].right[i] = TIMES(PICK(x, 3, 0, 1, 2), beta, 1, 1, 1);
        t[2].right[i] = TIMES(PICK(x, 2, 3, 0, 1), beta, beta, 1, 1);
        if (count > 3) t[3].right[i] = TIMES(PICK(x, 1, 2, 3, 0), beta, beta, beta, 1);
    }
    sum_of_products(V, out, t, count, false);
}

static void mul(const lane_field *V, lanes *out, const lanes *a, const lanes *b)
{
    product(V, out, a, b, 4);
}

static void mul_sparse(const lane_field *V, lanes *out, const lanes *a, const lanes *b)
{
    product(V, out, a, b, 3);
}

static void sqr(const lane_field *V, lanes *out, const lanes *a)
{
    const i64 beta = (i64)V->beta;
    term t[3];
    EACH_DIGIT (i) {
        const vector x = DIGITS(a)[i];
        t[0].left[i] = PICK(x, 0, 0, 0, 0), t[0].right[i] = TIMES(x, 1, 2, 2, 2);
        t[1].left[i] = PICK(x, 1, 2, 1, 1);
        t[1].right[i] = TIMES(PICK(x, 3, 3, 1, 2), 2 * beta, 2 * beta, 1, 2);
        t[2].left[i] = PICK(x, 2, 2, 3, 3), t[2].right[i] = TIMES(t[2].left[i], beta, 0, beta, 0);
    }
    sum_of_products(V, out, t, 3, false);
}

/* As in tower.c: the coefficients of 1 and w^2 are 1 + 4*beta*a1*a3 and 4*a0*a2. */
static void sqr_unitary(const lane_field *V, lanes *out, const lanes *a)
{
    const i64 beta = (i64)V->beta;
    term t[2];
    EACH_DIGIT (i) {
        const vector x = DIGITS(a)[i];
        t[0].left[i] = PICK(x, 1, 0, 0, 0);
        t[0].right[i] = TIMES(PICK(x, 3, 1, 2, 3), 4 * beta, 2, 4, 2);
        t[1].left[i] = PICK(x, 0, 2, 0, 1);
        t[1].right[i] = TIMES(PICK(x, 0, 3, 0, 2), 0, 2 * beta, 0, 2);
    }
    sum_of_products(V, out, t, 2, true);
}

const lane_calls hecc_lanes_avx2 = {load, store, mul, mul_sparse, sqr, sqr_unitary};
