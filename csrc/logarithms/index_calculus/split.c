/* Finds the classes that split over a factor base, and their terms. Twin of
 * logarithms/index_calculus/relations/splitting.py. The build compiles this file once for each
 * field header, as it does jacobian/kernel.c. */
#include FIELD

#include "logarithms/index_calculus/relations.h"

#include "poly/poly.inc"

#include "poly/gcd.inc"

#ifdef FIELD_BINARY
#define BINARY true
#else
#define BINARY false
#endif

#include "logarithms/index_calculus/quotient.inc"

#define MULTIPLIER 0x9e3779b97f4a7c15
#define MOST_DEGREE 61

typedef struct {
    poly prime;
    i64 key;
    int multiplicity, shift;
} factor;

/* The factors of one u, as far as they are known. */
typedef struct {
    const hecc_factor_base *base;
    u64 q, seed;
    poly rest;
    factor *factors;
    int count, large;
} splitting;

static poly read_poly(scope *S, const u64 *integers, int count)
{
    const poly a = poly_new(S, count - 1);
    for (int i = 0; i < count; i++) a.c[i] = fe_from_integer(S->F, integers + i);
    return poly_trim(S->F, a);
}

/* The coefficients as digits in base q. */
static u64 number_of(const hecc_field *F, poly a)
{
    u64 number = 0, digit;
    for (int i = a.degree; i >= 0; i--)
        fe_to_integer(F, &digit, a.c[i]), number = number * (F->largest[0] + 1) + digit;
    return number;
}

/* Raises each coefficient to a power, in place. */
static void conjugate(const hecc_field *F, poly a, u64 power)
{
    for (int i = 0; i <= a.degree; i++) {
        const fe c = a.c[i];
        for (int bit = 63 - __builtin_clzll(power); bit-- > 0;) {
            a.c[i] = fe_sqr(F, a.c[i]);
            if (power >> bit & 1) a.c[i] = fe_mul(F, a.c[i], c);
        }
    }
}

static poly copy_of(scope *S, poly a) { return poly_move(poly_new(S, a.degree).c, a); }

/* Monic, for a non-zero a. */
static poly gcd(scope *S, poly a, poly b)
{
    const poly room = poly_new(S, a.degree);
    scope T = *S;
    poly cofactor;
    return poly_move(room.c, poly_monic(&T, poly_gcd_multiple(&T, &cofactor, b, a)));
}

/* Takes all powers of a prime out of the rest. Returns false if the class is of no use. */
static bool take(scope S, splitting *P, poly prime)
{
    const hecc_factor_base *base = P->base;
    if (prime.degree > base->degree) return false;
    factor *f = P->factors + P->count++;
    f->prime = poly_move(f->prime.c, prime), f->multiplicity = f->shift = 0;
    prime = copy_of(&S, prime);
    for (; P->rest.degree >= prime.degree; f->multiplicity++) {
        scope T = S;
        const poly q = poly_div(&T, P->rest, prime);
        if (f->multiplicity && poly_remainder(&T, P->rest, q, prime).degree >= 0) break;
        P->rest = poly_move(P->rest.c, q);
    }
    u64 least = number_of(S.F, prime);
    for (int shift = 1; shift < base->period; shift++) {
        conjugate(S.F, prime, base->power);
        const u64 number = number_of(S.F, prime);
        if (number < least) least = number, f->shift = shift;
    }
    const bool large = prime.degree == base->degree && least * MULTIPLIER >> 32 >= base->share;
    f->key = large ? -(i64)least : (i64)least;
    return (P->large += large) <= base->most_large;
}

/* Cantor and Zassenhaus: a polynomial that vanishes modulo about half of the primes. */
static poly separator(scope *S, splitting *P, const quotient *Q, int degree, u64 size)
{
    const hecc_field *F = S->F;
    const poly a = poly_new(S, 2 * degree - 1);
    for (int i = 0; i <= a.degree; i++) {
        P->seed = P->seed * MULTIPLIER + 1;
        a.c[i] = fe_from_integer(F, &(u64){(u64)((u128)P->seed * P->q >> 64)});
    }
    if (!BINARY) {
        const poly power = quotient_power(S, Q, a, size / 2);
        power.c[0] = fe_sub(F, power.c[0], fe_one(F));
        return poly_trim(F, power);
    }
    const poly trace = quotient_element(S, Q, a);
    for (; size > 2; size /= 2) {
        quotient_square(F, Q, trace.c);
        sweep_accumulate(F, trace.c, a, false);
    }
    return poly_trim(F, trace);
}

/* Takes each factor of a product of distinct primes of one degree. `size` is q^degree. */
static bool take_all(scope S, splitting *P, poly product, int degree, u64 size)
{
    product = copy_of(&S, product);
    const poly part = poly_new(&S, product.degree);
    while (product.degree > degree) {
        scope T = S;
        const quotient Q = quotient_new(&T, product);
        poly some = POLY_ZERO;
        while (some.degree <= 0 || some.degree == product.degree) {
            scope U = T;
            some = poly_move(part.c, gcd(&U, product, separator(&U, P, &Q, degree, size)));
        }
        poly others = poly_div(&T, product, some);
        if (some.degree > others.degree) poly_swap(&some, &others);
        others = copy_of(&T, others), some = poly_move(part.c, some);
        product = poly_move(product.c, others);
        if (!take_all(S, P, some, degree, size)) return false; /* at most half, so not deep */
    }
    return product.degree < degree || take(S, P, product);
}

/* Coppersmith's test: u divides u' times the x^(q^d) - x for the upper half of the degrees d. It
 * passes all that are smooth, and few others. Sets x^(q^d) - x modulo u for each d. */
static bool seems_smooth(scope *S, const splitting *P, poly *differences)
{
    const hecc_field *F = S->F;
    const poly u = P->rest, x = poly_clear(poly_new(S, 1));
    const quotient Q = quotient_new(S, u);
    const poly product = poly_new(S, u.degree - 1);
    fe i = fe_zero(F);
    for (int k = 0; k < u.degree; k++)
        i = fe_add(F, i, fe_one(F)), product.c[k] = fe_mul(F, i, u.c[k + 1]);
    x.c[1] = fe_one(F);
    poly power = x;
    for (int d = 1; d <= P->base->degree; d++) {
        power = quotient_power(S, &Q, power, P->q);
        const poly difference = copy_of(S, power);
        difference.c[1] = fe_sub(F, difference.c[1], fe_one(F));
        if (2 * d > P->base->degree) quotient_multiply(F, &Q, product.c, difference);
        differences[d] = poly_trim(F, difference);
    }
    return poly_trim(F, product).degree < 0;
}

static bool splits(scope S, splitting *P)
{
    poly differences[MOST_DEGREE + 1];
    if (P->rest.degree > 1 && !seems_smooth(&S, P, differences)) return false;
    u64 size = 1;
    for (int d = 1; 2 * d <= P->rest.degree; d++) {
        scope T = S;
        if (d > P->base->degree) return false;
        if (!take_all(T, P, gcd(&T, P->rest, differences[d]), d, size *= P->q)) return false;
    }
    return P->rest.degree == 0 || take(S, P, P->rest);
}

/* 1 or -1 as the conjugate of the place comes before or after its opposite, and 0 if ramified. */
static int sign_of(scope S, const hecc_factor_base *base, const factor *f, poly v, poly h)
{
    const poly own = copy_of(&S, poly_mod(&S, v, f->prime));
    const poly other = copy_of(&S, poly_neg(&S, poly_mod(&S, poly_add(&S, own, h), f->prime)));
    for (int i = 0; i < f->shift; i++)
        conjugate(S.F, own, base->power), conjugate(S.F, other, base->power);
    const u64 a = number_of(S.F, own), b = number_of(S.F, other);
    return (a < b) - (a > b);
}

static i64 *write_term(i64 *out, i64 key, i64 multiplicity, int shift)
{
    if (multiplicity) *out++ = key, *out++ = multiplicity, *out++ = shift;
    return out;
}

int PASTE(hecc_relations_, UNIT)(hecc_field *F, const hecc_spec *curve,
                                 const hecc_factor_base *base, const u64 *rows, size_t count,
                                 i64 *out, size_t *length)
{
    const int g = curve->genus, real = curve->kind == HECC_REAL;
    const size_t most = (size_t)MAX(g, curve->h.count) + 4;
    /* Two tables of a quotient, the factors, three polynomials for each degree, and the steps. */
    const size_t bytes = (4 * most + 3 * MOST_DEGREE + 160) * (8 * most + ARENA_GRAIN);
    char *memory = aligned_alloc(ARENA_GRAIN, ARENA_ROUND(bytes));
    if (!memory) return HECC_NO_MEMORY;
    scope S = {F, {memory, memory + bytes}};
#ifdef FIELD_HAS_SETUP
    fe_setup(F);
#endif
    fe_put(F, F->one, fe_from_integer(F, &(u64){1}));
    const poly h = read_poly(&S, curve->h.data, curve->h.count);
    splitting P = {.base = base, .q = F->largest[0] + 1};
    P.factors = arena_take(&S.A, (size_t)g * sizeof *P.factors);
    for (int i = 0; i < g; i++) P.factors[i].prime = poly_new(&S, base->degree);

    i64 *next = out;
    for (size_t i = 0; i < count; i++, rows += 2 * g + 1 + real) {
        scope T = S;
        P.rest = read_poly(&T, rows, g + 1), P.count = P.large = 0;
        const int degree = P.rest.degree;
        if (!splits(T, &P)) continue;
        const poly v = read_poly(&T, rows + g + 1, g);
        i64 *head = next;
        next += 2;
        for (const factor *f = P.factors; f < P.factors + P.count; f++)
            next = write_term(next, f->key, sign_of(T, base, f, v, h) * f->multiplicity, f->shift);
        if (real) next = write_term(next, 1, 2 * ((i64)rows[2 * g + 1] - (g + 1) / 2) + degree, 0);
        head[0] = (i64)i, head[1] = (next - head - 2) / 3;
    }
    *length = (size_t)(next - out);
    free(memory);
    return HECC_OK;
}
