/* Checks the library against known answers on a CPU that has no Python, such as an emulated one.
 * tests/test_replay.py writes its input: blobs, each after its length as one word.
 *
 *   a hecc_spec, and the seven blobs that it points to
 *   rows a, rows b, the rows of a + b, the rows of -a
 *   rows d, their scalars k, the rows of k*d
 *   the size of a row
 */
#include <stdio.h>

#include "common.h"

typedef struct {
    void *data;
    size_t size;
} blob;

static size_t row_size, words, compared;

static void require(bool condition, const char *what)
{
    if (condition) return;
    fprintf(stderr, "replay: %s failed\n", what);
    exit(1);
}

#define RUN(call) require((call) == HECC_OK, #call)

static blob read_blob(void)
{
    blob b;
    require(fread(&b.size, sizeof b.size, 1, stdin) == 1, "reading a length");
    b.data = malloc(b.size + 1);
    require(b.data && fread(b.data, 1, b.size, stdin) == b.size, "reading a blob");
    return b;
}

static u64 *import(const hecc_group *G, blob rows)
{
    size_t count = rows.size / row_size, done;
    u64 *records = malloc(8 * words * (count + 1));
    RUN(hecc_import(G, records, rows.data, count, &done));
    return records;
}

static void compare(const hecc_group *G, u64 *records, blob expected, const char *what)
{
    const size_t count = expected.size / row_size;
    void *rows = malloc(expected.size + 1);
    RUN(hecc_export(G, rows, records, count));
    require(!memcmp(rows, expected.data, expected.size), what);
    memset(records, 0, 8 * words * count);
    compared += count;
    free(rows);
}

static void check_sums(const hecc_group *G, const blob *in)
{
    const size_t count = in[0].size / row_size;
    u64 *a = import(G, in[0]), *b = import(G, in[1]), *out = import(G, in[0]);
    for (size_t i = 0; i < count * words; i += words) RUN(hecc_add(G, out + i, a + i, b + i));
    compare(G, out, in[2], "addition");
    RUN(hecc_add_many(G, out, a, b, 1, count));
    compare(G, out, in[2], "addition in a batch");
    RUN(hecc_negate(G, out, a, count));
    compare(G, out, in[3], "negation");
    free(a), free(b), free(out);
}

static void check_products(const hecc_group *G, const blob *in)
{
    const size_t count = in[0].size / row_size, size = count ? in[1].size / count : 0;
    const char *k = in[1].data;
    u64 *d = import(G, in[0]), *out = import(G, in[0]);
    for (int system = HECC_AFFINE; system <= HECC_AFFINE + hecc_has_projective(G); system++) {
        for (size_t i = 0; i < count; i++)
            RUN(hecc_straus(G, out + i * words, NULL, 0, d + i * words, 1, k + i * size, size, 0,
                            system));
        compare(G, out, in[2], "the window method");
    }
    for (size_t i = 0; i < count; i++)
        RUN(hecc_pippenger(G, out + i * words, d + i * words, 1, k + i * size, size, 2));
    compare(G, out, in[2], "the bucket method");
    if (count) RUN(hecc_multiply_many(G, out, d, k, size, 1, count));
    compare(G, out, in[2], "multiplication in a batch");
    free(d), free(out);
}

int main(void)
{
    static blob in[16];
    for (int i = 0; i < 16; i++) in[i] = read_blob();
    hecc_spec spec;
    require(in[0].size == sizeof spec && in[15].size == sizeof row_size, "reading the spec");
    memcpy(&spec, in[0].data, sizeof spec);
    memcpy(&row_size, in[15].data, sizeof row_size);
    spec.p = in[1].data, spec.modulus = in[2].data, spec.f.data = in[3].data;
    spec.h.data = in[4].data, spec.v_plus.data = in[5].data;
    spec.inward.data = in[6].data, spec.outward.data = in[7].data;

    for (spec.cpu = hecc_cpu_features();; spec.cpu = 0) { /* every feature, and then none */
        hecc_group *G;
        RUN(hecc_group_new(&G, &spec));
        const int used = hecc_cpu_used(G);
        words = hecc_record_words(G);
        check_sums(G, in + 8);
        check_products(G, in + 12);
        hecc_group_free(G);
        if (!used) break;
    }
    printf("%zu\n", compared);
    return 0;
}
