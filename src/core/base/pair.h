/** Two doubles that are worked on at once, such as X and Z. Each lane gets the bits that plain arithmetic gives. */
#ifndef KARST_CORE_BASE_PAIR_H
#define KARST_CORE_BASE_PAIR_H

#include "core/base/kernel.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifdef __GNUC__
typedef double pair __attribute__((vector_size(16)));
#define PAIR_OPERATION(a, operator, b) ((a) operator(b))
#define PAIR_LANE(p, lane) ((p)[lane])
#else
typedef struct pair {
    double first, second;
} pair;
#define PAIR_OPERATION(a, operator, b) ((pair){(a).first operator(b).first, (a).second operator(b).second})
#define PAIR_LANE(p, lane) ((lane) == 0 ? (p).first : (p).second)
#endif

KARST_ALWAYS_INLINE pair pair_add(pair a, pair b) {
    return PAIR_OPERATION(a, +, b);
}
KARST_ALWAYS_INLINE pair pair_subtract(pair a, pair b) {
    return PAIR_OPERATION(a, -, b);
}
KARST_ALWAYS_INLINE pair pair_multiply(pair a, pair b) {
    return PAIR_OPERATION(a, *, b);
}
KARST_ALWAYS_INLINE pair pair_divide(pair a, pair b) {
    return PAIR_OPERATION(a, /, b);
}
KARST_ALWAYS_INLINE pair pair_swap(pair a) {
    return (pair){PAIR_LANE(a, 1), PAIR_LANE(a, 0)};
}

/** Two neighbouring floats. */
KARST_ALWAYS_INLINE pair pair_load(const float *floats) {
#if defined(__SSE2__) && defined(__GNUC__)
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(const void *)floats)));
#else
    return (pair){floats[0], floats[1]};
#endif
}

KARST_ALWAYS_INLINE pair pair_mix(pair a, pair b, double t) {
    return pair_add(a, pair_multiply(pair_subtract(b, a), (pair){t, t}));
}

/** Mixes the two lanes of `a` into the first, and those of `b` into the second. */
KARST_ALWAYS_INLINE pair pair_mix_lanes(pair a, pair b, double t) {
    return pair_mix((pair){PAIR_LANE(a, 0), PAIR_LANE(b, 0)}, (pair){PAIR_LANE(a, 1), PAIR_LANE(b, 1)}, t);
}

#endif
