/* The step numbers are those of the paper's tables, as in pairing/loops/encapsulated.py, and
 * (uT, vT) is the class T. The largest operand here is 4p. */
#include "pairing/steps.h"

typedef struct {
    fp r, s1, s0;       /* the inputs */
    fp RR, S, e, q, z1; /* RR is R^2, and z1 the new one */
} shared;

/* Steps 4 and 5 of the addition, which are 5 and 6 of the doubling. Writes the line, and T's new
 * Z1, Z2 and z2. */
static bool common(const hecc_pairing *P, weighted *T, line *L, shared *c, const fp *z3)
{
    if (fp_is_zero(P, &c->r) || fp_is_zero(P, &c->s1)) return false;
    fp R, *l = L->l;

    /* For s = (s1*x + s0)/R, the low terms of R*z1*l = R*z1*(vT + s*uT). */
    mul(&R, &c->r, z3), mul(&c->S, &c->s0, &T->z1), mul(&c->e, &c->r, &T->V1);
    mul(l + 2, &c->s1, &T->U1);
    dot(l + 1, &c->s1, &T->U0, &c->s0, &T->U1);
    dot(l, &c->s0, &T->U0, &c->r, &T->V0);
    add(l + 2, l + 2, &c->S), add(l + 1, l + 1, &c->e);

    /* The weights of the result, and the terms of the line in x^3 and y. */
    mul(&T->Z2, &R, &T->Z1), mul(&T->Z1, &c->s1, &T->Z1);
    mul(l + 3, &c->s1, &T->z1), mul(l + 4, &R, &T->z1);
    mul(&T->z2, &T->Z2, &T->Z2), mul(&c->z1, &T->Z1, &T->Z1);
    mul(&c->RR, &R, &R), mul(&c->q, l + 1, &c->s1);
    return true;
}

/* Step 7 (doubling: 8). The new v = -l modulo the new u, which T has already. */
static void finish(const hecc_pairing *P, weighted *T, const line *L, const shared *c)
{
    fp w, t1, t0;
    mul(&w, L->l + 2, &c->s1), mul(&t0, L->l, &c->s1);
    sub(&t1, &T->U0, &c->q), sub(&w, &w, &T->U1), neg(&t0, &t0);
    dot(&T->V1, &T->U1, &w, &c->z1, &t1);
    dot(&T->V0, &T->U0, &w, &c->z1, &t0);
    T->z1 = c->z1;
}

bool hecc_double_with_line_vartime(const hecc_pairing *P, weighted *T, line *L)
{
    shared c;
    fp z3, A2, A4, B, w0, w1, w3, k1, k0, minus_2V1, t, u; /* A2 = 2*A0 and A4 = 4*A0 */

    /* 1 to 3, interleaved. r is the resultant of uT and Q = 2*z1*(V1*x + V0). Modulo uT,
     * w3 - 2*z1*V1*x = r/Q and z1*k1*x + k0 = z1^3*z2*(f - vT^2)/uT. */
    gather(&t, &T->z1, &T->z1), neg(&u, &T->V1), gather(&minus_2V1, &u, &u);
    mul(&A2, &T->U0, &t), mul(&B, &T->V0, &t), mul(&w1, &T->U1, &T->U1);
    mul(&w3, &T->U1, &minus_2V1), mul(&w0, &T->V1, &T->V1), mul(&k0, &T->z2, &T->U1);
    add(&A4, &A2, &A2), add(&w3, &w3, &B);
    sub(&t, &w1, &A2), gather(&u, &w1, &w1), gather(&t, &t, &u), sub(&u, &A4, &w1);
    mul(&k1, &T->z2, &t), mul(&k0, &k0, &u);
    dot(&c.r, &A4, &w0, &B, &w3);
    sub(&k0, &k0, &w0), mul(&u, &k1, &T->V1);

    /* 4. s1*x + s0 is the product of those two, modulo uT. */
    dot(&t, &B, &k1, &minus_2V1, &k0);
    dot(&c.s0, &k0, &w3, &A2, &u);
    mul(&c.s1, &T->z1, &t), mul(&z3, &T->Z1, &T->Z2);

    /* 5, 6. The new weights, and l. */
    if (!common(P, T, L, &c, &z3)) return false;

    /* 7. The new u = (l^2 - f)/uT^2, made monic. */
    gather(&t, &c.s1, &c.s1), gather(&u, &T->U1, &T->U1);
    mul(&T->U1, &t, &c.S);
    dot(&T->U0, &c.e, &t, &c.RR, &u, &c.s0, &c.S);
    sub(&T->U1, &T->U1, &T->z2);
    finish(P, T, L, &c);
    return true;
}

bool hecc_add_with_line_vartime(const hecc_pairing *P, weighted *T, line *L, const affine *a)
{
    shared c;
    fp z3, z4, A1, A0, y1, y2, y3, y4, w0, w1, t, u;

    /* 1 to 3, interleaved. z1*(uT - u) = y2 - y1*x, and r is its resultant with u. Modulo u,
     * y1*x + y4 = r/(y2 - y1*x), and s1*x + s0 is that times w1*x + w0 = z4*(v - vT). */
    mul(&z3, &T->Z1, &T->Z2), mul(&A1, &a->u1, &T->z1), mul(&A0, &a->u0, &T->z1);
    mul(&z4, &T->z1, &z3), sub(&y1, &A1, &T->U1), sub(&y2, &T->U0, &A0);
    mul(&y3, &a->u1, &y1), mul(&w0, &a->v0, &z4), mul(&w1, &a->v1, &z4), mul(&t, &a->u0, &y1);
    add(&y4, &y2, &y3), sub(&w0, &w0, &T->V0), sub(&w1, &w1, &T->V1), neg(&u, &t);
    dot(&c.r, &y2, &y4, &y1, &t);
    dot(&c.s1, &y1, &w0, &y2, &w1);
    dot(&c.s0, &y4, &w0, &u, &w1);

    /* 4, 5. The new weights, and l. */
    if (!common(P, T, L, &c, &z3)) return false;

    /* 6. The new u = (l^2 - f)/(uT*u), made monic. */
    fp ss;
    mul(&t, &c.s1, &a->u1), mul(&ss, &c.s1, &c.s1), mul(&u, &c.s1, &y1);
    add(&t, &t, &t), sub(&t, &c.s0, &t), sub(&y3, &y3, &A0), sub(&y3, &y3, &T->U0);
    gather(&A1, &A1, &T->U1), sub(&u, &c.S, &u), gather(&u, &u, &c.S);
    dot(&T->U0, &c.S, &t, &ss, &y3, &c.RR, &A1);
    mul(&T->U1, &c.s1, &u);
    add(&T->U0, &T->U0, &c.q), add(&T->U0, &T->U0, &c.q), sub(&T->U1, &T->U1, &T->z2);
    finish(P, T, L, &c);
    return true;
}

/* Whether value = a*b*c. */
static bool is_product(const hecc_pairing *P, const fp *value, const fp *a, const fp *b,
                       const fp *c)
{
    fp product;
    mul(&product, a, b), mul(&product, &product, c);
    return fp_equal(P, value, &product);
}

bool hecc_is_end_vartime(const hecc_pairing *P, const weighted *T, const affine *a)
{
    fp z4;
    mul(&z4, &T->Z1, &T->Z2), mul(&z4, &z4, &T->z1);
    return is_product(P, &T->U1, &a->u1, &P->end.u1, &T->z1) &&
           is_product(P, &T->U0, &a->u0, &P->end.u0, &T->z1) &&
           is_product(P, &T->V1, &a->v1, &P->end.v1, &z4) &&
           is_product(P, &T->V0, &a->v0, &P->end.v0, &z4);
}
