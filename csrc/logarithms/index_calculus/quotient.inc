/* F[x] modulo a monic polynomial of degree n >= 2. An element is an array of n coefficients. */

/* Row k of the table has the coefficient of x^k in x^(2n-2), ..., x^(n+1), x^n. So the terms of a
 * product do not wait for each other, as they would in a division. */
typedef struct {
    int n;
    fe *table, *high;
} quotient;

static quotient quotient_new(scope *S, poly modulus)
{
    const hecc_field *F = S->F;
    const int n = modulus.degree, width = n - 1;
    const quotient Q = {n, poly_new(S, n * width).c, poly_new(S, n).c};
    fe *first = Q.table + width - 1;
    for (int k = 0; k < n; k++) first[k * width] = fe_neg(F, modulus.c[k]);
    for (fe *column = first; column > Q.table; column--)
        for (int k = 0; k < n; k++) {
            const fe carried = fe_mul(F, column[(n - 1) * width], first[k * width]);
            column[k * width - 1] = k ? fe_add(F, carried, column[(k - 1) * width]) : carried;
        }
    return Q;
}

/* Adds the coefficient of x^k in a*b, where b has `length` coefficients. */
INLINE void add_term(const hecc_field *F, fw *w, int n, const fe *a, const fe *b, int length, int k)
{
    if (BINARY && a == b) {
        if (k % 2 == 0) fw_add(F, w, a[k / 2], a[k / 2]);
        return;
    }
    const int first = MAX(0, k - length + 1), last = MIN(k, n - 1);
    fw_add_dot(F, w, a + first, b + k - first, last - first + 1);
}

INLINE void multiply_in_degree(const hecc_field *F, const quotient *Q, int n, fe *a, const fe *b,
                               int length)
{
    fw w;
    for (int k = 0; k < length - 1; k++) {
        fw_zero(F, &w);
        add_term(F, &w, n, a, b, length, n + k);
        Q->high[k] = fw_reduce(F, &w);
    }
    for (int k = n - 1; k >= 0; k--) { /* from the top, so that a[k] is free to be written */
        const fe *row = Q->table + k * (n - 1) + n - 2;
        fw_zero(F, &w);
        add_term(F, &w, n, a, b, length, k);
        if (BINARY && a == b)
            for (int i = n % 2; i < n - 1; i += 2) fw_add(F, &w, Q->high[i], row[-i]);
        else fw_add_dot(F, &w, Q->high, row, length - 1);
        a[k] = fw_reduce(F, &w);
    }
}

/* a *= b, for a b of 1 to n coefficients that is not a. */
OUTLINE void quotient_multiply(const hecc_field *F, const quotient *Q, fe *a, poly b)
{
    if (Q->n == 2 && b.degree == 1) multiply_in_degree(F, Q, 2, a, b.c, 2);
    else if (Q->n == 3 && b.degree == 1) multiply_in_degree(F, Q, 3, a, b.c, 2);
    else multiply_in_degree(F, Q, Q->n, a, b.c, b.degree + 1);
}

/* Low degrees are most of the work in genus 3 and 4, and gain much from loops of fixed length. */
OUTLINE void quotient_square(const hecc_field *F, const quotient *Q, fe *a)
{
    if (Q->n == 2) multiply_in_degree(F, Q, 2, a, a, 2);
    else if (Q->n == 3) multiply_in_degree(F, Q, 3, a, a, 3);
    else if (Q->n == 4) multiply_in_degree(F, Q, 4, a, a, 4);
    else multiply_in_degree(F, Q, Q->n, a, a, Q->n);
}

/* A polynomial of degree below n, as an element. */
static poly quotient_element(scope *S, const quotient *Q, poly a)
{
    const poly padded = poly_clear(poly_new(S, Q->n - 1));
    poly_move(padded.c, a);
    return padded;
}

/* For a positive exponent. The result may have leading zeros. */
static poly quotient_power(scope *S, const quotient *Q, poly a, u64 exponent)
{
    const poly power = quotient_element(S, Q, a);
    for (int bit = 63 - __builtin_clzll(exponent); bit-- > 0;) {
        quotient_square(S->F, Q, power.c);
        if (exponent >> bit & 1) quotient_multiply(S->F, Q, power.c, a);
    }
    return power;
}
