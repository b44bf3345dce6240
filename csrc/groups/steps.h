/* Baby steps and giant steps. Private like hecc.h, and read by cffi too.
 *
 * A fingerprint is a hash of a class, and is 0 for the neutral class alone. A `symmetric` one
 * depends on u only. A table is `size` words, zero at first, and must never become full. */
#ifndef HECC_GROUPS_STEPS_H
#define HECC_GROUPS_STEPS_H

#include "hecc.h"

enum { HECC_WALKERS = 128 };

/* Takes the fingerprints of HECC_WALKERS records and adds `stride` to each, `rounds` times. */
int hecc_walk(const hecc_group *group, uint64_t *prints, uint64_t *walkers, const uint64_t *stride,
              size_t rounds, int symmetric);
/* Files prints[i] under first + i, which is from 1 to 2^32 - 1. Stops at a fingerprint 0, and
 * returns how many it filed. */
size_t hecc_table_store(uint64_t *table, size_t size, const uint64_t *prints, size_t count,
                        uint64_t first);
/* The next number filed under a fingerprint like prints[cursor[0]], 0 for a fingerprint 0, or -1
 * at the end. The two words of the cursor are zero at first. */
int64_t hecc_table_match(const uint64_t *table, size_t size, const uint64_t *prints, size_t count,
                         size_t *cursor);

#endif
