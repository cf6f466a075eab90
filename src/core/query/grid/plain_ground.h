/** Finding the cell under one place, for kernels. Plain ground is away from the edge, in memory, and under no caves. */
#ifndef KARST_CORE_QUERY_GRID_PLAIN_GROUND_H
#define KARST_CORE_QUERY_GRID_PLAIN_GROUND_H

#include "core/query/grid/places.h"
#include "core/surface/terrain.h"

/** NULL where the tile is absent, or may have caves over the cell. */
KARST_ALWAYS_INLINE const karst_tile *plain_tile(const karst_field *field, bool has_caves, uint32_t x, uint32_t z) {
    const karst_tile *tile = field->tiles.rows[z >> TILE_SHIFT][x >> TILE_SHIFT];
    return KARST_RARELY(!tile || (has_caves && tile_may_have_caves(tile, (int32_t)x, (int32_t)z))) ? NULL : tile;
}

typedef struct plain_cell {
    uint32_t x, z;
    const karst_tile *tile;
    pair within;
} plain_cell;

/** False where the ground is not plain. */
KARST_ALWAYS_INLINE bool locate_one(const karst_terrain *terrain, double x, double z, plain_cell *cell) {
    pair grid;
    if (KARST_RARELY(!placement_pair_to_grid(&terrain->placement, (pair){x, z}, &grid))) {
        return false;
    }
    cell->within = pair_split(grid, &cell->x, &cell->z);
    const karst_tile *tile = plain_tile(&terrain->field, terrain->has_caves, cell->x, cell->z);
    if (!tile) {
        return false;
    }
    cell->tile = tile;
    return true;
}

/** The south-west one. */
KARST_ALWAYS_INLINE const float *plain_corner(const plain_cell *cell) {
    return tile_sample(cell->tile, 0, 0) + ((cell->z & TILE_MASK) * TILE_PITCH + (cell->x & TILE_MASK));
}

/** In world space. */
KARST_ALWAYS_INLINE double plain_height(const karst_terrain *terrain, const plain_cell *cell) {
    const float *corner = plain_corner(cell);
    const double height = terrain->info.surface == KARST_SURFACE_TRIANGLES
                              ? cell_triangles(corner, cell->within)
                              : cell_bilinear(corner, PAIR_LANE(cell->within, 0), PAIR_LANE(cell->within, 1));
    return placement_world_height(&terrain->placement, height);
}

#endif
