/* Miller's loop without denominators, long or short. Twin of pairing/loops/short_loops.py, with
 * the step numbers of its `miller_loop`.
 *
 * With L = lambda and F_j = f_{L,a}(psi^-j(b)), Theorem 2 asks for ((F_0^L*F_1)^L*F_2)^L*F_3. For
 * embedding degree 4, L^2 is p or -p modulo n, so a power L^2 is a Frobenius map. That leaves two
 * running products, F_j*F_(j+2)^(1/L^2) for j = 0 and 1, and one power L. */
#include "pairing/lines.h"

static bool read_affine(const hecc_pairing *P, affine *a, const u64 *record)
{
    u64 row[5 * MAX_LIMBS];
    if (!is_regular(P->small, record) || hecc_export(P->small, row, record, 1)) return false;
    fp_read(P, &a->u0, row, 0), fp_read(P, &a->u1, row, 1);
    fp_read(P, &a->v0, row, 3), fp_read(P, &a->v1, row, 4);
    return true;
}

/* next *= f^L. A conjugate serves as an inverse, since their product lies in GF(p^2). */
static void multiply_by_power(const hecc_pairing *P, running *next, const factor *f)
{
    running power = {{*f}, 0};
    fp4 inverse;
    factor_store(P, &inverse, f), fp4_conjugate(P, &inverse);
    for (int i = P->digit_count - 1; i-- > 0;) {
        running_square(P, &power, false);
        if (P->digits[i] > 0) running_multiply(P, &power, f);
        if (P->digits[i] < 0) running_absorb(P, &power, &inverse, false);
    }
    running_multiply(P, next, current(&power));
}

/* f *= g(b) for Theorem 1's g = y^2 - T*y + N, which vanishes at the y of both points of a. At two
 * points with the trace t and the norm n it is (n - N)^2 + (t - T)*(t*N - T*n). */
static void multiply_by_orbit(const hecc_pairing *P, running *f, const affine *a, const form *b,
                              int degree)
{
    fp minus_T, N, t;
    mul(&t, &a->u1, &a->v1), sub(&t, &a->v0, &t), add(&minus_T, &t, &a->v0),
        neg(&minus_T, &minus_T);
    mul(&N, &a->u0, &a->v1), dot(&N, &N, &a->v1, &t, &a->v0);
    fp4 g = {b->y_norm, b->y_trace};
    if (degree == 1) {
        add(&g.even.c0, &g.even.c0, &N), fp2_scale(P, &g.odd, &g.odd, &minus_T);
    } else {
        fp4 left = {{.c0 = minus_T}, b->y_trace}, right;
        fp2 square = b->y_norm;
        fp2_scale(P, &right.even, &b->y_norm, &minus_T), fp2_scale(P, &right.odd, &b->y_trace, &N);
        hecc_fp4_mul(P, &g, &left, &right);
        sub(&square.c0, &square.c0, &N), hecc_fp2_mul(P, &square, &square, &square);
        fp2_add(P, &g.even, &g.even, &square);
    }
    running_absorb(P, f, &g, false);
}

/* Steps 1 and 2 together: each line goes into the `count` products f as soon as it is known. T ends
 * as L*a. Returns false if a step is exceptional. */
static bool run_loop(const hecc_pairing *P, weighted *T, const affine *a, running *f,
                     const form *forms, int count, int degree)
{
    affine opposite = *a;
    neg(&opposite.v1, &a->v1), neg(&opposite.v0, &a->v0);
    *T = (weighted){a->u1, a->u0, a->v1, a->v0, P->one, P->one, P->one, P->one};
    for (int i = P->digit_count - 1; i-- > 0;) {
        for (int adding = 0; adding <= (P->digits[i] != 0); adding++) {
            line L;
            monomials m;
            if (!(adding ? hecc_add_with_line_vartime(P, T, &L, P->digits[i] > 0 ? a : &opposite)
                         : hecc_double_with_line_vartime(P, T, &L)))
                return false;
            hecc_monomials(P, &m, &L, degree);
            for (int j = 0; j < count; j++) {
                if (!adding) running_square(P, f + j, false);
                hecc_multiply_by_line(P, f + j, &m, forms + j, degree, P->loop == HECC_THEOREM_2);
            }
        }
    }
    return true;
}

int hecc_miller_vartime(const hecc_pairing *P, uint64_t *value, const uint64_t *a_record,
                        const uint64_t *b_record)
{
    const int count = P->loop == HECC_THEOREM_1 ? 4 : P->loop == HECC_THEOREM_2 ? 2 : 1;
    twisted b;
    form forms[4];
    running f[4], *result = f + count - 1;
    affine a;
    weighted T;

    /* The forms that evaluate a line at psi^-j(b). */
    if (!hecc_read_twisted(P, &b, b_record)) return HECC_NOT_FROM_TWIST;
    if (!b.degree) return HECC_HOLDS_WEIERSTRASS;
    for (int j = 0; j < count; j++)
        hecc_prepare_form(P, forms + j, &b, P->images + j), running_start(P, f + j);
    if (fp2_is_zero(P, &forms->y_norm)) return HECC_HOLDS_WEIERSTRASS;

    /* 1, 2. The lines on the way from a to L*a, which must be psi(a), and their products. */
    if (!read_affine(P, &a, a_record) || !run_loop(P, &T, &a, f, forms, count, b.degree))
        return HECC_EXCEPTIONAL;
    if (!hecc_is_end_vartime(P, &T, &a)) return HECC_WRONG_END;

    /* 3. Horner's rule, which leaves stage j in f[j]. A symmetric form has taken only one of its
     * two equal factors. Theorem 1 takes the product of all four stages. */
    for (int j = 0; j < count; j++) {
        if (forms[j].symmetric) running_square(P, f + j, false);
        if (j) multiply_by_power(P, f + j, current(f + j - 1));
    }
    if (P->loop == HECC_THEOREM_1) {
        for (int j = 0; j < 3; j++) running_multiply(P, result, current(f + j));

        /* 4. The last function. That of the other loops, u(x), lies in GF(p^2). */
        multiply_by_orbit(P, result, &a, forms, b.degree);
    }

    /* Theorem 2's products hold the power 1/L^2 of what it asks for. */
    factor_store(P, (fp4 *)value, current(result));
    if (P->loop == HECC_THEOREM_2) {
        hecc_fp4_frobenius(P, (fp4 *)value, (fp4 *)value);
        if (!P->p_is_square) fp4_conjugate(P, (fp4 *)value);
    }
    return HECC_PAIRED;
}
