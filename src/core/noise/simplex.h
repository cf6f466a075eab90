/** Gradient noise on a triangular lattice, free of branches and tables so that loops over it vectorise. */
#ifndef KARST_CORE_NOISE_SIMPLEX_H
#define KARST_CORE_NOISE_SIMPLEX_H

#include "core/base/hash.h"
#include "core/base/kernel.h"
#include "core/base/maths.h"

#include <string.h>

/** A coordinate as its lattice cell, modulo 2^32, and the way across it. Far places lose no precision. */
typedef struct lattice_place {
    uint32_t cell;
    float across;
} lattice_place;

KARST_ALWAYS_INLINE lattice_place lattice_locate(double coordinate) {
    // Adding 1.5 * 2^52 rounds to a whole number, which is then the low bits of the sum.
    const double rounder = 6755399441055744.0;
    const double shifted = (coordinate - 0.5) + rounder;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return (lattice_place){(uint32_t)bits, (float)(coordinate - (shifted - rounder))};
}

KARST_ALWAYS_INLINE float simplex_corner(uint32_t hash, float x, float z) {
    const float reach = max_float(0.5F - x * x - z * z, 0);
    const float slope_x = (float)(int32_t)(hash & 0xFFFFU) - 32767.5F;
    const float slope_z = (float)(int32_t)(hash >> 16) - 32767.5F;
    return (reach * reach) * (reach * reach) * (slope_x * x + slope_z * z);
}

/** Within -1 to 1, with a standard deviation near 0.31 and hills about 1.3 apart. After Perlin (2001). */
KARST_ALWAYS_INLINE float simplex_noise(double x, double z, uint32_t seed) {
    const float unskew = 0.21132487F;
    const double skew = (x + z) * 0.36602540378443865;
    const lattice_place u = lattice_locate(x + skew);
    const lattice_place v = lattice_locate(z + skew);
    const float back = (u.across + v.across) * unskew;
    const float near_x = u.across - back;
    const float near_z = v.across - back;
    const int32_t east = u.across > v.across;
    const float sum =
        simplex_corner(lattice_hash(u.cell, v.cell, seed), near_x, near_z) +
        simplex_corner(lattice_hash(u.cell + (uint32_t)east, v.cell + 1 - (uint32_t)east, seed),
                       near_x - (float)east + unskew, near_z - (float)(1 - east) + unskew) +
        simplex_corner(lattice_hash(u.cell + 1, v.cell + 1, seed), near_x - 1 + 2 * unskew, near_z - 1 + 2 * unskew);
    return sum * (70.0F / 32768);
}

#endif
