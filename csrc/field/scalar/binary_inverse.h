/* Inversion in GF(2^m) by the division steps of Bernstein and Yang, "Fast constant-time gcd
 * computation and modular inversion", with t in the place of 2. It takes variable time. */

#define STEPS 63

/* 63 steps, decided by the low words alone. `delta` is the bound on deg f less that on deg g.
 * Afterwards t^63 * (f, g) is the matrix, of degree at most 63, times (f, g) before. */
INLINE void division_steps(pair matrix[2], int *delta, u64 f, u64 g)
{
    u64 ff = 1, fg = 0, gf = 0, gg = 1;
    i64 d = *delta;
    for (int left = STEPS;;) {
        const int zeros = __builtin_ctzll(g | (u64)1 << left);
        g >>= zeros, ff <<= zeros, fg <<= zeros, d += zeros, left -= zeros;
        if (left == 0) break;
        const u64 swap = -(u64)(d > 0);
        g ^= f, gf ^= ff, gg ^= fg;
        f ^= g & swap, ff ^= gf & swap, fg ^= gg & swap, d = (i64)(((u64)d ^ swap) - swap);
    }
    *delta = (int)d;
    matrix[0] = (pair){ff, fg}, matrix[1] = (pair){gf, gg};
}

/* Each entry holds a word of x and that word of y. Sets (x, y) = matrix*(x, y)/t^63 on n words.
 * With a field, it first adds the multiples of the modulus that make the division exact. */
INLINE void apply_steps(pair *xy, int n, const pair matrix[2], const hecc_field *F)
{
    pair multiples = {0, 0}, below = multiples, carry = multiples;
    for (int i = 0; i < n; i++) {
        pair x = clmul(matrix[0], 0, xy[i], 0) ^ clmul(matrix[0], 1, xy[i], 1);
        pair y = clmul(matrix[1], 0, xy[i], 0) ^ clmul(matrix[1], 1, xy[i], 1);
        if (F && i == 0) {
            multiples =
                (pair){clmul_words(x[0], F->p_inverse)[0], clmul_words(y[0], F->p_inverse)[0]};
            multiples &= ~(u64)0 >> 1;
        }
        if (F && F->modulus[i]) {
            x ^= clmul(multiples, 0, pair_at(F->modulus + i), 0);
            y ^= clmul(multiples, 1, pair_at(F->modulus + i), 0);
        }
        const pair word = (pair){x[0], y[0]} ^ carry;
        if (i) xy[i - 1] = below >> STEPS | word << 1;
        below = word, carry = (pair){x[1], y[1]};
    }
    xy[n - 1] = below >> STEPS | carry << 1;
}

/* As hecc_invert_bits_vartime. It keeps d*a = f and e*a = g, with d and e reduced. Each step lowers
 * the bound on deg g, so 2m of them leave g = 0 and f = 1. */
static void invert_words_vartime(const hecc_field *F, u64 *out, const u64 *a)
{
    const int n = F->degree / 64 + 1;
    pair fg[MAX_BINARY_WORDS + 1], de[MAX_BINARY_WORDS + 1], matrix[2];
    for (int i = 0; i < n; i++)
        fg[i] = (pair){F->modulus[i], i < F->words ? a[i] : 0}, de[i] = (pair){0, i == 0};
    for (int delta = 1, length = n; length > 1 || fg[0][1];) {
        division_steps(matrix, &delta, fg[0][0], fg[0][1]);
        apply_steps(fg, length, matrix, NULL);
        apply_steps(de, n, matrix, F);
        while (length > 1 && !(fg[length - 1][0] | fg[length - 1][1])) length--;
    }
    CHECK(fg[0][0] == 1);
    for (int i = 0; i < F->words; i++) out[i] = de[i][0];
}
