/** The unit in which ground is drawn: a grid of 32 by 32 cells, each 2^level samples wide. */
#ifndef KARST_CORE_DRAW_PATCH_H
#define KARST_CORE_DRAW_PATCH_H

#include "core/base/region.h"
#include "core/paging/survey.h"
#include "karst/draw.h"

enum { PATCH_SHIFT = 5, PATCH_CELLS = 1 << PATCH_SHIFT };

/** At this level a patch covers one cell of the terrain. */
enum { FINEST_LEVEL = -PATCH_SHIFT };

/** The step to the neighbour across each side, in the order that all arrays of sides have: south, east, north, west. */
static const int32_t SIDE_STEPS[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/** Cells of the terrain along a patch. */
static inline int32_t patch_span(int32_t level) {
    return 1 << (PATCH_SHIFT + level);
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
