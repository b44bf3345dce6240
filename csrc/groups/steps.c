/* Baby steps and giant steps: many walkers that share each inversion, and a table of their
 * fingerprints with linear probing. Twin of groups/search/steps.py. */
#include "groups/steps.h"
#include "jacobian/batch.h"

#define AHEAD 24 /* fingerprints between the prefetch of a slot and its use */

_Static_assert(HECC_WALKERS % MAX_LANES == 0, "the walkers fill whole vectors");

static u64 fingerprint(const hecc_group *G, const u64 *record, bool symmetric)
{
    if (unlikely(is_zero(G, record))) return 0;
    const size_t words = symmetric ? 1 + G->record_words / 2 : G->record_words;
    u64 hash = symmetric ? (u64)record_degree(record) : record[0];
    for (size_t i = 1; i < words; i++) {
        const u128 product = (u128)(hash ^ record[i] ^ 0x243f6a8885a308d3) * 0x9e3779b97f4a7c15;
        hash = (u64)product ^ (u64)(product >> 64);
    }
    return hash | 1;
}

int hecc_walk(const hecc_group *G, u64 *prints, u64 *walkers, const u64 *stride, size_t rounds,
              int symmetric)
{
    const hecc_batch *B = batch_for_single_steps(G);
    const bool batched = B->step && field_is_large(G, 0) && is_regular(G, stride);
    const size_t words = G->record_words, vectors = batched ? vectors_for(B, HECC_WALKERS) : 0;
    workspace W;
    if (!workspace_open(&W, G, 3 * vectors_room(B, vectors) + scratch_room(B, vectors)))
        return HECC_NO_MEMORY;
    void *here = vectors_take(B, vectors, &W.A), *next = vectors_take(B, vectors, &W.A);
    void *strides = vectors_take(B, vectors, &W.A), *scratch = scratch_take(B, vectors, &W.A);
    if (batched) {
        batch_fill(G, B, here, walkers, words, HECC_WALKERS);
        batch_fill(G, B, strides, stride, 0, HECC_WALKERS);
    }

    while (rounds--) {
        bool spoiled[HECC_WALKERS] = {false};
        if (batched) B->step(G, next, here, strides, vectors, spoiled, scratch);
        for (size_t i = 0; i < HECC_WALKERS; i++) {
            u64 *record = walkers + i * words;
            *prints++ = fingerprint(G, record, symmetric);
            if (batched && !spoiled[i] && is_regular(G, record)) {
                B->get(G, record, next, i);
            } else {
                G->add(G, record, record, stride, W.A);
                if (batched) B->put(G, next, i, record);
            }
        }
        void *old = here;
        here = next, next = old;
    }
    return workspace_close(&W);
}

/* The high half of a fingerprint picks the slot. An entry is the low half above the number. */
INLINE size_t home(u64 print, size_t size) { return (size_t)((u128)print * size >> 64); }

size_t hecc_table_store(u64 *table, size_t size, const u64 *prints, size_t count, u64 first)
{
    for (size_t i = 0; i < count; i++) {
        if (i + AHEAD < count) __builtin_prefetch(table + home(prints[i + AHEAD], size), 1);
        if (!prints[i]) return i;
        size_t slot = home(prints[i], size);
        while (table[slot]) slot = slot + 1 == size ? 0 : slot + 1;
        table[slot] = prints[i] << 32 | (first + i);
    }
    return count;
}

i64 hecc_table_match(const u64 *table, size_t size, const u64 *prints, size_t count, size_t *cursor)
{
    for (size_t i = cursor[0], probes = cursor[1]; i < count; i++, probes = 0) {
        if (i + AHEAD < count) __builtin_prefetch(table + home(prints[i + AHEAD], size));
        if (!prints[i] && !probes) {
            cursor[0] = i, cursor[1] = 1;
            return 0;
        }
        for (size_t slot = home(prints[i], size) + probes;; slot++) {
            const u64 entry = table[slot < size ? slot : slot - size];
            if (!entry) break;
            probes++;
            if (entry >> 32 == (uint32_t)prints[i]) {
                cursor[0] = i, cursor[1] = probes;
                return (uint32_t)entry;
            }
        }
    }
    return -1;
}
