/* Runs explicit formulas on one class at a time, and hands their rare cases to the general law.
 * Twin of laws/explicit/formulas.py. */

INLINE void class_get(const hecc_field *F, fe *out, const u64 *record, int genus)
{
    const int words = FE_WORDS > 2 ? F->words : FE_WORDS;
    for (int i = 0; i < 2 * genus; i++) out[i] = fe_get(F, record + 1 + i * words);
}

/* Projective coordinates. A state is MAX_STATE kept elements. */
typedef struct {
    void (*lift)(const hecc_group *G, void *state, const u64 *a);
    bool (*twice)(const hecc_group *G, void *state);
    bool (*add)(const hecc_group *G, void *state, const u64 *b);
    fe (*denominator)(const hecc_field *F, const fe *state);
    void (*affine)(const hecc_field *F, fe *out, const fe *state, fe inverse);
} coordinates;

#include "jacobian/explicit/genus2_jacobian.inc"
#include "jacobian/explicit/genus2_real_scaled.inc"
#ifdef FIELD_ODD
#include "jacobian/explicit/genus3_weighted.inc"
#endif

static const coordinates *const COORDINATES[HECC_SHAPES] = {
    [HECC_GENUS2_REAL] = &GENUS2_REAL_SCALED,
#ifdef FIELD_ODD
    [HECC_GENUS2_ODD] = &GENUS2_JACOBIAN,           [HECC_GENUS3] = &GENUS3_WEIGHTED,
#endif
#ifdef FIELD_BINARY
    [HECC_GENUS2_BINARY] = &GENUS2_BINARY_JACOBIAN, [HECC_GENUS2_H_IS_X] = &GENUS2_BINARY_JACOBIAN,
#endif
};

static void class_put(const hecc_group *G, u64 *record, const fe *a, UNUSED arena A)
{
    batch_get(G, record, a, 0);
#ifdef HECC_CHECKING
    scope S = {&G->field, A};
    divisor d = divisor_get(G, &S, record);
    CHECK(on_curve(G, S, d));
#endif
}

static bool run(const hecc_group *G, step formula, u64 *out, const u64 *first, const u64 *second,
                arena A)
{
    const hecc_field *F = &G->field;
    fe a[6], b[6], middle[MAX_MIDDLE], result[6];
    class_get(F, a, first, G->genus);
    class_get(F, b, second, G->genus);
    fe denominator = store(load(formula.prepare(F, G->batch.curve, middle, a, b)));
    if (fe_is_zero(F, denominator)) return false;
    formula.finish(F, G->batch.curve, result, middle, a, b, fe_inv(F, denominator));
    class_put(G, out, result, A);
    return true;
}

static void explicit_twice(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    const formulas *shape = G->batch.formulas;
    if (!is_regular(G, a) || !run(G, shape->twice, out, a, a, A)) general_twice(G, out, a, A);
}

static void explicit_add(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A)
{
    const formulas *shape = G->batch.formulas;
    if (!is_regular(G, a)) {
        const u64 *other = a;
        a = b, b = other;
    }
    if (is_regular(G, a) && is_regular(G, b)) {
        if (a[1] == b[1] && !memcmp(a, b, record_bytes(G))) {
            explicit_twice(G, out, a, A);
            return;
        }
        if (run(G, shape->add, out, a, b, A)) return;
    } else if (is_regular(G, a) && record_degree(b) == 1 && shape->add_point.prepare) {
        if (run(G, shape->add_point, out, a, b, A)) return;
    } else if (is_regular(G, a) && record_degree(b) == 0 && !is_zero(G, b)) { /* real models only */
        if (run(G, record_n(b) ? shape->forward : shape->backward, out, a, a, A)) return;
    }
    general_add(G, out, a, b, A);
}

static void explicit_negate(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    const formulas *shape = G->batch.formulas;
    fe own[6], opposite[6];
    if (!is_regular(G, a)) {
        general_negate(G, out, a, A);
        return;
    }
    class_get(&G->field, own, a, G->genus);
    shape->negate(&G->field, G->batch.curve, opposite, own);
    class_put(G, out, opposite, A);
}

static void settle(const hecc_group *G, u64 *const *out, const void *memory, size_t count, arena A)
{
    const hecc_field *F = &G->field;
    const coordinates *system = COORDINATES[G->shape];
    const fe(*states)[MAX_STATE] = (const fe(*)[MAX_STATE])memory;
    fe(*pairs)[2] =
        arena_take(&A, count * sizeof *pairs); /* a denominator, and the product before it */
    fe product = fe_one(F), affine[6];
    size_t first = count;
    for (size_t i = 0; i < count; i++) {
        if (!out[i]) continue;
        pairs[i][0] = system->denominator(F, states[i]), pairs[i][1] = product;
        product = first == count ? pairs[i][0] : fe_mul(F, product, pairs[i][0]);
        first = MIN(first, i);
    }
    if (first == count) return;
    fe inverse = fe_inv(F, product);
    for (size_t i = count; i-- > first;) {
        if (!out[i]) continue;
        system->affine(F, affine, states[i],
                       i == first ? inverse : fe_mul(F, inverse, pairs[i][1]));
        class_put(G, out[i], affine, A);
        if (i != first) inverse = fe_mul(F, inverse, pairs[i][0]);
    }
}

static void explicit_init(hecc_group *G)
{
    const coordinates *system = COORDINATES[G->shape];
    G->add = explicit_add, G->twice = explicit_twice;
    if (G->h.count) G->negate = explicit_negate;
    if (system)
        G->projective = (hecc_projective){
            MAX_STATE * sizeof(fe), system->lift, system->twice, system->add, settle, NULL};
}
