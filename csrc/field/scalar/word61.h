/* GF(p) for any odd prime below 2^61, tiny ones too. */

#define FIELD_TAKES(F) (is_prime_field(F, 1) && (F)->p[0] >> 61 == 0)
#define WORD_HAS_SPARE_BITS
#define MODULUS (F->p[0])
#define MODULUS_INVERSE (F->p_inverse)

#include "field/scalar/word.h"

#include "field/scalar/signed_word.h"

/* A product with one, whose bound is 64: the result's is at most 32 + 220/8. */
INLINE fz fz_tidy(const hecc_field *F, fz a)
{
    fz_sum s = {(i128)a.v * (i64)F->one[0], a.bound * BOUND_AT_REST};
    return fz_reduce(F, &s);
}
