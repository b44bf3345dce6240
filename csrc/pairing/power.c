/* The final power. Twin of pairing/loops/final_power.py, with its step numbers. */
#include "pairing/running.h"

/* g = f^(p^2 - 1) = conj(f)^2/norm(f), which has norm 1. */
static void make_unitary(const hecc_pairing *P, fp4 *g, const fp4 *f)
{
    fp4 conjugate = *f, norm;
    fp4_conjugate(P, &conjugate);
    hecc_fp4_mul(P, &norm, f, &conjugate);
    hecc_fp2_invert_vartime(P, &norm.even, &norm.even);
    hecc_fp4_sqr(P, g, &conjugate);
    hecc_fp2_mul(P, &g->even, &g->even, &norm.even), hecc_fp2_mul(P, &g->odd, &g->odd, &norm.even);
}

/* (a, b) = (a^2 - 2, a*b - trace). */
INLINE void lucas_step(const hecc_pairing *P, fp2 *a, fp2 *b, const fp2 *trace, const fp *two)
{
    fp beta_a1, twice_a0, b0, b1, a0;
    times(&beta_a1, &a->c1, P->beta), gather(&twice_a0, &a->c0, &a->c0);
    dot(&b0, &a->c0, &b->c0, &beta_a1, &b->c1);
    dot(&b1, &a->c0, &b->c1, &a->c1, &b->c0);
    dot(&a0, &a->c0, &a->c0, &beta_a1, &a->c1);
    mul(&a->c1, &twice_a0, &a->c1);
    sub(&b->c0, &b0, &trace->c0), sub(&b->c1, &b1, &trace->c1), sub(&a->c0, &a0, two);
}

/* t = g^e by a ladder on traces. */
void hecc_lucas_power_vartime(const hecc_pairing *P, void *integers, const uint64_t *value,
                              const hecc_digits *e)
{
    fp4 g, t;

    /* 1. g = value^(p^2 - 1) = A + B*w. If B is zero, g is 1 or -1, and e is even. */
    make_unitary(P, &g, (const fp4 *)value);
    fp4_set_one(P, &t);
    if (!fp2_is_zero(P, &g.odd)) {
        /* 2. V and W are the traces of g^k and g^(k + 1), where k runs up to e. */
        fp2 trace, V = {0}, W;
        fp two;
        add(&two, &P->one, &P->one), fp2_add(P, &trace, &g.even, &g.even);
        V.c0 = two, W = trace;
        for (int i = e->count; i-- > 0;) {
            if (e->data[i]) lucas_step(P, &W, &V, &trace, &two);
            else lucas_step(P, &V, &W, &trace, &two);
        }

        /* 3. t has the even part V/2, and the odd part (W - A*V)/(2*xi*B). */
        fp2_scale(P, &t.even, &V, &P->half);
        hecc_fp2_mul(P, &V, &V, &g.even), fp2_sub(P, &W, &W, &V), fp2_scale(P, &W, &W, &P->half);
        hecc_fp2_times_xi(P, &g.odd, &g.odd), hecc_fp2_invert_vartime(P, &g.odd, &g.odd);
        hecc_fp2_mul(P, &t.odd, &W, &g.odd);
    }
    hecc_value_export(P, integers, (const u64 *)&t);
}

#define ENTRIES (1 << (HECC_POWER_WIDTH - 2))

/* g^low * (g^p)^high, with the squarings shared. */
void hecc_frobenius_power_vartime(const hecc_pairing *P, void *integers, const uint64_t *value,
                                  const hecc_digits *low, const hecc_digits *high)
{
    const hecc_digits *const parts[] = {low, high};
    factor table[2][2][ENTRIES]; /* by part, by sign, and g^1, g^3, ... */
    fp4 power, square, entry;

    /* 1. g = value^(p^2 - 1). */
    make_unitary(P, &power, (const fp4 *)value);

    /* 2. The odd powers of g and of g^p. Their inverses are their conjugates. */
    hecc_fp4_sqr_unitary(P, &square, &power);
    fp2_scale(P, &power.even, &power.even, &P->to_lanes);
    fp2_scale(P, &power.odd, &power.odd, &P->to_lanes);
    for (int i = 0; i < ENTRIES; i++) {
        if (i) hecc_fp4_mul(P, &entry, &power, &square), power = entry;
        for (int j = 0; j < 2; j++) {
            if (j) hecc_fp4_frobenius(P, &entry, &power);
            else entry = power;
            factor_load(P, &table[j][0][i], &entry), fp4_conjugate(P, &entry);
            factor_load(P, &table[j][1][i], &entry);
        }
    }

    /* 3. The signed windows of both exponents. */
    running t;
    running_start(P, &t);
    for (int i = MAX(low->count, high->count); i-- > 0;) {
        for (int j = 0; j < 2; j++) {
            const int digit = i < parts[j]->count ? parts[j]->data[i] : 0;
            CHECK(abs(digit) < 2 * ENTRIES);
            if (digit) running_multiply(P, &t, &table[j][digit < 0][abs(digit) / 2]);
        }
        if (i) running_square(P, &t, true);
    }
    factor_store(P, &power, current(&t));
    hecc_value_export(P, integers, (const u64 *)&power);
}
