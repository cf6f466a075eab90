/** Arithmetic on karst_region and karst_range. Every empty region is all zero. */
#ifndef KARST_CORE_BASE_REGION_H
#define KARST_CORE_BASE_REGION_H

#include "core/base/maths.h"
#include "karst/base.h"

#include <string.h>

static inline bool region_is_empty(karst_region r) {
    return r.width <= 0 || r.depth <= 0;
}
/** SIZE_MAX for more than that, which a world's grid can have where sizes have 32 bits. */
static inline size_t region_area(karst_region r) {
    const uint64_t area = region_is_empty(r) ? 0 : (uint64_t)r.width * (uint64_t)r.depth;
    return area < SIZE_MAX ? (size_t)area : SIZE_MAX;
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

static inline bool regions_meet(karst_region a, karst_region b) {
    return !region_is_empty(region_intersect(a, b));
}

/** Every region holds an empty one. */
static inline bool region_holds(karst_region outer, karst_region inner) {
    const karst_region both = region_intersect(outer, inner);
    return region_is_empty(inner) || (both.width == inner.width && both.depth == inner.depth);
}

/** The part of a caller's region, which may hold any numbers, that lies within `bounds`. */
static inline karst_region region_clip(karst_region r, karst_region bounds) {
    return region_between(max_int(r.x, bounds.x), max_int(r.z, bounds.z),
                          (int32_t)clamp_double((double)r.x + r.width, 0, bounds.x + bounds.width),
                          (int32_t)clamp_double((double)r.z + r.depth, 0, bounds.z + bounds.depth));
}

/** The squares of side 2^shift that `r` touches, as a region of its own grid again. */
static inline karst_region region_round_out(karst_region r, int32_t shift) {
    const karst_region squares = region_coarsen(r, shift);
    return (karst_region){squares.x << shift, squares.z << shift, squares.width << shift, squares.depth << shift};
}

/** The part of `r` in one of the squares of side 2^shift that it touches, counted row by row; empty after the last. */
static inline karst_region region_part(karst_region r, int32_t shift, size_t index) {
    const karst_region squares = region_coarsen(r, shift);
    const size_t columns = (size_t)max_int(squares.width, 1);
    return region_intersect(r,
                            (karst_region){(squares.x + (int32_t)(index % columns)) << shift,
                                           (squares.z + (int32_t)(index / columns)) << shift, 1 << shift, 1 << shift});
}

static inline size_t region_part_count(karst_region r, int32_t shift) {
    return region_area(region_coarsen(r, shift));
}

/** Copies the items in `part` between two arrays that each hold their own region, row by row. */
static inline void region_copy(void *to, karst_region to_region, const void *from, karst_region from_region,
                               karst_region part, size_t item_bytes) {
    part = region_intersect(part, region_intersect(to_region, from_region));
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        memcpy((char *)to + region_index(to_region, part.x, z) * item_bytes,
               (const char *)from + region_index(from_region, part.x, z) * item_bytes, (size_t)part.width * item_bytes);
    }
}

/** Whether two such arrays, which both hold `part`, have the same bytes there. */
static inline bool region_parts_are_equal(const void *a, karst_region a_region, const void *b, karst_region b_region,
                                          karst_region part, size_t item_bytes) {
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        if (memcmp((const char *)a + region_index(a_region, part.x, z) * item_bytes,
                   (const char *)b + region_index(b_region, part.x, z) * item_bytes,
                   (size_t)part.width * item_bytes) != 0) {
            return false;
        }
    }
    return true;
}

#endif
