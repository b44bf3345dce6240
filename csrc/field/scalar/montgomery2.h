/* GF(p) for any odd prime of two words. An element is a*2^128 mod p, from 0 to p - 1. */
#include "field/scalar/two_words.h"

#define FIELD_TAKES(F) is_prime_field(F, 2)

typedef wide fw; /* the upper half is below p */

INLINE fe fe_one(const hecc_field *F) { return fe_get(F, F->one); }
INLINE bool fe_is_zero(UNUSED const hecc_field *F, fe a) { return (a.low | a.high) == 0; }

INLINE void fe_put(UNUSED const hecc_field *F, u64 *words, fe a)
{
    CHECK(as_integer(a) < as_integer(fe_get(F, F->p)));
    words[0] = a.low;
    words[1] = a.high;
}

/* Also right for b = p. */
INLINE fe fe_sub(const hecc_field *F, fe a, fe b)
{
#ifdef USE_ADX
    u64 low, high;
    __asm__("sub %4, %0\n\tsbb %5, %1\n\tsbb %2, %2\n\tmov %2, %3\n\t"
            "and %6, %2\n\tand %7, %3\n\tadd %2, %0\n\tadc %3, %1"
            : "+&r"(a.low), "+&r"(a.high), "=&r"(low), "=&r"(high)
            : "rm"(b.low), "rm"(b.high), "m"(F->p[0]), "m"(F->p[1])
            : "cc");
    return a;
#else
    fe difference = as_words(as_integer(a) - as_integer(b));
    u64 borrow = (u64)((i64)((~a.high & b.high) | (~(a.high ^ b.high) & difference.high)) >> 63);
    return as_words(as_integer(difference) + as_integer((fe){F->p[0] & borrow, F->p[1] & borrow}));
#endif
}

INLINE fe p_minus(const hecc_field *F, fe a)
{
#ifdef USE_ADX
    fe p = fe_get(F, F->p);
    __asm__("sub %2, %0\n\tsbb %3, %1"
            : "+&r"(p.low), "+&r"(p.high)
            : "rm"(a.low), "rm"(a.high)
            : "cc");
    return p;
#else
    return as_words(as_integer(fe_get(F, F->p)) - as_integer(a));
#endif
}

INLINE fe fe_add(const hecc_field *F, fe a, fe b) { return fe_sub(F, a, p_minus(F, b)); }
INLINE fe fe_neg(const hecc_field *F, fe a) { return fe_sub(F, fe_zero(F), a); }

INLINE void fw_zero(const hecc_field *F, fw *w) { *w = (fw){fe_zero(F), fe_zero(F)}; }
INLINE void fw_set(UNUSED const hecc_field *F, fw *w, fe a, fe b) { *w = wide_product(a, b); }
INLINE void fw_set_square(const hecc_field *F, fw *w, fe a) { fw_set(F, w, a, a); }

/* A product's upper half is at most p - 2, so it can take the carry. */
INLINE void fw_add(const hecc_field *F, fw *w, fe a, fe b)
{
    wide sum = {w->low, fe_zero(F)};
    wide_add(&sum, wide_product(a, b));
    *w = (fw){sum.low, fe_add(F, w->high, sum.high)};
}

/* m*p has the lower half of w, so (w - m*p)/R is a difference of two values below p. */
INLINE fe fw_reduce(const hecc_field *F, const fw *w)
{
    fe m = as_words((u128)w->low.low * F->p_inverse);
    m.high += w->low.low * F->p_inverse_high + w->low.high * F->p_inverse;
    return fe_sub(F, w->high, wide_product(fe_get(F, F->p), m).high);
}

INLINE fe fe_mul(const hecc_field *F, fe a, fe b)
{
    fw w = wide_product(a, b);
    return fw_reduce(F, &w);
}

INLINE fe fe_sqr(const hecc_field *F, fe a) { return fe_mul(F, a, a); }

#include "field/scalar/delegated.h"
#include "field/scalar/eager.h"
