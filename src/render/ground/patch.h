/** The unit in which ground is drawn: a grid of 32 by 32 cells, each 2^level samples wide. */
#ifndef KARST_RENDER_GROUND_PATCH_H
#define KARST_RENDER_GROUND_PATCH_H

#include "core/base/region.h"
#include "karst/world.h"

enum { PATCH_SHIFT = 5, PATCH_CELLS = 1 << PATCH_SHIFT };
enum { PATCH_SIDE = PATCH_CELLS + 1, PATCH_INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

/** The step to the neighbour across each side, in the order that all arrays of sides have: south, east, north, west. */
static const int32_t SIDE_STEPS[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/** KarstPatch in terrain.wgsl. */
typedef struct karst_patch {
    float side_morphs[4];
    int32_t x, z; /**< The sample at its south-west corner. */
    uint32_t level;
    float morph;         /**< 0 is its parent's shape, and 1 its own. */
    uint32_t first_word; /**< Where the height pool holds that corner. */
    uint32_t wall_side;  /**< For a wall under the terrain's edge. */
    uint32_t padding[2];
} karst_patch;

/** Writes a cell's two triangles, with the diagonal from south-east to north-west, and returns the end of them. */
static inline uint16_t *add_patch_cell(uint16_t *indices, int column, int row) {
    static const int CORNERS[6] = {0, 1, PATCH_SIDE, 1, PATCH_SIDE + 1, PATCH_SIDE};
    for (int i = 0; i < 6; i++) {
        indices[i] = (uint16_t)(row * PATCH_SIDE + column + CORNERS[i]);
    }
    return indices + 6;
}

/** The cells under some squares of side 2^shift. It undoes region_coarsen(). */
static inline karst_region cells_under(karst_region squares, int32_t shift) {
    const int32_t side = 1 << shift;
    return (karst_region){squares.x * side, squares.z * side, squares.width * side, squares.depth * side};
}

/** The outermost row or column of a region along one side. */
static inline karst_region side_of(karst_region region, int side) {
    return (karst_region){region.x + (side == 1 ? region.width - 1 : 0), region.z + (side == 2 ? region.depth - 1 : 0),
                          side % 2 == 0 ? region.width : 1, side % 2 == 0 ? 1 : region.depth};
}

static inline bool regions_overlap(karst_region a, karst_region b) {
    return !region_is_empty(region_intersect(a, b));
}

static inline karst_region all_cells(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    return (karst_region){0, 0, info->samples_x - 1, info->samples_z - 1};
}

/** The finest levels that are in memory over all of a region. A terrain that is held whole has level 0 everywhere. */
static inline karst_world_levels resident_levels(const karst_terrain *terrain, karst_region cells) {
    const karst_world *world = karst_terrain_get_world(terrain);
    return world ? karst_world_levels_over(world, cells) : (karst_world_levels){0, 0};
}

#endif
