/* GF(2^m) behind pointers, for any modulus. Compiled once portable and once with USE_CLMUL. */
#include "field/scalar/clmul.h"
#include "field/field.h"

static void add(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    for (int i = 0; i < F->words; i++) out[i] = a[i] ^ b[i];
}

/* wide = a*b, or wide += a*b, for a constant n <= 4. */
INLINE void rows(int n, u64 *wide, bool fresh, const u64 *a, const u64 *b)
{
    pair sums[8] = {{0}}; /* sums[k] starts at word k */
    UNROLLED_FOR (int i = 0; i < n; i++)
        UNROLLED_FOR (int j = 0; j < n; j++) sums[i + j] ^= clmul_words(a[i], b[j]);
    UNROLLED_FOR (int k = 0; k < 2 * n; k += 2) {
        pair block = sums[k] ^ pair_up(sums[k + 1]);
        if (k) block ^= pair_down(sums[k - 1]);
        if (!fresh) block ^= pair_at(wide + k);
        *(pair *)(wide + k) = block;
    }
}

/* Words 2i and 2i + 1 of an element of n words. */
INLINE pair block_at(const u64 *a, int i, int n)
{
    return 2 * i + 1 < n ? pair_at(a + 2 * i) : (pair){a[2 * i], 0};
}

/* The same for any n, by columns of blocks of two words. Karatsuba's method gives each
 * product of blocks with three multiplications, and a column shares its corrections. */
INLINE void columns(int n, u64 *wide, bool fresh, const u64 *a, const u64 *b)
{
    const int blocks = (n + 1) / 2;
    pair x[MAX_BINARY_WORDS / 2], y[MAX_BINARY_WORDS / 2], carry = {0, 0};
    pair x_sum[MAX_BINARY_WORDS / 2], y_sum[MAX_BINARY_WORDS / 2];
    for (int i = 0; i < blocks; i++) {
        x[i] = block_at(a, i, n), x_sum[i] = x[i] ^ pair_down(x[i]);
        y[i] = block_at(b, i, n), y_sum[i] = y[i] ^ pair_down(y[i]);
    }
    for (int k = 0; k < n; k++) {
        pair low = {0, 0}, middle = low, high = low, *out = (pair *)wide + k;
        for (int i = MAX(0, k - blocks + 1); i <= MIN(k, blocks - 1); i++) {
            low ^= clmul(x[i], 0, y[k - i], 0), high ^= clmul(x[i], 1, y[k - i], 1);
            middle ^= clmul(x_sum[i], 0, y_sum[k - i], 0);
        }
        middle ^= low ^ high;
        low ^= carry ^ pair_up(middle), carry = high ^ pair_down(middle);
        if (fresh) *out = low;
        else *out ^= low;
    }
}

/* The sizes of cryptographic curves get loops of a known length. */
INLINE void any_columns(const hecc_field *F, u64 *wide, bool fresh, const u64 *a, const u64 *b)
{
    if (F->words == 3) rows(3, wide, fresh, a, b);
    else if (F->words == 4) rows(4, wide, fresh, a, b);
    else if (F->words == 1) rows(1, wide, fresh, a, b);
    else columns(F->words, wide, fresh, a, b);
}

static void product(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    if (a != b) {
        any_columns(F, wide, true, a, b);
        return;
    }
    for (int i = 0; i < F->words; i++) *(pair *)(wide + 2 * i) = clmul_words(a[i], a[i]);
}

static void accumulate(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    any_columns(F, wide, false, a, b);
}

/* Montgomery's reduction, column by column. It passes over the zero words of a sparse modulus:
 * all but those of the tail, and the one of its leading term. */
static void reduce_columns(const hecc_field *F, u64 *out, const u64 *wide)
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

/* The same row by row, for a constant n <= 4. The term t^(64n) of a modulus is its word n. */
INLINE void reduce_rows(int n, const hecc_field *F, u64 *out, const u64 *wide)
{
    pair sums[8] = {{0}}, carry = {0, 0};
    const pair inverse = {F->p_inverse, 0}, top = {-F->modulus[n], 0};
    UNROLLED_FOR (int k = 0; k < 2 * n; k++) {
        pair sum = sums[k] ^ carry ^ (pair) { wide[k], 0 };
        if (k < n) {
            const pair q = clmul(sum, 0, inverse, 0);
            sum ^= clmul(q, 0, pair_at(F->modulus), 0), sums[k + n] ^= q & top;
            UNROLLED_FOR (int j = 1; j < n; j++)
                if (F->modulus[j]) sums[k + j] ^= clmul(q, 0, pair_at(F->modulus + j), 0);
        } else {
            out[k - n] = sum[0];
        }
        carry = pair_down(sum);
    }
}

static void reduce(const hecc_field *F, u64 *out, const u64 *wide)
{
    if (F->words == 3) reduce_rows(3, F, out, wide);
    else if (F->words == 4) reduce_rows(4, F, out, wide);
    else if (F->words == 1) reduce_rows(1, F, out, wide);
    else reduce_columns(F, out, wide);
}

static void mul(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    u64 wide[2 * MAX_BINARY_WORDS];
    product(F, wide, a, b);
    reduce(F, out, wide);
}

/* The binary GCD of word_inverse.h, on polynomials of degree below 64. It gives x = t^k/(a*R), and
 * one product with a stored power of t turns that into the element 1/a. */
static u64 invert_word_vartime(const hecc_field *F, u64 a)
{
    int k = __builtin_ctzll(a);
    u64 u = F->modulus[0], v = a >> k, x = 1, y = 0;
    for (u64 gap; (gap = u ^ v) != 0;) {
        const int zeros = __builtin_ctzll(gap);
        const u64 swap = -(u64)(u < v), sum = x ^ y;
        v ^= gap & swap, u = gap >> zeros;
        x = (x ^ (sum & swap)) << zeros, y = sum;
        k += zeros;
    }
    const pair w = clmul_words(x, F->powers_of_two[128 - k]);
    const pair q = clmul(w, 0, ((pair){F->p_inverse, 0}), 0);
    return (w ^ clmul(q, 0, pair_at(F->modulus), 0))[1];
}

#ifdef USE_CLMUL
#include "field/scalar/binary_inverse.h"
#else /* without the instruction, shifts cost less than products */
#define invert_words_vartime hecc_invert_bits_vartime
#endif

static void invert(const hecc_field *F, u64 *out, const u64 *a)
{
    if (F->degree < 64) {
        *out = invert_word_vartime(F, *a);
        return;
    }
    invert_words_vartime(F, out, a);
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
