#include "core/base/kernel.h"

#ifdef KARST_WITH_AVX2
bool karst_use_avx2(const karst_host *host) {
    return !host->baseline_kernels && __builtin_cpu_supports("avx2");
}
#endif
