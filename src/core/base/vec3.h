/** Arithmetic on karst_vec3, and a little on karst_vec2. */
#ifndef KARST_CORE_BASE_VEC3_H
#define KARST_CORE_BASE_VEC3_H

#include "core/base/maths.h"
#include "karst/base.h"

static inline karst_vec3 vec3_add(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline karst_vec3 vec3_subtract(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline karst_vec3 vec3_scale(karst_vec3 v, double factor) {
    return (karst_vec3){v.x * factor, v.y * factor, v.z * factor};
}
static inline karst_vec3 vec3_multiply(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
/** The point `t` directions away from `origin`. */
static inline karst_vec3 vec3_along(karst_vec3 origin, karst_vec3 direction, double t) {
    return vec3_add(origin, vec3_scale(direction, t));
}
static inline karst_vec3 vec3_mix(karst_vec3 from, karst_vec3 to, double share) {
    return vec3_along(from, vec3_subtract(to, from), share);
}
static inline double vec3_dot(karst_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline karst_vec3 vec3_cross(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec3_length(karst_vec3 v) {
    return sqrt(vec3_dot(v, v));
}
static inline karst_vec3 vec3_normalize(karst_vec3 v) {
    return vec3_scale(v, 1 / vec3_length(v));
}
static inline karst_vec3 vec3_min(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){min_double(a.x, b.x), min_double(a.y, b.y), min_double(a.z, b.z)};
}
static inline karst_vec3 vec3_max(karst_vec3 a, karst_vec3 b) {
    return (karst_vec3){max_double(a.x, b.x), max_double(a.y, b.y), max_double(a.z, b.z)};
}
static inline bool vec3_equal(karst_vec3 a, karst_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/** The slope in degrees of a surface with this normal, which does not point down and may have any length but 0. */
static inline double slope_of_normal(karst_vec3 normal) {
    return first_quadrant_degrees(sqrt(normal.x * normal.x + normal.z * normal.z), normal.y);
}

static inline double vec2_distance(karst_vec2 a, karst_vec2 b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

static inline void store_vec3(float *floats, karst_vec3 v) {
    floats[0] = (float)v.x;
    floats[1] = (float)v.y;
    floats[2] = (float)v.z;
}
static inline karst_vec3 load_vec3(const float *floats) {
    return (karst_vec3){floats[0], floats[1], floats[2]};
}
static inline bool vec3_is_finite(karst_vec3 v) {
    // Only NaN and the infinities do not cancel.
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}

#endif
