/** Patterns over the unit square that repeat beyond it. */
#ifndef KARST_FILES_TEXTURE_PATTERNS_H
#define KARST_FILES_TEXTURE_PATTERNS_H

#include <stdint.h>

/** A place in the texture: `u` to the right and `v` down. */
typedef struct texture_point {
    float u, v;
    uint32_t seed;
} texture_point;

/** Fractal gradient noise, mostly within -1 to 1, with this many hills along each side in its first octave. */
float karst_fbm(texture_point at, int32_t across, int32_t down, int octaves, uint32_t salt);

/** The same place, pushed up to about `distance` sideways by such noise. */
texture_point karst_warp(texture_point at, int32_t hills, float distance, uint32_t salt);

/** The highest of some overlapping convex blocks, one to a cell: how rock looks that has broken along flat joints. */
typedef struct fracture_face {
    float height; /**< In cells, from about -0.5 to 0.5. */
    float seam;   /**< How far it stands above the next block. It is 0 in the crack between the two. */
    float tone;   /**< From -1 to 1, and the same all over one face of a block. */
} fracture_face;

fracture_face karst_fracture(texture_point at, int32_t across, int32_t down, uint32_t salt);

#endif
