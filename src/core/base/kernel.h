/**
 * Vector kernels, written once. The build compiles each `*.kernel.c` for the baseline instruction set and, on x86-64,
 * again for AVX2. Both give the same bits, since neither fuses nor reorders arithmetic.
 *
 *     header:  typedef void karst_fill_fn(float *row);  KARST_DECLARE_KERNEL(karst_fill);
 *     kernel:  void KARST_KERNEL(karst_fill)(float *row) { ... }
 *     caller:  KARST_PICK_KERNEL(host, karst_fill)(row);
 */
#ifndef KARST_CORE_BASE_KERNEL_H
#define KARST_CORE_BASE_KERNEL_H

#include "karst/host.h"

#ifdef KARST_COMPILING_AVX2
#define KARST_KERNEL(name) name##_avx2
#else
#define KARST_KERNEL(name) name##_baseline
#endif

#ifdef KARST_WITH_AVX2
bool karst_use_avx2(const karst_host *host);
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
// The empty statement is a side effect; without one, GCC drops a function or a loop that only prefetches.
#define KARST_PREFETCH(address)                                                                                        \
    do {                                                                                                               \
        __builtin_prefetch(address);                                                                                   \
        __asm__ volatile("");                                                                                          \
    } while (0)
#else
#define KARST_PREFETCH(address) ((void)(address))
#endif

#endif
