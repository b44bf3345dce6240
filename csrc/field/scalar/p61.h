/* GF(2^61 - 1). As 2^61 = 1, a value is tidied and an inverse is finished by shifts alone. */

#define MERSENNE_61
#define FIELD_TAKES(F) (is_prime_field(F, 1) && (F)->p[0] == MODULUS)
#define WORD_HAS_SPARE_BITS
#define MODULUS (((u64)1 << 61) - 1)
#define MODULUS_INVERSE (-(((u64)1 << 61) + 1))

#include "field/scalar/word.h"

#include "field/scalar/signed_word.h"

/* Takes off the nearest multiple q*2^61 and adds q back: |v| <= 2^60 + 4. */
INLINE fz fz_tidy(const hecc_field *F, fz a)
{
    i64 q = (a.v + ((i64)1 << 60)) >> 61;
    return fz_make(F, a.v - q * (i64)MODULUS, 33);
}
