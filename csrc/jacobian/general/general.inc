/* The group law that covers every class: a composition, and then the ending that the group names.
 */

static divisor operand(const hecc_group *G, scope *S, const u64 *record)
{
    const divisor d = divisor_get(G, S, record);
    return G->nucomp ? negative_reduced(G, S, d) : d;
}

static void finish(const hecc_group *G, scope *S, u64 *out, const composite *c)
{
    if (G->nucomp) nucomp_finish(G, S, out, c);
    else cantor_finish(G, S, out, *c);
}

static void general_twice(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    scope S = {&G->field, A};
    composite c;
    compose_double(G, &S, &c, operand(G, &S, a));
    finish(G, &S, out, &c);
}

static void general_triple(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    scope S = {&G->field, A};
    composite c;
    compose_triple(G, &S, &c, operand(G, &S, a));
    finish(G, &S, out, &c);
}

static void general_add(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A)
{
    scope S = {&G->field, A};
    if (record_degree(a) < record_degree(b)) {
        general_add(G, out, b, a, A);
    } else if (record_degree(b) == 0) {
        divisor d = divisor_get(G, &S, a);
        d.n += record_n(b) - neutral_n(G);
        reduce_divisor(G, &S, out, d);
    } else if (!memcmp(a, b, record_bytes(G))) {
        general_twice(G, out, a, A);
    } else {
        const divisor larger = operand(G, &S, a);
        composite c;
        compose(G, &S, &c, divisor_get(G, &S, b), larger);
        finish(G, &S, out, &c);
    }
}

/* a + b and its cofactor, ready for single reduction steps. `cancelled` vanishes where opposite
 * points met. */
OUTLINE divisor unreduced_sum(const hecc_group *G, scope *S, poly *w, poly *cancelled, const u64 *a,
                              const u64 *b)
{
    const divisor first = divisor_get(G, S, a), second = divisor_get(G, S, b);
    divisor d = first.u.degree ? first : second;
    d.n = first.n + second.n - neutral_n(G);
    *cancelled = poly_constant(S, fe_one(S->F));
    if (first.u.degree && second.u.degree) {
        composite c;
        if (!memcmp(a, b, record_bytes(G))) compose_double(G, S, &c, first);
        else compose(G, S, &c, second, first);
        *cancelled = poly_div(S, first.u, c.N);
        d = expand(S, &c);
    }
    *w = cofactor(G, S, d);
    reduction_start(G, S, &d, w);
    return d;
}

/* Twin of giant_step in laws/infrastructure.py. */
static int general_giant_step(const hecc_group *G, u64 *out, const u64 *a, const u64 *b, arena A)
{
    scope S = {&G->field, A};
    poly cancelled, w;
    divisor d = unreduced_sum(G, &S, &w, &cancelled, a, b);
    const int lowered = 4 * G->genus + 4; /* while n is negative, the last step goes backward */
    for (d.n -= lowered; d.u.degree > G->genus;) reduction_step(G, S, &d, &w);
    normalise(G, &S, out, (divisor){d.u, d.v, 0});
    return d.n + lowered;
}

static void general_negate(const hecc_group *G, u64 *out, const u64 *a, arena A)
{
    const hecc_field *F = &G->field;
    if (G->kind == HECC_IMAGINARY && G->h.count == 0) {
        const size_t v = 1 + (size_t)(G->genus * F->words);
        for (size_t i = 0; i < v; i++) out[i] = a[i];
        for (size_t i = v; i < G->record_words; i += (size_t)F->words) {
            fe c = fe_get(F, a + i);
            fe_put(F, out + i, fe_neg(F, c));
        }
        return;
    }
    scope S = {F, A};
    divisor d = divisor_get(G, &S, a);
    d.v = poly_neg(&S, poly_add(&S, d.v, as_poly(G->h)));
    d.n = 2 * neutral_n(G) - d.u.degree - d.n;
    reduce_divisor(G, &S, out, d);
}

static int general_reduce(const hecc_group *G, u64 *out, hecc_integers u, hecc_integers v, int n,
                          arena A)
{
    scope S = {&G->field, A};
    divisor d = {.n = n};
    if (!read_poly(&S, &d.u, u) || !read_poly(&S, &d.v, v)) return HECC_NOT_IN_FIELD;
    if (d.u.degree < 0) return HECC_U_IS_ZERO;
    if (G->kind == HECC_INERT && (d.u.degree | G->genus) % 2) return HECC_ODD_DEGREE;
    d = substitute(&S, d, G->inward);
    CHECK(on_curve(G, S, d));
    if (G->nucomp || G->shape != HECC_GENERAL) fast_reduce(G, &S, out, d);
    else reduce_divisor(G, &S, out, d);
    return HECC_OK;
}
