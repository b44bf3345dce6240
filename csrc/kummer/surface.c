/* The ladder's entry, and Renes and Smith's compression and test of a sum. Twin of
 * laws/kummer/surface.py, with its step numbers. */
#include "kummer/point.h"

fe hecc_kummer_mul(fe a, fe b) { return mul(a, b); }
#undef mul
#define mul hecc_kummer_mul

OUTLINE fe times(fe a, int c) { return scaled(a, c); }

OUTLINE fe square_often(fe a, int count)
{
    while (count--) a = sqr(a);
    return a;
}

/* a^(p - 2) = (a^(2^125 - 1))^4 * a. Each name is the number of ones in its exponent. */
fe hecc_kummer_invert(fe a)
{
    const fe e2 = mul(mul(a, a), a), e4 = mul(square_often(e2, 2), e2), e5 = mul(mul(e4, e4), a);
    const fe e10 = mul(square_often(e5, 5), e5), e20 = mul(square_often(e10, 10), e10);
    const fe e40 = mul(square_often(e20, 20), e20), e80 = mul(square_often(e40, 40), e40);
    const fe e120 = mul(square_often(e80, 40), e40), e125 = mul(square_often(e120, 5), e5);
    return mul(square_often(e125, 2), a);
}

/* Coordinate i is the sum of c[i xor j]*a[j]. */
OUTLINE point convolve(const int c[4], const point *a)
{
    point out = {0};
    EACH (i)
        EACH (j) out.x[i] = add(out.x[i], times(a->x[j], c[i ^ j]));
    return out;
}

bool hecc_kummer_has_zero_vartime(const point *a)
{
    return zero_mask(a->x[0]) | zero_mask(a->x[1]) | zero_mask(a->x[2]) | zero_mask(a->x[3]);
}

int hecc_kummer_cpu_used(UNUSED int cpu)
{
#ifdef HAVE_X86
    return cpu & HECC_CPU_AVX2;
#else
    return 0;
#endif
}

void hecc_kummer_ladder(uint8_t *out, const uint8_t *k, const uint8_t *base, UNUSED int cpu)
{
    const point a = point_read(base);

    /* Each coordinate of `divide` is the product of the three others of a. */
    const fe left = mul(a.x[0], a.x[1]), right = mul(a.x[2], a.x[3]);
    const point divide = {
        {mul(a.x[1], right), mul(a.x[0], right), mul(left, a.x[3]), mul(left, a.x[2])}};
    point pair[2] = {[1] = a};
    EACH (i) pair[0].x[i] = small(IDENTITY[i]);
    void (*steps)(point *, const point *, const uint8_t *) = hecc_kummer_steps_portable;
#ifdef HAVE_X86
    if (hecc_kummer_cpu_used(cpu)) steps = hecc_kummer_steps_avx2;
#endif
    steps(pair, &divide, k);
    point_write(out, pair[0]), point_write(out + sizeof(point), pair[1]);
}

/* The surface is k2*l4^2 - 2*k3*l4 + k4 = 0 in the coordinates (l1, l2, t, l4), where t is 0 or 1.
 * Here t is a mask. */
typedef struct {
    fe k2, k3, k4;
} quadratic;

OUTLINE quadratic quadratic_at(fe l1, fe l2, u64 t)
{
    enum {
        Q0 = 3575,
        Q1 = 9625,
        Q2 = 4625,
        Q3 = 12259,
        Q4 = 11275,
        Q5 = 7475,
        Q6 = 6009,
        Q7 = 43991
    };
    const fe zero = fe_zero(F), one = {t & 1, 0};
    const fe s1 = mul(l1, l1), s2 = mul(l2, l2), both = mul(l1, l2), both_t = choose(t, both, zero);
    const fe line = choose(t, sub(times(l1, Q0), times(l2, Q1)), zero);
    const fe k2 = sub(add3(times(s1, Q5 * Q5), times(s2, Q3 * Q3), times(one, Q4 * Q4)),
                      times(add(times(both, Q2), line), 2 * Q3));
    const fe cubic = sub(times(mul(add(s1, one), l2), Q0), times(mul(add(s2, one), l1), Q1));
    const fe k3 =
        sub(times(add(cubic, times(choose(t, add(s1, s2), zero), Q2)), Q3), times(both_t, Q6 * Q7));
    const fe mixed = mul(both_t, add(sub(times(l2, Q0), times(l1, Q1)), small(Q2)));
    const fe k4 = add(choose(t, add(times(s1, Q3 * Q3), times(s2, Q5 * Q5)), zero),
                      sub(times(mul(both, both), Q4 * Q4), times(mixed, 2 * Q3)));
    return (quadratic){k2, k3, k4};
}

void hecc_kummer_compress(uint8_t *out, const uint8_t *bytes)
{
    /* 1. L = (l1, l2, t, l4), over the first of t, l2, l1, l4 that is not 0. */
    const point a = point_read(bytes), L = convolve((const int[]){1097, 569, 128, -961}, &a);
    const u64 t = ~zero_mask(L.x[2]);
    fe first = choose(zero_mask(L.x[0]), L.x[3], L.x[0]);
    first = choose(t, L.x[2], choose(zero_mask(L.x[1]), first, L.x[1]));
    const fe inverse = hecc_kummer_invert(first);
    fe l[2] = {canonical(mul(L.x[0], inverse)), canonical(mul(L.x[1], inverse))};

    /* 2. k2*l4 - k3 is a square root of k3^2 - k2*k4. The sign is its lowest bit. */
    const quadratic k = quadratic_at(l[0], l[1], t);
    l[1].high |= canonical(sub(mul(k.k2, mul(L.x[3], inverse)), k.k3)).low << 63;

    /* 3. Pack 127 + 1 + 127 + 1 bits. */
    l[0].high |= t << 63;
    memcpy(out, l, sizeof l);
}

/* Refuses exactly what would not compress to the same bytes, without an inversion to find out. */
int hecc_kummer_decompress_vartime(uint8_t *out, const uint8_t *compressed)
{
    /* 1. Unpack, and refuse what is not reduced or not normalised. */
    fe l[2];
    memcpy(l, compressed, sizeof l);
    const u64 t = l[0].high >> 63, sign = l[1].high >> 63;
    l[0].high &= HIGH_MASK, l[1].high &= HIGH_MASK;
    const u128 l1 = as_integer(l[0]), l2 = as_integer(l[1]), p = ~(u128)0 >> 1;
    if (l1 == p || l2 == p || !(t || l2 == 1 || (l2 == 0 && l1 <= 1))) return false;

    /* 2. l4/scale is the root with that sign. If k2 = 0, the equation is at most linear. */
    const quadratic k = quadratic_at(l[0], l[1], -t);
    fe scale = k.k2, l4, root = neg(k.k3);
    if (!zero_mask(k.k2)) {
        const fe discriminant = sub(mul(k.k3, k.k3), mul(k.k2, k.k4));
        root = square_often(discriminant, 125);
        if (!zero_mask(sub(mul(root, root), discriminant))) return false;
        if ((canonical(root).low & 1) != sign) root = neg(root);
        l4 = add(k.k3, root);
    } else if (!zero_mask(k.k3)) {
        scale = twice(k.k3), l4 = k.k4;
    } else {
        if (l1 || l2 || t) return false;
        l4 = fe_one(F);
    }
    if ((canonical(root).low & 1) != sign) return false;

    /* 3. Back to the surface's coordinates. */
    const point L = {{mul(scale, l[0]), mul(scale, l[1]), t ? scale : fe_zero(F), l4}};
    point_write(out, convolve((const int[]){3, 19, 22, -11}, &L));
    return true;
}

/* Whether R is P + Q or P - Q, by the biquadratic forms B_ij(P, Q). */
int hecc_kummer_related_vartime(const uint8_t *a, const uint8_t *b, const uint8_t *c)
{
    static const int m[4] = {-33, 11, 17, 49}; /* hadamard(IDENTITY) */
    static const fe C = {0xB9081C27322257BC, 0x3F0AF1105CDF5D22};

    /* 1. To the dual coordinates. */
    const point P = hadamard(point_read(a)), Q = hadamard(point_read(b));
    const point R = hadamard(point_read(c));

    /* 2. The forms B_ii. */
    point left, right, B = {0};
    EACH (i) left.x[i] = times(mul(P.x[i], P.x[i]), E_DUAL[i]);
    EACH (i) right.x[i] = times(mul(Q.x[i], Q.x[i]), E_DUAL[i]);
    EACH (i)
        EACH (j) B.x[i] = add(B.x[i], mul(left.x[i ^ j], right.x[j]));
    B = convolve((const int[]){-4697, 5951, 5753, -1991}, &B);
    EACH (i) B.x[i] = times(B.x[i], m[i]);

    /* 3. For each i < j, (R[i] : R[j]) must be a root of B_jj*X^2 - 2*B_ij*X*Y + B_ii*Y^2, where
     * 2*B_ij = factor*form. */
    static const int pairs[6][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2},
                                    {1, 2, 0, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}};
    for (int n = 0; n < 6; n++) {
        const int i = pairs[n][0], j = pairs[n][1], k = pairs[n][2], l = pairs[n][3];
        const fe factor = times(times(C, 2 * m[i] * m[j]),
                                (m[i] * m[k] - m[j] * m[l]) * (m[i] * m[l] - m[j] * m[k]));
        const fe p = mul(P.x[k], P.x[l]), q = mul(Q.x[k], Q.x[l]);
        const fe gaps = mul(sub(mul(P.x[i], P.x[j]), p), sub(mul(Q.x[i], Q.x[j]), q));
        const fe form = add(times(gaps, m[k] * m[l]), times(mul(p, q), m[i] * m[j] - m[k] * m[l]));
        const fe inner = sub(mul(B.x[j], R.x[i]), mul(mul(factor, form), R.x[j]));
        if (!zero_mask(add(mul(inner, R.x[i]), mul(B.x[i], mul(R.x[j], R.x[j]))))) return false;
    }
    return true;
}
