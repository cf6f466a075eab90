#include "core/base/kernel.h"

#ifdef KARST_WITH_AVX2
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
enum { FEATURE_AVX2 = 40 }; // PF_AVX2_INSTRUCTIONS_AVAILABLE, which older headers lack.
#define HAS_AVX2() IsProcessorFeaturePresent(FEATURE_AVX2)
#else
#define HAS_AVX2() __builtin_cpu_supports("avx2")
#endif

bool karst_use_avx2(const karst_host *host) {
    return !host->baseline_kernels && HAS_AVX2();
}
#endif
