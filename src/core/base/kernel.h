/**
 * Vector kernels, written once. The build compiles each `*.kernel.c` for the baseline instruction set and, on x86-64,
 * again for AVX2 and for AVX-512. All give the same bits, since none fuses or reorders arithmetic.
 *
 *     header:  typedef void karst_fill_fn(float *row);  KARST_DECLARE_KERNEL(karst_fill);
 *     kernel:  void KARST_KERNEL(karst_fill)(float *row) { ... }
 *     caller:  KARST_PICK_KERNEL(host, karst_fill)(row);
 */
#ifndef KARST_CORE_BASE_KERNEL_H
#define KARST_CORE_BASE_KERNEL_H

#include "karst/host.h"

#if defined(KARST_COMPILING_AVX512)
#define KARST_KERNEL(name) name##_avx512
#elif defined(KARST_COMPILING_AVX2)
#define KARST_KERNEL(name) name##_avx2
#else
#define KARST_KERNEL(name) name##_baseline
#endif

bool karst_use_avx2(const karst_host *host);
bool karst_use_avx512(const karst_host *host);

#if defined(KARST_WITH_AVX512)
#define KARST_DECLARE_KERNEL(name) name##_fn name##_baseline, name##_avx2, name##_avx512
#define KARST_PICK_KERNEL(host, name)                                                                                  \
    (karst_use_avx512(host) ? name##_avx512 : karst_use_avx2(host) ? name##_avx2 : name##_baseline)
#elif defined(KARST_WITH_AVX2)
#define KARST_DECLARE_KERNEL(name) name##_fn name##_baseline, name##_avx2
#define KARST_PICK_KERNEL(host, name) (karst_use_avx2(host) ? name##_avx2 : name##_baseline)
#else
#define KARST_DECLARE_KERNEL(name) name##_fn name##_baseline
#define KARST_PICK_KERNEL(host, name) ((void)(host), name##_baseline)
#endif

#if defined(__GNUC__)
#define KARST_ALWAYS_INLINE static inline __attribute__((always_inline))
#define KARST_NEVER_INLINE static __attribute__((noinline))
#define KARST_RARELY(condition) __builtin_expect(condition, 0)
/** Before a short loop of fixed length, which would otherwise be unrolled too early to be vectorised. */
#define KARST_LANE_LOOP _Pragma("GCC unroll 1")
/** Before a loop of up to four turns whose counter must be a constant, such as a lane's number. */
#define KARST_UNROLLED _Pragma("GCC unroll 4")
#else
#ifdef _MSC_VER
#define KARST_ALWAYS_INLINE static __forceinline
#else
#define KARST_ALWAYS_INLINE static inline
#endif
#define KARST_NEVER_INLINE static
#define KARST_RARELY(condition) (condition)
#define KARST_LANE_LOOP
#define KARST_UNROLLED
#endif

/** For a long function with several callers: a web page would download every copy. */
#ifdef __wasm__
#define KARST_INLINE_NATIVELY static inline __attribute__((noinline))
#else
#define KARST_INLINE_NATIVELY KARST_ALWAYS_INLINE
#endif

#if defined(__GNUC__) && !defined(__wasm__)
#define KARST_PREFETCHES 1
// The empty statement is a side effect; without one, GCC drops a function or a loop that only prefetches.
#define KARST_PREFETCH(address)                                                                                        \
    do {                                                                                                               \
        __builtin_prefetch(address);                                                                                   \
        __asm__ volatile("");                                                                                          \
    } while (0)
#else
#define KARST_PREFETCHES 0
#define KARST_PREFETCH(address) ((void)(address))
#endif

/**
 * WebAssembly cannot ask for memory without waiting for it. So there a batch first reads what all its queries will
 * need, in one short loop in which the waits overlap. Elsewhere this does nothing. It reads both ends of some `rows` of
 * `width` floats, `pitch` apart, that start `offset` floats after each of `places`. A place may be NULL.
 */
KARST_ALWAYS_INLINE void read_ahead(const float *const *places, size_t count, ptrdiff_t offset, ptrdiff_t width,
                                    ptrdiff_t rows, ptrdiff_t pitch) {
#ifdef __wasm__
    int32_t any = 0;
    _Pragma("nounroll") for (size_t i = 0; i < count; i++) {
        for (ptrdiff_t row = 0; places[i] && row < rows; row++) {
            const char *first = (const char *)(places[i] + offset + row * pitch);
            any |= first[0] | first[sizeof(float) * width - 1];
        }
    }
    volatile const int32_t kept = any;
    (void)kept;
#else
    (void)places, (void)count, (void)offset, (void)width, (void)rows, (void)pitch;
#endif
}

#endif
