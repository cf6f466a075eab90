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

#ifdef KARST_WITH_AVX512
/** Every processor with VBMI2 has the parts that the kernels use. Those before it slow their clock for wide vectors. */
bool karst_use_avx512(const karst_host *host) {
    return !host->baseline_kernels && __builtin_cpu_supports("avx512vbmi2");
}
#endif
