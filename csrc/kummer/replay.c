/* For another CPU, where no Python runs: reads a key, a signature, and two strings of 64 bytes, and
 * writes what each entry point makes of them. tests/test_replay.py compares that. */
#include <stdio.h>

#include "kummer/kummer.h"

int main(void)
{
    uint8_t key[32], signature[64], h[64], r[64], out[3][32] = {{0}};
    if (!fread(key, sizeof key, 1, stdin) || !fread(signature, sizeof signature, 1, stdin) ||
        !fread(h, sizeof h, 1, stdin) || !fread(r, sizeof r, 1, stdin))
        return 1;
    putchar(hecc_kummer_verify_vartime(key, signature, h, 0));
    putchar(hecc_kummer_base_multiple(out[0], r, sizeof r, 0));
    putchar(hecc_kummer_exchange(out[1], h, key, 0));
    hecc_kummer_response(out[2], r, h, signature);
    return !fwrite(out, sizeof out, 1, stdout);
}
