/* GF(2^m) behind pointers, for any modulus. Compiled once portable and once with USE_CLMUL. */
#include "field/clmul.h"
#include "field/field.h"

static void add(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    for (int i = 0; i < F->words; i++) out[i] = a[i] ^ b[i];
}

/* wide = (wide & old) + a*b, column by column. */
INLINE void columns(int n, u64 *wide, u64 old, const u64 *a, const u64 *b)
{
    pair sum = {0, 0};
    for (int k = 0; k < 2 * n; k++) {
        for (int i = MAX(0, k - n + 1); i <= MIN(k, n - 1); i++) sum ^= clmul_words(a[i], b[k - i]);
        wide[k] = old ? wide[k] ^ sum[0] : sum[0];
        sum = pair_down(sum);
    }
}

static void product(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    if (a != b) {
        columns(F->words, wide, 0, a, b);
        return;
    }
    for (int i = 0; i < F->words; i++) *(pair *)(wide + 2 * i) = clmul_words(a[i], a[i]);
}

static void accumulate(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    columns(F->words, wide, 1, a, b);
}

/* Montgomery's reduction, column by column. It passes over the zero words of a sparse modulus:
 * all but those of the tail, and the one of its leading term. */
static void reduce(const hecc_field *F, u64 *out, const u64 *wide)
{
    const int n = F->words, top = F->degree / 64, tail = MIN((F->tail + 63) / 64, top);
    u64 q[MAX_BINARY_WORDS];
    pair sum = {0, 0};
    for (int k = 0; k < 2 * n; k++) {
        sum ^= (pair){wide[k], 0};
        for (int j = MAX(1, k - n + 1); j < MIN(tail, k + 1); j++)
            sum ^= clmul_words(q[k - j], F->modulus[j]);
        if (top > 0 && k >= top && k - top < n) sum ^= clmul_words(q[k - top], F->modulus[top]);
        if (k < n) {
            q[k] = clmul_words(sum[0], F->p_inverse)[0];
            sum ^= clmul_words(q[k], F->modulus[0]);
        } else {
            out[k - n] = sum[0];
        }
        sum = pair_down(sum);
    }
}

static void mul(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    u64 wide[2 * MAX_BINARY_WORDS];
    product(F, wide, a, b);
    reduce(F, out, wide);
}

static void invert(const hecc_field *F, u64 *out, const u64 *a)
{
    hecc_invert_bits_vartime(F, out, a);
    mul(F, out, out, F->r3);
}

static void from_integer(const hecc_field *F, u64 *out, const u64 *n) { mul(F, out, n, F->r2); }

static void to_integer(const hecc_field *F, u64 *n, const u64 *a)
{
    mul(F, n, a, (const u64[MAX_BINARY_WORDS]){1});
}

const hecc_field_calls PASTE(hecc_, UNIT) = {
    add, add, mul, invert, product, accumulate, reduce, from_integer, to_integer,
};
