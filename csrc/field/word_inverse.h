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
    int k = __builtin_ctzll(a);
    u64 u = p, v = a >> k, x = 1, y = 0, flipped = 0;
    for (u64 gap; (gap = u - v) != 0;) {
        int zeros = __builtin_ctzll(gap);
        u64 swap = -(u64)(u < v), sum = x + y;
        v += gap & swap;
        u = ((gap ^ swap) - swap) >> zeros;
        x = (x ^ ((x ^ y) & swap)) << zeros;
        y = sum;
        flipped ^= swap;
        k += zeros;
    }
    *halvings = k;
    return flipped ? p - x : x;
}

#endif
