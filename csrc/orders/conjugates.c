/* The Frobenius map on classes. Twin of reference/conjugates.py. */
#include "jacobian/group.h"
#include "orders/orders.h"

void hecc_conjugates(const hecc_group *G, u64 *out, const u64 *a, size_t count, const u64 *power,
                     size_t bits)
{
    const hecc_field *F = &G->field;
    for (size_t i = 0; i < count; i++, a = out, out += G->record_words) {
        copy_record(G, out, a);
        for (size_t at = 1; i && at < G->record_words; at += (size_t)F->words)
            for (size_t bit = bits - 1; bit-- > 0;) {
                F->calls.mul(F, out + at, out + at, out + at);
                if (power[bit / 64] >> bit % 64 & 1) F->calls.mul(F, out + at, out + at, a + at);
            }
    }
}
