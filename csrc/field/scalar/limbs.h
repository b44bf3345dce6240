/* Integers of n words, and Montgomery's arithmetic on them. Everything is inlined with a constant
 * n, so that the words live in registers. With USE_ADX, products use mulx, adcx and adox.
 * Elements are from 0 to p - 1. An output may be an input. */
#ifndef HECC_LIMBS_H
#define HECC_LIMBS_H

#include "field/field.h"

#ifdef USE_ADX
/* A carry flag cannot cross from one asm statement to the next, so each length has its own. */
#define EACH_1(X)
#define EACH_2(X) X(0, 1)
#define EACH_3(X) EACH_2(X) X(1, 2)
#define EACH_4(X) EACH_3(X) X(2, 3)
#define EACH_5(X) EACH_4(X) X(3, 4)
#define EACH_6(X) EACH_5(X) X(4, 5)
#define EACH_7(X) EACH_6(X) X(5, 6)
#define EACH_8(X) EACH_7(X) X(6, 7)
#define EACH_9(X) EACH_8(X) X(7, 8)
#define BY_LENGTH(CASE)                                                                  \
    switch (n) {                                                                         \
        CASE(1, 0) CASE(2, 1) CASE(3, 2) CASE(4, 3) CASE(5, 4) CASE(6, 5) CASE(7, 6)     \
        CASE(8, 7) CASE(9, 8)                                                            \
    }
#define OUTPUT(i, j) , [t##j] "+&r"(t[j])
#define WORDS_IN_REGISTERS(N) [t0] "+&r"(t[0]) EACH_##N(OUTPUT)
#define WORDS_IN_MEMORY(N) [a] "r"(a), "m"(*(const u64(*)[N])a)

#define ADC(i, j) "adc 8*" #j "(%[a]), %[t" #j "]\n\t"
#define ADD_CASE(N, last)                                                      \
    case N:                                                                    \
        __asm__("neg %[c]\n\tadc (%[a]), %[t0]\n\t" EACH_##N(ADC) "sbb %[c], %[c]" \
                : [c] "+&r"(carry), WORDS_IN_REGISTERS(N)                      \
                : WORDS_IN_MEMORY(N)                                           \
                : "cc");                                                       \
        break;

#define SBB(i, j) "sbb 8*" #j "(%[a]), %[t" #j "]\n\t"
#define SUB_CASE(N, last)                                          \
    case N:                                                        \
        __asm__("sub (%[a]), %[t0]\n\t" EACH_##N(SBB) "sbb %[c], %[c]" \
                : [c] "+&r"(borrow), WORDS_IN_REGISTERS(N)         \
                : WORDS_IN_MEMORY(N)                               \
                : "cc");                                           \
        break;

#define MULX(i) "mulx 8*" #i "(%[a]), %[low], %[high]\n\tadox %[low], %[t" #i "]\n\t"
#define MULX_ADCX(i, j) MULX(i) "adcx %[high], %[t" #j "]\n\t"
#define ROW_CASE(N, last)                                                             \
    case N:                                                                           \
        __asm__("xor %k[low], %k[low]\n\t" EACH_##N(MULX_ADCX) MULX(last)             \
                "mov $0, %k[low]\n\tadox %[low], %[high]\n\tadcx %[low], %[high]"     \
                : [low] "=&r"(low), [high] "=&r"(high), WORDS_IN_REGISTERS(N)         \
                : "d"(b), WORDS_IN_MEMORY(N)                                          \
                : "cc");                                                              \
        break;
#endif

/* t += a + (carry != 0). Returns the carry as a mask. */
INLINE u64 limbs_add(int n, u64 *t, const u64 *a, u64 carry)
{
#ifdef USE_ADX
    BY_LENGTH(ADD_CASE)
    return carry;
#else
    carry &= 1;
    UNROLLED_FOR (int i = 0; i < n; i++) {
        u64 first = __builtin_add_overflow(t[i], a[i], &t[i]);
        carry = first | __builtin_add_overflow(t[i], carry, &t[i]);
    }
    return -carry;
#endif
}

/* t -= a. Returns the borrow as a mask. */
INLINE u64 limbs_sub(int n, u64 *t, const u64 *a)
{
    u64 borrow = 0;
#ifdef USE_ADX
    BY_LENGTH(SUB_CASE)
    return borrow;
#else
    UNROLLED_FOR (int i = 0; i < n; i++) {
        u64 first = __builtin_sub_overflow(t[i], a[i], &t[i]);
        borrow = first | __builtin_sub_overflow(t[i], borrow, &t[i]);
    }
    return -borrow;
#endif
}

/* t += a*b. Returns the word that does not fit. */
INLINE u64 limbs_row(int n, u64 *t, const u64 *a, u64 b)
{
    u64 high = 0;
#ifdef USE_ADX
    u64 low;
    BY_LENGTH(ROW_CASE)
#else
    UNROLLED_FOR (int i = 0; i < n; i++) {
        u128 product = (u128)a[i] * b;
        u64 low = (u64)product, next = product >> 64;
        next += __builtin_add_overflow(low, t[i], &low);
        high = next + __builtin_add_overflow(low, high, &t[i]);
    }
#endif
    return high;
}

INLINE void limbs_copy(int n, u64 *out, const u64 *a)
{
    UNROLLED_FOR (int i = 0; i < n; i++) {
        u64 word = a[i];
        __asm__("" : "+r"(word)); /* a vector load after scalar stores would stall */
        out[i] = word;
    }
}

/* 2n words. */
INLINE void limbs_product(int n, u64 *wide, const u64 *a, const u64 *b)
{
    UNROLLED_FOR (int i = 0; i < n; i++) wide[i] = 0;
    UNROLLED_FOR (int i = 0; i < n; i++) wide[n + i] = limbs_row(n, wide + i, a, b[i]);
}

/* Takes p off a value below 2p, whose bit above the n words is the mask `carry`. */
INLINE void limbs_settle(const hecc_field *F, int n, u64 *t, u64 carry)
{
    u64 before[MAX_LIMBS];
    UNROLLED_FOR (int i = 0; i < n; i++) before[i] = t[i];
    u64 undo = limbs_sub(n, t, F->p) & ~carry;
    UNROLLED_FOR (int i = 0; i < n; i++) t[i] ^= (t[i] ^ before[i]) & undo;
}

INLINE void montgomery_add(const hecc_field *F, int n, u64 *out, const u64 *a, const u64 *b)
{
    u64 t[MAX_LIMBS];
    limbs_copy(n, t, a);
    limbs_settle(F, n, t, limbs_add(n, t, b, 0));
    limbs_copy(n, out, t);
}

INLINE void montgomery_sub(const hecc_field *F, int n, u64 *out, const u64 *a, const u64 *b)
{
    u64 t[MAX_LIMBS], masked[MAX_LIMBS];
    limbs_copy(n, t, a);
    u64 borrow = limbs_sub(n, t, b);
    UNROLLED_FOR (int i = 0; i < n; i++) masked[i] = F->p[i] & borrow;
    limbs_add(n, t, masked, 0);
    limbs_copy(n, out, t);
}

/* Keeps a sum below p*R: a product is below p^2, so the upper half stays below 2p. */
INLINE void montgomery_accumulate(const hecc_field *F, int n, u64 *wide, const u64 *a, const u64 *b)
{
    u64 t[2 * MAX_LIMBS];
    limbs_product(n, t, a, b);
    u64 carry = limbs_add(n, t, wide, 0);
    limbs_settle(F, n, t + n, limbs_add(n, t + n, wide + n, carry));
    limbs_copy(2 * n, wide, t);
}

/* The lower half, plus a multiple of p and divided by R, is at most p. The upper is below p. */
INLINE void montgomery_reduce(const hecc_field *F, int n, u64 *out, const u64 *wide)
{
    u64 t[2 * MAX_LIMBS], inverse = -F->p_inverse;
    limbs_copy(n, t, wide);
    UNROLLED_FOR (int i = 0; i < n; i++) t[n + i] = limbs_row(n, t + i, F->p, t[i] * inverse);
    limbs_settle(F, n, t + n, limbs_add(n, t + n, wide + n, 0));
    limbs_copy(n, out, t + n);
}

#endif
