/* GF(p) for pairings, in Montgomery's form. Its one kind of product is a sum of products with a
 * single reduction, which is how the tower above it reduces lazily.
 *
 * An element is from 0 to p - 1. An operand is a small multiple of elements, and is only for `dot`,
 * `times` and `gather`. Where p leaves room in its top word, operands are not reduced at all. An
 * output may be an input. */
#ifndef HECC_PAIRING_PRIME_H
#define HECC_PAIRING_PRIME_H

#include "field/field.h"

#define MAX_TERMS 6

/* Only the first F->limbs words mean anything. */
typedef struct {
    u64 w[MAX_LIMBS];
} fp;

typedef void fp_binary(const hecc_field *F, fp *out, const fp *a, const fp *b);
typedef void fp_dot(const hecc_field *F, fp *out, const fp *const *factors, int terms);

typedef struct {
    fp_binary *add, *sub;                                            /* of elements */
    fp_binary *gather;                                               /* a + b, as an operand */
    void (*times)(const hecc_field *F, fp *out, const fp *a, u64 k); /* k*a for k > 0, likewise */
    /* Entry i takes 2(i + 1) operands, and gives the element f[0]*f[1] + f[2]*f[3] + ... */
    fp_dot *dot[MAX_TERMS];
} fp_calls;

/* By limbs - 1, and then by whether p has room: MAX_TERMS * K^2 * p < R/2 for operands up to K*p.
 */
extern const fp_calls hecc_fp_portable[MAX_LIMBS][2], hecc_fp_adx[MAX_LIMBS][2];

#endif
