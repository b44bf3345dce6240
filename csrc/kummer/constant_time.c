/* Checks the claims of kummer.h on one path: constant_time portable|avx2 [leak].
 *
 * Under Valgrind the secrets are marked undefined, so that a branch or an address that depends on
 * one is an error. `leak` adds such a function, to show that it is caught. Run directly, the
 * program checks instead that no call leaves anything on the stack that depends on a secret.
 */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "common.h"
#include "kummer/kummer.h"

static uint8_t secret[64], hash[64], peer[32], out[32];
static int cpu, verdict;

OUTLINE void public_key(void) { verdict = hecc_kummer_base_multiple(out, secret, 32, cpu); }
OUTLINE void commitment(void) { verdict = hecc_kummer_base_multiple(out, secret, 64, cpu); }
OUTLINE void exchange(void) { verdict = hecc_kummer_exchange(out, secret, peer, cpu); }
OUTLINE void response(void) { hecc_kummer_response(out, secret, hash, secret + 32); }

/* Branches on its secret, and wipes nothing. */
OUTLINE void leak(void)
{
    volatile uint8_t copy[256] = {[100] = secret[1]};
    if (secret[0] & 1) copy[0] = out[0];
    out[1] = copy[0];
}

enum { DEPTH = 65536 };
static uint8_t left[2][DEPTH], *into;

/* Moves what earlier calls left below this frame to `into`, and leaves zeros. */
OUTLINE void collect(void)
{
    volatile uint8_t frames[DEPTH];
    __asm__ volatile("" : "=m"(frames));
    for (int i = 0; i < DEPTH; i++) into[i] = frames[i], frames[i] = 0;
}

OUTLINE void run(void (*call)(void), int round)
{
    for (int i = 0; i < 64; i++) secret[i] = (uint8_t)(i * (37 + 64 * round) + round);
    into = left[round];
    collect();
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);
    call();
    VALGRIND_MAKE_MEM_DEFINED(out, sizeof out);
    VALGRIND_MAKE_MEM_DEFINED(&verdict, sizeof verdict);
    collect();
    __asm__ volatile("" : : : "memory");
}

int main(int count, char **arguments)
{
    if (count < 2) return 2;
    cpu = strcmp(arguments[1], "avx2") ? 0 : HECC_CPU_AVX2;
    if (hecc_kummer_cpu_used(cpu & hecc_cpu_features()) != cpu) return 77;
    memset(hash, 0xa5, sizeof hash);
    if (hecc_kummer_base_multiple(peer, hash, 32, cpu)) return 2;
    void (*const calls[])(void) = {public_key, commitment, exchange, response, leak};
    for (int i = 0; i < (count > 2 ? 5 : 4); i++) {
        run(calls[i], 0), run(calls[i], 0), run(calls[i], 1); /* the first also binds memset */
        if (verdict) return 2;
        if (!RUNNING_ON_VALGRIND && memcmp(left[0], left[1], DEPTH)) {
            printf("call %d leaves a trace of its secret on the stack\n", i);
            return 1;
        }
    }
    return 0;
}
