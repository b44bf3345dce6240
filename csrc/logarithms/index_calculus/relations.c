/* Picks the instance of split.c for a field, and tabulates the fields that need it. */
#include "field/field.h"
#include "logarithms/index_calculus/relations.h"

typedef int splitter(hecc_field *F, const hecc_spec *curve, const hecc_factor_base *base,
                     const u64 *rows, size_t count, i64 *out, size_t *length);
extern splitter hecc_relations_prime, hecc_relations_zech, hecc_relations_binary,
    hecc_relations_binary_clmul;

void hecc_zech_powers(const hecc_spec *field, const hecc_zech_tables *tables, u64 generator,
                      uint32_t code, uint32_t count)
{
    hecc_field F;
    hecc_field_init(&F, field);
    u64 integer[MAX_WORDS] = {generator}, t[MAX_WORDS], power[MAX_WORDS];
    F.calls.from_integer(&F, t, integer);
    integer[0] = tables->integers[code];
    F.calls.from_integer(&F, power, integer);
    while (count--) {
        F.calls.mul(&F, power, power, t);
        F.calls.to_integer(&F, integer, power);
        tables->integers[++code] = (uint32_t)integer[0];
        tables->codes[integer[0]] = code;
    }
}

int hecc_relations(const hecc_spec *curve, const hecc_zech_tables *tables,
                   const hecc_factor_base *base, const u64 *rows, size_t count, i64 *out,
                   size_t *length)
{
    hecc_field F;
    hecc_field_init(&F, curve);
    if (F.integer_words > 1 || F.largest[0] >> 61) return HECC_UNSUPPORTED;
    /* A sum in split.c has fewer than 2g + 2 products. */
    const u128 sum = (u128)F.p[0] * F.p[0] * (u64)(2 * curve->genus + 2);
    if (F.p[0] >> 31 || sum >> 64) return HECC_UNSUPPORTED;
    F.tables = (const uint8_t *)tables;
    splitter *split = F.degree > 1 ? hecc_relations_zech : hecc_relations_prime;
    if (F.binary) split = hecc_relations_binary;
#ifdef HAVE_CLMUL
    if (F.binary && curve->cpu & HECC_CPU_CLMUL) split = hecc_relations_binary_clmul;
#endif
    return split(&F, curve, base, rows, count, out, length);
}
