/* Lazy arithmetic for formulas, modulo a prime below 2^61.
 *
 * A value is a signed word with a bound: |v| <= bound*p/64. The bound depends on the formula and
 * never on the data, so the compiler works it out and nothing of it is left at run time. Each
 * operation derives the bound of its result, and tidies an operand that would take it too far.
 * So no formula can overflow, and the checking build asserts every bound on real values.
 *
 * The including header defines MODULUS and MODULUS_INVERSE, and fz_tidy, whose bound is below 64.
 */

#define BOUND_AT_REST 64    /* of an `fe`, also one from fz_keep */
#define BOUND_OF_SUM 220    /* |v| + 2^60 < 2^63 */
#define BOUND_OF_FACTOR 150 /* four products give 32 + 4*150^2/512 < BOUND_OF_SUM */

typedef struct {
    i64 v;
    int bound;
} fz;

typedef struct {
    i128 v;
    int weight; /* |v| <= weight*p^2/4096 */
} fz_sum;

INLINE fz fz_tidy(const hecc_field *F, fz a);

INLINE fz fz_make(UNUSED const hecc_field *F, i128 v, int bound)
{
    CHECK(bound <= BOUND_OF_SUM && 64 * (v < 0 ? -v : v) <= (i128)bound * (i128)MODULUS);
    return (fz){(i64)v, bound};
}

INLINE fz fz_within(const hecc_field *F, fz a, int bound)
{
    return a.bound > bound ? fz_tidy(F, a) : a;
}

/* With |m| <= 2^63, |(v - m*p)/2^64| <= p/2 + weight*p^2/2^76, and p < 2^61. */
INLINE fz fz_reduce(const hecc_field *F, const fz_sum *s)
{
    i64 m = (i64)((u64)s->v * MODULUS_INVERSE);
    i64 v = (i64)(s->v >> 64) - (i64)(((i128)m * (i64)MODULUS) >> 64);
    return fz_make(F, v, 32 + (s->weight + 511) / 512);
}

INLINE fz_sum fz_product(const hecc_field *F, fz a, fz b)
{
    a = fz_within(F, a, BOUND_OF_FACTOR);
    b = fz_within(F, b, BOUND_OF_FACTOR);
    return (fz_sum){(i128)a.v * b.v, a.bound * b.bound};
}

INLINE void fz_sum_start(const hecc_field *F, fz_sum *s, fz a, fz b) { *s = fz_product(F, a, b); }
INLINE void fz_sum_square(const hecc_field *F, fz_sum *s, fz a) { *s = fz_product(F, a, a); }

INLINE void fz_sum_add(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    fz_sum t = fz_product(F, a, b);
    *s = (fz_sum){s->v + t.v, s->weight + t.weight};
}

INLINE void fz_sum_sub(const hecc_field *F, fz_sum *s, fz a, fz b)
{
    fz_sum t = fz_product(F, a, b);
    *s = (fz_sum){s->v - t.v, s->weight + t.weight};
}

INLINE fz fz_neg(const hecc_field *F, fz a) { return fz_make(F, -a.v, a.bound); }

INLINE fz fz_add(const hecc_field *F, fz a, fz b)
{
    if (a.bound + b.bound > BOUND_OF_SUM && a.bound >= b.bound) a = fz_tidy(F, a);
    if (a.bound + b.bound > BOUND_OF_SUM) b = fz_tidy(F, b);
    if (a.bound + b.bound > BOUND_OF_SUM) a = fz_tidy(F, a);
    return fz_make(F, (i128)a.v + b.v, a.bound + b.bound);
}

INLINE fz fz_sub(const hecc_field *F, fz a, fz b) { return fz_add(F, a, fz_neg(F, b)); }

INLINE fz fz_half(const hecc_field *F, fz a)
{
    return fz_make(F, (a.v >> 1) + (i64)((MODULUS + 1) / 2 & -(u64)(a.v & 1)), a.bound / 2 + 33);
}

INLINE fz fz_load(const hecc_field *F, fe a) { return fz_make(F, (i64)a, BOUND_AT_REST); }
INLINE fe fz_keep(const hecc_field *F, fz a) { return (fe)fz_within(F, a, BOUND_AT_REST).v; }

/* Below a bound of 64, |v| < p. */
INLINE bool fz_is_zero(const hecc_field *F, fz a) { return fz_within(F, a, 63).v == 0; }

INLINE fe fz_store(const hecc_field *F, fz a)
{
    i64 v = fz_within(F, a, 63).v;
    return (u64)v + (MODULUS & (u64)(v >> 63));
}
