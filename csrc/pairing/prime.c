/* The calls of prime.h for each length of p. Compiled once portable and once with USE_ADX.
 * Products and reduction are interleaved, as in Longa, "Efficient algorithms for large prime
 * characteristic fields and their application to bilinear pairings". */
#include "pairing/prime.h"

#include "field/scalar/limbs.h"

/* t += a*b on n + 1 words if there is room, and otherwise on n + 2. */
INLINE void add_row(int n, bool room, u64 *t, const u64 *a, u64 b)
{
    u64 carry = __builtin_add_overflow(t[n], limbs_row(n, t, a, b), &t[n]);
    if (room) CHECK(!carry);
    else t[n + 1] += carry;
}

/* Takes p off t + top*R unless that is negative. */
INLINE void take_p(const hecc_field *F, int n, u64 *t, u64 *top)
{
    const u64 was_long = -(u64)(*top != 0);
    u64 before[MAX_LIMBS];
    UNROLLED_FOR (int i = 0; i < n; i++) before[i] = t[i];
    const u64 borrow = limbs_sub(n, t, F->p), undo = borrow & ~was_long;
    *top += borrow & was_long;
    UNROLLED_FOR (int i = 0; i < n; i++) t[i] ^= (t[i] ^ before[i]) & undo;
}

/* t = (t + the products with word i of the second factors + a multiple of p)/2^64. */
INLINE void column(const hecc_field *F, int n, bool room, u64 *t, const fp *const *factors,
                   int terms, int i)
{
    if (__builtin_constant_p(terms)) {
        UNROLLED_FOR (int j = 0; j < 2 * terms; j += 2)
            add_row(n, room, t, factors[j]->w, factors[j + 1]->w[i]);
    } else {
        for (int j = 0; j < 2 * terms; j += 2)
            add_row(n, room, t, factors[j]->w, factors[j + 1]->w[i]);
    }
    add_row(n, room, t, F->p, t[0] * -F->p_inverse);
    UNROLLED_FOR (int j = 0; j <= n; j++) t[j] = t[j + 1];
    t[n + 1] = 0;
}

/* The result is below p + sum/R. Without room that is (terms + 1)*p. With room it is 3p/2, and
 * seldom as much as p. A partial sum is below 2^64 times the sum of p and the first factors. */
INLINE void dot(const hecc_field *F, int n, bool room, fp *out, const fp *const *factors, int terms)
{
    u64 result[MAX_LIMBS + 2] = {0};
    if (__builtin_constant_p(terms)) {
        UNROLLED_FOR (int i = 0; i < n; i++) column(F, n, room, result, factors, terms, i);
    } else {
        _Pragma("GCC unroll 1") for (int i = 0; i < n; i++)
            column(F, n, room, result, factors, terms, i);
    }
    if (!room)
        for (int j = 0; j < terms; j++) take_p(F, n, result, result + n);
    else if (unlikely(result[n - 1] >= F->p[n - 1])) limbs_settle(F, n, result, 0);
    CHECK(result[n] == 0 && result[n - 1] <= F->p[n - 1]);
    limbs_copy(n, out->w, result);
}

INLINE void times(const hecc_field *F, int n, fp_binary *add, fp *out, const fp *a, u64 k)
{
    fp sum;
    const fp *so_far = a;
    for (int bit = 62 - __builtin_clzll(k); bit >= 0; bit--) {
        add(F, &sum, so_far, so_far);
        so_far = &sum;
        if (k >> bit & 1) add(F, &sum, &sum, a);
    }
    limbs_copy(n, out->w, so_far->w);
}

INLINE void times_with_room(int n, fp *out, const fp *a, u64 k)
{
    u64 t[MAX_LIMBS] = {0};
    const u64 high = limbs_row(n, t, a->w, k);
    CHECK(high == 0);
    limbs_copy(n, out->w, t);
}

INLINE void gather_with_room(int n, fp *out, const fp *a, const fp *b)
{
    u64 t[MAX_LIMBS];
    limbs_copy(n, t, a->w);
    const u64 carry = limbs_add(n, t, b->w, 0);
    CHECK(carry == 0);
    limbs_copy(n, out->w, t);
}

#define BINARY UNUSED const hecc_field *F, fp *out, const fp *a, const fp *b
#define TIMES UNUSED const hecc_field *F, fp *out, const fp *a, u64 k
#define DOT const hecc_field *F, fp *out, const fp *const *factors, UNUSED int terms
#define DEFINE(n)                                                              \
    OUTLINE void add_##n(BINARY) { montgomery_add(F, n, out->w, a->w, b->w); } \
    static void sub_##n(BINARY) { montgomery_sub(F, n, out->w, a->w, b->w); }  \
    static void gather_##n(BINARY) { gather_with_room(n, out, a, b); }         \
    static void times_##n##_0(TIMES) { times(F, n, add_##n, out, a, k); }      \
    static void times_##n##_1(TIMES) { times_with_room(n, out, a, k); }        \
    static void dot_##n##_0(DOT) { dot(F, n, false, out, factors, terms); }    \
    static void dot_##n##_1(DOT) { dot(F, n, true, out, factors, terms); }
#define LENGTHS(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)

LENGTHS(DEFINE)

#define LOOPED(name)                       \
    {                                      \
        name, name, name, name, name, name \
    }
#define ENTRY(n, without_room, with_room)                                   \
    {{add_##n, sub_##n, add_##n, times_##n##_0, without_room(dot_##n##_0)}, \
     {add_##n, sub_##n, gather_##n, times_##n##_1, with_room(dot_##n##_1)}},

/* The primes of the paper's two curves also have their short sums unrolled. */
#ifdef USE_ADX
#define UNROLL(n, room, count) \
    static void dot_##n##_##room##_##count(DOT) { dot(F, n, room, out, factors, count); }
#define UNROLL_ALL(n, room) \
    UNROLL(n, room, 1) UNROLL(n, room, 2) UNROLL(n, room, 3) UNROLL(n, room, 4)
UNROLL_ALL(4, 0)
UNROLL_ALL(6, 1)
#define UNROLLED(name)                                     \
    {                                                      \
        name##_1, name##_2, name##_3, name##_4, name, name \
    }
#else
#define UNROLLED LOOPED
#endif

/* clang-format off */
const fp_calls PASTE(hecc_fp_, UNIT)[MAX_LIMBS][2] = {
    ENTRY(1, LOOPED, LOOPED)   ENTRY(2, LOOPED, LOOPED) ENTRY(3, LOOPED, LOOPED)
    ENTRY(4, UNROLLED, LOOPED) ENTRY(5, LOOPED, LOOPED) ENTRY(6, LOOPED, UNROLLED)
    ENTRY(7, LOOPED, LOOPED)   ENTRY(8, LOOPED, LOOPED) ENTRY(9, LOOPED, LOOPED)
};
