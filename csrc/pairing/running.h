/* A long product in GF(p^4). It stays in vector lanes if the pairing has them. */
#ifndef HECC_PAIRING_RUNNING_H
#define HECC_PAIRING_RUNNING_H

#include "pairing/tower.h"

typedef union {
    fp4 scalar;
    lanes vector;
} factor;

/* A scalar operation writes to the other slot, so that nothing is copied. */
typedef struct {
    factor slots[2];
    int now;
} running;

INLINE factor *current(running *f) { return &f->slots[f->now]; }

/* The lanes have another Montgomery form, so this gives a/to_lanes. In Miller's loop such a
 * constant of GF(p) does no harm. */
INLINE void factor_load(const hecc_pairing *P, factor *out, const fp4 *a)
{
    if (!P->lanes) out->scalar = *a;
    else
        P->lanes->load(&P->V, &out->vector,
                       FACTORS(&a->even.c0, &a->odd.c0, &a->even.c1, &a->odd.c1));
}

/* This is exact. It takes operands of up to 3p. */
INLINE void factor_store(const hecc_pairing *P, fp4 *out, const factor *a)
{
    if (!P->lanes) {
        *out = a->scalar;
        return;
    }
    fp c[4], *const coefficients[] = {&out->even.c0, &out->odd.c0, &out->even.c1, &out->odd.c1};
    P->lanes->store(&P->V, c, &a->vector);
    for (int k = 0; k < 4; k++) mul(coefficients[k], c + k, &P->from_lanes);
}

INLINE void running_start(const hecc_pairing *P, running *f)
{
    f->now = 0;
    factor_load(P, current(f), &(fp4){.even.c0 = P->to_lanes});
}

/* Switches the slots. Returns the new one. */
INLINE fp4 *next_slot(running *f) { return &f->slots[f->now = !f->now].scalar; }

INLINE void running_square(const hecc_pairing *P, running *f, bool unitary)
{
    factor *a = current(f);
    if (P->lanes) (unitary ? P->lanes->sqr_unitary : P->lanes->sqr)(&P->V, &a->vector, &a->vector);
    else (unitary ? hecc_fp4_sqr_unitary : hecc_fp4_sqr)(P, next_slot(f), &a->scalar);
}

INLINE void running_multiply(const hecc_pairing *P, running *f, const factor *b)
{
    factor *a = current(f);
    if (P->lanes) (P->lanes->mul)(&P->V, &a->vector, &a->vector, &b->vector);
    else hecc_fp4_mul(P, next_slot(f), &a->scalar, &b->scalar);
}

/* Multiplies by b, up to a constant. If b is sparse, b->odd.c1 is taken as zero. */
INLINE void running_absorb(const hecc_pairing *P, running *f, const fp4 *b, bool sparse)
{
    factor *a = current(f);
    if (P->lanes) {
        lanes v;
        P->lanes->load(
            &P->V, &v,
            FACTORS(&b->even.c0, &b->odd.c0, &b->even.c1, sparse ? &P->zero : &b->odd.c1));
        (sparse ? P->lanes->mul_sparse : P->lanes->mul)(&P->V, &a->vector, &a->vector, &v);
    } else {
        (sparse ? hecc_fp4_mul_sparse : hecc_fp4_mul)(P, next_slot(f), &a->scalar, b);
    }
}

#endif
