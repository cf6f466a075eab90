/** What helps a compiler to make good vector code of a plain loop. */
#ifndef KARST_CORE_BASE_VECTOR_LOOPS_H
#define KARST_CORE_BASE_VECTOR_LOOPS_H

/** Before an array that loops run over, so that no vector of it lies in two cache lines. */
#ifdef __wasm__
#define KARST_VECTOR_ALIGNED // Its vectors are narrow, and a web page would download the code that aligns the stack.
#else
#define KARST_VECTOR_ALIGNED _Alignas(64)
#endif

/**
 * Call it before the loop, for the bounds of a clamp. GCC takes the lesser of two unknown numbers in one instruction,
 * but needs several where one is a constant.
 */
static inline double unseen(double number) {
#ifdef __clang__
    return number;
#else
    volatile const double hidden = number;
    return hidden;
#endif
}

#endif
