/* Carry-less products of two words: PCLMULQDQ or PMULL with USE_CLMUL, and otherwise portable. */
#ifndef HECC_CLMUL_H
#define HECC_CLMUL_H

#include "common.h"

typedef u64 pair __attribute__((vector_size(16), aligned(8), may_alias));

/* clmul(a, i, b, j) is a[i]*b[j], for constants i and j. */
#if defined(USE_CLMUL) && defined(__x86_64__)
#include <wmmintrin.h>
#define clmul(a, i, b, j) ((pair)_mm_clmulepi64_si128((__m128i)(a), (__m128i)(b), (i) | (j) << 4))
#elif defined(USE_CLMUL)
#include <arm_neon.h>
#define clmul(a, i, b, j) ((pair)vreinterpretq_u64_p128(vmull_p64((a)[i], (b)[j])))
#else
#define clmul(a, i, b, j) clmul_portable((a)[i], (b)[j])

/* Integer products of every fifth bit: a column adds at most 13 ones, so no carry reaches the
 * next column of its class. */
OUTLINE pair clmul_portable(u64 a, u64 b)
{
    const u64 fifths = 0x1084210842108421;
    pair product = {0, 0};
    UNROLLED_FOR (int k = 0; k < 5; k++) {
        u128 sum = 0;
        UNROLLED_FOR (int i = 0; i < 5; i++)
            sum ^= (u128)(a & fifths << i) * (b & fifths << (k + 5 - i) % 5);
        product |= (pair){(u64)sum & fifths << k, (u64)(sum >> 64) & fifths << (k + 1) % 5};
    }
    return product;
}
#endif

INLINE pair clmul_words(u64 a, u64 b) { return clmul(((pair){a, 0}), 0, ((pair){b, 0}), 0); }
INLINE pair pair_at(const u64 *words) { return *(const pair *)words; }
INLINE pair pair_down(pair a) { return (pair){a[1], 0}; }
INLINE pair pair_up(pair a) { return (pair){0, a[0]}; }

#endif
