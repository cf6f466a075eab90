/** What the walks of a lone ray, a wave and a packet share: where they start in the tree, and the cells that they end
 * at. */
#ifndef KARST_CORE_QUERY_CAST_WALK_H
#define KARST_CORE_QUERY_CAST_WALK_H

#include "core/query/cast_cull.h"
#include "core/query/grid/cast_cell.h"
#include "core/surface/terrain.h"

/** The cells from (first_x, first_z) to (last_x, last_z). */
typedef struct cell_box {
    int32_t first_x, first_z, last_x, last_z;
} cell_box;

/** As cull_segment has them, for a ray with this direction. */
KARST_ALWAYS_INLINE uint32_t flips_of(double x, double z) {
    return (x < 0) * 3U + (z < 0) * 12U;
}

/**
 * Most rays end in the tile where they start, so a walk visits that tile first. Only then does it come down from its
 * root, the smallest node that holds all its cells, and pass over that tile.
 */
typedef struct walk_plan {
    int32_t start_x, start_z; /**< The corner of its cells that comes first. */
    int32_t root_level;
} walk_plan;

KARST_ALWAYS_INLINE walk_plan plan_walk(cell_box cells, uint32_t flips) {
    const int32_t across = cells.first_x ^ cells.last_x;
    const int32_t along = cells.first_z ^ cells.last_z;
    return (walk_plan){cells.first_x ^ (across & -(int32_t)(flips & 1)),
                       cells.first_z ^ (along & -(int32_t)(flips >> 3)),
                       highest_set_bit((uint32_t)(across | along | 1)) / 2 + 1};
}

/** By a tile's south-west cell. */
KARST_ALWAYS_INLINE bool is_first_tile(const walk_plan *plan, int32_t x, int32_t z) {
    return ((plan->start_x ^ x) | (plan->start_z ^ z)) < TILE_CELLS;
}

/** The number of the child that lies over a cell, in the node of this level that does. */
KARST_ALWAYS_INLINE uint32_t child_over(int32_t level, int32_t x, int32_t z) {
    return (uint32_t)((z >> (2 * level - 2) & 3) * 4 + (x >> (2 * level - 2) & 3));
}

/** Casts at some `cells` of the leaf at (x, z), nearest first, until one is hit. */
KARST_ALWAYS_INLINE bool cast_leaf(const karst_terrain *terrain, const clipped_ray *ray, const float *corner, int32_t x,
                                   int32_t z, uint32_t cells, uint32_t flips, karst_grid_hit *hit) {
    for (; cells; cells &= cells - 1) {
        const int32_t cell = lowest_set_bit(cells) ^ (int32_t)flips;
        if (cast_cell(terrain, ray, corner + (cell >> 2) * TILE_PITCH + (cell & 3), x + (cell & 3), z + (cell >> 2),
                      hit)) {
            return true;
        }
    }
    return false;
}

/** A ray over so few cells needs no tree. */
KARST_ALWAYS_INLINE bool are_few(cell_box cells) {
    return (uint32_t)((cells.last_x - cells.first_x) | (cells.last_z - cells.first_z)) <= 1;
}

static inline void cast_few(const karst_terrain *terrain, const clipped_ray *ray, cell_box cells, uint32_t flips,
                            karst_grid_hit *hit) {
    for (int32_t row = 0; row <= cells.last_z - cells.first_z; row++) {
        for (int32_t column = 0; column <= cells.last_x - cells.first_x; column++) {
            const int32_t x = flips & 3 ? cells.last_x - column : cells.first_x + column;
            const int32_t z = flips & 12 ? cells.last_z - row : cells.first_z + row;
            karst_window spare;
            if (cast_cell(terrain, ray, field_corner(&terrain->field, x, z, &spare), x, z, hit)) {
                return;
            }
        }
    }
}

#endif
