/** Every n-th sample of a region, and always its last row and column. */
#ifndef KARST_CORE_MESH_STRIDED_GRID_H
#define KARST_CORE_MESH_STRIDED_GRID_H

#include "core/mesh/mesh.h"
#include "core/query/caves/queries.h"
#include "core/surface/terrain.h"

typedef struct strided_grid {
    karst_region samples;
    int32_t stride;
    int32_t columns, rows;
} strided_grid;

static inline strided_grid strided_grid_over(karst_region samples, int32_t stride) {
    return (strided_grid){samples, stride, divide_up(samples.width - 1, stride) + 1,
                          divide_up(samples.depth - 1, stride) + 1};
}

static inline karst_sample strided_sample(const strided_grid *grid, int32_t column, int32_t row) {
    return (karst_sample){grid->samples.x + min_int(column * grid->stride, grid->samples.width - 1),
                          grid->samples.z + min_int(row * grid->stride, grid->samples.depth - 1)};
}

static inline karst_region strided_cells(const strided_grid *grid) {
    return (karst_region){grid->samples.x, grid->samples.z, grid->samples.width - 1, grid->samples.depth - 1};
}

/** Takes every sample if caves meet the ground in or beside the grid, since only then does it join them. */
static inline strided_grid strided_grid_joining_caves(const karst_terrain *terrain, strided_grid grid) {
    const bool pinned =
        terrain->has_caves && karst_caves_add_mask(terrain, region_grow(strided_cells(&grid), 1), NULL) > 0;
    return pinned ? strided_grid_over(grid.samples, 1) : grid;
}

/** Whether any cell under a quad is a hole, or replaced by caves: a coarse mesh never closes one. */
static inline bool strided_quad_is_open(const karst_terrain *terrain, const strided_grid *grid, int32_t column,
                                        int32_t row) {
    const karst_sample first = strided_sample(grid, column, row);
    const karst_sample last = strided_sample(grid, column + 1, row + 1);
    if (terrain->has_caves && stack_masks(stack_over(terrain, first.x, first.z), first.x, first.z)) {
        return true;
    }
    for (int32_t z = first.z; terrain->info.hole_count > 0 && z < last.z; z++) {
        for (int32_t x = first.x; x < last.x; x++) {
            if (field_is_hole(&terrain->field, x, z)) {
                return true;
            }
        }
    }
    return false;
}

#endif
