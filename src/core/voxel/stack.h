/** The cave stage: meshes the stack over one square of cells, from the ground, the 3D brushes and the edited voxels. */
#ifndef KARST_CORE_VOXEL_STACK_H
#define KARST_CORE_VOXEL_STACK_H

#include "core/brush/set.h"
#include "core/surface/caves.h"
#include "core/voxel/columns.h"
#include "core/voxel/isosurface/cases.h"

/** Levels of blocks, both ends included. */
typedef struct karst_levels {
    int32_t low, high;
} karst_levels;

static inline int32_t level_of_layer(int32_t layer) {
    return (layer - (layer & (STACK_SIDE - 1))) / STACK_SIDE;
}

/** The blocks that sample any of these layers. */
static inline karst_levels levels_reading(int32_t low, int32_t high) {
    return (karst_levels){level_of_layer(low - 2), level_of_layer(high + 1)};
}

static inline bool levels_hold(karst_levels levels, int32_t level) {
    return level >= levels.low && level <= levels.high;
}

static inline karst_levels levels_union(karst_levels a, karst_levels b) {
    return (karst_levels){min_int(a.low, b.low), max_int(a.high, b.high)};
}

static inline karst_levels no_levels(void) {
    return (karst_levels){INT32_MAX, INT32_MIN};
}

static inline karst_levels all_levels(void) {
    return (karst_levels){INT32_MIN, INT32_MAX};
}

/** The columns that some stacks sample: their cells' corners, and one more all round for normals. */
static inline karst_region columns_of_stacks(karst_region stacks) {
    return samples_read_by((karst_region){stacks.x * STACK_SIDE, stacks.z * STACK_SIDE, stacks.width * STACK_SIDE,
                                          stacks.depth * STACK_SIDE});
}

/** What stacks are made from. */
typedef struct karst_cave_inputs {
    const karst_host *host;
    const karst_cube_cases *cases;
    karst_lattice samples;
    bool ignifx_edges;
    uint8_t rock_layer;

    /** Packed rows over `height_region`, which holds the stacks' columns and one more, as far as the terrain goes. */
    const float *heights;
    karst_region height_region;
    const uint8_t *holes; /**< Likewise over `hole_region`, which holds the stacks' cells. */
    karst_region hole_region;

    const karst_brush_list *brushes;
    karst_voxel_finder edits;
} karst_cave_inputs;

/**
 * Makes the stack at these indices, which is NULL where no brush or edit reaches. It shares the blocks of `old`, which
 * may be NULL, that lie outside the `stale` levels. False when memory runs out.
 */
bool karst_stack_build(const karst_cave_inputs *inputs, int32_t x, int32_t z, const karst_stack *old,
                       karst_levels stale, karst_stack **stack);

#endif
