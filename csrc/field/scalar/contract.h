/* The contract of a scalar field. jacobian/kernel.c includes this file after the field's header.
 *
 *   FIELD_TAKES(F)      whether it serves this field, among those of at most FE_WORDS words. It may
 *                       read p, limbs, degree and binary.
 *   fe, FE_WORDS        the type of an element, and a bound on its size in words. Up to 2, that is
 *                       exactly F->words.
 *
 * Elements at rest, for polynomials and storage. Each result is again a valid `fe`.
 *   fe_get(F, words), fe_put          from and to storage, which is canonical; zero is all zeros
 *   fe_from_integer, fe_to_integer    the digits that users see, which must be in range
 *   fe_zero, fe_one, fe_is_zero, fe_add, fe_sub, fe_neg, fe_mul, fe_sqr
 *   fe_inv                            of a non-zero element, in variable time
 *   fw, fw_zero, fw_set(F, &w, a, b), fw_add, fw_reduce       a sum of any number of products
 * delegated.h has fe_inv and the two conversions, for a field that leaves them to F->calls.
 *
 * Elements in flight, unless the kernel has the general law only: all of field/formula.h, and
 *   fz_store(F, fz)                   a valid `fe`, which costs more than a kept one
 *   fz_is_zero
 * eager.h has them all, for a field that reduces every sum at once.
 *
 * Optional:
 *   FIELD_HAS_DOT                     it has its own fw_add_dot (see poly/poly.inc)
 *   FIELD_HAS_FZ_MUL                  `fz` is `fe`, and fe_mul is faster than a sum of one product
 *   FIELD_TABLE_BYTES                 fe_tabulate(F, &arena) takes this much of the group's memory
 */
#ifndef FIELD_TAKES
#error "a field header says in FIELD_TAKES(F) which fields it serves"
#endif

_Static_assert(sizeof(fe) <= 8 * FE_WORDS, "working memory is reserved by FE_WORDS");
_Static_assert(FE_WORDS <= MAX_WORDS, "no element is longer than MAX_WORDS");
_Static_assert(_Alignof(fe) <= ARENA_GRAIN, "elements lie in plain pieces of an arena");
