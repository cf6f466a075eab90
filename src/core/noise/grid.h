/** A grid at its coarser levels. Each level has every second sample of the one before, and always the last. */
#ifndef KARST_CORE_NOISE_GRID_H
#define KARST_CORE_NOISE_GRID_H

#include "karst/terrain.h"

static inline karst_grid karst_grid_of(const karst_terrain_info *info) {
    return (karst_grid){info->samples_x, info->samples_z, info->width, info->depth};
}

/** Which of the grid's `samples` along one side is sample `index`, from 0, of a level. */
static inline int32_t grid_fine_index(int32_t index, int32_t level, int32_t samples) {
    const int64_t fine = (int64_t)index << level;
    return fine < samples - 1 ? (int32_t)fine : samples - 1;
}

/** All the samples of a level. */
static inline karst_region grid_level_samples(karst_grid grid, int32_t level) {
    return (karst_region){0, 0, ((grid.samples_x - 2) >> level) + 2, ((grid.samples_z - 2) >> level) + 2};
}

#endif
