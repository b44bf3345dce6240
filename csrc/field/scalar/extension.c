/* GF(p^m) behind pointers, for an odd p of any length. An element is its m coefficients, and a wide
 * value is a polynomial of degree up to 2m - 2. */
#define MODULUS (F->p[0])
#define MODULUS_INVERSE (F->p_inverse)
#include "field/scalar/word.h"

#define AT(a, i) ((a) + (ptrdiff_t)(i)*F->limbs)
#define BYTES(count) (8 * (size_t)(count) * (size_t)F->limbs)

static const u64 ZERO[MAX_WORDS];

/* out = addend + a[0]*b[0] + a[1]*b[-1] + ... A one-word prime is worth doing in line. */
INLINE void dot(const hecc_field *F, u64 *out, const u64 *addend, const u64 *a, const u64 *b, int n)
{
    if (F->limbs == 1) {
        fw w = (u128)*addend << 64;
        for (int i = 0; i < n; i++) fw_add(F, &w, a[i], b[-i]);
        *out = n > 0 ? fw_reduce(F, &w) : *addend;
        return;
    }
    u64 wide[2 * MAX_LIMBS] = {0};
    memcpy(AT(wide, 1), addend, BYTES(1));
    for (int i = 0; i < n; i++) F->base.accumulate(F, wide, AT(a, i), AT(b, -i));
    F->base.reduce(F, out, wide);
}

static void add(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    for (int i = 0; i < F->degree; i++)
        if (F->limbs == 1) out[i] = fe_add(F, a[i], b[i]);
        else F->base.add(F, AT(out, i), AT(a, i), AT(b, i));
}

static void sub(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    for (int i = 0; i < F->degree; i++)
        if (F->limbs == 1) out[i] = fe_sub(F, a[i], b[i]);
        else F->base.sub(F, AT(out, i), AT(a, i), AT(b, i));
}

INLINE void convolve(const hecc_field *F, u64 *wide, bool fresh, const u64 *a, const u64 *b)
{
    const int m = F->degree;
    for (int k = 0; k < 2 * m - 1; k++) {
        int first = MAX(0, k - m + 1), count = MIN(k, m - 1) - first + 1;
        dot(F, AT(wide, k), fresh ? ZERO : AT(wide, k), AT(a, first), AT(b, k - first), count);
    }
}

static void product(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    convolve(F, wide, true, a, b);
}

static void accumulate(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b)
{
    convolve(F, wide, false, a, b);
}

/* Long division from the top: term k gains q[k - j] times term j of t^m, for j in the tail. */
static void reduce(const hecc_field *F, u64 *out, const u64 *wide)
{
    const int m = F->degree;
    u64 q[MAX_WORDS];
    for (int k = 2 * m - 2; k >= 0; k--) {
        int first = MAX(0, k - m + 2), count = MIN(k + 1, F->tail) - first;
        u64 *target = k >= m ? AT(q, k - m) : AT(out, k);
        dot(F, target, AT(wide, k), AT(F->modulus, first), AT(q, k - first), count);
    }
}

static void mul(const hecc_field *F, u64 *out, const u64 *a, const u64 *b)
{
    u64 wide[2 * MAX_WORDS];
    product(F, wide, a, b);
    reduce(F, out, wide);
}

static int degree_from(const hecc_field *F, const u64 *a, int degree)
{
    while (degree > 0 && !memcmp(AT(a, degree), ZERO, BYTES(1))) degree--;
    return degree;
}

/* a = c[1]*a + c[0]*t^shift*b, up to the given degree. */
static void eliminate(const hecc_field *F, u64 *a, int degree, const u64 *b, int shift,
                      const u64 *c)
{
    for (int i = 0; i <= degree; i++) {
        dot(F, AT(a, i), ZERO, AT(a, i), AT(c, 1), 1);
        if (i >= shift) dot(F, AT(a, i), AT(a, i), AT(b, i - shift), c, 1);
    }
}

/* Euclid's algorithm without division, keeping x*a = u and y*a = v: one inversion in GF(p). */
static void invert(const hecc_field *F, u64 *out, const u64 *a)
{
    const int m = F->degree;
    u64 storage[4][MAX_WORDS + MAX_LIMBS], c[2 * MAX_LIMBS];
    u64 *u = storage[0], *v = storage[1], *x = storage[2], *y = storage[3];
    memcpy(u, a, BYTES(m));
    sub(F, v, ZERO, F->modulus);
    memcpy(AT(v, m), F->one, BYTES(1));
    memcpy(x, F->one, BYTES(m));
    memset(y, 0, BYTES(m));
    for (int du = degree_from(F, u, m - 1), dv = m; du > 0; du = degree_from(F, u, du - 1)) {
        if (du < dv) {
            u64 *old_u = u, *old_x = x;
            int old_du = du;
            u = v, x = y, du = dv;
            v = old_u, y = old_x, dv = old_du;
        }
        F->base.sub(F, c, ZERO, AT(u, du));
        memcpy(AT(c, 1), AT(v, dv), BYTES(1));
        eliminate(F, u, du, v, du - dv, c);
        eliminate(F, x, m - dv, y, du - dv, c);
    }
    F->base.inv(F, c, u);
    for (int i = 0; i < m; i++) F->base.mul(F, AT(out, i), AT(x, i), c);
}

/* n = n/p, and the remainder into `digit`: by words, or for a long p bit by bit. */
static void take_digit(const hecc_field *F, u64 *digit, u64 *n, int words)
{
    const int limbs = F->limbs;
    u64 r[MAX_LIMBS + 1] = {0}, less[MAX_LIMBS + 1];
    for (int i = words - 1; i >= 0 && limbs == 1; i--) {
        u128 window = (u128)r[0] << 64 | n[i];
        n[i] = (u64)(window / MODULUS), r[0] = (u64)window - n[i] * MODULUS;
    }
    for (int bit = 64 * words - 1; bit >= 0 && limbs > 1; bit--) {
        u64 carry = n[bit / 64] >> bit % 64 & 1, borrow = 0;
        for (int j = 0; j <= limbs; j++) {
            u64 doubled = r[j] << 1 | carry;
            u128 difference = (u128)doubled - (j < limbs ? F->p[j] : 0) - borrow;
            carry = r[j] >> 63, r[j] = doubled;
            less[j] = (u64)difference, borrow = (u64)(difference >> 127);
        }
        if (!borrow) memcpy(r, less, sizeof r);
        n[bit / 64] = (n[bit / 64] & ~((u64)1 << bit % 64)) | (borrow ^ 1) << bit % 64;
    }
    memcpy(digit, r, BYTES(1));
}

static void from_integer(const hecc_field *F, u64 *out, const u64 *n)
{
    u64 rest[MAX_WORDS];
    int words = F->integer_words;
    memcpy(rest, n, 8 * (size_t)words);
    for (int i = 0; i < F->degree; i++) {
        while (words && !rest[words - 1]) words--;
        take_digit(F, AT(out, i), rest, words);
        F->base.from_integer(F, AT(out, i), AT(out, i));
    }
}

/* n = n*p + digit, for n of `words` words and a result that fits them. */
void hecc_append_digit(const hecc_field *F, u64 *n, int words, const u64 *digit)
{
    u64 result[MAX_WORDS + MAX_LIMBS];
    memset(result, 0, 8 * (size_t)(words + F->limbs));
    memcpy(result, digit, BYTES(1));
    for (int i = 0; i < words; i++) {
        u128 carry = 0;
        for (int j = 0; j < F->limbs; j++, carry >>= 64) {
            carry += (u128)n[i] * F->p[j] + result[i + j];
            result[i + j] = (u64)carry;
        }
        result[i + F->limbs] = (u64)carry;
    }
    memcpy(n, result, 8 * (size_t)words);
}

static void to_integer(const hecc_field *F, u64 *n, const u64 *a)
{
    u64 digit[MAX_LIMBS];
    memset(n, 0, 8 * (size_t)F->integer_words);
    for (int i = F->degree - 1; i >= 0; i--) {
        F->base.to_integer(F, digit, AT(a, i));
        hecc_append_digit(F, n, F->integer_words, digit);
    }
}

const hecc_field_calls hecc_extension = {
    add, sub, mul, invert, product, accumulate, reduce, from_integer, to_integer,
};
