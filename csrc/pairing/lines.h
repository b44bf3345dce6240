/* The value of a line at a divisor from the twist, up to a factor in GF(p^2). Twin of
 * pairing/loops/lines.py.
 *
 * The value is a form in the line's coefficients: linear at one point, and quadratic at two. Its
 * monomials serve every divisor, and its weights every line. They are sorted by their sign under
 * the mirror (x, y) -> (-x, y/i), so that the value at the mirror image costs only additions. */
#ifndef HECC_PAIRING_LINES_H
#define HECC_PAIRING_LINES_H

#include "pairing/running.h"
#include "pairing/steps.h"

#define MONOMIALS 15

/* (x^2 + u1*x + u0, (v1*x + v0)*w), or (x + u0, v0*w) if the degree is 1. */
typedef struct {
    int degree;
    fp2 u1, u0, v1, v0;
} twisted;

typedef struct {
    fp2 weights[MONOMIALS];
    fp2 y_trace; /* at two points y_trace*w is y1 + y2, and at one it is y */
    fp2 y_norm;  /* y1*y2, or y^2 */
    /* Whether the mirror image gives the same factor, as it does in G2. Then each weight has one
     * coordinate that is zero. */
    bool symmetric;
} form;

/* Returns false if the record's class is not from the twist. */
bool hecc_read_twisted(const hecc_pairing *P, twisted *b, const u64 *record);
/* The form of the image of b, for a degree of 1 or 2. */
void hecc_prepare_form(const hecc_pairing *P, form *out, const twisted *b, const scaling *image);

typedef struct {
    const fp *m[MONOMIALS];
    fp storage[MONOMIALS];
} monomials;

/* They point into the line. */
void hecc_monomials(const hecc_pairing *P, monomials *out, const line *L, int degree);

/* Multiplies f by the line's value. With `mirror`, also by the power p^3 of its value at the mirror
 * image if p = lambda^2 modulo n, and otherwise by the power p; but not if that is the same. */
void hecc_multiply_by_line(const hecc_pairing *P, running *f, const monomials *m, const form *at,
                           int degree, bool mirror);

#endif
