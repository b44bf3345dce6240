/* Counting points with Zech's logarithms. Twin of zeta/methods/count/fibres.py. */
#include "common.h"
#include "zeta/zeta.h"

#define GROUP 32 /* values of x whose reads of the table overlap */

typedef uint32_t u32;

void hecc_powers(const hecc_small_field *F, u32 *digits, const u32 *top, u32 first, u32 count)
{
    const u32 p = F->p, last = F->degree - 1;
    u32 n = 0, tail = 0;
    for (u32 j = F->degree; j-- > 0;) n = n * p + digits[j], tail = tail * p + top[j];
    if (p == 2) {
        for (u32 i = first; i < first + count; i++)
            F->logs[n] = i, n = (n << 1 & F->order) ^ (-(n >> last) & tail);
        for (u32 j = 0; j <= last; j++) digits[j] = n >> j & 1;
        return;
    }
    /* A sum is below p^2, and Barrett's quotient is short by 1 at most. */
    const u64 reciprocal = UINT64_MAX / p;
    for (u32 i = first; i < first + count; i++) {
        const u64 carry = digits[last];
        F->logs[n] = i, n = 0;
        for (u32 j = F->degree; j-- > 0;) {
            const u64 sum = carry * top[j] + (j ? digits[j - 1] : 0);
            const u32 rest = (u32)(sum - (u64)((u128)sum * reciprocal >> 64) * p);
            n = n * p + (digits[j] = MIN(rest, rest - p));
        }
    }
}

void hecc_zech(const hecc_small_field *F, u32 first, u32 count)
{
    const u32 p = F->p;
    for (u32 n = first, low = first % p; n < first + count; n++) {
        const u32 i = F->logs[n];
        low = low + 1 == p ? 0 : low + 1;
        F->zech[i] = F->logs[low ? n + 1 : n + 1 - p];
        if (p == 2) F->traces[i / 32] |= (u32)__builtin_parity(n & F->trace_mask) << i % 32;
    }
}

/* The logarithm of a product of two elements that are not zero. */
INLINE u32 product(u32 a, u32 b, u32 order) { return MIN(a + b, a + b - order); }

static void evaluate(const hecc_small_field *F, u32 *out, const u32 *c, int count, const u32 *x,
                     int points)
{
    const u32 zero = F->order;
    for (int i = 0; i < points; i++) out[i] = zero;
    while (count--)
        for (int i = 0; i < points; i++) {
            if (out[i] == zero) {
                out[i] = c[count];
                continue;
            }
            out[i] = product(out[i], x[i], zero);
            if (c[count] == zero) continue;
            const u32 z = F->zech[product(out[i], zero - c[count], zero)];
            out[i] = z == zero ? zero : product(z, c[count], zero);
        }
}

/* The number of conjugates of t^i over GF(q), or 0 if one has a smaller logarithm. */
INLINE int orbit(u32 i, u32 q, u32 order, u64 reciprocal)
{
    u32 j = i;
    for (int length = 1;; length++) {
        const u64 next = (u64)j * q;
        j = (u32)(next - (u64)((u128)next * reciprocal >> 64) * order);
        if ((j = MIN(j, j - order)) <= i) return j == i ? length : 0;
    }
}

i64 hecc_count(const hecc_small_field *F, const u32 *f, int f_count, const u32 *h, int h_count,
               u32 q, u32 first, u32 count)
{
    const u32 zero = F->order, end = first + count;
    const u64 reciprocal = UINT64_MAX / zero;
    i64 total = 0;
    for (u32 next = first; next < end;) {
        u32 x[GROUP], fx[GROUP], hx[GROUP];
        int weight[GROUP], points = 0;
        for (; points < GROUP && next < end; next++)
            x[points] = next, points += (weight[points] = orbit(next, q, zero, reciprocal)) > 0;
        evaluate(F, fx, f, f_count, x, points), evaluate(F, hx, h, h_count, x, points);
        for (int i = 0; i < points; i++) {
            if (F->p > 2) {
                total += fx[i] == zero ? 0 : fx[i] % 2 ? -weight[i] : weight[i];
            } else if (hx[i] != zero) { /* the trace of f/h^2 decides */
                const u32 z = product(fx[i], zero - product(hx[i], hx[i], zero), zero);
                total += fx[i] != zero && F->traces[z / 32] >> z % 32 & 1 ? -weight[i] : weight[i];
            }
        }
    }
    return total;
}
