/* The NUCOMP ending, which reduces a composite without ever forming it. It gives NUCOMP, NUDUPL,
 * NUTRIPL and fast reduction on every model, with one inversion. Twin of laws/nucomp.py,
 * which explains the names and the steps. F is the function C*(y - V) - N*R. */

/* On a real model, the v that follows y at inf-. With it the partial Euclidean algorithm takes the
 * last, backward step too, as in the balanced NUCOMP of Lindner, Imbert and Jacobson. */
static divisor negative_reduced(const hecc_group *G, scope *S, divisor d)
{
    const poly v_minus = as_poly(G->v_minus);
    if (G->kind == HECC_REAL)
        d.v = poly_add(S, v_minus, poly_mod(S, poly_sub(S, d.v, v_minus), d.u));
    return d;
}

/* (a*b + c*d)/L, which is exact. */
static poly over(scope *S, poly L, poly a, poly b, poly c, poly d)
{
    return poly_quotient(S, poly_mul_high(S, L.degree, a, b, c, d), L, NULL);
}

/* The inverses of a and b, from one inversion. */
INLINE void invert_both(const hecc_field *F, fe *a, fe *b)
{
    const fe product = fe_mul(F, *a, *b), inverse = fe_inv(F, product), first = *a;
    *a = fe_mul(F, inverse, *b), *b = fe_mul(F, inverse, first);
}

/* The next two are steps 3 and 4. They return u, made monic, and set z. Step 2 has left the rows
 * (r0, c0) and (R, C), with r0*C - R*c0 = e*L for a constant e. So E = c0/e, and one inversion
 * serves both e and u.
 *
 * With t1 at hand, each row (r, c) has an exact quotient M = (N*r - t1*c)/L, which in a double is
 * r. Then M0*C - M1*c0 = e*N, so z needs no division by C. */
static poly from_halves(scope *S, poly *z, const composite *c, const remainders *rows)
{
    const poly R = rows->r1, C = rows->c1;

    /* 3. u = R*M1 + C*M2, where M2 = (t2*R - W*C)/L. */
    poly M0 = rows->r0, M1 = R;
    if (c->origin == SUM) {
        const poly minus_t1 = poly_neg(S, c->t1);
        M0 = over(S, c->L, c->N, M0, minus_t1, rows->c0), M1 = over(S, c->L, c->N, R, minus_t1, C);
    }
    const poly M2 = over(S, c->L, c->t2, R, c->W, poly_neg(S, C));
    const poly u = poly_mul_high(S, 0, R, M1, C, M2);

    /* 4. e*z = R*M0 + c0*M2. */
    const poly ez = poly_mul_high(S, 0, R, M0, rows->c0, M2);
    fe over_e = fe_mul(S->F, rows->r0.c[rows->r0.degree], C.c[C.degree]), over_u = u.c[u.degree];
    invert_both(S->F, &over_e, &over_u);
    *z = poly_scale(S, ez, over_e);
    return poly_scale(S, u, over_u);
}

/* The same for any composite. */
static poly from_norm(scope *S, poly *z, const composite *c, const remainders *rows)
{
    const poly R = rows->r1, C = rows->c1;

    /* 3. u = (R*left + W*right)/L for left = N*R + (2V + h)*C and right = -C^2. Their terms below
     * x^idle do not reach the quotient. */
    const int idle = MAX(0, c->L.degree - MAX(R.degree, c->W.degree));
    const poly left = poly_mul_high(S, idle, c->N, R, c->t2, C);
    const poly right = poly_mul_high(S, idle, C, poly_neg(S, C), POLY_ZERO, POLY_ZERO);
    const poly high = poly_mul_high(S, c->L.degree - idle, R, left, c->W, right);
    const poly u = poly_quotient(S, high, c->L, NULL);

    /* 4. z = (N*R + u*E)/C. */
    const fe lead = rows->r0.c[rows->r0.degree];
    fe over_e = fe_mul(S->F, lead, C.c[C.degree]), over_u = u.c[u.degree];
    invert_both(S->F, &over_e, &over_u);
    const fe over_C = fe_mul(S->F, over_e, lead);
    const poly E = poly_scale(S, rows->c0, over_e);
    *z = poly_quotient(S, poly_mul_high(S, C.degree, c->N, R, u, E), C, &over_C);
    return poly_scale(S, u, over_u);
}

static void nucomp_finish(const hecc_group *G, scope *S, u64 *out, const composite *c)
{
    const int g = G->genus, L = c->L.degree, N = c->N.degree;

    /* 1. A composite of low degree needs no reduction. */
    if (L + N <= g) {
        cantor_finish(G, S, out, *c);
        return;
    }

    /* 2. R = C*K mod L, the first remainder within the bound. */
    const remainders rows = poly_partial(S, c->L, c->K, (L - N + g) / 2, c->scale);
    const poly R = rows.r1, C = rows.c1;

    /* 3, 4. The other zeros of F are (u, V + z). Turned over, they have v = -h - V - z. */
    poly z, u = c->origin == OTHER ? from_norm(S, &z, c, &rows) : from_halves(S, &z, c, &rows);
    divisor d = {u, poly_neg(S, trace(G, S, c->V, z)), c->n};

    /* 5. n gains the order of F's pole at inf+, less deg u. That order is `pole` unless N*R reaches
     * it, and then it is what the pole of N*R at inf- leaves of deg(L*N*u). */
    if (G->kind == HECC_REAL) {
        const int pole = C.degree + g + 1;
        d.n += R.degree >= 0 && N + R.degree >= pole ? L - R.degree : pole - u.degree;
    }

    /* 6. v reduced modulo u, and n brought into its range. */
    reduce_divisor(G, S, out, d);
}

/* Algorithm 3 is the same ending, with N = 1. It needs a monic u. */
static void fast_reduce(const hecc_group *G, scope *S, u64 *out, divisor d)
{
    const divisor one = {poly_constant(S, fe_one(S->F)), POLY_ZERO, 0};
    const divisor start = negative_reduced(G, S, one);
    composite c;
    composite_start(G, S, &c, start, start.v);
    c.origin = OTHER, c.L = d.u, c.K = poly_mod(S, poly_sub(S, d.v, c.V), d.u), c.n = d.n;
    nucomp_finish(G, S, out, &c);
}
