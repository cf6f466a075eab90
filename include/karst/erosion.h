/** Erosion: rivers that cut branching valleys and lay down their floors, and slopes that crumble into scree. */
#ifndef KARST_EROSION_H
#define KARST_EROSION_H

#include "karst/noise.h"

/** Give it in karst_terrain_desc, or to karst_erode(). An amount with no unit runs from 0 to 1. */
typedef struct karst_erosion_desc {
    uint32_t struct_size;
    uint32_t seed; /**< Chooses where the rock is hard; default 1. */
    /**
     * Metres between the main valleys. Larger forms are kept. 0, the default, is a quarter of the terrain's longer
     * side.
     */
    double scale;
    double hydraulic;  /**< How deep rivers cut the main valleys; default 0.5. */
    double gullies;    /**< How deep streams cut the slopes between them; default 0.5. */
    double deposition; /**< How much of what they carry settles as fans and valley floors; default 0.3. */
    double thermal;    /**< How far slopes steeper than `talus` crumble; default 0.3. */
    double talus;      /**< The steepest slope that scree holds, in degrees from 1 to 89; default 42. */
    double crags;      /**< How rugged the hard rock is left; default 0.3. */
    double strata;     /**< Metres from one cliff band to the next in level beds of rock; default 0, none. */
    /**
     * The height that rivers cut down to, below which the ground is sea. -INFINITY, the default, is the lowest sample.
     */
    double base_level;
} karst_erosion_desc;
KARST_DECLARE_DEFAULT(karst_erosion_desc)

/**
 * Erodes `heights` in place, which are in metres, row by row from the south. On failure they are untouched. Water
 * leaves by the sea and over the edges. The result is the same for any number of threads. It reports its progress as
 * "erosion", and uses the host's cache.
 *
 * `flow` and `sediment` may be NULL, or each gets one byte for each sample. Flow is near 0 on crests, 128 in streams
 * and 255 in rivers. Sediment is 0 on bare rock, and nears 255 on deep deposits.
 */
KARST_API karst_status karst_erode(const karst_erosion_desc *erosion, karst_grid grid, const karst_host *host,
                                   float *heights, uint8_t *flow, uint8_t *sediment, karst_error *error);

#endif
