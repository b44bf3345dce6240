/* Integers modulo N = 2^250 - GAP, the prime order of the base point. All in constant time. */

typedef struct {
    u64 w[4];
} scalar;

static const scalar N = {
    {0xB88CF4B47BF3FA43, 0x2D3D8036065EAB00, 0xFCCB2967DF38AD6B, 0x03FFFFFFFFFFFFFF}};
static const u64 GAP[4] = {0x47730B4B840C05BD, 0xD2C27FC9F9A154FF, 0x0334D69820C75294, 0};

/* a - b modulo 2^256. For a, b < 2^255, the top bit tells whether a < b. */
INLINE scalar scalar_minus(scalar a, scalar b)
{
    u64 borrow = 0;
    EACH (i) {
        const u128 difference = (u128)a.w[i] - b.w[i] - borrow;
        a.w[i] = (u64)difference, borrow = (u64)(difference >> 64) & 1;
    }
    return a;
}

INLINE scalar scalar_choose(u64 bit, scalar a, scalar b)
{
    const u64 mask = mask_of(bit);
    EACH (i) b.w[i] ^= mask & (a.w[i] ^ b.w[i]);
    return b;
}

/* Takes in one word at a time. With r < N, the bits of r*2^64 + word from 250 on are a word q, and
 * the rest plus q*GAP is below 2^250 + 0.81*2^250 < 2N. */
OUTLINE scalar scalar_reduce(const void *bytes, size_t size)
{
    scalar r = {{0}};
    for (size_t at = size; at > 0; at -= 8) {
        const u64 q = r.w[3] << 6 | r.w[2] >> 58;
        u64 word, carry = 0;
        memcpy(&word, (const char *)bytes + at - 8, 8);
        r = (scalar){{word, r.w[0], r.w[1], r.w[2] & (((u64)1 << 58) - 1)}};
        EACH (i) {
            const u128 sum = (u128)q * GAP[i] + r.w[i] + carry;
            r.w[i] = (u64)sum, carry = (u64)(sum >> 64);
        }
        const scalar less = scalar_minus(r, N);
        r = scalar_choose(less.w[3] >> 63, r, less);
    }
    return r;
}

/* The even one of a and N - a. */
INLINE scalar scalar_even(scalar a) { return scalar_choose(a.w[0] & 1, scalar_minus(N, a), a); }

/* a*b + c modulo N. */
INLINE scalar scalar_multiply_add(scalar a, scalar b, scalar c)
{
    u64 wide[8] = {c.w[0], c.w[1], c.w[2], c.w[3]};
    EACH (i)
        EACH (j) {
            const u128 sum = (u128)a.w[i] * b.w[j] + wide[i + j] + wide[i + 4];
            wide[i + j] = (u64)sum, wide[i + 4] = (u64)(sum >> 64);
        }
    return scalar_reduce(wide, sizeof wide);
}
