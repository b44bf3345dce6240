/* Affine genus 2 on y^2 + (h2*x^2 + h1*x + h0)*y = x^5 + f4*x^4 + ..., with h2 either 0 or 1.
 * Twin of laws/explicit/genus2.py, which explains the names and the steps. PREPARE is steps 1 and
 * 2, and returns what step 3 inverts. FINISH is the rest. */

typedef struct {
    fz r, s1, s0, n;
} quotient;

/* Step 2: (s1*x + s0)/r = e/z mod x^2 + c1*x + c0. Twin of laws/explicit/genus2_quotient.py. */
INLINE quotient solve(const hecc_field *F, fz e1, fz e0, fz z1, fz z0, fz c1, fz c0)
{
    /* 2a. The almost-inverse r/z mod c is n - z1*x. */
    fz m = mul(c0, z1), n = sub(z0, mul(c1, z1));

    /* 2b. The resultant r = z*(n - z1*x) mod c. */
    fz r = fused(m, z1, plus(n, z0));

    /* 2c. S = e*(n - z1*x) mod c. */
    return (quotient){r, fused(e1, z0, minus(e0, z1)), fused(m, e1, plus(n, e0)), n};
}

/* Carries r and S across the inversion, which is of r*S1. */
INLINE fe keep_quotient(const hecc_field *F, fe *middle, quotient s)
{
    middle[0] = keep(s.r), middle[1] = keep(s.s1), middle[2] = keep(s.s0);
    return keep(mul(s.r, s.s1));
}

/* s = s1*(x + t), and j = 1/s1. */
typedef struct {
    fz s1, t, j;
} slope;

/* Step 3: s1 = S1/r, t = S0/S1 and j = r/S1, from i = 1/(r*S1) and w = 1/S1. */
INLINE slope slope_from(const hecc_field *F, const fe *middle, fe inverse)
{
    fz r = load(middle[0]), i = load(inverse), w = mul(i, r);
    return (slope){mul(i, sqr(load(middle[1]))), mul(load(middle[2]), w), mul(r, w)};
}

#define FIRST_OPERAND UNUSED fz a0 = load(a[0]), a1 = load(a[1]), b0 = load(a[2]), b1 = load(a[3])
#define SECOND_OPERAND UNUSED fz c0 = load(b[0]), c1 = load(b[1]), d0 = load(b[2]), d1 = load(b[3])

/* x + h2*y. Only fields without lazy bounds ever have h2 = 1, so this branch costs them nothing. */
#ifdef FIELD_BINARY
#define plus_h2(x, y) (C->has_h_g ? add(x, y) : (x))
#else
#define plus_h2(x, y) (x)
#endif

/* Stores (p, -h - o mod p). */
INLINE void genus2_result(const hecc_field *F, const curve *C, fe *out, bool has_h, fz p1, fz p0,
                          fz o1, fz o0)
{
    out[0] = keep(p0), out[1] = keep(p1);
    out[2] = keep(has_h ? plus_h2(neg(add(o0, load(C->h[0]))), p0) : neg(o0));
    out[3] = keep(has_h ? plus_h2(neg(add(o1, load(C->h[1]))), p1) : neg(o1));
}

/* Step 5: the result (p, -h - l mod p). */
INLINE void genus2_finish(const hecc_field *F, const curve *C, fe *out, bool has_h, const fe *a,
                          slope s, fz p1, fz p0)
{
    FIRST_OPERAND;
    p1 = load(keep(p1)), p0 = load(keep(p0));

    /* y = a mod p, and o = l mod p = b + s1*(x + t)*y mod p. */
    fz y1 = sub(a1, p1), y0 = sub(a0, p0);
    fz o1 = add(b1, mul(s.s1, add(y0, mul(y1, sub(s.t, p1)))));
    fz o0 = add(b0, mul(s.s1, fused(s.t, y0, minus(y1, p0))));
    genus2_result(F, C, out, has_h, p1, p0, o1, o0);
}

PREPARE(genus2_add)
{
    FIRST_OPERAND;
    SECOND_OPERAND;

    /* 1, 2. e = d - b and z = a mod c; then r and S. Step 4 needs n too. */
    quotient s = solve(F, sub(d1, b1), sub(d0, b0), sub(a1, c1), sub(a0, c0), c1, c0);
    middle[3] = keep(s.n);
    return keep_quotient(F, middle, s);
}

NEGATE(genus2_negate)
{
    FIRST_OPERAND;
    genus2_result(F, C, out, true, a1, a0, b1, b0);
}

PREPARE(genus2_add_point)
{
    FIRST_OPERAND;
    fz c0 = load(b[0]);

    /* 1, 2. d - b mod c, and the resultant r = a mod c. */
    middle[0] = keep(add(sub(load(b[2]), b0), mul(b1, c0)));
    return keep(sub(a0, mul(c0, sub(a1, c0))));
}

FINISH(genus2_add_point_finish)
{
    FIRST_OPERAND;
    fz c0 = load(b[0]), f4 = load(C->f[4]);

    /* 3. s = (d - b)/r mod c, a constant. */
    fz s = mul(load(middle[0]), load(inverse));

    /* 4. p = (f - h*l - l^2)/(a*c), which is monic. */
    fz ss = sqr(s);
    fz p1 = load(keep(plus_h2(sub(f4, add3(a1, c0, ss)), neg(s))));
    fz products =
        fused(a1, sub(a1, add(f4, ss)), minus(s, add(twice(b1), load(C->h[1]))), minus(c0, p1));
    fz p0 = load(keep(plus_h2(add(sub(load(C->f[3]), a0), products), neg(b1))));

    /* 5. q = -h - l mod p. */
    genus2_result(F, C, out, true, p1, p0, add(b1, mul(s, sub(a1, p1))),
                  add(b0, mul(s, sub(a0, p0))));
}

#define GENUS2(add_finish, doubling, doubling_finish)                          \
    {                                                                          \
        .add = {genus2_add, add_finish}, .twice = {doubling, doubling_finish}, \
        .negate = genus2_negate, .add_point = {                                \
            genus2_add_point,                                                  \
            genus2_add_point_finish                                            \
        }                                                                      \
    }

#ifdef FIELD_ODD /* h = 0 */

INLINE void add_odd(const hecc_field *F, fe *out, const fe *middle, const fe *a, const fe *b,
                    fe inverse, fz minus_f4, bool has_f4)
{
    FIRST_OPERAND;
    fz c1 = load(b[1]), z1 = sub(a1, c1), sum = has_f4 ? add3(a1, c1, minus_f4) : add(a1, c1);

    /* 3. s = s1*(x + t), and j = 1/s1. */
    slope s = slope_from(F, middle, inverse);

    /* 4. p = (l^2 - f)/(a*c), made monic. */
    fz jj = sqr(s.j), tz = add(s.t, z1);
    fz p0 = add(fused(s.t, add(tz, z1), plus(twice(s.j), b1), plus(jj, sum)), load(middle[3]));
    fz p1 = sub(add(s.t, tz), jj);

    /* 5. q = -l mod p. */
    genus2_finish(F, NULL, out, false, a, s, p1, p0);
}

FINISH(genus2_add_odd) { add_odd(F, out, middle, a, b, inverse, load(inverse), false); }
FINISH(genus2_add_any) { add_odd(F, out, middle, a, b, inverse, neg(load(C->f[4])), true); }

PREPARE(genus2_double_odd)
{
    FIRST_OPERAND;

    /* 1. e = (f - b^2)/a mod a, and z = 2b. */
    fz square = sqr(a1), k = sub(add(load(C->f[3]), square), twice(a0));
    fz e0 = add(load(C->f[2]), fused(a1, sub(twice(a0), k), minus(b1, b1)));

    /* 2. The resultant r, and S = r*s. */
    return keep_quotient(F, middle,
                         solve(F, add(k, twice(square)), e0, twice(b1), twice(b0), a1, a0));
}

FINISH(genus2_double_odd_finish)
{
    FIRST_OPERAND;

    /* 3. s = s1*(x + t), and j = 1/s1. */
    slope s = slope_from(F, middle, inverse);

    /* 4. p = (l^2 - f)/a^2, made monic. */
    fz jj = sqr(s.j), p0 = fused(s.t, s.t, plus(twice(s.j), b1), plus(twice(jj), a1));
    fz p1 = sub(twice(s.t), jj);

    /* 5. q = -l mod p. */
    genus2_finish(F, C, out, false, a, s, p1, p0);
}

/* For characteristic 5, where f4 stays. */
PREPARE(genus2_double_any)
{
    FIRST_OPERAND;

    /* 1. e = (f - b^2)/a mod a, and z = 2b. */
    fz f4 = load(C->f[4]), g = mul(a1, sub(a1, f4)), k = sub(add(load(C->f[3]), g), twice(a0));
    fz e0 = add(load(C->f[2]), fused(a1, sub(twice(a0), k), minus(b1, b1), minus(twice(f4), a0)));

    /* 2. The resultant r, and S = r*s. */
    return keep_quotient(F, middle,
                         solve(F, add3(k, g, sqr(a1)), e0, twice(b1), twice(b0), a1, a0));
}

FINISH(genus2_double_any_finish)
{
    FIRST_OPERAND;

    /* 3. s = s1*(x + t), and j = 1/s1. */
    slope s = slope_from(F, middle, inverse);

    /* 4. p = (l^2 - f)/a^2, made monic. */
    fz jj = sqr(s.j);
    fz p0 = fused(s.t, s.t, plus(twice(s.j), b1), plus(jj, sub(twice(a1), load(C->f[4]))));
    fz p1 = sub(twice(s.t), jj);

    /* 5. q = -l mod p. */
    genus2_finish(F, C, out, false, a, s, p1, p0);
}

static const formulas GENUS2_ODD =
    GENUS2(genus2_add_odd, genus2_double_odd, genus2_double_odd_finish);
static const formulas GENUS2_ANY =
    GENUS2(genus2_add_any, genus2_double_any, genus2_double_any_finish);

#endif
#ifdef FIELD_BINARY /* f4 = 0 */

FINISH(genus2_add_binary)
{
    fz c1 = load(b[1]), z1 = add(load(a[1]), c1);

    /* 3. s = s1*(x + t), and j = 1/s1. */
    slope s = slope_from(F, middle, inverse);

    /* 4. p = (l^2 + h*l - f)/(a*c), made monic. */
    fz jj = sqr(s.j);
    fz products = fused(s.t, s.t, plus(s.j, plus_h2(load(C->h[1]), add(s.t, c1))), plus(jj, z1));
    fz p0 = add(products, load(middle[3])), p1 = plus_h2(add(z1, jj), s.j);

    /* 5. q = -h - l mod p. */
    genus2_finish(F, C, out, true, a, s, p1, p0);
}

PREPARE(genus2_double_binary)
{
    FIRST_OPERAND;

    /* 1. e = (f + h*b + b^2)/a mod a, and z = h mod a. */
    fz h1 = load(C->h[1]), e1 = plus_h2(add(load(C->f[3]), sqr(a1)), b1);
    fz e0 = add(plus_h2(load(C->f[2]), b0), fused(b1, add(b1, h1), plus(a1, e1)));

    /* 2. The resultant r, and S = r*s. */
    return keep_quotient(F, middle,
                         solve(F, e1, e0, plus_h2(h1, a1), plus_h2(load(C->h[0]), a0), a1, a0));
}

FINISH(genus2_double_binary_finish)
{
    /* 3. s = s1*(x + t), and j = 1/s1. */
    slope s = slope_from(F, middle, inverse);

    /* 4. p = (l^2 + h*l - f)/a^2, made monic. */
    fz jj = sqr(s.j), p0 = fused(s.t, s.t, plus(s.j, plus_h2(load(C->h[1]), add(s.t, load(a[1])))));
    fz p1 = plus_h2(jj, s.j);

    /* 5. q = -h - l mod p. */
    genus2_finish(F, C, out, true, a, s, p1, p0);
}

PREPARE(genus2_double_h_is_x)
{
    /* 1, 2. As z = x, s has a closed form, with s1 = (f0 + b0^2)/a0^2. */
    middle[0] = keep(sqr(load(a[0])));
    return keep(add(load(C->f[0]), sqr(load(a[2]))));
}

FINISH(genus2_double_h_is_x_finish)
{
    FIRST_OPERAND;

    /* 3. j = 1/s1, and t = a1 + g. */
    fz square = load(middle[0]), j = mul(square, load(inverse));
    fz e = add(load(C->f[3]), sqr(a1)), g = mul(e, j);

    /* 4. p = (l^2 + h*l - f)/a^2, made monic. */
    fz p1 = sqr(j), p0 = add(sqr(add(a1, g)), j);
    out[0] = keep(p0), out[1] = keep(p1);

    /* 5. q = h + l mod p, shortened by the equation of the curve. */
    out[2] = keep(add3(load(C->f[1]), square, mul(p0, add(e, j))));
    out[3] = keep(add3(load(C->f[2]), sqr(b1), fused(e, g, plus(p1, add(e, j)))));
}

static const formulas GENUS2_BINARY =
    GENUS2(genus2_add_binary, genus2_double_binary, genus2_double_binary_finish);
static const formulas GENUS2_H_IS_X =
    GENUS2(genus2_add_binary, genus2_double_h_is_x, genus2_double_h_is_x_finish);

#endif
