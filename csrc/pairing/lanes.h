/* GF(p^4) = GF(p)[w]/(w^4 - beta) in the four lanes of AVX2, for primes the size of the paper's.
 *
 * Lane k holds the coefficient of w^k, below 3p, in digits of 28 bits. Products are Montgomery's
 * with R = 2^336. It needs beta <= 3 and 36*beta*p < R. An output may be an input. */
#ifndef HECC_PAIRING_LANES_H
#define HECC_PAIRING_LANES_H

#include "pairing/prime.h"

#define LANE_DIGITS 12
#define LANE_DIGIT_BITS 28
#define LANE_BITS (LANE_DIGITS * LANE_DIGIT_BITS)

typedef struct {
    _Alignas(32) u64 digits[LANE_DIGITS][4];
} lanes;

typedef struct {
    lanes p, one; /* p in every lane, and R modulo p in the first */
    u64 inverse;  /* -1/p modulo 2^28 */
    u64 beta;
    int limbs; /* 5 or 6 */
} lane_field;

typedef struct {
    /* These two only change the radix. */
    void (*load)(const lane_field *V, lanes *out, const fp *const coefficients[4]);
    void (*store)(const lane_field *V, fp coefficients[4], const lanes *a);
    void (*mul)(const lane_field *V, lanes *out, const lanes *a, const lanes *b);
    void (*mul_sparse)(const lane_field *V, lanes *out, const lanes *a,
                       const lanes *b); /* no w^3 */
    void (*sqr)(const lane_field *V, lanes *out, const lanes *a);
    void (*sqr_unitary)(const lane_field *V, lanes *out, const lanes *a);
} lane_calls;

extern const lane_calls hecc_lanes_avx2;

#endif
