/* The Frobenius map on classes. Private like hecc.h, and read by cffi too. */
#ifndef HECC_CONJUGATES_H
#define HECC_CONJUGATES_H

#include "hecc.h"

/* `count` classes, the first `a` and each with the coefficients of the last to the given power. */
void hecc_conjugates(const hecc_group *group, uint64_t *out, const uint64_t *a, size_t count,
                     const uint64_t *power, size_t bits);

#endif
