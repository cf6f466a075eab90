#include "core/erosion/steps.h"

#include "core/base/host.h"

/** Metres that the ground may change for each metre from a lake's rim, which is this many samples wide. */
#define ALLOWED_CHANGE_SLOPE 0.4F
#define RIM_SAMPLES 2.5F

/** Metres from the rim within which nothing is laid down, as that would raise the spill. */
#define SILL_LENGTH 100

bool karst_level_protect_lakes(erosion_level *level, karst_grid grid, const float *lake_distances,
                               const karst_host *host) {
    level->allowed_change = karst_allocate_zeroed(host, level_plane_size(level), sizeof *level->allowed_change);
    const float rim =
        RIM_SAMPLES * (float)max_double(grid.width / (grid.samples_x - 1), grid.depth / (grid.samples_z - 1));
    for (int32_t z = 0; level->allowed_change && z < level->rows; z++) {
        const ptrdiff_t row = (ptrdiff_t)((double)z * (grid.samples_z - 1) / (level->rows - 1) + 0.5);
        for (int32_t x = 0; x < level->columns; x++) {
            const ptrdiff_t column = (ptrdiff_t)((double)x * (grid.samples_x - 1) / (level->columns - 1) + 0.5);
            const float metres = lake_distances[row * grid.samples_x + column];
            level->allowed_change[level_index(level, x, z)] =
                metres < 0 ? -1 : ALLOWED_CHANGE_SLOPE * max_float(metres - rim, 0);
        }
    }
    return level->allowed_change != NULL;
}

void karst_level_limit_change(erosion_level *level) {
    for (int32_t z = 0; level->allowed_change && z < level->rows; z++) {
        for (int32_t i = level_index(level, 0, z); i < level_index(level, level->columns, z); i++) {
            const float allowed_change = max_float(level->allowed_change[i], 0);
            level->height[i] =
                clamp_float(level->height[i], level->source[i] - allowed_change,
                            level->source[i] + max_float(allowed_change - ALLOWED_CHANGE_SLOPE * SILL_LENGTH, 0));
        }
    }
}
