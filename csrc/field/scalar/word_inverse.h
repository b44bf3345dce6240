/* The binary GCD on one word, with all its halvings left to the caller (Kaliski). */
#ifndef HECC_WORD_INVERSE_H
#define HECC_WORD_INVERSE_H

#include "common.h"

/* Returns 2^k/a mod p, with k < 128, for 0 < a < p and p an odd prime.
 *
 * With u and v odd, the loop keeps u*x + v*y = p, so x and y never overflow, and
 * a*x = s*v*2^k and a*y = -s*u*2^k modulo p, for a sign s that flips at each swap. */
INLINE u64 word_almost_inverse_vartime(u64 a, u64 p, int *halvings)
{
    CHECK(0 < a && a < p);
    u64 k = (u64)__builtin_ctzll(a);
    u64 u = p, v = a >> k, x = 1, y = 0, flipped = 0;
#ifdef __x86_64__ /* the loop below: compilers turn its masks into a longer chain */
    u64 gap = u - v, other, zeros;
    __asm__("1:\n\trep bsf %[gap], %[zeros]\n\t"
            "mov %[v], %[other]\n\tsub %[u], %[other]\n\t"
            "cmovnc %[other], %[gap]\n\tcmovnc %[u], %[v]\n\t"
            "lea (%[x], %[y]), %[other]\n\tcmovnc %[y], %[x]\n\tsbb $-1, %[flipped]\n\t"
            "shr %%cl, %[gap]\n\tmov %[other], %[y]\n\tshl %%cl, %[x]\n\tadd %[zeros], %[k]\n\t"
            "mov %[gap], %[u]\n\tsub %[v], %[gap]\n\tjnz 1b"
            : [u] "+&r"(u), [v] "+&r"(v), [x] "+&r"(x), [y] "+&r"(y), [k] "+&r"(k),
              [flipped] "+&r"(flipped), [gap] "+&r"(gap), [other] "=&r"(other), [zeros] "=&c"(zeros)
            :
            : "cc");
#else
    for (u64 gap; (gap = u - v) != 0;) {
        int zeros = __builtin_ctzll(gap);
        u64 swap = -(u64)(u < v), sum = x + y;
        v += gap & swap;
        u = ((gap ^ swap) - swap) >> zeros;
        x = (x ^ ((x ^ y) & swap)) << zeros;
        y = sum;
        flipped ^= swap;
        k += (u64)zeros;
    }
#endif
    *halvings = (int)k;
    return flipped & 1 ? p - x : x;
}

#endif
