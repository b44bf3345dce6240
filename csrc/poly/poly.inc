/* Polynomials on flat arrays, with one reduction for each coefficient of a result.
 *
 * A function returns its result in new memory from the scope's arena, or a view of an input. So
 * nothing is allocated inside a step, and inputs are never changed unless a function says so.
 */

typedef struct {
    fe *c;
    int degree; /* -1 for zero */
} poly;

typedef struct {
    const hecc_field *F;
    arena A;
} scope;

static const poly POLY_ZERO = {NULL, -1};

#ifndef FIELD_HAS_DOT
/* Adds a[0]*b[0] + a[1]*b[-1] + ... */
OUTLINE void fw_add_dot(const hecc_field *F, fw *w, const fe *a, const fe *b, int n)
{
    fw sum = *w;
    for (int i = 0; i < n; i++) fw_add(F, &sum, a[i], b[-i]);
    *w = sum;
}
#endif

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

static inline poly poly_constant(scope *S, fe value)
{
    poly a = poly_new(S, 0);
    a.c[0] = value;
    return poly_trim(S->F, a);
}

OUTLINE poly poly_add(scope *S, poly a, poly b)
{
    if (a.degree < b.degree) return poly_add(S, b, a);
    if (b.degree < 0) return a;
    poly sum = poly_new(S, a.degree);
    for (int i = 0; i <= b.degree; i++) sum.c[i] = fe_add(S->F, a.c[i], b.c[i]);
    for (int i = b.degree + 1; i <= a.degree; i++) sum.c[i] = a.c[i];
    return poly_trim(S->F, sum);
}

OUTLINE poly poly_sub(scope *S, poly a, poly b)
{
    const hecc_field *F = S->F;
    if (b.degree < 0) return a;
    poly difference = poly_new(S, MAX(a.degree, b.degree));
    for (int i = 0; i <= b.degree; i++) {
        fe minuend = poly_at(F, a, i);
        difference.c[i] = fe_sub(F, minuend, b.c[i]);
    }
    for (int i = b.degree + 1; i <= a.degree; i++) difference.c[i] = a.c[i];
    return poly_trim(F, difference);
}

INLINE poly poly_neg(scope *S, poly a) { return S->F->binary ? a : poly_sub(S, POLY_ZERO, a); }

/* The factor must not be zero. */
OUTLINE poly poly_scale(scope *S, poly a, fe factor)
{
    poly scaled = poly_new(S, a.degree);
    for (int i = 0; i <= a.degree; i++) scaled.c[i] = fe_mul(S->F, a.c[i], factor);
    return scaled;
}

/* Adds the coefficient of x^k in a*b. */
INLINE void add_coefficient(const hecc_field *F, fw *w, poly a, poly b, int k)
{
    int first = MAX(0, k - b.degree), last = MIN(k, a.degree);
    if (first <= last) fw_add_dot(F, w, a.c + first, b.c + k - first, last - first + 1);
}

/* The coefficients of x^from ... x^to in a*b + c*d, written from out[0] on. */
OUTLINE void poly_products(scope *S, fe *out, int from, int to, poly a, poly b, poly c, poly d)
{
    const hecc_field *F = S->F;
    for (int k = from; k <= to; k++) {
        fw w;
        fw_zero(F, &w);
        add_coefficient(F, &w, a, b, k);
        add_coefficient(F, &w, c, d, k);
        out[k - from] = fw_reduce(F, &w);
    }
}

INLINE int product_degree(poly a, poly b)
{
    return a.degree < 0 || b.degree < 0 ? -1 : a.degree + b.degree;
}

/* (a*b + c*d) div x^from: the terms below are never computed. */
OUTLINE poly poly_mul_high(scope *S, int from, poly a, poly b, poly c, poly d)
{
    int to = MAX(product_degree(a, b), product_degree(c, d));
    if (to < from) return POLY_ZERO;
    poly product = poly_new(S, to - from);
    poly_products(S, product.c, from, to, a, b, c, d);
    return poly_trim(S->F, product);
}

INLINE poly poly_mul(scope *S, poly a, poly b)
{
    return poly_mul_high(S, 0, a, b, POLY_ZERO, POLY_ZERO);
}

/* a div x^n. */
INLINE poly poly_high(poly a, int n)
{
    return a.degree < n ? POLY_ZERO : (poly){a.c + n, a.degree - n};
}

/* Whether the leading coefficient is stored as 1. A false "no" costs only time. */
INLINE bool poly_is_monic(const hecc_field *F, poly a)
{
    return !memcmp(&a.c[a.degree], F->one, 8 * (size_t)(FE_WORDS > 2 ? F->words : FE_WORDS));
}

/* The quotient by b of a polynomial whose terms from x^(deg b) up are `high`. The lower terms
 * have no part in it. `inverse` is that of b's leading coefficient, or NULL to have it found. */
OUTLINE poly poly_quotient(scope *S, poly high, poly b, const fe *inverse)
{
    const hecc_field *F = S->F;
    CHECK(b.degree >= 0);
    if (high.degree < 0) return POLY_ZERO;
    const bool monic = poly_is_monic(F, b);
    const fe scale = monic ? b.c[b.degree] : inverse ? *inverse : fe_inv(F, b.c[b.degree]);
    poly q = poly_new(S, high.degree);
    for (int k = q.degree; k >= 0; k--) {
        fe c = high.c[k];
        int known = MIN(q.degree - k, b.degree);
        if (known > 0) {
            fw w;
            fw_zero(F, &w);
            fw_add_dot(F, &w, q.c + k + 1, b.c + b.degree - 1, known);
            fe product = fw_reduce(F, &w);
            c = fe_sub(F, c, product);
        }
        q.c[k] = monic ? c : fe_mul(F, c, scale);
    }
    return q;
}

INLINE poly poly_div(scope *S, poly a, poly b)
{
    return poly_quotient(S, poly_high(a, b.degree), b, NULL);
}

/* a - q*b, where q is the quotient of a by b. */
OUTLINE poly poly_remainder(scope *S, poly a, poly q, poly b)
{
    if (q.degree < 0) return a;
    poly r = poly_new(S, b.degree - 1);
    poly_products(S, r.c, 0, r.degree, q, b, POLY_ZERO, POLY_ZERO);
    for (int i = 0; i <= r.degree; i++) r.c[i] = fe_sub(S->F, a.c[i], r.c[i]);
    return poly_trim(S->F, r);
}

INLINE poly poly_mod(scope *S, poly a, poly b)
{
    return poly_remainder(S, a, poly_div(S, a, b), b);
}

OUTLINE poly poly_monic(scope *S, poly a)
{
    return poly_is_monic(S->F, a) ? a : poly_scale(S, a, fe_inv(S->F, a.c[a.degree]));
}

/* a(scale*x + shift), by Horner's rule. */
OUTLINE poly poly_substitute(scope *S, poly a, fe scale, fe shift)
{
    const hecc_field *F = S->F;
    poly b = poly_move(poly_new(S, a.degree).c, a);
    for (int low = 0; low < b.degree && !fe_is_zero(F, shift); low++)
        for (int i = b.degree - 1; i >= low; i--) {
            fe product = fe_mul(F, shift, b.c[i + 1]);
            b.c[i] = fe_add(F, b.c[i], product);
        }
    fe power = scale;
    for (int i = 1; i <= b.degree; i++) {
        b.c[i] = fe_mul(F, b.c[i], power);
        power = fe_mul(F, power, scale);
    }
    return b;
}
