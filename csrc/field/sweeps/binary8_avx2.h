/* GF(2^m) for m <= 8 and any modulus, packed 32 coefficients to a register. An element is a plain
 * byte. Each has two tables of 16 products, one for each half of the other factor, so a byte
 * shuffle multiplies a whole register by it.
 */
#include "field/field.h"

#define FE_WORDS 1
#define FIELD_TAKES(F) ((F)->binary && (F)->degree <= 8)
#define FIELD_TABLE_BYTES (256 * 33)

typedef uint8_t fe;
typedef fe fw;

#include "field/sweeps/avx2.h"

#define INVERSES (256 * 32)

static void fe_tabulate(hecc_field *F, arena *A)
{
    fe *tables = arena_take(A, FIELD_TABLE_BYTES); /* all zeros */
    for (u64 a = 1, inverse; a <= F->largest[0]; a++) {
        u64 shifted = a;
        for (int bit = 0; bit < 8; bit++) {
            fe *half = tables + 32 * a + 16 * (bit / 4);
            for (int known = 1 << bit % 4, i = 0; i < known; i++)
                half[known + i] = half[i] ^ (fe)shifted;
            shifted = shifted << 1 ^ (shifted >> (F->degree - 1) ? F->modulus[0] : 0);
        }
        hecc_invert_bits_vartime(F, &inverse, &a);
        tables[INVERSES + a] = (fe)inverse;
    }
    F->tables = tables;
}

INLINE fe fe_get(UNUSED const hecc_field *F, const u64 *words) { return (fe)*words; }
INLINE void fe_put(UNUSED const hecc_field *F, u64 *words, fe a) { *words = a; }
#define fe_from_integer fe_get
#define fe_to_integer fe_put
INLINE fe fe_zero(UNUSED const hecc_field *F) { return 0; }
INLINE fe fe_one(UNUSED const hecc_field *F) { return 1; }
INLINE bool fe_is_zero(UNUSED const hecc_field *F, fe a) { return a == 0; }
INLINE fe fe_add(UNUSED const hecc_field *F, fe a, fe b) { return a ^ b; }
INLINE fe fe_neg(UNUSED const hecc_field *F, fe a) { return a; }
#define fe_sub fe_add
INLINE fe fe_inv(const hecc_field *F, fe a) { return F->tables[INVERSES + a]; }

INLINE fe fe_mul(const hecc_field *F, fe a, fe b)
{
    const fe *table = F->tables + 32 * a;
    return table[b & 15] ^ table[16 + (b >> 4)];
}
INLINE fe fe_sqr(const hecc_field *F, fe a) { return fe_mul(F, a, a); }

INLINE void fw_zero(UNUSED const hecc_field *F, fw *w) { *w = 0; }
INLINE void fw_set(const hecc_field *F, fw *w, fe a, fe b) { *w = fe_mul(F, a, b); }
INLINE void fw_add(const hecc_field *F, fw *w, fe a, fe b) { *w ^= fe_mul(F, a, b); }
INLINE fe fw_reduce(UNUSED const hecc_field *F, const fw *w) { return *w; }

typedef struct {
    fv low, high;
} fv_factor;
typedef fv fvw;

INLINE fv_factor fv_splat(const hecc_field *F, fe a)
{
    const __m128i *table = (const __m128i *)F->tables + 2 * (size_t)a;
    return (fv_factor){_mm256_broadcastsi128_si256(_mm_loadu_si128(table)),
                       _mm256_broadcastsi128_si256(_mm_loadu_si128(table + 1))};
}

INLINE fv fv_add(UNUSED const hecc_field *F, fv a, fv b) { return a ^ b; }
#define fv_sub fv_add
#define fvw_zero fv_zero

INLINE void fvw_add(fvw *w, fv_factor k, fv a)
{
    const fv four_bits = _mm256_set1_epi8(15);
    *w ^= _mm256_shuffle_epi8(k.low, a & four_bits) ^
          _mm256_shuffle_epi8(k.high, _mm256_srli_epi16(a, 4) & four_bits);
}

INLINE fv fvw_reduce(UNUSED const hecc_field *F, fvw w) { return w; }
