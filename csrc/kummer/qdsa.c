/* Key exchange and qDSA on bytes, without the hashing. Twin of kummer/qdsa.py. */
#include "kummer/point.h"

#include "kummer/scalar.h"

/* More than the deepest call below takes, even without optimisation. */
#define STACK_BYTES 8192

/* The base point (x, y, z, t), as (x/y, x/z, x/t). */
static const fe WRAPPED_BASE[3] = {{0xAEB351A64E931A48, 0x1BE0C3DC2049C2E7},
                                   {0x64659818E07E36DF, 0x23B416CD8EABA630},
                                   {0xC7AE3D057215441E, 0x5DB35C384447A24D}};

/* Overwrites the frames of the call that has just returned. */
OUTLINE void wipe_stack(void)
{
    char frames[STACK_BYTES];
    memset(frames, 0, sizeof frames);
    __asm__ volatile("" : : "r"(frames) : "memory");
}

static void base_point(uint8_t *out)
{
    const fe *w = WRAPPED_BASE, y = hecc_kummer_mul(w[1], w[2]);
    point_write(out, (point){{hecc_kummer_mul(w[0], y), y, hecc_kummer_mul(w[0], w[2]),
                              hecc_kummer_mul(w[0], w[1])}});
}

/* Twelve of the 16 points of order 1 or 2 have a zero coordinate, and the other four are the
 * identity with its coordinates permuted. No other rational point has a small order. */
static int read_key_vartime(uint8_t *out, const uint8_t *compressed)
{
    if (!hecc_kummer_decompress_vartime(out, compressed)) return HECC_KUMMER_NO_POINT;
    const point a = point_read(out);
    if (hecc_kummer_has_zero_vartime(&a)) return HECC_KUMMER_ZERO_COORDINATE;
    EACH (shift) {
        int same = 1;
        for (int i = 1; i < 4 && same; i++)
            same = !!zero_mask(
                sub(scaled(a.x[i], IDENTITY[shift]), scaled(a.x[0], IDENTITY[i ^ shift])));
        if (same) return HECC_KUMMER_SMALL_ORDER;
    }
    return HECC_KUMMER_GOOD;
}

/* The identity, and nothing else, compresses to zeros. */
OUTLINE int multiple(uint8_t *out, const uint8_t *bytes, size_t size, const uint8_t *a, int cpu)
{
    const scalar k = scalar_even(scalar_reduce(bytes, size));
    uint8_t pair[2 * sizeof(point)];
    hecc_kummer_ladder(pair, (const uint8_t *)&k, a, cpu);
    hecc_kummer_compress(out, pair);
    u64 any = 0;
    for (int i = 0; i < 32; i++) any |= out[i];
    return (int)(mask_if_zero(any) & HECC_KUMMER_IDENTITY);
}

int hecc_kummer_base_multiple(uint8_t *out, const uint8_t *k, size_t size, int cpu)
{
    uint8_t base[sizeof(point)];
    base_point(base);
    const int verdict = multiple(out, k, size, base, cpu);
    wipe_stack();
    return verdict;
}

int hecc_kummer_exchange(uint8_t *out, const uint8_t *k, const uint8_t *peer, int cpu)
{
    uint8_t a[sizeof(point)];
    int verdict = read_key_vartime(a, peer);
    if (verdict) return verdict;
    verdict = multiple(out, k, 32, a, cpu);
    wipe_stack();
    return verdict;
}

OUTLINE void respond(uint8_t *out, const uint8_t *r, const uint8_t *h, const uint8_t *d)
{
    const scalar minus_h = scalar_minus(N, scalar_even(scalar_reduce(h, 64)));
    const scalar s = scalar_multiply_add(minus_h, scalar_reduce(d, 32), scalar_reduce(r, 64));
    memcpy(out, &s, sizeof s);
}

void hecc_kummer_response(uint8_t *out, const uint8_t *r, const uint8_t *h, const uint8_t *d)
{
    respond(out, r, h, d);
    wipe_stack();
    __asm__ volatile("" : : : "memory"); /* a tail call would wipe from another depth */
}

int hecc_kummer_check_vartime(const uint8_t *compressed)
{
    uint8_t a[sizeof(point)];
    return read_key_vartime(a, compressed);
}

int hecc_kummer_verify_vartime(const uint8_t *key, const uint8_t *signature, const uint8_t *hash,
                               int cpu)
{
    uint8_t Q[sizeof(point)], R[sizeof Q], base[sizeof Q], first[2 * sizeof Q],
        second[2 * sizeof Q];
    const scalar s = scalar_reduce(signature + 32, 32), h = scalar_reduce(hash, 64);
    if (memcmp(&s, signature + 32, sizeof s) || !(s.w[0] | s.w[1] | s.w[2] | s.w[3])) return false;
    if (read_key_vartime(Q, key) || !hecc_kummer_decompress_vartime(R, signature)) return false;
    base_point(base);
    hecc_kummer_ladder(first, signature + 32, base, cpu);
    hecc_kummer_ladder(second, (const uint8_t *)&h, Q, cpu);
    return hecc_kummer_related_vartime(first, second, R);
}
