/* GF(p^2) and GF(p^4) as a tower. Twin of pairing/loops/tower.py. Inputs and outputs are elements.
 * In GF(p^2) an output may be an input; in GF(p^4) only where that is said. */
#ifndef HECC_PAIRING_TOWER_H
#define HECC_PAIRING_TOWER_H

#include "pairing/context.h"

INLINE bool fp2_is_zero(const hecc_pairing *P, const fp2 *a)
{
    return fp_is_zero(P, &a->c0) && fp_is_zero(P, &a->c1);
}

INLINE void fp2_add(const hecc_pairing *P, fp2 *out, const fp2 *a, const fp2 *b)
{
    add(&out->c0, &a->c0, &b->c0), add(&out->c1, &a->c1, &b->c1);
}

INLINE void fp2_sub(const hecc_pairing *P, fp2 *out, const fp2 *a, const fp2 *b)
{
    sub(&out->c0, &a->c0, &b->c0), sub(&out->c1, &a->c1, &b->c1);
}

INLINE void fp2_neg(const hecc_pairing *P, fp2 *out, const fp2 *a)
{
    neg(&out->c0, &a->c0), neg(&out->c1, &a->c1);
}

INLINE void fp2_scale(const hecc_pairing *P, fp2 *out, const fp2 *a, const fp *k)
{
    mul(&out->c0, &a->c0, k), mul(&out->c1, &a->c1, k);
}

INLINE void fp4_set_one(const hecc_pairing *P, fp4 *out) { *out = (fp4){.even.c0 = P->one}; }

/* The power p^2, in place. */
INLINE void fp4_conjugate(const hecc_pairing *P, fp4 *a) { fp2_neg(P, &a->odd, &a->odd); }

void hecc_fp2_mul(const hecc_pairing *P, fp2 *out, const fp2 *a, const fp2 *b);
void hecc_fp2_times_xi(const hecc_pairing *P, fp2 *out, const fp2 *a);
void hecc_fp2_invert_vartime(const hecc_pairing *P, fp2 *out, const fp2 *a); /* a is not zero */

void hecc_fp4_mul(const hecc_pairing *P, fp4 *out, const fp4 *a, const fp4 *b);
/* The same where b->odd lies in GF(p), and b->odd.c1 is not read. */
void hecc_fp4_mul_sparse(const hecc_pairing *P, fp4 *out, const fp4 *a, const fp4 *b);
void hecc_fp4_sqr(const hecc_pairing *P, fp4 *out, const fp4 *a);
/* The same where a^(p^2 + 1) = 1. */
void hecc_fp4_sqr_unitary(const hecc_pairing *P, fp4 *out, const fp4 *a);
/* The power p. `out` may be a. */
void hecc_fp4_frobenius(const hecc_pairing *P, fp4 *out, const fp4 *a);
/* From four coefficients in the field's own basis, stored as in a record. */
void hecc_fp4_from_stored(const hecc_pairing *P, fp4 *out, const u64 *words);

#endif
