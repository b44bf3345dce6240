/* Scalar multiplication by doublings and triplings. Twin of `double_base` in laws/scalar.py. */
#include "jacobian/ladders/accumulator.h"

/* As 2^64 = 1 modulo 3, a number is the sum of its words. */
static int modulo_three(const u64 *k, size_t words)
{
    u128 sum = 0;
    for (size_t i = 0; i < words; i++) sum += k[i];
    return (int)(((u64)sum % 3 + (u64)(sum >> 64)) % 3);
}

static void halve(u64 *k, size_t words)
{
    for (size_t i = 0; i < words; i++) k[i] = k[i] >> 1 | (i + 1 < words ? k[i + 1] << 63 : 0);
}

/* An exact division, from the lowest word up. */
static void third(u64 *k, size_t words)
{
    u64 owed = 0;
    for (size_t i = 0; i < words; i++) {
        const bool borrow = k[i] < owed;
        k[i] = (k[i] - owed) * 0xAAAAAAAAAAAAAAAB;
        owed = (u64)((u128)k[i] * 3 >> 64) + borrow;
    }
}

int hecc_double_base(const hecc_group *G, u64 *sum, u64 *power, u64 *k, size_t *words, size_t steps)
{
    workspace W;
    if (!workspace_open(&W, G, accumulator_bytes(G))) return HECC_NO_MEMORY;
    accumulator total = {sum, NULL, false};
    for (;; steps--) {
        while (*words && !k[*words - 1]) --*words;
        if (!*words || !steps) return workspace_close(&W);
        const int residue = k[0] & 1 ? modulo_three(k, *words) : -1;
        if (residue < 0) {
            halve(k, *words), G->twice(G, power, power, W.A);
        } else if (residue == 0) {
            third(k, *words), G->triple(G, power, power, W.A);
        } else {
            accumulator_add(G, &total, power, residue == 2, W.A);
            if (residue == 1) k[0]--;
            else /* a k of all ones is a multiple of 3, so the carry stops in time */
                for (u64 *word = k; !++*word;) word++;
        }
    }
}
