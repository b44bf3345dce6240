/* Sums, doubles and triples before reduction, as in Imbert and Jacobson, "Empirical optimization of
 * divisor arithmetic on hyperelliptic curves over F_2^m". Twin of laws/composition.py, which
 * explains the names and the steps. */

/* The divisor (L*N, V + N*K/scale, n), where N*W = f - h*V - V^2. The scale puts off a division.
 * NUCOMP also reads t1 and t2: v1 - v2 and v1 + v2 + h in a sum, and otherwise 0 and 2V + h. */
typedef struct {
    enum { SUM, DOUBLE, OTHER } origin;
    poly L, N, K, V, W, t1, t2;
    fe scale;
    int n;
} composite;

/* w = (f - h*v - v^2)/u. A record does not keep it: after NUCOMP it would cost the same. */
static poly cofactor(const hecc_group *G, scope *S, divisor d)
{
    return poly_quotient(S, norm_high(G, S, d.v, d.u.degree), d.u, NULL);
}

/* v1 + v2 + h. The test is only a shortcut, for 2v = 0 in characteristic 2. */
static poly trace(const hecc_group *G, scope *S, poly v1, poly v2)
{
    if (S->F->binary && v1.c == v2.c && v1.degree == v2.degree) return as_poly(G->h);
    return poly_add(S, poly_add(S, v1, v2), as_poly(G->h));
}

static poly mul_mod(scope *S, poly a, poly b, poly modulus)
{
    return poly_mod(S, poly_mul(S, a, b), modulus);
}

/* What is so far known of a result whose N and V are those of d. */
INLINE void composite_start(const hecc_group *G, scope *S, composite *c, divisor d, poly other_v)
{
    c->N = d.u, c->V = d.v, c->W = cofactor(G, S, d);
    c->t1 = POLY_ZERO, c->t2 = trace(G, S, other_v, d.v), c->scale = fe_one(S->F);
}

/* Any two classes, equal or opposite ones too. */
static void compose(const hecc_group *G, scope *S, composite *c, divisor d1, divisor d2)
{
    composite_start(G, S, c, d2, d1.v);
    c->origin = SUM, c->L = d1.u, c->t1 = poly_sub(S, d1.v, d2.v);
    c->n = d1.n + d2.n - neutral_n(G);

    /* 1. gcd(u1, u2) = a*u2 mod u1. If it is a constant, then K/scale = (v1 - v2)/u2 mod u1. */
    poly a, common = poly_gcd_multiple(S, &a, d2.u, d1.u);
    if (common.degree == 0) {
        c->K = mul_mod(S, a, c->t1, c->L), c->scale = common.c[0];
        return;
    }

    /* 2. Otherwise opposite = b*t2 + of_common*common collects the opposite points, which cancel.
     * The term b*W of K doubles the points that the operands share. */
    common = monic_gcd(S, &a, common);
    poly b, of_common, opposite = poly_xgcd(S, &b, &of_common, c->t2, common);
    poly K = poly_mul_high(S, 0, of_common, mul_mod(S, a, c->t1, d1.u), b, c->W);
    c->L = poly_div(S, c->L, opposite), c->N = poly_div(S, c->N, opposite);
    c->K = poly_mod(S, K, c->L), c->W = poly_mul(S, c->W, opposite);
    c->n += opposite.degree;
}

/* Ramified points have order 2, so a double drops them. */
static void compose_double(const hecc_group *G, scope *S, composite *c, divisor d)
{
    composite_start(G, S, c, d, d.v);
    const poly w = c->W;

    /* 1. gcd(u, 2v + h) = a*(2v + h) mod u. The other points are L = N. */
    poly a, ramified = poly_gcd_multiple(S, &a, c->t2, d.u);
    if (ramified.degree == 0) {
        c->scale = ramified.c[0];
    } else {
        ramified = monic_gcd(S, &a, ramified);
        c->N = poly_div(S, d.u, ramified), c->W = poly_mul(S, w, ramified);
    }

    /* 2. K/scale solves (2v + h)*K = W mod L. */
    c->origin = DOUBLE, c->L = c->N, c->K = mul_mod(S, a, w, c->L);
    c->n = 2 * d.n - neutral_n(G) + ramified.degree;
}

/* A triple keeps them once. So N = u, and L = U^2 for U = u/ramified. */
static void compose_triple(const hecc_group *G, scope *S, composite *c, divisor d)
{
    composite_start(G, S, c, d, d.v);

    /* 1. gcd(u, t2) for t2 = 2v + h, and a = 1/t2 mod U. */
    poly a, ramified = poly_gcd_left(S, &a, c->t2, d.u), U = poly_div(S, d.u, ramified);
    if (ramified.degree > 0) poly_gcd_left(S, &a, c->t2, U);

    /* 2. K0 = W/t2, which is K modulo U. */
    const poly K0 = mul_mod(S, a, c->W, U);

    /* 3. Hensel's lifting: K = K0 + U*K1 for K1 = ((W - K0*t2)/U - ramified*K0^2)/t2 mod U. */
    const poly product = poly_mul_high(S, U.degree, K0, c->t2, POLY_ZERO, POLY_ZERO);
    const poly rest = poly_quotient(S, poly_sub(S, poly_high(c->W, U.degree), product), U, NULL);
    const poly square = poly_mul(S, ramified.degree ? poly_mul(S, ramified, K0) : K0, K0);
    const poly K1 = mul_mod(S, a, poly_mod(S, poly_sub(S, rest, square), U), U);
    c->origin = OTHER, c->L = poly_mul(S, U, U), c->K = poly_add(S, K0, poly_mul(S, U, K1));
    c->n = 3 * d.n - 2 * neutral_n(G) + ramified.degree;
}
