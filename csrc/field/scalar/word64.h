/* GF(p) for any odd prime below 2^64. No bit is spare, so every sum is reduced. */

#define FIELD_TAKES(F) is_prime_field(F, 1)
#define MODULUS (F->p[0])
#define MODULUS_INVERSE (F->p_inverse)

#include "field/scalar/word.h"

#include "field/scalar/eager.h"
