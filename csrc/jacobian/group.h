/* A Jacobian as the C sees it: a field, a curve, and the kernel functions that serve them. */
#ifndef HECC_GROUP_H
#define HECC_GROUP_H

#include "field/field.h"

/* A record is one word with deg u and n, then u_0 ... u_(g-1) without the leading 1, then
 * v_0 ... v_(g-1). Unused coefficients are zero. */
INLINE u64 record_header(int degree, int n) { return (u64)degree | (u64)n << 32; }
INLINE int record_degree(const u64 *record) { return (int)(uint32_t)record[0]; }
INLINE int record_n(const u64 *record) { return (int)(record[0] >> 32); }

/* Arrays of the kernel's own elements. */
typedef struct {
    void *data;
    int count;
} hecc_elements;

/* Coordinates without inversions, for regular classes: those of full degree. A step that meets a
 * rare case returns false and leaves the state as it was. */
typedef struct {
    size_t state_bytes;
    void (*lift)(const hecc_group *G, void *state, const u64 *a);
    bool (*twice)(const hecc_group *G, void *state);
    bool (*add)(const hecc_group *G, void *state, const u64 *b);
    /* Converts states to records, with one inversion. Skips the null ones among `out`. */
    void (*settle)(const hecc_group *G, u64 *const *out, const void *states, size_t count, arena A);
    const void *context;
} hecc_projective;

/* Replaces the coordinates of HECC_GENUS2_ODD over a prime of 224 to 256 bits. It needs AVX2. */
void hecc_use_genus2_lanes(hecc_group *G, arena *A);

/* Affine steps on many regular classes with one inversion. A vector holds `lanes` classes, with
 * their words interleaved. A step sets spoiled[i] if class i met a rare case, and then leaves a
 * meaningless value there. Its output overlaps no input. */
typedef struct {
    const char *name;
    int lanes, cpu;
    size_t vector_bytes;
    size_t scratch_bytes; /* for each vector, and one more */
    void *curve;
    const void *formulas;
    void (*put)(const hecc_group *G, void *vectors, size_t index, const u64 *record);
    void (*get)(const hecc_group *G, u64 *record, const void *vectors, size_t index);
    void (*negate)(const hecc_group *G, void *out, const void *a, size_t vectors);
    /* a + b, or 2a if b is null. Returns whether it spoiled any. */
    bool (*step)(const hecc_group *G, void *out, const void *a, const void *b, size_t vectors,
                 bool *spoiled, void *scratch);
    /* Likewise a plus or minus inf+ - inf-. Null unless the model is real. */
    bool (*baby_step)(const hecc_group *G, void *out, const void *a, bool forward, size_t vectors,
                      bool *spoiled, void *scratch);
} hecc_batch;

/* One instance of kernel.c or lanes.c. */
typedef struct {
    const char *name;
    int element_words, cpu;
    /* Fills in its part of the group. Returns false if it lacks the shape's formulas. */
    bool (*init)(hecc_group *G, const hecc_spec *spec, arena *A);
} hecc_kernel;

struct hecc_group {
    int genus, kind, shape, cpu;
    bool nucomp;
    size_t record_words; /* of a class */
    size_t step_bytes;   /* the arena that any one function below needs */
    const hecc_kernel *kernel;

    /* `out` may be an input. */
    void (*add)(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A);
    void (*twice)(const hecc_group *G, u64 *out, const u64 *a, arena A);
    void (*triple)(const hecc_group *G, u64 *out, const u64 *a, arena A);
    void (*negate)(const hecc_group *G, u64 *out, const u64 *a, arena A);
    int (*giant_step)(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A);
    int (*import_row)(const hecc_group *G, u64 *out, const void *row, arena A);
    void (*export_row)(const hecc_group *G, void *row, const u64 *a, arena A);
    int (*field_operation)(const hecc_group *G, int operation, void *out, const void *a,
                           const void *b, int count);
    /* These three need an arena that fits their operands. */
    int (*reduce)(const hecc_group *G, u64 *out, hecc_integers u, hecc_integers v, int n, arena A);
    int (*miller)(const hecc_group *G, u64 *total, void *values, const u64 *a, const char *bits,
                  size_t count, hecc_integers u, hecc_integers v, arena A);
    int (*poly_operation)(const hecc_group *G, int operation, void *out, hecc_integers a,
                          hecc_integers b, int n, int repeats, arena A);
    hecc_projective projective; /* all null if the shape has none */
    hecc_batch batch, lanes; /* likewise; `lanes` repeats `batch` where no vector field applies */

    hecc_elements f, h, v_plus, v_minus, inward, outward;
    u64 constants[9][MAX_WORDS]; /* f0 ... f5 and h0 ... h2, as stored, for explicit formulas */
    hecc_field field;
};

INLINE size_t record_bytes(const hecc_group *G) { return 8 * G->record_words; }
INLINE size_t row_bytes(const hecc_group *G)
{
    return 8 * (size_t)G->field.integer_words * (size_t)(2 * G->genus + 1 + (G->kind == HECC_REAL));
}

INLINE bool is_regular(const hecc_group *G, const u64 *a) { return a[0] == (u64)G->genus; }
INLINE int neutral_n(const hecc_group *G) { return G->kind == HECC_REAL ? (G->genus + 1) / 2 : 0; }
INLINE bool is_zero(const hecc_group *G, const u64 *a)
{
    return a[0] == record_header(0, neutral_n(G));
}
INLINE void copy_record(const hecc_group *G, u64 *out, const u64 *a)
{
    memmove(out, a, record_bytes(G));
}

INLINE void set_zero(const hecc_group *G, u64 *out)
{
    memset(out, 0, record_bytes(G));
    out[0] = record_header(0, neutral_n(G));
}

/* Whether rare cases, which come once in about q steps, are rare in a run of this many. */
INLINE bool field_is_large(const hecc_group *G, size_t steps)
{
    return G->field.integer_words > 1 || G->field.largest[0] / 8 > steps;
}

/* The memory of an entry point: on the stack if it is small, and otherwise from malloc. */
typedef struct {
    arena A;
    void *heap;
    _Alignas(32) char stack[16384];
} workspace;

/* Reserves `bytes` beside what one step needs. Allow 32 more for each piece to be taken. */
INLINE bool workspace_open(workspace *W, const hecc_group *G, size_t bytes)
{
    bytes += G->step_bytes;
    char *start = W->stack;
    W->heap = NULL;
    if (bytes > sizeof W->stack) {
        if (!(W->heap = malloc(bytes + 32))) return false;
        start = (char *)W->heap + (-(uintptr_t)W->heap & 31);
    }
    W->A = (arena){start, start + bytes};
    return true;
}

INLINE int workspace_close(workspace *W)
{
    if (W->heap) free(W->heap);
    return HECC_OK;
}

#endif
