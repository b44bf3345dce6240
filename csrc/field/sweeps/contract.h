/* The contract of a field with sweeps: neighbouring coefficients of a polynomial in one register.
 * poly/vector_sweeps.inc includes this file. The header is a scalar field's, and adds:
 *
 *   fv, FV_LANES                      the register, and the elements in it
 *   fv_zero, fv_load, fv_store        at any address of an element
 *   fv_first(a, count)                keeps the first `count` elements, and clears any others
 *   fv_add, fv_sub                    element by element
 *   fv_factor, fv_splat(F, fe)        one element, made ready to multiply a whole register
 *   fvw, fvw_zero, fvw_add(&w, factor, a), fvw_reduce         a sum of up to 2^30 such products
 *
 * The first three lines depend only on the instruction set, and avx2.h has them. A place that holds
 * no valid element gives a meaningless value, and does no other harm.
 */
_Static_assert(sizeof(fv) == FV_LANES * sizeof(fe), "a register is FV_LANES elements in a row");
_Static_assert(FV_LANES >= 4 && !(FV_LANES & (FV_LANES - 1)), "FV_LANES is a power of 2, from 4");
_Static_assert(ARENA_GRAIN % sizeof(fv) == 0, "a store fills up a polynomial's last register");
