/* GF(2^127 - 1). An element is a plain value from 0 to p, so zero has two forms until it is stored.
 */
#include "field/scalar/two_words.h"

#define HIGH_MASK (((u64)1 << 63) - 1)
#define FIELD_TAKES(F) (is_prime_field(F, 2) && (F)->p[0] == ~(u64)0 && (F)->p[1] == HIGH_MASK)

/* A value up to p, plus `products` products: below 2^255 - 1 for up to two of them. */
typedef struct {
    wide v;
    int products;
} fw;

INLINE fe fe_one(UNUSED const hecc_field *F) { return (fe){1, 0}; }
INLINE fe fe_neg(UNUSED const hecc_field *F, fe a) { return (fe){~a.low, a.high ^ HIGH_MASK}; }

INLINE bool fe_is_zero(UNUSED const hecc_field *F, fe a)
{
    return (a.low | a.high) == 0 || (~a.low | (a.high ^ HIGH_MASK)) == 0;
}

INLINE void fe_put(const hecc_field *F, u64 *words, fe a)
{
    CHECK(a.high <= HIGH_MASK);
    if (unlikely(fe_is_zero(F, a))) a = fe_zero(F);
    words[0] = a.low;
    words[1] = a.high;
}

#define fe_from_integer fe_get
#define fe_to_integer fe_put

/* Right whenever a + b <= 2^128 - 2: bit 127 comes back as 1. */
INLINE fe fe_add(UNUSED const hecc_field *F, fe a, fe b)
{
    CHECK(as_integer(a) < ~as_integer(b));
#ifdef USE_ADX
    __asm__("add %2, %0\n\tadc %3, %1\n\tbtr $63, %1\n\tadc $0, %0\n\tadc $0, %1"
            : "+&r"(a.low), "+&r"(a.high)
            : "rm"(b.low), "rm"(b.high)
            : "cc");
    return a;
#else
    fe sum = as_words(as_integer(a) + as_integer(b));
    return as_words(as_integer((fe){sum.low, sum.high & HIGH_MASK}) + (sum.high >> 63));
#endif
}

INLINE fe fe_sub(const hecc_field *F, fe a, fe b) { return fe_add(F, a, fe_neg(F, b)); }

INLINE void fw_zero(const hecc_field *F, fw *w) { *w = (fw){{fe_zero(F), fe_zero(F)}, 0}; }
INLINE void fw_set(UNUSED const hecc_field *F, fw *w, fe a, fe b)
{
    *w = (fw){wide_product(a, b), 1};
}

/* The doubled high word still fits, which saves one product of four. */
INLINE void fw_set_square(UNUSED const hecc_field *F, fw *w, fe a)
{
    u128 bottom = (u128)a.low * a.low;
    u128 middle = (u128)a.low * (a.high << 1) + (u64)(bottom >> 64);
    u128 top = (u128)a.high * a.high + (u64)(middle >> 64);
    *w = (fw){{{(u64)bottom, (u64)middle}, as_words(top)}, 1};
}

/* Adds the pieces of 127 bits. The third is one bit, and the three are never all ones. */
INLINE fe fw_reduce(const hecc_field *F, const fw *w)
{
    fe low = w->v.low, high = w->v.high;
    CHECK(high.high <= HIGH_MASK);
#ifdef USE_ADX
    __asm__("btr $63, %0\n\tadc %1, %1\n\tadc %2, %2"
            : "+r"(low.high), "+r"(high.low), "+r"(high.high)
            :
            : "cc");
    if (w->products > 1)
        __asm__("btr $63, %1\n\tadc $0, %0\n\tadc $0, %1"
                : "+r"(high.low), "+r"(high.high)
                :
                : "cc");
#else
    high = as_words(as_integer(high) << 1 | low.high >> 63);
    low.high &= HIGH_MASK;
    if (w->products > 1) high = fe_add(F, high, fe_zero(F));
#endif
    return fe_add(F, low, high);
}

INLINE void fw_add(const hecc_field *F, fw *w, fe a, fe b)
{
    if (w->products == 2) *w = (fw){{fw_reduce(F, w), fe_zero(F)}, 0};
    wide_add(&w->v, wide_product(a, b));
    w->products++;
}

INLINE fe fe_mul(const hecc_field *F, fe a, fe b)
{
    fw w;
    fw_set(F, &w, a, b);
    return fw_reduce(F, &w);
}

INLINE fe fe_sqr(const hecc_field *F, fe a) { return fe_mul(F, a, a); }

OUTLINE fe fe_inv(const hecc_field *F, fe a)
{
    u64 words[2] = {a.low, a.high};
    hecc_invert_limbs_vartime(F, words, words);
    return fe_get(F, words);
}

#include "field/scalar/eager.h"
