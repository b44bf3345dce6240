/* The hot loops of index calculus. Private like hecc.h, and read by cffi too. */
#ifndef HECC_RELATIONS_H
#define HECC_RELATIONS_H

#include "hecc.h"

/* GF(p^m) for an odd p and q <= 2^24, by logarithms to a generator t. The code of t^i is i + 1,
 * and that of zero is 0. */
typedef struct {
    uint32_t *codes;    /* by integer */
    uint32_t *integers; /* by code */
    uint32_t *zech;     /* zech[i] is the code of 1 + t^i */
} hecc_zech_tables;

/* Fills in `codes` and `integers` for `count` codes after `code`, whose integer is there. Here and
 * below, only the field and the CPU features of a spec are read. */
void hecc_zech_powers(const hecc_spec *field, const hecc_zech_tables *tables, uint64_t generator,
                      uint32_t code, uint32_t count);

/* See FactorBase in logarithms/index_calculus/relations/splitting.py. q^degree is below 2^61. */
typedef struct {
    int degree, most_large, period;
    uint64_t share, power;
} hecc_factor_base;

/* For each row that splits, writes its index, its number of terms, and for each term a key, a
 * multiplicity and a shift: at most 3g + 5 words. Sets *length to the words written. The spec must
 * also have the genus, the kind and h. `tables` is read only for an odd p and m > 1. */
int hecc_relations(const hecc_spec *curve, const hecc_zech_tables *tables,
                   const hecc_factor_base *base, const uint64_t *rows, size_t count, int64_t *out,
                   size_t *length);

/* Row i has the entries from starts[i] up to starts[i + 1]. */
typedef struct {
    size_t rows;
    const uint64_t *starts;
    const uint32_t *columns;
    const uint64_t *values;
} hecc_sparse;

/* Lanczos's method for second*first*x = b, modulo an odd prime of up to 9 words. Values are in
 * Montgomery's form. For n = second.rows, `state` has 3n + 1 of them, as in
 * logarithms/index_calculus/linear/lanczos.py, and `scratch` has room for n + first.rows. */
typedef struct {
    const void *prime;
    int limbs, cpu;
    hecc_sparse first, second;
    const uint64_t *b;
    uint64_t *state, *scratch;
} hecc_system;

/* Returns how many of these steps it took before the method came to its end. */
size_t hecc_lanczos(const hecc_system *system, size_t steps);

#endif
