/* Divisors as polynomials, and their way to and from records and rows. */

typedef struct {
    poly u, v;
    int n;
} divisor;

INLINE poly as_poly(hecc_elements a) { return (poly){a.data, a.count - 1}; }

/* (f - h*v - v^2) div x^from. */
OUTLINE poly norm_high(const hecc_group *G, scope *S, poly v, int from)
{
    poly product = poly_mul_high(S, from, v, poly_add(S, v, as_poly(G->h)), POLY_ZERO, POLY_ZERO);
    return poly_sub(S, poly_high(as_poly(G->f), from), product);
}

static bool on_curve(const hecc_group *G, scope S, divisor d)
{
    return poly_mod(&S, norm_high(G, &S, d.v, 0), d.u).degree < 0;
}

OUTLINE divisor divisor_get(const hecc_group *G, scope *S, const u64 *record)
{
    const hecc_field *F = S->F;
    const int degree = record_degree(record);
    const ptrdiff_t words = element_words(F), g = G->genus;
    divisor d = {poly_new(S, degree), poly_new(S, degree - 1), record_n(record)};
    for (int i = 0; i < degree; i++) {
        d.u.c[i] = fe_get(F, record + 1 + i * words);
        d.v.c[i] = fe_get(F, record + 1 + (g + i) * words);
    }
    d.u.c[degree] = fe_one(F);
    d.v = poly_trim(F, d.v);
    return d;
}

/* The divisor must be reduced, with a monic u. */
OUTLINE void divisor_put(const hecc_group *G, scope *S, u64 *record, divisor d)
{
    const hecc_field *F = S->F;
    CHECK(d.v.degree < d.u.degree && 0 <= d.n && d.u.degree + d.n <= G->genus &&
          on_curve(G, *S, d));
    if (d.v.degree < G->genus - 1) memset(record, 0, record_bytes(G));
    const ptrdiff_t words = element_words(F), g = G->genus;
    record[0] = record_header(d.u.degree, d.n);
    for (int i = 0; i < d.u.degree; i++) fe_put(F, record + 1 + i * words, d.u.c[i]);
    for (int i = 0; i <= d.v.degree; i++) fe_put(F, record + 1 + (g + i) * words, d.v.c[i]);
}

/* Puts x = a*X + b and y = c*Y + w(X), and normalises. The elements are a, b, 1/c and w. */
static divisor substitute(scope *S, divisor d, hecc_elements substitution)
{
    if (substitution.count) {
        const fe *part = substitution.data;
        poly v = poly_substitute(S, d.v, part[0], part[1]);
        d.u = poly_substitute(S, d.u, part[0], part[1]);
        d.v = poly_scale(S, poly_sub(S, v, poly_high(as_poly(substitution), 3)), part[2]);
    }
    d.u = poly_monic(S, d.u);
    d.v = poly_mod(S, d.v, d.u);
    return d;
}

/* Returns false if an integer is q or more. */
static bool read_integers(const hecc_field *F, fe *out, const void *integers, int count)
{
    const int words = MIN(F->integer_words, FE_WORDS);
    if (words < 1) __builtin_unreachable();
    for (int i = 0; i < count; i++) {
        u64 n[FE_WORDS] = {0};
        memcpy(n, (const char *)integers + 8 * (size_t)i * (size_t)words, 8 * (size_t)words);
        int top = words - 1;
        while (top > 0 && n[top] == F->largest[top]) top--;
        if (n[top] > F->largest[top]) return false;
        out[i] = fe_from_integer(F, n);
    }
    return true;
}

static bool read_poly(scope *S, poly *out, hecc_integers in)
{
    *out = poly_new(S, in.count - 1);
    if (!read_integers(S->F, out->c, in.data, in.count)) return false;
    *out = poly_trim(S->F, *out);
    return true;
}

static void write_integers(const hecc_field *F, void *integers, const fe *a, int count)
{
    const size_t bytes = 8 * (size_t)F->integer_words;
    for (int i = 0; i < count; i++) {
        u64 n[FE_WORDS];
        fe_to_integer(F, n, a[i]);
        memcpy((char *)integers + (size_t)i * bytes, n, bytes);
    }
}

static int import_row(const hecc_group *G, u64 *out, const void *row, arena A)
{
    const hecc_field *F = &G->field;
    const int g = G->genus;
    scope S = {F, A};
    fe *entries = poly_new(&S, 2 * g).c;
    if (!read_integers(F, entries, row, 2 * g + 1)) return HECC_NOT_IN_FIELD;
    divisor d = {poly_trim(F, (poly){entries, g}), poly_trim(F, (poly){entries + g + 1, g - 1}), 0};
    if (d.u.degree < 0) return HECC_U_IS_ZERO;
    if (G->kind == HECC_INERT && d.u.degree % 2) return HECC_ODD_DEGREE;
    for (int i = 0; i < F->integer_words && G->kind == HECC_REAL; i++) {
        u64 word;
        memcpy(&word, (const char *)row + 8 * ((2 * g + 1) * F->integer_words + i), 8);
        if (word > (u64)(i ? 0 : g - d.u.degree)) return HECC_BAD_N;
        d.n += (int)word;
    }
    d = substitute(&S, d, G->inward);
    if (!on_curve(G, S, d)) return HECC_NOT_ON_CURVE;
    divisor_put(G, &S, out, d);
    return HECC_OK;
}

static void export_row(const hecc_group *G, void *row, const u64 *record, arena A)
{
    const hecc_field *F = &G->field;
    const size_t bytes = 8 * (size_t)F->integer_words, g = (size_t)G->genus;
    scope S = {F, A};
    divisor d = substitute(&S, divisor_get(G, &S, record), G->outward);
    memset(row, 0, row_bytes(G));
    write_integers(F, row, d.u.c, d.u.degree + 1);
    write_integers(F, (char *)row + (g + 1) * bytes, d.v.c, d.v.degree + 1);
    if (G->kind == HECC_REAL) memcpy((char *)row + (2 * g + 1) * bytes, &d.n, sizeof d.n);
}
