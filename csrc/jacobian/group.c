/* Builds a group on the best kernel for its field and CPU, and runs single operations on it. */
#include "jacobian/group.h"

extern const hecc_kernel hecc_kernel_p61, hecc_kernel_word61, hecc_kernel_word64, hecc_kernel_p127,
    hecc_kernel_p127_adx, hecc_kernel_montgomery2, hecc_kernel_montgomery2_adx,
    hecc_kernel_montgomery4_adx, hecc_kernel_binary64, hecc_kernel_binary128, hecc_kernel_called4,
    hecc_kernel_called10, hecc_kernel_called32, hecc_kernel_called128, hecc_kernel_p61_avx2,
    hecc_kernel_double_avx2, hecc_kernel_word32_avx2, hecc_kernel_binary8_avx2,
    hecc_kernel_binary64_avx2;

#define P61 (((u64)1 << 61) - 1)

static bool is_harley(int shape)
{
    return HECC_HARLEY_TOOM <= shape && shape <= HECC_HARLEY_CLASSICAL;
}

static const hecc_kernel *choose_kernel(const hecc_field *F, int shape, UNUSED int cpu)
{
    const bool prime = !F->binary && F->degree == 1;
    if (prime && F->limbs == 1)
        return F->p[0] == P61  ? &hecc_kernel_p61
               : F->p[0] < P61 ? &hecc_kernel_word61
                               : &hecc_kernel_word64;
    if (prime && F->limbs == 2 && !is_harley(shape)) {
        const bool mersenne = F->p[0] == ~(u64)0 && F->p[1] == ~(u64)0 >> 1;
#ifdef HAVE_X86
        if (cpu & HECC_CPU_ADX)
            return mersenne ? &hecc_kernel_p127_adx : &hecc_kernel_montgomery2_adx;
#endif
        return mersenne ? &hecc_kernel_p127 : &hecc_kernel_montgomery2;
    }
#ifdef HAVE_X86
    if (prime && F->limbs == 4 && !is_harley(shape) && cpu & HECC_CPU_ADX)
        return &hecc_kernel_montgomery4_adx;
#endif
#ifdef HAVE_CLMUL
    if (F->binary && F->words <= 2 && cpu & HECC_CPU_CLMUL)
        return F->words == 1 ? &hecc_kernel_binary64 : &hecc_kernel_binary128;
#endif
    if (F->words <= 10) return F->words <= 4 ? &hecc_kernel_called4 : &hecc_kernel_called10;
    return F->words <= 32 && shape == HECC_GENERAL ? &hecc_kernel_called32 : &hecc_kernel_called128;
}

/* A kernel with vectors along its polynomials, for the general law. */
static const hecc_kernel *choose_sweeps(UNUSED u64 p, UNUSED int degree, UNUSED int cpu)
{
#ifdef HAVE_X86
    if (!(cpu & HECC_CPU_AVX2)) return NULL;
    if (p != 2) return degree > 1 || p >> 32 ? NULL : &hecc_kernel_word32_avx2;
    if (degree <= 8) return &hecc_kernel_binary8_avx2;
#endif
#ifdef HAVE_WIDE_CLMUL
    if (degree <= 64 && cpu & HECC_CPU_WIDE_CLMUL) return &hecc_kernel_binary64_avx2;
#endif
    return NULL;
}

int hecc_has_sweeps(u64 p, int degree, int cpu) { return choose_sweeps(p, degree, cpu) != NULL; }

static const hecc_kernel *choose_lanes(UNUSED const hecc_field *F, UNUSED int cpu)
{
#ifdef HAVE_X86
    const u64 p = F->p[0];
    if (F->binary || F->words > 1 || !(cpu & HECC_CPU_AVX2)) return NULL;
    if (p == P61) return &hecc_kernel_p61_avx2;
    return p >> 50 ? NULL : &hecc_kernel_double_avx2; /* above, scalar products are faster */
#else
    return NULL;
#endif
}

/* The degrees that memory safety rests on. hecc.engines sees to the rest of each shape. */
static bool is_sound(const hecc_spec *spec)
{
    const int g = spec->genus, shape = spec->shape;
    if (g < 1 || g > 1 << 16 || shape < 0 || shape >= HECC_SHAPES) return false;
    if (shape != HECC_GENERAL && g != (shape == HECC_GENUS3 || is_harley(shape) ? 3 : 2))
        return false;
    const int degree = MAX(spec->f.count - 1, 2 * (spec->h.count - 1));
    return degree == 2 * g + 1 + (spec->kind != HECC_IMAGINARY) && spec->v_plus.count <= g + 2 &&
           (spec->inward.count == 0 || spec->inward.count >= 3) &&
           (spec->outward.count == 0 || spec->outward.count >= 3);
}

/* The arena for any operation of the general law, on polynomials of up to this many coefficients.
 * The checking build asserts that it is enough. */
static size_t general_bytes(const hecc_group *G, size_t length)
{
    return 8 * (size_t)G->kernel->element_words * 160 * length + 8192;
}

static void double_and_add(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    u64 *twice = arena_take(&A, record_bytes(G));
    G->twice(G, twice, a, A);
    G->add(G, out, twice, a, A);
}

int hecc_group_new(hecc_group **group, const hecc_spec *spec)
{
    const bool binary = spec->limbs == 1 && !memcmp(spec->p, &(u64){2}, 8);
    if (!hecc_field_supported(binary, spec->limbs, spec->degree) || !is_sound(spec))
        return HECC_UNSUPPORTED;
    hecc_field field;
    const int calls_use = hecc_field_init(&field, spec);
    const hecc_kernel *kernel = NULL;
    if (spec->shape == HECC_GENERAL && field.limbs == 1)
        kernel = choose_sweeps(field.p[0], field.degree, spec->cpu);
    if (!kernel) kernel = choose_kernel(&field, spec->shape, spec->cpu);
    const hecc_kernel *lanes = choose_lanes(&field, spec->cpu);

    const size_t g = (size_t)spec->genus, element = 8 * (size_t)kernel->element_words;
    const size_t longest = (size_t)MAX(spec->inward.count, spec->outward.count);
    const size_t bytes = element * (6 * g + 2 * longest + 32) + 2048 +
                         (field.binary && field.degree <= 8 ? TINY_TABLE_BYTES : 0);
    hecc_group *G = calloc(1, sizeof *G + bytes);
    if (!G) return HECC_NO_MEMORY;
    G->genus = spec->genus, G->kind = spec->kind, G->shape = spec->shape;
    G->field = field, G->kernel = kernel;
    G->record_words = 1 + 2 * g * (size_t)field.words;
    /* The rare cases of explicit formulas take under 60 polynomials of degree g + 2. */
    G->step_bytes = element * (96 * (g + 2) + 4 * longest) + 4096;
    if (G->shape == HECC_GENERAL) G->step_bytes = general_bytes(G, g + 2 + longest / 8);
    G->nucomp = reaches(G->genus, spec->thresholds.nucomp);

    arena A = {(char *)(G + 1), (char *)(G + 1) + bytes};
    if (!kernel->init(G, spec, &A)) {
        free(G);
        return HECC_UNSUPPORTED;
    }
    if (G->shape != HECC_GENERAL || reaches(G->genus, spec->thresholds.double_add))
        G->triple = double_and_add;
    if (!lanes || !lanes->init(G, spec, &A)) G->lanes = G->batch;
    G->cpu = calls_use | kernel->cpu | G->lanes.cpu;
#ifdef HAVE_X86
    if (G->shape == HECC_GENUS2_ODD && field.degree == 1 && field.limbs == 4 && field.p[3] >> 31 &&
        spec->cpu & HECC_CPU_AVX2)
        hecc_use_genus2_lanes(G, &A), G->cpu |= HECC_CPU_AVX2;
#endif
    *group = G;
    return HECC_OK;
}

void hecc_group_free(hecc_group *G) { free(G); }
size_t hecc_record_words(const hecc_group *G) { return G->record_words; }
size_t hecc_step_bytes(const hecc_group *G) { return G->step_bytes; }
int hecc_cpu_used(const hecc_group *G) { return G->cpu; }
int hecc_has_projective(const hecc_group *G) { return G->projective.lift != NULL; }

int hecc_import(const hecc_group *G, u64 *out, const void *rows, size_t count, size_t *done)
{
    workspace W;
    if (!workspace_open(&W, G, 0)) return HECC_NO_MEMORY;
    int status = HECC_OK;
    size_t i = 0;
    while (i < count && !(status = G->import_row(G, out + i * G->record_words,
                                                 (const char *)rows + i * row_bytes(G), W.A)))
        i++;
    *done = i;
    workspace_close(&W);
    return status;
}

int hecc_export(const hecc_group *G, void *rows, const u64 *records, size_t count)
{
    workspace W;
    if (!workspace_open(&W, G, 0)) return HECC_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        G->export_row(G, (char *)rows + i * row_bytes(G), records + i * G->record_words, W.A);
    return workspace_close(&W);
}

int hecc_add(const hecc_group *G, u64 *out, const u64 *a, const u64 *b)
{
    workspace W;
    if (!workspace_open(&W, G, 0)) return HECC_NO_MEMORY;
    G->add(G, out, a, b, W.A);
    return workspace_close(&W);
}

int hecc_subtract(const hecc_group *G, u64 *out, const u64 *a, const u64 *b)
{
    workspace W;
    if (!workspace_open(&W, G, record_bytes(G) + 32)) return HECC_NO_MEMORY;
    u64 *opposite = arena_take(&W.A, record_bytes(G));
    G->negate(G, opposite, b, W.A);
    G->add(G, out, a, opposite, W.A);
    return workspace_close(&W);
}

int hecc_giant_step(const hecc_group *G, u64 *out, int *n, const u64 *a, const u64 *b)
{
    if (G->kind != HECC_REAL) return HECC_UNSUPPORTED;
    workspace W;
    if (!workspace_open(&W, G, 0)) return HECC_NO_MEMORY;
    *n = G->giant_step(G, out, a, b, W.A);
    return workspace_close(&W);
}

int hecc_negate(const hecc_group *G, u64 *out, const u64 *a, size_t count)
{
    workspace W;
    if (!workspace_open(&W, G, 0)) return HECC_NO_MEMORY;
    for (size_t i = 0; i < count * G->record_words; i += G->record_words)
        G->negate(G, out + i, a + i, W.A);
    return workspace_close(&W);
}

int hecc_reduce(const hecc_group *G, u64 *out, const hecc_integers *u, const hecc_integers *v,
                int n)
{
    workspace W;
    if (!workspace_open(&W, G, general_bytes(G, (size_t)MAX(u->count, v->count))))
        return HECC_NO_MEMORY;
    const int status = G->reduce(G, out, *u, *v, n, W.A);
    workspace_close(&W);
    return status;
}

int hecc_miller(const hecc_group *G, u64 *total, void *values, const u64 *a, const char *bits,
                size_t count, const hecc_integers *u, const hecc_integers *v)
{
    if (G->shape != HECC_GENERAL || G->inward.count) return HECC_UNSUPPORTED;
    workspace W;
    if (!workspace_open(&W, G, general_bytes(G, (size_t)MAX(u->count, v->count))))
        return HECC_NO_MEMORY;
    const int status = G->miller(G, total, values, a, bits, count, *u, *v, W.A);
    workspace_close(&W);
    return status;
}

int hecc_poly_operation(const hecc_group *G, int operation, void *out, const hecc_integers *a,
                        const hecc_integers *b, int n, int repeats)
{
    workspace W;
    if (!workspace_open(&W, G, general_bytes(G, (size_t)MAX(a->count, b->count))))
        return HECC_NO_MEMORY;
    const int status = G->poly_operation(G, operation, out, *a, *b, n, repeats, W.A);
    workspace_close(&W);
    return status;
}

int hecc_field_operation(const hecc_group *G, int operation, void *out, const void *a,
                         const void *b, int count)
{
    return G->field_operation(G, operation, out, a, b, count);
}
