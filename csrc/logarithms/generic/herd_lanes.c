/* A herd that stays in the lanes of field/lanes/double.h, where an element is an integer between -p and
 * p. Hashes and signs are found there too. A rare case goes through the walker's record.
 */
#include <immintrin.h>

#include "logarithms/generic/walker.h"

typedef double doubles __attribute__((vector_size(32), aligned(8)));
typedef u64 words __attribute__((vector_size(32), aligned(8)));

#define MOST_ELEMENTS 6 /* of a class with explicit formulas */

typedef struct {
    doubles *here, *sums, *terms, *opposites;
    double *jumps; /* the elements of each jump, side by side */
    void *scratch;
    size_t chosen[HECC_MOST_WALKERS];
    bool outside[HECC_MOST_WALKERS]; /* not regular, so that only its record holds it */
} herd_in_lanes;

/* Below 2^52 an integer is the mantissa of its sum with 2^52. */
INLINE words absorb(words sum, const doubles *elements, size_t count, double p)
{
    const doubles shift = _mm256_set1_pd(0x1p52), modulus = _mm256_set1_pd(p);
    for (size_t i = 0; i < count; i++) {
        const doubles integer = elements[i] + (doubles)((words)modulus & (words)(elements[i] < 0));
        sum = (sum + ((words)(integer + shift) ^ (words)shift)) * MULTIPLIER;
    }
    return sum;
}

/* Two elements at a time, from four jumps into four lanes. */
INLINE void gather(doubles *out, const double *jumps, const size_t *chosen, size_t size)
{
    for (size_t j = 0; j < size; j += 2) {
        const double *at = jumps + j;
        const __m256d even = _mm256_loadu2_m128d(at + chosen[2] * size, at + chosen[0] * size);
        const __m256d odd = _mm256_loadu2_m128d(at + chosen[3] * size, at + chosen[1] * size);
        out[j] = _mm256_unpacklo_pd(even, odd), out[j + 1] = _mm256_unpackhi_pd(even, odd);
    }
}

OUTLINE void step_alone(outing *O, herd_in_lanes *L, size_t i, arena A)
{
    const hecc_group *G = O->G;
    u64 *record = O->herd->records + i * G->record_words;
    if (!L->outside[i]) G->lanes.get(G, record, L->here, i);
    G->add(G, record, record, O->course.jumps + L->chosen[i] * G->record_words, A);
    hecc_walker_settle(O, i, A);
    G->lanes.put(G, L->sums, i, record);
    L->outside[i] = !is_regular(G, record);
}

INLINE void take_round(outing *O, herd_in_lanes *L, size_t g, bool all_regular, arena A)
{
    const hecc_group *G = O->G;
    const hecc_course course = O->course;
    const size_t count = O->herd->count, size = 2 * g;
    const u64 round = O->herd->rounds, first = (g + 1) * MULTIPLIER;
    const double p = (double)(i64)G->field.p[0];
    hecc_walker *walkers = O->herd->walkers;
    bool rare[HECC_MOST_WALKERS];
    memcpy(rare, L->outside, sizeof rare);
    for (size_t i = 0; i < count; i++) L->chosen[i] = depart(&course, walkers + i, round);
    for (size_t i = 0; i < count && !all_regular; i++)
        rare[i] |= !is_regular(G, course.jumps + L->chosen[i] * G->record_words);
    for (size_t i = 0; i < count; i += 4)
        gather(L->terms + i / 4 * size, L->jumps, L->chosen + i, size);

    G->lanes.step(G, L->sums, L->here, L->terms, count / 4, rare, L->scratch);
    if (course.negation) G->lanes.negate(G, L->opposites, L->sums, count / 4);

    u64 hashes[HECC_MOST_WALKERS], turns[HECC_MOST_WALKERS];
    for (size_t i = 0; i < count; i += 4) {
        doubles *u = L->sums + i / 4 * size, *v = u + g;
        const words of_u = absorb((words){first, first, first, first}, u, g, p);
        words sum = absorb(of_u, v, g, p), turn = {0};
        if (course.negation) {
            const doubles *opposite = L->opposites + i / 4 * size + g;
            const words other = absorb(of_u, opposite, g, p);
            turn = (words)_mm256_cmpgt_epi64((__m256i)sum, (__m256i)other);
            sum ^= (sum ^ other) & turn;
            for (size_t j = 0; j < g; j++)
                v[j] = _mm256_blendv_pd(v[j], opposite[j], (__m256d)turn);
        }
        memcpy(hashes + i, &sum, sizeof sum), memcpy(turns + i, &turn, sizeof turn);
    }
    for (size_t i = 0; i < count; i++) {
        if (unlikely(rare[i])) step_alone(O, L, i, A);
        else walkers[i].hash = scramble(hashes[i]), walkers[i].flipped ^= (i64)turns[i];
        arrive(O, i);
    }
    doubles *old = L->here;
    L->here = L->sums, L->sums = old;
}

int hecc_herd_run_avx2(outing *O)
{
    const hecc_group *G = O->G;
    const hecc_batch *B = &G->lanes;
    hecc_herd *herd = O->herd;
    const size_t size = 2 * (size_t)G->genus, jumps = ((size_t)1 << O->course.bits) + HECC_ESCAPES;
    const size_t bytes = herd->count / 4 * B->vector_bytes;
    const size_t room = (herd->count / 4 + 1) * B->scratch_bytes, table = 8 * size * jumps;
    CHECK(size <= MOST_ELEMENTS && B->vector_bytes == size * sizeof(doubles));
    workspace W;
    if (!workspace_open(&W, G, 4 * bytes + room + table + record_bytes(G) + 256))
        return HECC_NO_MEMORY;
    herd_in_lanes L = {0};
    L.here = arena_take(&W.A, bytes), L.sums = arena_take(&W.A, bytes);
    L.terms = arena_take(&W.A, bytes), L.opposites = arena_take(&W.A, bytes);
    L.jumps = arena_take(&W.A, table), L.scratch = arena_take(&W.A, room);

    bool all_regular = true;
    for (size_t j = 0; j < jumps; j++) {
        const u64 *jump = O->course.jumps + j * G->record_words;
        all_regular &= is_regular(G, jump);
        B->put(G, L.terms, 0, jump);
        for (size_t k = 0; k < size; k++) L.jumps[j * size + k] = L.terms[k][0];
    }
    for (size_t i = 0; i < herd->count; i++) {
        B->put(G, L.here, i, herd->records + i * G->record_words);
        L.outside[i] = !is_regular(G, herd->records + i * G->record_words);
    }
    for (; goes_on(O); herd->rounds++)
        if (G->genus == 2) take_round(O, &L, 2, all_regular, W.A);
        else take_round(O, &L, 3, all_regular, W.A);
    for (size_t i = 0; i < herd->count; i++)
        if (!L.outside[i]) B->get(G, herd->records + i * G->record_words, L.here, i);
    return workspace_close(&W);
}
