/* One operation on polynomials given as integers, for tests and for measuring thresholds. */

static int poly_operation(const hecc_group *G, int operation, void *out, hecc_integers first,
                          hecc_integers second, int n, int repeats, arena A)
{
    const hecc_field *F = &G->field;
    scope given = {F, A};
    poly a, b, results[3] = {POLY_ZERO, POLY_ZERO, POLY_ZERO};
    if (!read_poly(&given, &a, first) || !read_poly(&given, &b, second)) return HECC_NOT_IN_FIELD;
    if (n < 0 || b.degree < 0 || (operation == HECC_XGCD_PARTIAL && b.degree >= a.degree))
        return HECC_UNSUPPORTED;
    while (repeats-- > 0) {
        scope S = given;
        if (operation == HECC_PRODUCT) {
            results[0] = poly_mul_high(&S, n, a, b, POLY_ZERO, POLY_ZERO);
        } else if (operation == HECC_DIVISION) {
            results[0] = poly_div(&S, a, b), results[1] = poly_remainder(&S, a, results[0], b);
        } else if (operation == HECC_XGCD) {
            results[0] = poly_xgcd(&S, &results[1], &results[2], a, b);
        } else if (operation == HECC_XGCD_LEFT) {
            results[0] = poly_gcd_left(&S, &results[1], a, b);
        } else {
            const remainders R = poly_euclid(&S, a, b, n);
            results[0] = R.r1, results[1] = R.c1, results[2] = R.c0;
        }
    }
    const size_t bytes = 8 * (size_t)F->integer_words * (size_t)(first.count + second.count);
    memset(out, 0, 3 * bytes);
    for (size_t i = 0; i < 3; i++)
        write_integers(F, (char *)out + i * bytes, results[i].c, results[i].degree + 1);
    return HECC_OK;
}
