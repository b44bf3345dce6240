/* GF(p) for any odd prime of four words, on the form and the bounds of limbs.h. Sums are in line,
 * and products are direct calls. */
#include "field/limbs.h"

#define FE_WORDS 4
#define FIELD_ODD
#define FIELD_HAS_FZ_MUL

typedef struct {
    u64 w[FE_WORDS];
} fe;

typedef struct {
    u64 w[2 * FE_WORDS];
} fw;

INLINE fe fe_get(UNUSED const hecc_field *F, const u64 *words)
{
    return (fe){{words[0], words[1], words[2], words[3]}};
}

INLINE void fe_put(UNUSED const hecc_field *F, u64 *words, fe a)
{
    words[0] = a.w[0], words[1] = a.w[1], words[2] = a.w[2], words[3] = a.w[3];
}

INLINE fe fe_zero(UNUSED const hecc_field *F) { return (fe){{0}}; }
INLINE fe fe_one(const hecc_field *F) { return fe_get(F, F->one); }
INLINE bool fe_is_zero(UNUSED const hecc_field *F, fe a)
{
    return (a.w[0] | a.w[1] | a.w[2] | a.w[3]) == 0;
}

#define COPIES \
    fe x, y;   \
    fe_put(F, x.w, a), fe_put(F, y.w, b)

INLINE fe fe_add(const hecc_field *F, fe a, fe b)
{
    COPIES;
    montgomery_add(F, 4, x.w, x.w, y.w);
    return fe_get(F, x.w);
}
INLINE fe fe_sub(const hecc_field *F, fe a, fe b)
{
    COPIES;
    montgomery_sub(F, 4, x.w, x.w, y.w);
    return fe_get(F, x.w);
}
INLINE fe fe_neg(const hecc_field *F, fe a) { return fe_sub(F, fe_zero(F), a); }
INLINE fe fe_mul(const hecc_field *F, fe a, fe b)
{
    COPIES;
    F->calls.mul(F, x.w, x.w, y.w);
    return fe_get(F, x.w);
}
INLINE fe fe_sqr(const hecc_field *F, fe a) { return fe_mul(F, a, a); }
INLINE void fw_zero(UNUSED const hecc_field *F, fw *s) { *s = (fw){{0}}; }
INLINE void fw_set(const hecc_field *F, fw *s, fe a, fe b)
{
    COPIES;
    F->calls.product(F, s->w, x.w, y.w);
}
INLINE void fw_add(const hecc_field *F, fw *s, fe a, fe b)
{
    COPIES;
    F->calls.accumulate(F, s->w, x.w, y.w);
}
INLINE void fw_set_square(const hecc_field *F, fw *s, fe a) { fw_set(F, s, a, a); }
INLINE fe fw_reduce(const hecc_field *F, const fw *s)
{
    fe x;
    F->calls.reduce(F, x.w, s->w);
    return fe_get(F, x.w);
}

#include "field/delegated.h"
#include "field/eager.h"
