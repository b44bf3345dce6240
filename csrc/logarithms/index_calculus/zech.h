/* GF(p^m) for an odd p by Zech's logarithms, as far as polynomials need it. An element is its code,
 * and F->tables points to a hecc_zech_tables. */
#include "field/field.h"
#include "logarithms/index_calculus/relations.h"

#define FE_WORDS 1

typedef uint32_t fe;
typedef fe fw;

#define TABLES ((const hecc_zech_tables *)(const void *)F->tables)
#define UNITS ((fe)F->largest[0])

INLINE fe fe_zero(UNUSED const hecc_field *F) { return 0; }
INLINE fe fe_one(UNUSED const hecc_field *F) { return 1; }
INLINE void fe_put(UNUSED const hecc_field *F, u64 *words, fe a) { *words = a; }
INLINE bool fe_is_zero(UNUSED const hecc_field *F, fe a) { return a == 0; }
INLINE fe fe_from_integer(const hecc_field *F, const u64 *n) { return TABLES->codes[*n]; }
INLINE void fe_to_integer(const hecc_field *F, u64 *n, fe a) { *n = TABLES->integers[a]; }

INLINE fe fe_mul(const hecc_field *F, fe a, fe b)
{
    const fe sum = a + b - 1;
    return a && b ? sum - (UNITS & -(fe)(sum > UNITS)) : 0;
}

/* a + b = a*(1 + b/a). */
INLINE fe fe_add(const hecc_field *F, fe a, fe b)
{
    if (!a || !b) return a | b;
    return fe_mul(F, a, TABLES->zech[b - a + (UNITS & -(fe)(b < a))]);
}

INLINE fe fe_neg(const hecc_field *F, fe a) { return fe_mul(F, a, UNITS / 2 + 1); }
INLINE fe fe_sub(const hecc_field *F, fe a, fe b) { return fe_add(F, a, fe_neg(F, b)); }
INLINE fe fe_sqr(const hecc_field *F, fe a) { return fe_mul(F, a, a); }
INLINE fe fe_inv(const hecc_field *F, fe a) { return a == 1 ? 1 : UNITS + 2 - a; }

INLINE void fw_zero(UNUSED const hecc_field *F, fw *w) { *w = 0; }
INLINE void fw_set(const hecc_field *F, fw *w, fe a, fe b) { *w = fe_mul(F, a, b); }
INLINE void fw_add(const hecc_field *F, fw *w, fe a, fe b) { *w = fe_add(F, *w, fe_mul(F, a, b)); }
INLINE fe fw_reduce(UNUSED const hecc_field *F, const fw *w) { return *w; }
