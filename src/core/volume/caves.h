/**
 * The meshes that 3D brushes make, in stacks of blocks over squares of cells. The field that they come from is never
 * kept: a block samples its own from the heights and the brushes.
 */
#ifndef KARST_CORE_VOLUME_CAVES_H
#define KARST_CORE_VOLUME_CAVES_H

#include "core/base/workers.h"
#include "core/brush/brush.h"
#include "core/edit/blocks.h"
#include "core/volume/free/body.h"
#include "core/volume/isosurface/cases.h"
#include "karst/caves.h"
#include "karst/edit.h"

enum { STACK_SHIFT = 4, STACK_SIDE = KARST_CAVE_BLOCK_SIZE, STACK_CELLS = STACK_SIDE * STACK_SIDE };

/** Who draws the ground of a cell. */
typedef enum karst_cell_kind {
    CELL_GROUND, /**< The heightfield. Caves may still pass under or over it. */
    CELL_COLLAR, /**< A fan of the heightfield's own shape, which has the vertices of both its neighbours' kinds. */
    CELL_VOXELS
} karst_cell_kind;

/** Its arrays follow it in the same allocation. */
typedef struct karst_voxel_block {
    karst_cave_block mesh;
    /** Every triangle lies over one cell. Those of cell n run from `starts[n]` to before `starts[n + 1]`. */
    uint32_t starts[STACK_CELLS + 1];
} karst_voxel_block;

/** Of a stack's cells, and one more all round. */
typedef struct karst_cell_kinds {
    uint8_t at[STACK_SIDE + 2][STACK_SIDE + 2];
} karst_cell_kinds;

/** Levels of blocks, both ends included. */
typedef struct karst_levels {
    int32_t low, high;
} karst_levels;

typedef struct karst_stack {
    int32_t x, z;
    karst_levels stale; /**< Empty unless it waits to be remeshed. */
    karst_cell_kinds kinds;
    karst_range heights; /**< Of its blocks; from INFINITY to -INFINITY with none. */
    size_t block_count;
    karst_voxel_block **blocks; /**< From the lowest. */
} karst_stack;

typedef struct karst_caves {
    karst_blocks directory; /**< A pointer for each stack that a 3D brush reaches. */
    karst_stack **stacks;   /**< The same ones, in no order. */
    size_t stack_count, stack_capacity;
    karst_region extent; /**< Around them, in stacks. */
    karst_range heights;
    karst_bodies bodies;
    bool any_stale;
    karst_cube_cases cases;
} karst_caves;

/** By a stack's own indices, which are on the terrain. NULL where no 3D brush reaches. */
static inline karst_stack *caves_stack(const karst_caves *caves, int32_t x, int32_t z) {
    karst_stack *const *slot = blocks_at(&caves->directory, x, z);
    return slot ? *slot : NULL;
}

static inline const karst_stack *caves_stack_over(const karst_caves *caves, int32_t cell_x, int32_t cell_z) {
    return caves_stack(caves, cell_x >> STACK_SHIFT, cell_z >> STACK_SHIFT);
}

static inline karst_region cells_of_stacks(karst_region stacks, karst_region within) {
    return region_intersect(within, (karst_region){stacks.x * STACK_SIDE, stacks.z * STACK_SIDE,
                                                   stacks.width * STACK_SIDE, stacks.depth * STACK_SIDE});
}

static inline int32_t stack_cell_index(int32_t cell_x, int32_t cell_z) {
    return (cell_z & (STACK_SIDE - 1)) * STACK_SIDE + (cell_x & (STACK_SIDE - 1));
}

static inline bool stack_masks(const karst_stack *stack, int32_t cell_x, int32_t cell_z) {
    return stack && stack->kinds.at[(cell_z & (STACK_SIDE - 1)) + 1][(cell_x & (STACK_SIDE - 1)) + 1] != CELL_GROUND;
}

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

/** While a terrain is built, before its brushes. False when memory runs out. */
bool karst_caves_add_volumes(karst_terrain *terrain, const karst_terrain_desc *desc);

/** Gives a terrain that has none caves with no stacks yet. */
bool karst_caves_start(karst_terrain *terrain);

/** An empty one, where there is none yet. NULL when memory runs out. */
karst_stack *karst_caves_add_stack(karst_caves *caves, const karst_host *host, int32_t x, int32_t z);

/** Marks as stale what these brushes reach over some cells, before they come or go. No query's answer changes. */
bool karst_caves_expect(karst_terrain *terrain, const karst_brush_list *brushes, karst_region cells);

/** The same, for heights and holes that have changed. It cannot fail. */
void karst_caves_note(karst_terrain *terrain, const karst_change *change);

/** Remeshes what is stale, and gives the cells around it. If that fails, the rest stays whole and stale. */
karst_status karst_caves_refresh(karst_terrain *terrain, karst_workers *workers, const char *step, karst_region *cells,
                                 karst_error *error);

void karst_caves_release(karst_terrain *terrain);
size_t karst_caves_memory(const karst_caves *caves);

#endif
