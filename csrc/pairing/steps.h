/* Doubling and mixed addition without inversions, each with its line: Tables 4 and 5 of Fan, Gong
 * and Jao. Twin of pairing/loops/encapsulated.py, whose names these are. */
#ifndef HECC_PAIRING_STEPS_H
#define HECC_PAIRING_STEPS_H

#include "pairing/context.h"

/* (x^2 + (U1*x + U0)/z1, (V1*x + V0)/(Z1^3*Z2)), where z1 = Z1^2 and z2 = Z2^2. */
typedef struct {
    fp U1, U0, V1, V0, Z1, Z2, z1, z2;
} weighted;

/* l[4]*y - (l[3]*x^3 + l[2]*x^2 + l[1]*x + l[0]). */
typedef struct {
    fp l[5];
} line;

/* These work in place. They return false, and leave nothing of use, if the step is exceptional. */
bool hecc_double_with_line_vartime(const hecc_pairing *P, weighted *T, line *L);
bool hecc_add_with_line_vartime(const hecc_pairing *P, weighted *T, line *L, const affine *a);

/* Whether T is the image of a under P->end. */
bool hecc_is_end_vartime(const hecc_pairing *P, const weighted *T, const affine *a);

#endif
