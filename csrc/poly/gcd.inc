/* The extended Euclidean algorithm on polynomials, whole or stopped part of the way. Twin of
 * laws/gcd.py. The field's thresholds choose among division, pseudo-division and half-gcd.
 */

/* Two neighbouring rows of the algorithm on (a, b), each up to a constant factor. */
enum { REMAINDER, OF_B, OF_A };
typedef struct {
    poly old[3], new[3]; /* the remainder, and its cofactors of b and of a */
    int columns;         /* 2 leaves out the cofactor of a */
} euclid_rows;

/* The first two rows, with room to run down to this bound. */
static void euclid_start(scope *S, euclid_rows *R, int columns, poly a, poly b, int bound, fe seed)
{
    const poly constant = poly_constant(S, seed);
    const int drop = MAX(0, a.degree - bound);
    R->columns = columns;
    R->old[REMAINDER] = sweep_room(S, a, a.degree), R->new[REMAINDER] = sweep_room(S, b, a.degree);
    R->old[OF_B] = sweep_room(S, POLY_ZERO, drop), R->new[OF_B] = sweep_room(S, constant, drop);
    if (columns > OF_A)
        R->old[OF_A] = sweep_room(S, constant, drop), R->new[OF_A] = sweep_room(S, POLY_ZERO, drop);
}

/* A step with a quotient of degree 1. Pseudo-division first multiplies the old row by the square
 * of the leading coefficient, and so needs no inversion. */
INLINE void linear_step(const hecc_field *F, euclid_rows *R, bool pseudo)
{
    const poly r0 = R->old[REMAINDER], r1 = R->new[REMAINDER];
    const int n = r1.degree;

    /* 1. q1*x + q0 = -(r0 div r1). Pseudo-division finds k times that, where k = lc(r1)^2. */
    fe k = r1.c[n], factor = pseudo ? k : fe_inv(F, k);
    factor = fe_neg(F, factor);
    fe q1 = fe_mul(F, factor, r0.c[n + 1]), next = poly_at(F, r1, n - 1), q0;
    fw w;
    if (pseudo) {
        fw_set(F, &w, r0.c[n + 1], next);
        fw_add(F, &w, factor, r0.c[n]);
        q0 = fw_reduce(F, &w), k = fe_sqr(F, k);
    } else {
        fe product = fe_mul(F, q1, next), sum = fe_add(F, r0.c[n], product);
        q0 = fe_mul(F, factor, sum);
    }

    /* 2. The next row is old + (q1*x + q0)*new, or in pseudo-division k*old + (q1*x + q0)*new. */
    for (int i = 0; i < R->columns; i++) {
        const poly old = R->old[i], new = R->new[i];
        const int degree = i == REMAINDER ? n - 1 : new.degree + 1;
        sweep_update(F, old, degree, pseudo ? &k : NULL, q1, q0, new);
        R->old[i] = new, R->new[i] = (poly){old.c, degree};
    }
    R->new[REMAINDER] = poly_trim(F, R->new[REMAINDER]);
}

/* A step with any quotient. One of a higher degree comes once in about q steps. */
OUTLINE void division_step(scope S, euclid_rows *R)
{
    const poly q = poly_div(&S, R->old[REMAINDER], R->new[REMAINDER]);
    for (int i = 0; i < R->columns; i++) {
        const poly old = R->old[i], new = R->new[i];
        const poly next = i == REMAINDER ? poly_remainder(&S, old, q, new)
                                         : poly_sub(&S, old, poly_mul(&S, q, new));
        R->old[i] = new, R->new[i] = poly_move(old.c, next);
    }
}

/* Single steps, until the new remainder's degree is at most `bound`. */
OUTLINE void euclid_steps(const scope *S, euclid_rows *R, int bound)
{
    const hecc_field *F = S->F;
    const bool pseudo = !reaches(R->old[REMAINDER].degree, F->thresholds.euclid);
    while (R->new[REMAINDER].degree > bound) {
        if (R->old[REMAINDER].degree > R->new[REMAINDER].degree + 1) division_step(*S, R);
        else if (pseudo) linear_step(F, R, true);
        else linear_step(F, R, false);
    }
}

/* Takes R through the steps that M took on R's remainders div x^k. M's remainders already are the
 * images of those high parts, so only the k low terms are multiplied by its cofactors. */
static void euclid_apply(scope S, euclid_rows *R, const euclid_rows *M, int k)
{
    for (int i = 0; i < R->columns; i++) {
        scope T = S;
        poly x = R->old[i], y = R->new[i], results[2];
        if (i == REMAINDER) x = poly_low(x, k), y = poly_low(y, k);
        for (int j = 0; j < 2; j++) {
            const poly *row = j ? M->new : M->old;
            results[j] = poly_mul_high(&T, 0, row[OF_A], x, row[OF_B], y);
            if (i != REMAINDER || row[REMAINDER].degree < 0) continue;
            const poly sum = poly_new(&T, MAX(results[j].degree, k + row[REMAINDER].degree));
            poly_move(poly_clear(sum).c, results[j]);
            sweep_accumulate(T.F, sum.c + k, row[REMAINDER], false);
            results[j] = poly_trim(T.F, sum);
        }
        R->old[i] = poly_move(poly_clear(x).c, results[0]);
        R->new[i] = poly_move(poly_clear(y).c, results[1]);
    }
}

#define LONGEST_LEAF 32 /* measured: within a few percent of the best on every kernel */

/* Half-gcd: the quotients for a drop of d in degree depend only on the top 2d coefficients. It
 * goes by two such halves, down to drops of `leaf` >= 2. The step numbers are those of `_steps` in
 * laws/gcd.py, whose step 5 is here the loop's next pass. */
OUTLINE void half_gcd(scope S, euclid_rows *R, int bound, int leaf)
{
    const int half = (R->old[REMAINDER].degree - bound) / 2 + 1;
    while (R->new[REMAINDER].degree > bound && R->old[REMAINDER].degree - bound > leaf) {
        /* 1. This pass goes down to `middle`. The k low terms reach none of its quotients. */
        const poly a = R->old[REMAINDER], b = R->new[REMAINDER];
        const int middle = MAX(bound, a.degree - half), k = MAX(0, 2 * (middle + 1) - a.degree);

        /* 4. Where b is there already, one division takes a there too. */
        if (b.degree <= middle) {
            division_step(S, R);
            continue;
        }

        /* 2. M takes the pass's steps on the high parts. */
        scope T = S;
        euclid_rows M;
        euclid_start(&T, &M, 3, poly_high(a, k), poly_high(b, k), middle - k, fe_one(S.F));
        half_gcd(T, &M, middle - k, leaf);

        /* 3. Bring the whole rows that far. */
        euclid_apply(T, R, &M, k);
    }
    euclid_steps(&S, R, bound);
}

/* Two neighbouring remainders and their cofactors. */
typedef struct {
    poly r0, r1, c0, c1;
} remainders;

/* XGCD-PARTIAL: runs until deg r1 <= bound, with r_i = c_i*b/seed modulo a. The seed lets a caller
 * put off a division. It needs deg b < deg a and bound >= 0. */
OUTLINE remainders poly_partial(scope *S, poly a, poly b, int bound, fe seed)
{
    CHECK(b.degree < a.degree && bound >= 0);
    const int threshold = S->F->thresholds.half_gcd;
    euclid_rows R;
    euclid_start(S, &R, 2, a, b, bound, seed);
    const int leaf = MAX(2, MIN(threshold / 3, LONGEST_LEAF));
    if (reaches(a.degree - bound, threshold)) half_gcd(*S, &R, bound, leaf);
    else euclid_steps(S, &R, bound);
    return (remainders){R.old[REMAINDER], R.new[REMAINDER], R.old[OF_B], R.new[OF_B]};
}

INLINE remainders poly_euclid(scope *S, poly a, poly b, int bound)
{
    return poly_partial(S, a, b, bound, fe_one(S->F));
}

/* Some constant multiple d of the gcd, and a cofactor with cofactor*b = d modulo a. */
OUTLINE poly poly_gcd_multiple(scope *S, poly *cofactor, poly b, poly a)
{
    remainders R = poly_euclid(S, a, poly_mod(S, b, a), 0);
    *cofactor = R.r1.degree == 0 ? R.c1 : R.c0;
    return R.r1.degree == 0 ? R.r1 : R.r0;
}

/* Divides a gcd and its cofactor by the gcd's leading coefficient. */
OUTLINE poly monic_gcd(scope *S, poly *cofactor, poly d)
{
    if (poly_is_monic(S->F, d)) return d;
    fe scale = fe_inv(S->F, d.c[d.degree]);
    *cofactor = poly_scale(S, *cofactor, scale);
    return poly_scale(S, d, scale);
}

/* XGCD-LEFT: the monic gcd d, and a cofactor with cofactor*b = d modulo a. */
INLINE poly poly_gcd_left(scope *S, poly *cofactor, poly b, poly a)
{
    return monic_gcd(S, cofactor, poly_gcd_multiple(S, cofactor, b, a));
}

/* XGCD: the monic gcd d = of_b*b + of_a*a. The second cofactor is an exact quotient. */
OUTLINE poly poly_xgcd(scope *S, poly *of_b, poly *of_a, poly b, poly a)
{
    const poly d = poly_gcd_left(S, of_b, b, a);
    const poly product = poly_mul_high(S, a.degree, *of_b, b, POLY_ZERO, POLY_ZERO);
    *of_a = poly_quotient(S, poly_sub(S, poly_high(d, a.degree), product), a, NULL);
    return d;
}
