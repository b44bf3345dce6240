/* Inversion of long integers, and of polynomials over GF(2). Both take variable time. */
#include "field/field.h"

/* Bernstein and Yang, "Fast constant-time gcd computation and modular inversion". A number is
 * digits of 62 bits, of which only the top one has a sign. */
#define MASK62 (((u64)1 << 62) - 1)
#define MAX_DIGITS ((64 * MAX_LIMBS + 8) / 62 + 1)

typedef struct {
    i64 ff, fg, gf, gg;
} transition;

/* 62 division steps, decided by the low words alone. Each row of the result sums to at most 2^62
 * in size, and 2^62 * (f, g) after the steps is this matrix times (f, g) before. */
static transition steps(int *delta, u64 f, u64 g)
{
    u64 ff = 1, fg = 0, gf = 0, gg = 1;
    int d = *delta;
    for (int left = 62;;) {
        int zeros = __builtin_ctzll(g | (u64)1 << left);
        g >>= zeros, ff <<= zeros, fg <<= zeros, d += zeros, left -= zeros;
        if (left == 0) break;
        if (d > 0) {
            u64 old_f = f, old_ff = ff, old_fg = fg;
            f = g, ff = gf, fg = gg;
            g = -old_f, gf = -old_ff, gg = -old_fg, d = -d;
        }
        /* No swap comes for 1 - d steps, so clear that many bits; f*(f^2 - 2) = -1/f mod 64. */
        int bits = MIN(MIN(1 - d, left), 6);
        u64 w = g * f * (f * f - 2) & (((u64)1 << bits) - 1);
        g += w * f, gf += w * ff, gg += w * fg;
    }
    *delta = d;
    return (transition){(i64)ff, (i64)fg, (i64)gf, (i64)gg};
}

/* (x, y) = (t*(x, y) + (mx, my)*p)/2^62, which must be exact. */
INLINE void apply(int n, i64 *x, i64 *y, transition t, const i64 *p, i64 mx, i64 my)
{
    i128 cx = 0, cy = 0;
    for (int i = 0; i < n; i++) {
        cx += (i128)t.ff * x[i] + (i128)t.fg * y[i] + (i128)mx * p[i];
        cy += (i128)t.gf * x[i] + (i128)t.gg * y[i] + (i128)my * p[i];
        if (i) x[i - 1] = (i64)((u64)cx & MASK62), y[i - 1] = (i64)((u64)cy & MASK62);
        cx >>= 62, cy >>= 62;
    }
    x[n - 1] = (i64)cx, y[n - 1] = (i64)cy;
}

/* x = s*x + m*p for small s and m. */
static void combine(int n, i64 *x, int s, const i64 *p, int m)
{
    i128 carry = 0;
    for (int i = 0; i < n; i++, carry >>= 62) {
        carry += (i128)s * x[i] + (i128)m * p[i];
        x[i] = i < n - 1 ? (i64)((u64)carry & MASK62) : (i64)carry;
    }
}

static void to_digits(int n, i64 *digits, int limbs, const u64 *a)
{
    for (int i = 0; i < n; i++) {
        int word = 62 * i / 64;
        u128 window = (word < limbs ? a[word] : 0) | (u128)(word + 1 < limbs ? a[word + 1] : 0)
                                                         << 64;
        digits[i] = (i64)((u64)(window >> 62 * i % 64) & MASK62);
    }
}

/* Keeps d*a = f and e*a = g modulo p. A round adds at most p to their size, and there are fewer
 * than 32 rounds, so 8 spare bits hold them. */
void hecc_invert_limbs_vartime(const hecc_field *F, u64 *out, const u64 *a)
{
    const int n = (64 * F->limbs + 8) / 62 + 1;
    i64 p[MAX_DIGITS] = {0}, f[MAX_DIGITS], g[MAX_DIGITS] = {0}, d[MAX_DIGITS] = {0},
        e[MAX_DIGITS] = {1};
    to_digits(n, p, F->limbs, F->p);
    to_digits(n, g, F->limbs, a);
    memcpy(f, p, sizeof f);
    for (int delta = 1;;) {
        transition t = steps(&delta, (u64)f[0], (u64)g[0]);
        u64 md = ((u64)t.ff * (u64)d[0] + (u64)t.fg * (u64)e[0]) * -F->p_inverse;
        u64 me = ((u64)t.gf * (u64)d[0] + (u64)t.gg * (u64)e[0]) * -F->p_inverse;
        apply(n, d, e, t, p, (i64)(md << 2) >> 2, (i64)(me << 2) >> 2);
        apply(n, f, g, t, p, 0, 0);
        i64 any = 0;
        for (int i = 0; i < n; i++) any |= g[i];
        if (!any) break;
    }
    if (f[n - 1] < 0) combine(n, d, -1, p, 0);
    while (d[n - 1] >= 0) combine(n, d, 1, p, -1);
    while (d[n - 1] < 0) combine(n, d, 1, p, 1);
    for (int i = 0; i < F->limbs; i++) {
        int digit = 64 * i / 62, shift = 64 * i % 62;
        out[i] = (u64)d[digit] >> shift | (u64)d[digit + 1] << (62 - shift);
    }
}

/* Euclid's algorithm on bits, keeping x*a = u and y*a = v. Its first step is made apart, by
 * shifting the modulus's leading term out, so that the rest fits the type T. */
#define INVERT_BITS(name, T, leading_zeros)                                  \
    static T name(T v, T modulus, int degree)                                \
    {                                                                        \
        const int bits = 8 * sizeof(T);                                      \
        if (v == 1) return 1;                                                \
        int v_zeros = leading_zeros(v), gap = degree - (bits - 1 - v_zeros); \
        T u = modulus ^ v << gap, x = (T)1 << gap, y = 1;                    \
        while (u != 1) {                                                     \
            int u_zeros = leading_zeros(u);                                  \
            T swap = -(T)(u_zeros > v_zeros);                                \
            T uv = (u ^ v) & swap, xy = (x ^ y) & swap;                      \
            gap = abs(u_zeros - v_zeros);                                    \
            v_zeros = MAX(u_zeros, v_zeros);                                 \
            v ^= uv, y ^= xy;                                                \
            u ^= uv ^ v << gap, x ^= xy ^ y << gap;                          \
        }                                                                    \
        return x;                                                            \
    }

INLINE int leading_zeros_128(u128 a)
{
    return a >> 64 ? __builtin_clzll((u64)(a >> 64)) : 64 + __builtin_clzll((u64)a);
}

INVERT_BITS(invert_64_bits, u64, __builtin_clzll)
INVERT_BITS(invert_128_bits, u128, leading_zeros_128)

static int degree_from(const u64 *a, int word)
{
    while (!a[word]) word--;
    return 64 * word + 63 - __builtin_clzll(a[word]);
}

/* out += a*t^shift, as far as word `last`. */
static void add_shifted(u64 *out, int last, const u64 *a, int shift)
{
    u64 carry = 0;
    for (int i = shift / 64, bits = shift % 64; i <= last; i++, a++) {
        out[i] ^= *a << bits | carry;
        carry = *a >> 1 >> (63 - bits);
    }
}

void hecc_invert_bits_vartime(const hecc_field *F, u64 *out, const u64 *a)
{
    const int n = F->words, m = F->degree;
    if (n == 1) {
        *out = invert_64_bits(*a, *F->modulus, m);
        return;
    }
    if (n == 2) {
        u128 x =
            invert_128_bits((u128)a[1] << 64 | a[0], (u128)F->modulus[1] << 64 | F->modulus[0], m);
        out[0] = (u64)x, out[1] = (u64)(x >> 64);
        return;
    }
    u64 storage[4][MAX_BINARY_WORDS + 1] = {{0}};
    u64 *u = storage[0], *v = storage[1], *x = storage[2], *y = storage[3];
    memcpy(u, a, 8 * (size_t)n);
    memcpy(v, F->modulus, 8 * (size_t)(n + 1));
    x[0] = 1;
    for (int du = degree_from(u, n - 1), dv = m; du > 0; du = degree_from(u, du / 64)) {
        if (du < dv) {
            u64 *old_u = u, *old_x = x;
            int old_du = du;
            u = v, x = y, du = dv;
            v = old_u, y = old_x, dv = old_du;
        }
        add_shifted(u, du / 64, v, du - dv);
        add_shifted(x, (m - dv) / 64, y, du - dv);
    }
    memcpy(out, x, 8 * (size_t)n);
}
