/** Patterns over the unit square that repeat beyond it. */
#ifndef KARST_FILES_TEXTURE_PATTERNS_H
#define KARST_FILES_TEXTURE_PATTERNS_H

#include <stdint.h>

/** A place in the texture: `u` to the right and `v` down. */
typedef struct spot {
    float u, v;
    uint32_t seed;
} spot;

/** Fractal gradient noise, mostly within -1 to 1, with this many hills along each side in its first octave. */
float karst_clouds(spot at, int32_t across, int32_t down, int octaves, uint32_t salt);

/** The same place, pushed up to about `distance` sideways by clouds. */
spot karst_wobble(spot at, int32_t hills, float distance, uint32_t salt);

/** The cell around the nearest of some scattered points (Worley, 1996). Lengths are in cells. */
typedef struct mosaic_cell {
    float right, down; /**< From its point. */
    float distance;
    float edge;      /**< About twice the way to the next cell. */
    float traits[3]; /**< From -1 to 1, and the same all over the cell. */
} mosaic_cell;

mosaic_cell karst_mosaic(spot at, int32_t across, int32_t down, uint32_t salt);

#endif
