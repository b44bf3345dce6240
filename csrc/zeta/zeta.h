/* The hot loops of the methods that find L(T). Private like hecc.h, and read by cffi too. */
#ifndef HECC_ZETA_H
#define HECC_ZETA_H

#include "hecc.h"

/* Counting over a small field, of order + 1 elements. An element is its logarithm to the base t,
 * and zero is `order`.
 *
 * hecc_powers goes on from t^first, whose `degree` digits it updates, and sets logs[n] = i for the
 * n whose digits are those of t^i. `top` has the digits of t^degree. hecc_zech then sets
 * zech[i] = log(1 + t^i) for the i of `count` integers n from `first` on. For p = 2 it also sets
 * bit i of `traces`, which is zero at first, to the parity of n & trace_mask. */
typedef struct {
    uint32_t p, degree, order, trace_mask;
    uint32_t *logs, *zech, *traces;
} hecc_small_field;

void hecc_powers(const hecc_small_field *field, uint32_t *digits, const uint32_t *top,
                 uint32_t first, uint32_t count);
void hecc_zech(const hecc_small_field *field, uint32_t first, uint32_t count);
/* Over x = t^i for `count` values of i from `first` on, the number of y with y^2 + h*y = f, less 1.
 * The curve is over GF(q), and h is 0 for an odd p. Only the sum over all i is meaningful. */
int64_t hecc_count(const hecc_small_field *field, const uint32_t *f, int f_count, const uint32_t *h,
                   int h_count, uint32_t q, uint32_t first, uint32_t count);

/* Products of the matrices M(k) = A + k*B modulo an odd p < 2^49, of dimension d <= 64.
 *
 * `values` has a row of `stride` words for each of the d*d entries, and a column for each matrix.
 * `linear` is A and then B. Both are in Montgomery's form; a vector may be in either. */
typedef struct {
    uint64_t p;
    int d;
    const uint64_t *linear;
    uint64_t *values;
    size_t stride;
} hecc_recurrence;

/* For i from `first` on, column i becomes (column 2i + 1) * M((2i + 1)*n) * (column 2i). */
void hecc_merge_blocks(const hecc_recurrence *r, uint64_t n, size_t first, size_t count);
/* Multiplies a vector by M(k), M(k + n), ... and before each, unless `first` is negative, by the
 * next column from `first` on. */
void hecc_apply_blocks(const hecc_recurrence *r, uint64_t *vector, uint64_t k, uint64_t n,
                       int64_t first, size_t count);

/* From the values at 0 ... n - 1 of a polynomial of lower degree to those at n ... size - 1.
 * n and size are powers of 2 with 2n <= size <= 2^22 and size < p < 2^49. `cpu` has the features
 * that may be used. */
typedef struct hecc_extrapolator hecc_extrapolator;
hecc_extrapolator *hecc_extrapolator_new(uint64_t p, size_t n, size_t size, int cpu);
void hecc_extrapolator_free(hecc_extrapolator *e);
void hecc_extrapolate(hecc_extrapolator *e, uint64_t *values);

#endif
