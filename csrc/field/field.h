/* The description of a finite field, and the one contract that every field header keeps.
 *
 * A kernel is the same source compiled against one of these headers. F is the description.
 *
 * Elements at rest, for polynomials and storage. Each result is again a valid `fe`.
 *   fe, FE_WORDS                      the type, and its size in words (at least F->words)
 *   fe_get(F, words), fe_put          from and to storage, which is canonical; zero is all zeros
 *   fe_from_integer, fe_to_integer    the digits that users see, which must be in range
 *   fe_zero, fe_one, fe_is_zero, fe_add, fe_sub, fe_neg, fe_mul, fe_sqr
 *   fe_inv                            of a non-zero element, in variable time
 *   fw, fw_zero, fw_add(F, &w, a, b), fw_reduce      a sum of any number of products
 *
 * Elements in flight, for explicit formulas. A field may leave these unreduced, and it alone sees
 * to its bounds. A field without such tricks includes eager.h. formula.h has the short names.
 *   fz, fz_load(F, fe)                fz_store gives a valid `fe`
 *   fz_keep                           is cheaper, and gives one that only fz_load may read
 *   fz_add, fz_sub, fz_neg, fz_half, fz_is_zero
 *   fz_sum, fz_sum_start(F, &s, a, b), fz_sum_square, fz_sum_add, fz_sum_sub, fz_reduce
 *                                     up to four products with one reduction
 *
 * A header also defines FIELD_ODD or FIELD_BINARY (or both) for the formulas that it needs, and
 * FIELD_HARLEY if the paper's variants are to be compiled for it. The vector fields in lanes/ keep
 * the second half of the contract. avx2.h has a third part, which is optional.
 */
#ifndef HECC_FIELD_H
#define HECC_FIELD_H

#include "common.h"

#define MAX_LIMBS 9         /* of a prime */
#define MAX_BINARY_WORDS 32 /* of an element of GF(2^m) */
#define MAX_WORDS 128       /* of any element */
#define TINY_TABLE_BYTES (256 * 33)

typedef struct hecc_field hecc_field;

/* Arithmetic behind pointers, for elements so long that a call costs little. An output may be an
 * input. A wide value is a sum of products, in twice the words of an element. */
typedef struct {
    void (*add)(const hecc_field *F, u64 *out, const u64 *a, const u64 *b);
    void (*sub)(const hecc_field *F, u64 *out, const u64 *a, const u64 *b);
    void (*mul)(const hecc_field *F, u64 *out, const u64 *a, const u64 *b);
    void (*inv)(const hecc_field *F, u64 *out, const u64 *a);
    void (*product)(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b);
    void (*accumulate)(const hecc_field *F, u64 *wide, const u64 *a, const u64 *b);
    void (*reduce)(const hecc_field *F, u64 *out, const u64 *wide);
    void (*from_integer)(const hecc_field *F, u64 *out, const u64 *n);
    void (*to_integer)(const hecc_field *F, u64 *n, const u64 *a);
} hecc_field_calls;

/* Elements are stored in Montgomery's form a*R, with R = 2^(64 limbs), or t^(64 words) in
 * characteristic 2. GF(p^m) is m such coefficients. Only p127.h and binary8_avx2.h store plain
 * values. */
struct hecc_field {
    u64 p[MAX_LIMBS];
    u64 p_inverse;      /* 1/p modulo 2^64; in characteristic 2, 1/modulus modulo t^64 */
    u64 p_inverse_high; /* the next word of 1/p */
    bool binary;
    int limbs, degree;
    int words;         /* of a stored element */
    int integer_words; /* of q - 1 */
    int tail;          /* the modulus has no term from t^tail up to its leading one */
    hecc_field_calls calls;
    hecc_field_calls base;                          /* of GF(p), in an extension */
    u64 r2[MAX_BINARY_WORDS], r3[MAX_BINARY_WORDS]; /* R^2 and R^3 */
    u64 one[MAX_WORDS], half[MAX_WORDS];
    u64 largest[MAX_WORDS];     /* q - 1 */
    u64 modulus[MAX_WORDS + 1]; /* its bits; for odd p, the coefficients of t^m reduced */
    u64 powers_of_two[129];     /* of a one-word prime, as elements */
    u64 fold[2];                /* t^-64, in a binary field of two words */
    const uint8_t *tables;      /* of products and inverses, in binary8_avx2.h */
    hecc_thresholds thresholds;
};

/* Fills in a description. Returns the CPU features that its calls use. */
int hecc_field_init(hecc_field *F, const hecc_spec *spec);

extern const hecc_field_calls hecc_montgomery_portable[MAX_LIMBS], hecc_montgomery_adx[MAX_LIMBS];
extern const hecc_field_calls hecc_binary_portable, hecc_binary_clmul, hecc_extension;

void hecc_append_digit(const hecc_field *F, u64 *n, int words, const u64 *digit);

/* 1/a modulo p for plain integers of F->limbs words, 0 < a < p. */
void hecc_invert_limbs_vartime(const hecc_field *F, u64 *out, const u64 *a);
/* 1/a modulo the modulus for plain polynomials over GF(2) of F->words words, a != 0. */
void hecc_invert_bits_vartime(const hecc_field *F, u64 *out, const u64 *a);

#endif
