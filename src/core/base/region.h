/** Arithmetic on karst_region and karst_range. Every empty region is all zero. */
#ifndef KARST_CORE_BASE_REGION_H
#define KARST_CORE_BASE_REGION_H

#include "core/base/maths.h"
#include "karst/base.h"

static inline bool region_is_empty(karst_region r) {
    return r.width <= 0 || r.depth <= 0;
}
static inline size_t region_area(karst_region r) {
    return region_is_empty(r) ? 0 : (size_t)r.width * (size_t)r.depth;
}
/** From its first column and row, and those just past its last. */
static inline karst_region region_between(int32_t x, int32_t z, int32_t end_x, int32_t end_z) {
    return end_x > x && end_z > z ? (karst_region){x, z, end_x - x, end_z - z} : (karst_region){0, 0, 0, 0};
}
static inline karst_region region_intersect(karst_region a, karst_region b) {
    return region_between(max_int(a.x, b.x), max_int(a.z, b.z), min_int(a.x + a.width, b.x + b.width),
                          min_int(a.z + a.depth, b.z + b.depth));
}
static inline karst_region region_union(karst_region a, karst_region b) {
    if (region_is_empty(a) || region_is_empty(b)) {
        return region_is_empty(a) ? b : a;
    }
    return region_between(min_int(a.x, b.x), min_int(a.z, b.z), max_int(a.x + a.width, b.x + b.width),
                          max_int(a.z + a.depth, b.z + b.depth));
}
static inline karst_region region_grow(karst_region r, int32_t margin) {
    return region_is_empty(r) ? r
                              : (karst_region){r.x - margin, r.z - margin, r.width + 2 * margin, r.depth + 2 * margin};
}
/** Whether `r`, which may hold any numbers, is a non-empty part of a grid of this size. */
static inline bool region_fits(karst_region r, int32_t columns, int32_t rows) {
    return r.x >= 0 && r.z >= 0 && !region_is_empty(r) && r.width <= columns - r.x && r.depth <= rows - r.z;
}
/** The squares of side 2^shift that `r` touches. It must not reach below 0. */
static inline karst_region region_coarsen(karst_region r, int32_t shift) {
    return region_is_empty(r) ? r
                              : region_between(r.x >> shift, r.z >> shift, ((r.x + r.width - 1) >> shift) + 1,
                                               ((r.z + r.depth - 1) >> shift) + 1);
}
/** From INFINITY to -INFINITY is the range that holds nothing. */
static inline karst_range range_union(karst_range a, karst_range b) {
    return (karst_range){min_double(a.low, b.low), max_double(a.high, b.high)};
}
/** Where (x, z) lies in an array that holds the region row by row. */
static inline size_t region_index(karst_region r, int32_t x, int32_t z) {
    return (size_t)(z - r.z) * (size_t)r.width + (size_t)(x - r.x);
}

#endif
