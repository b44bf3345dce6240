/* A polynomial as a flat array, and the memory that it lies in. */

typedef struct {
    fe *c;
    int degree; /* -1 for zero */
} poly;

typedef struct {
    const hecc_field *F;
    arena A;
} scope;

static const poly POLY_ZERO = {NULL, -1};

INLINE int element_words(const hecc_field *F) { return FE_WORDS > 2 ? F->words : FE_WORDS; }

/* Room for this degree. The coefficients are not set. */
INLINE poly poly_new(scope *S, int degree)
{
    return (poly){arena_take(&S->A, sizeof(fe) * (size_t)(degree + 1)), degree};
}

INLINE poly poly_trim(const hecc_field *F, poly a)
{
    while (a.degree >= 0 && fe_is_zero(F, a.c[a.degree])) a.degree--;
    return a;
}

INLINE fe poly_at(const hecc_field *F, poly a, int i)
{
    return 0 <= i && i <= a.degree ? a.c[i] : fe_zero(F);
}

/* Copies into memory that the caller knows to be large enough. */
static inline poly poly_move(fe *room, poly a)
{
    if (a.degree >= 0) memmove(room, a.c, sizeof(fe) * (size_t)(a.degree + 1));
    return (poly){room, a.degree};
}

INLINE poly poly_clear(poly a)
{
    if (a.degree >= 0) memset(a.c, 0, sizeof(fe) * (size_t)(a.degree + 1));
    return a;
}

static inline poly poly_constant(scope *S, fe value)
{
    poly a = poly_new(S, 0);
    a.c[0] = value;
    return poly_trim(S->F, a);
}

/* a div x^n. */
INLINE poly poly_high(poly a, int n)
{
    return a.degree < n ? POLY_ZERO : (poly){a.c + n, a.degree - n};
}

/* a mod x^n. Its leading coefficient may be zero. */
INLINE poly poly_low(poly a, int n) { return (poly){a.c, MIN(a.degree, n - 1)}; }

INLINE int product_degree(poly a, poly b)
{
    return a.degree < 0 || b.degree < 0 ? -1 : a.degree + b.degree;
}

/* Whether the leading coefficient is stored as 1. A false "no" costs only time. */
INLINE bool poly_is_monic(const hecc_field *F, poly a)
{
    return !memcmp(&a.c[a.degree], F->one, FE_WORDS > 2 ? 8 * (size_t)F->words : sizeof(fe));
}

INLINE void poly_swap(poly *a, poly *b)
{
    const poly old = *a;
    *a = *b, *b = old;
}
