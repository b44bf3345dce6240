/* Affine formulas on many classes, with one inversion by Montgomery's trick. The same source
 * serves a scalar field, as one lane, and a vector field. BATCH names the group's member. */

#include "jacobian/explicit/formulas.h"
#include "jacobian/explicit/genus2.inc"
#include "jacobian/explicit/genus2_real.inc"
#ifdef FIELD_ODD
#include "jacobian/explicit/genus3.inc"
#endif
#ifdef FIELD_HARLEY
#include "jacobian/explicit/harley.inc"
#endif

static const formulas *const FORMULAS[HECC_SHAPES] = {
    [HECC_GENUS2_REAL] = &GENUS2_REAL,
    [HECC_GENUS2_REAL_ANY] = &GENUS2_REAL,
#ifdef FIELD_ODD
    [HECC_GENUS2_ODD] = &GENUS2_ODD,
    [HECC_GENUS2_ANY] = &GENUS2_ANY,
    [HECC_GENUS3] = &GENUS3,
#endif
#ifdef FIELD_BINARY
    [HECC_GENUS2_BINARY] = &GENUS2_BINARY,
    [HECC_GENUS2_H_IS_X] = &GENUS2_H_IS_X,
#endif
#ifdef FIELD_HARLEY
    [HECC_HARLEY_TOOM] = &HARLEY_TOOM,
    [HECC_HARLEY_KARATSUBA] = &HARLEY_KARATSUBA,
    [HECC_HARLEY_CLASSICAL] = &HARLEY_CLASSICAL,
#endif
};

#ifndef LANES
#define LANES 1
#define fe_zero_lanes(F, a) ((unsigned)fz_is_zero(F, load(a)))
#define fe_set_lane(F, a, lane, words) (*(a) = fe_get(F, words))
#define fe_get_lane(F, words, a, lane) fe_put(F, words, store(load(*(a))))
#define fe_invert_lanes(F, a) fe_inv(F, store(load(a)))
#endif

typedef struct {
    fe middle[MAX_MIDDLE], denominator, product_before;
} pending;

static void batch_put(const hecc_group *G, void *vectors, size_t index, const u64 *record)
{
    const hecc_field *F = &G->field;
    fe *vector = (fe *)vectors + index / LANES * 2 * (size_t)G->genus;
    for (int i = 0; i < 2 * G->genus; i++)
        fe_set_lane(F, vector + i, index % LANES, record + 1 + i * F->words);
}

static void batch_get(const hecc_group *G, u64 *record, const void *vectors, size_t index)
{
    const hecc_field *F = &G->field;
    const fe *vector = (const fe *)vectors + index / LANES * 2 * (size_t)G->genus;
    record[0] = record_header(G->genus, 0);
    for (int i = 0; i < 2 * G->genus; i++)
        fe_get_lane(F, record + 1 + i * F->words, vector + i, index % LANES);
}

static void batch_negate(const hecc_group *G, void *out, const void *a, size_t vectors)
{
    const formulas *shape = G->BATCH.formulas;
    for (size_t i = 0, size = 2 * (size_t)G->genus; i < vectors; i++)
        shape->negate(&G->field, G->BATCH.curve, (fe *)out + i * size, (const fe *)a + i * size);
}

static bool batch_run(const hecc_group *G, step formula, void *out, const fe *a, const fe *b,
                      size_t vectors, bool *spoiled, pending *work)
{
    const hecc_field *F = &G->field;
    const curve *C = G->BATCH.curve;
    const size_t size = 2 * (size_t)G->genus;
    bool any = false;
    for (size_t i = 0; i < vectors; i++) {
        pending *here = work + i;
        here->denominator = formula.prepare(F, C, here->middle, a + i * size, b + i * size);
        for (unsigned rare = fe_zero_lanes(F, here->denominator); unlikely(rare);
             rare &= rare - 1) {
            int lane = __builtin_ctz(rare);
            fe_set_lane(F, &here->denominator, lane, F->one);
            any = spoiled[i * LANES + (size_t)lane] = true;
        }
        here[1].product_before =
            i ? keep(mul(load(here->product_before), load(here->denominator))) : here->denominator;
    }
    fe inverse = fe_invert_lanes(F, work[vectors].product_before);
    for (size_t i = vectors; i-- > 0;) {
        fe own = i ? keep(mul(load(inverse), load(work[i].product_before))) : inverse;
        if (i) inverse = keep(mul(load(inverse), load(work[i].denominator)));
        formula.finish(F, C, (fe *)out + i * size, work[i].middle, a + i * size, b + i * size, own);
    }
    return any;
}

static bool batch_step(const hecc_group *G, void *out, const void *a, const void *b, size_t vectors,
                       bool *spoiled, void *scratch)
{
    const formulas *shape = G->BATCH.formulas;
    return batch_run(G, b ? shape->add : shape->twice, out, a, b ? b : a, vectors, spoiled,
                     scratch);
}

static bool batch_baby_step(const hecc_group *G, void *out, const void *a, bool forward,
                            size_t vectors, bool *spoiled, void *scratch)
{
    const formulas *shape = G->BATCH.formulas;
    return batch_run(G, forward ? shape->forward : shape->backward, out, a, a, vectors, spoiled,
                     scratch);
}

static bool batch_init(hecc_group *G, const hecc_kernel *kernel, arena *A)
{
    if (!FORMULAS[G->shape]) return false;
    curve *C = memset(arena_take(A, sizeof *C), 0, sizeof *C);
    for (int lane = 0; lane < LANES; lane++)
        for (int i = 0; i < 9; i++)
            fe_set_lane(&G->field, i < 6 ? &C->f[i] : &C->h[i - 6], lane, G->constants[i]);
    C->h2 = G->h.count == 3;
    G->BATCH = (hecc_batch){
        kernel->name,       LANES,
        kernel->cpu,        2 * (size_t)G->genus * sizeof(fe),
        sizeof(pending),    C,
        FORMULAS[G->shape], batch_put,
        batch_get,          batch_negate,
        batch_step,         G->kind == HECC_REAL ? batch_baby_step : NULL,
    };
    return true;
}
