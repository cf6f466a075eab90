#ifndef STONES_VECTORS_H
#define STONES_VECTORS_H

#include <karst/base.h>
#include <math.h>

static inline karst_vec3 scaled(karst_vec3 a, double factor) {
    return (karst_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline karst_vec3 along(karst_vec3 from, karst_vec3 direction, double distance) {
    return (karst_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline double dot(karst_vec3 a, karst_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double length(karst_vec3 a) {
    return sqrt(dot(a, a));
}

#endif
