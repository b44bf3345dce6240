/* A cyclic convolution modulo two primes below 2^50, in four lanes of doubles.
 *
 * The first level of a transform gives two halves. Lanes 0 and 1 hold the lower half modulo each
 * prime, and lanes 2 and 3 the upper. Entry 2^d + k of `roots` is for block k at depth d in each.
 */
#ifndef HECC_CARTIER_CONVOLVE_H
#define HECC_CARTIER_CONVOLVE_H

#include "common.h"

#ifdef HAVE_X86
#define HAVE_CONVOLVER 1
#else
#define HAVE_CONVOLVER 0
#endif

/* Each array has `half` aligned vectors. Roots and the transformed kernel are within q/2 of 0. */
typedef struct {
    size_t half;
    double primes[4], *roots, *kernel, *work;
} hecc_convolver;

/* Convolves n <= half values below 2^50 with the kernel. out[j] gets the results modulo prime j,
 * below twice that prime, with their indices negated. */
void hecc_convolve_avx2(const hecc_convolver *c, u64 *const *out, const u64 *values, size_t n);

#endif
