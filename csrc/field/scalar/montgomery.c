/* GF(p) behind pointers, for each length of p. Compiled once portable and once with USE_ADX. */
#include "field/scalar/limbs.h"
#include "field/scalar/word_inverse.h"

/* These serve GF(p) itself, and GF(p^m) as its base. */
#define CALLS (F->degree > 1 ? &F->base : &F->calls)

static void invert(const hecc_field *F, u64 *out, const u64 *a)
{
    if (F->limbs == 1) {
        int k;
        u64 x = word_almost_inverse_vartime(*a, *F->p, &k);
        CALLS->mul(F, out, &x, &F->powers_of_two[128 - k]);
    } else {
        hecc_invert_limbs_vartime(F, out, a);
        CALLS->mul(F, out, out, F->r3);
    }
}

static void from_integer(const hecc_field *F, u64 *out, const u64 *n)
{
    CALLS->mul(F, out, n, F->r2);
}

static void to_integer(const hecc_field *F, u64 *n, const u64 *a)
{
    CALLS->mul(F, n, a, (const u64[MAX_LIMBS]){1});
}

#define OPERANDS const hecc_field *F, u64 *out, const u64 *a, const u64 *b
#define DEFINE(n)                                                                    \
    static void add_##n(OPERANDS) { montgomery_add(F, n, out, a, b); }               \
    static void sub_##n(OPERANDS) { montgomery_sub(F, n, out, a, b); }               \
    static void accumulate_##n(OPERANDS) { montgomery_accumulate(F, n, out, a, b); } \
    static void reduce_##n(const hecc_field *F, u64 *out, const u64 *wide)           \
    {                                                                                \
        montgomery_reduce(F, n, out, wide);                                          \
    }                                                                                \
    static void product_##n(UNUSED OPERANDS)                                         \
    {                                                                                \
        u64 wide[2 * n];                                                             \
        limbs_product(n, wide, a, b);                                                \
        limbs_copy(2 * n, out, wide);                                                \
    }                                                                                \
    static void mul_##n(OPERANDS)                                                    \
    {                                                                                \
        u64 wide[2 * n];                                                             \
        limbs_product(n, wide, a, b);                                                \
        montgomery_reduce(F, n, out, wide);                                          \
    }
#define ENTRY(n)                                                       \
    {add_##n,        sub_##n,    mul_##n,      invert,    product_##n, \
     accumulate_##n, reduce_##n, from_integer, to_integer},
#define LENGTHS(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

LENGTHS(DEFINE)

const hecc_field_calls PASTE(hecc_, UNIT)[MAX_LIMBS] = {LENGTHS(ENTRY)};
