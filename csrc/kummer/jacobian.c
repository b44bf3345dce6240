/* From the Jacobian to the surface and back. Twin of laws/kummer/jacobian.py, which explains the
 * names and the steps. */
#include "kummer/point.h"

#undef mul
#define mul hecc_kummer_mul

typedef struct {
    fe f1, f2, f3, f4, forward[4][4], backward[4][4];
} maps;

/* c1*x + c0. A u has x^2 besides. */
typedef struct {
    fe c0, c1;
} linear;

typedef struct {
    linear u;
    fe u2;
    linear v;
} row;

/* The first `rows` coordinates of the image. */
static point apply(const fe matrix[4][4], point a, int rows)
{
    point out = {0};
    for (int i = 0; i < rows; i++)
        EACH (j) out.x[i] = add(out.x[i], mul(matrix[i][j], a.x[j]));
    return out;
}

void hecc_kummer_project_vartime(uint8_t *out, const void *bytes, const uint8_t *map_bytes)
{
    row D;
    maps M;
    memcpy(&D, bytes, sizeof D), memcpy(&M, map_bytes, sizeof M);
    const fe u0 = D.u.c0, u1 = D.u.c1, zero = fe_zero(F);

    /* 1. g, as for degree 1, and then for degree 2 or 0. */
    point g = {{D.u2, u1, u0, mul(u0, sub(u0, M.f4))}};
    if (!zero_mask(D.u2)) {
        const fe inner = add(sub(u0, M.f3), mul(u1, sub(M.f4, u1)));
        g.x[3] = sub(add(M.f2, mul(u1, inner)), add(mul(D.v.c1, D.v.c1), mul(M.f4, u0)));
    } else if (zero_mask(u1)) {
        g = (point){{zero, zero, zero, fe_one(F)}};
    }

    /* 2. Its image under the matrix. */
    point_write(out, apply(((const maps *)&M)->forward, g, 4));
}

/* a*b modulo x^2 + u. */
static linear product(linear a, linear b, linear u)
{
    const fe top = mul(a.c1, b.c1);
    return (linear){sub(mul(a.c0, b.c0), mul(top, u.c0)),
                    sub(add(mul(a.c0, b.c1), mul(a.c1, b.c0)), mul(top, u.c1))};
}

/* The other factor of the resultant of a and x^2 + u. */
static linear conjugate(linear a, linear u)
{
    return (linear){sub(a.c0, mul(a.c1, u.c1)), neg(a.c1)};
}
static linear scale(linear a, fe c) { return (linear){mul(a.c0, c), mul(a.c1, c)}; }
static linear sum(linear a, linear b) { return (linear){add(a.c0, b.c0), add(a.c1, b.c1)}; }
static linear gap(linear a, linear b) { return (linear){sub(a.c0, b.c0), sub(a.c1, b.c1)}; }

int hecc_kummer_recover_vartime(void *out, const void *bytes, const uint8_t *points,
                                const uint8_t *map_bytes)
{
    row D;
    maps M;
    memcpy(&D, bytes, sizeof D), memcpy(&M, map_bytes, sizeof M);

    /* 1. u2 and u3. One inversion makes both monic, and gives over = 1/(2v) mod u. */
    const point g = apply(((const maps *)&M)->backward, point_read(points), 3);
    const point next = apply(((const maps *)&M)->backward, point_read(points + sizeof(point)), 3);
    const linear u = D.u, twice_v = sum(D.v, D.v), other = conjugate(twice_v, u);
    const fe resultant = product(twice_v, other, u).c0, leads = mul(g.x[0], next.x[0]);
    const fe inverse = hecc_kummer_invert(mul(leads, resultant)), rest = mul(inverse, resultant);
    if (zero_mask(D.u2) || zero_mask(inverse)) return false;
    const linear u2 = scale((linear){g.x[2], g.x[1]}, mul(rest, next.x[0]));
    const linear u3 = scale((linear){next.x[2], next.x[1]}, mul(rest, g.x[0]));
    const linear over = scale(other, mul(inverse, leads)), apart = gap(u2, u);

    /* 2. s = alpha + sigma*beta, for alpha = k/(2v) and beta = u2*u3/(2v) modulo u. Here k is
     * (f - v^2)/u = x^3 + k2*x^2 + k1*x + k0, and then that modulo u. */
    const fe k2 = sub(M.f4, u.c1), k1 = sub(M.f3, add(u.c0, mul(k2, u.c1))), top = sub(k2, u.c1);
    const fe k0 = sub(M.f2, add3(mul(D.v.c1, D.v.c1), mul(k2, u.c0), mul(k1, u.c1)));
    const linear k = gap((linear){k0, sub(k1, u.c0)}, scale(u, top));
    const linear alpha = product(k, over, u);
    const linear beta = product(product(apart, gap(u3, u), u), over, u);

    /* 3. sigma, from the terms in x^3. */
    const fe delta = sub(mul(beta.c1, alpha.c0), mul(beta.c0, alpha.c1));
    const fe below = add(twice(beta.c0), mul(beta.c1, sub(twice(delta), add(apart.c1, u3.c1))));
    if (zero_mask(below) || zero_mask(product(apart, conjugate(apart, u), u).c0)) return false;
    const fe sigma = mul(sub(beta.c1, twice(mul(delta, alpha.c1))), hecc_kummer_invert(below));

    /* 4. kD = (u2, v + s*u mod u2), where u = -apart modulo u2. */
    const linear v = gap(D.v, product(sum(alpha, scale(beta, sigma)), apart, u2));
    const row result = {
        {canonical(u2.c0), canonical(u2.c1)}, fe_one(F), {canonical(v.c0), canonical(v.c1)}};
    memcpy(out, &result, sizeof result);
    return true;
}

int hecc_kummer_multiply_vartime(void *out, const void *bytes, const uint8_t *k,
                                 const uint8_t *map_bytes, int cpu)
{
    uint8_t base[sizeof(point)], pair[2 * sizeof base];
    hecc_kummer_project_vartime(base, bytes, map_bytes);
    const point a = point_read(base);
    if (hecc_kummer_has_zero_vartime(&a)) return false;
    hecc_kummer_ladder(pair, k, base, cpu);
    return hecc_kummer_recover_vartime(out, bytes, pair, map_bytes);
}
