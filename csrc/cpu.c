/* Finds the CPU's features. This file is compiled without any CPU flag. */
#include "common.h"

#if defined(HAVE_X86)
#include <cpuid.h>

int hecc_cpu_features(void)
{
    unsigned a, b, c, d;
    int features = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d)) return 0;
    if (c & bit_PCLMUL) features |= HECC_CPU_CLMUL;
    unsigned saved_registers = 0;
    if (c & bit_OSXSAVE && c & bit_FMA) /* "avx2" stands for both */
        __asm__ volatile("xgetbv" : "=a"(saved_registers), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return features;
    if (b & bit_BMI2 && b & bit_ADX) features |= HECC_CPU_ADX;
    if (b & bit_AVX2 && (saved_registers & 6) == 6) features |= HECC_CPU_AVX2;
    if (c & 1 << 10 && features & HECC_CPU_AVX2) features |= HECC_CPU_WIDE_CLMUL;
    return features;
}

#elif defined(HAVE_CLMUL) && defined(__linux__)
#include <sys/auxv.h>

int hecc_cpu_features(void) { return getauxval(AT_HWCAP) & HWCAP_PMULL ? HECC_CPU_CLMUL : 0; }

#elif defined(HAVE_CLMUL) && defined(__APPLE__)
int hecc_cpu_features(void) { return HECC_CPU_CLMUL; }

#else
int hecc_cpu_features(void) { return 0; }
#endif

#ifdef HECC_CHECKING
#include <stdio.h>

void hecc_check_failed(const char *what)
{
    fprintf(stderr, "hecc: check failed: %s\n", what);
    abort();
}
#endif
