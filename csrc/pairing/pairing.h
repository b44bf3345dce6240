/* The Tate pairing on y^2 = x^5 + f1*x + f0 over GF(p), with embedding degree 4. It is private:
 * only hecc.native calls it, and cffi reads this file after hecc.h. Nothing here is constant time.
 * Every function may be called from many threads on one pairing.
 *
 * An integer has as many little-endian words as p. A value is an element of GF(p^4) in the
 * pairing's own form, HECC_VALUE_WORDS long.
 */
#ifndef HECC_PAIRING_H
#define HECC_PAIRING_H

#include "hecc.h"

enum { HECC_VALUE_WORDS = 36, HECC_POWER_WIDTH = 5 };

enum hecc_loop { HECC_LONG_LOOP, HECC_THEOREM_1, HECC_THEOREM_2 };

enum hecc_verdict {
    HECC_PAIRED,
    HECC_NOT_FROM_TWIST,
    HECC_HOLDS_WEIERSTRASS, /* b is zero or has a point with y = 0 */
    HECC_EXCEPTIONAL,       /* a or a multiple of it is outside the explicit formulas */
    HECC_WRONG_END          /* the loop's multiple of a is not the image of a */
};

/* Signed digits, the least first. */
typedef struct {
    const int8_t *data;
    int count;
} hecc_digits;

typedef struct {
    int cpu;     /* the features that may be used */
    int beta, c; /* the tower: s^2 = beta > 0 and w^2 = c + s, with c >= 0 */
    /* 42 integers: the matrix that takes the coefficients of GF(p^4) to the basis 1, s, w, s*w, by
     * rows; its inverse; w^(p - 1); and for j = 0 to 3, the factors of x and y in psi^-j. */
    const void *constants;
    const void *end; /* the factors of x and y in the map that takes a to the loop's multiple */
    int loop;
    int p_is_square;    /* for Theorem 2: whether p is lambda^2 modulo n, and not its opposite */
    hecc_digits digits; /* of the multiple: -1, 0 or 1, and 1 at the top */
} hecc_pairing_spec;

typedef struct hecc_pairing hecc_pairing;

/* `small` and `large` are the Jacobians over GF(p) and GF(p^4), and must outlive the pairing. */
int hecc_pairing_new(hecc_pairing **pairing, const hecc_group *small, const hecc_group *large,
                     const hecc_pairing_spec *spec);
void hecc_pairing_free(hecc_pairing *pairing);
int hecc_pairing_cpu_used(const hecc_pairing *pairing);

/* Miller's loop on two records. Returns a verdict, and sets the value only if that is PAIRED. */
int hecc_miller_vartime(const hecc_pairing *pairing, uint64_t *value, const uint64_t *a,
                        const uint64_t *b);

/* In these, `out` may be an input. Integers are the four coefficients in the field's own basis. */
void hecc_value_multiply(const hecc_pairing *pairing, uint64_t *out, const uint64_t *a,
                         const uint64_t *b);
void hecc_value_import(const hecc_pairing *pairing, uint64_t *out, const void *integers);
void hecc_value_export(const hecc_pairing *pairing, void *integers, const uint64_t *value);

/* value^((p^2 - 1)*e) for a non-zero value and an even e > 0, as integers. The first takes the bits
 * of e. The second takes e = low + high*p, in odd digits below 2^(HECC_POWER_WIDTH - 1). */
void hecc_lucas_power_vartime(const hecc_pairing *pairing, void *integers, const uint64_t *value,
                              const hecc_digits *e);
void hecc_frobenius_power_vartime(const hecc_pairing *pairing, void *integers,
                                  const uint64_t *value, const hecc_digits *low,
                                  const hecc_digits *high);

/* The image of a record under (x, y) -> (alpha*x, gamma*y), on a curve that this map keeps and
 * that the group holds as typed. `factors` are alpha, alpha^2, gamma/alpha and gamma in GF(p). */
int hecc_automorphism(const hecc_group *group, uint64_t *out, const uint64_t *a,
                      const void *factors);
/* The sum of k_i * psi^i(a) for i = 0 to 3, where psi is that map. The rest is as for hecc_straus.
 */
int hecc_glv_vartime(const hecc_group *group, uint64_t *out, const uint64_t *a, const void *factors,
                     const void *k, size_t size, int width);

#endif
