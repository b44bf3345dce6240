/* The extended Euclidean algorithm on polynomials, whole or stopped part of the way. */

/* Two neighbouring remainders of (a, b) and their cofactors: r_i = c_i*b modulo a, and
 * r0*c1 - r1*c0 = e*a. */
typedef struct {
    poly r0, r1, c0, c1;
    fe e;
} remainders;

/* a = k*a + (q1*x + q0)*b in place, where the result has at most this degree. */
OUTLINE poly poly_update(const hecc_field *F, poly a, int degree, fe k, fe q1, fe q0, poly b)
{
    fe below = fe_zero(F);
    for (int i = 0; i <= degree; i++) {
        fe here = poly_at(F, b, i), old = poly_at(F, a, i);
        fw w;
        fw_set(F, &w, k, old);
        fw_add(F, &w, q0, here);
        fw_add(F, &w, q1, below);
        a.c[i] = fw_reduce(F, &w);
        below = here;
    }
    return poly_trim(F, (poly){a.c, degree});
}

/* One step with a quotient of degree 1 and no inversion: r0 is first multiplied by the square of
 * r1's leading coefficient. */
static void pseudo_step(const hecc_field *F, remainders *R)
{
    const int n = R->r1.degree;
    fe lead = R->r1.c[n], top = R->r0.c[n + 1], next = poly_at(F, R->r1, n - 1);
    fe minus_lead = fe_neg(F, lead), k = fe_sqr(F, lead), q1 = fe_mul(F, minus_lead, top);
    fw w;
    fw_set(F, &w, top, next);
    fw_add(F, &w, minus_lead, R->r0.c[n]);
    fe q0 = fw_reduce(F, &w);
    R->r0 = poly_update(F, R->r0, n - 1, k, q1, q0, R->r1);
    R->c0 = poly_update(F, R->c0, R->c1.degree + 1, k, q1, q0, R->c1);
    R->e = fe_mul(F, R->e, k);
}

static void division_step(scope S, remainders *R)
{
    poly q = poly_div(&S, R->r0, R->r1);
    R->r0 = poly_move(R->r0.c, poly_remainder(&S, R->r0, q, R->r1));
    R->c0 = poly_move(R->c0.c, poly_sub(&S, R->c0, poly_mul(&S, q, R->c1)));
}

/* Runs until deg r1 <= bound. It needs deg b < deg a. */
OUTLINE remainders poly_euclid(scope *S, poly a, poly b, int bound)
{
    const hecc_field *F = S->F;
    CHECK(b.degree < a.degree);
    remainders R = {poly_move(poly_new(S, a.degree).c, a),
                    poly_move(poly_new(S, a.degree).c, b),
                    {poly_new(S, a.degree).c, -1},
                    {poly_new(S, a.degree).c, 0},
                    fe_one(F)};
    R.c1.c[0] = R.e;
    while (R.r1.degree > bound) {
        if (R.r0.degree == R.r1.degree + 1) pseudo_step(F, &R);
        else division_step(*S, &R);
        poly r = R.r0, c = R.c0;
        R.r0 = R.r1, R.c0 = R.c1, R.r1 = r, R.c1 = c, R.e = fe_neg(F, R.e);
    }
    return R;
}

/* The monic gcd d of b and a monic a, and a cofactor with cofactor*b = d modulo a. */
OUTLINE poly poly_gcd_left(scope *S, poly *cofactor, poly b, poly a)
{
    remainders R = poly_euclid(S, a, poly_mod(S, b, a), 0);
    if (R.r1.degree == 0) R.r0 = R.r1, R.c0 = R.c1;
    if (poly_is_monic(S->F, R.r0)) {
        *cofactor = R.c0;
        return R.r0;
    }
    fe scale = fe_inv(S->F, R.r0.c[R.r0.degree]);
    *cofactor = poly_scale(S, R.c0, scale);
    return poly_scale(S, R.r0, scale);
}
