/**
 * The meshes of caves and of free-standing volumes.
 *
 * Cave meshes are part of their tile, in stacks of blocks over squares of 16 x 16 cells. Stacks and blocks never change
 * once they are made: a remeshed stack is a new one, which shares the blocks that it did not replace.
 */
#ifndef KARST_CORE_SURFACE_CAVES_H
#define KARST_CORE_SURFACE_CAVES_H

#include "core/surface/box_tree.h"
#include "core/surface/field.h"
#include "karst/volume.h"

enum { STACK_SIDE = KARST_CAVE_BLOCK_SIZE, STACK_SHIFT = SQUARE_SHIFT, STACK_CELLS = STACK_SIDE * STACK_SIDE };

/** What draws the ground of a cell. */
typedef enum karst_cell_kind {
    CELL_GROUND, /**< The heightfield. Caves may still pass under or over it. */
    CELL_COLLAR, /**< A fan of triangles with the heightfield's shape, which joins it to the voxels' vertices. */
    CELL_VOXELS
} karst_cell_kind;

/** Its vertices and indices follow it in the same allocation. */
typedef struct karst_voxel_block {
    karst_cave_block mesh; /**< Its id is 0 until queries can see it. */
    uint32_t references;
    /** Every triangle lies over one cell. Those of cell n run from `starts[n]` to before `starts[n + 1]`. */
    uint32_t starts[STACK_CELLS + 1];
} karst_voxel_block;

/** The karst_cell_kind of each of a stack's cells, and of one more cell all round. */
typedef struct karst_cell_kinds {
    uint8_t at[STACK_SIDE + 2][STACK_SIDE + 2];
} karst_cell_kinds;

struct karst_stack {
    int32_t x, z;
    karst_cell_kinds kinds;
    karst_range heights; /**< Of its blocks; from INFINITY to -INFINITY with none. */
    size_t block_count, block_capacity;
    karst_voxel_block **blocks; /**< From the lowest. */
};

enum { LEAF_TRIANGLES = 8 };

/** A block of a body, with a tree of boxes over its triangles. Its arrays follow it in the same allocation. */
typedef struct karst_body_block {
    karst_cave_block mesh;
    uint64_t order; /**< Its place on a Z-order curve, which keeps neighbours close together. */
    size_t references, bytes;
    bool is_kept; /**< An unedited mesh uses it too. `references` does not count that use. */
    karst_box_tree tree;
} karst_body_block;

/** The mesh of a body: free-standing volumes that tile, as one closed surface in the terrain's grid space. */
typedef struct karst_body {
    int32_t stack_x, stack_z;  /**< The corner from which all its vertices count. */
    karst_region cells;        /**< Under its volumes, or for what is off the terrain, the nearest. */
    karst_body_block **blocks; /**< By `order`; the leaves of `tree`. There are none while it is not in memory. */
    karst_box_tree tree;
    bool is_kept; /**< Used only in `unedited`: this mesh has been stored. */
} karst_body;

typedef struct karst_bodies {
    karst_body *items;
    size_t count;
    karst_body *unedited; /**< For each body that edits have changed: its mesh as it was created (see unedited.h). */
    size_t unedited_count;
} karst_bodies;

/** What is true of all a terrain's caves together. */
typedef struct karst_caves {
    size_t stack_count;  /**< In memory. */
    karst_region extent; /**< The indices of those stacks lie within it. It shrinks only when the last one goes. */
    karst_range heights; /**< The range of their vertices; in a world, of every stack that has been loaded. */
    karst_bodies bodies;
    uint64_t last_block_id;
} karst_caves;

/** By a stack's indices on the terrain. `tile` is the one that it lies in, or NULL. */
static inline karst_stack *tile_stack(const karst_tile *tile, int32_t x, int32_t z) {
    return tile && tile->stacks ? tile->stacks[square_index(x, z)] : NULL;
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

static inline karst_vec3 body_corner(const karst_body *body) {
    return (karst_vec3){body->stack_x * STACK_SIDE, 0, body->stack_z * STACK_SIDE};
}

/** In grid space, for a body that has blocks. */
static inline karst_box body_bounds(const karst_body *body) {
    return tree_box_moved(body->tree.nodes[1], body_corner(body));
}

/** With one reference, and room for this many vertices and triangles. NULL when memory runs out. */
karst_voxel_block *karst_voxel_block_allocate(const karst_host *host, size_t vertex_count, size_t triangle_count);

/** With no blocks. NULL when memory runs out. */
karst_stack *karst_stack_allocate(const karst_host *host, int32_t x, int32_t z);

/** Takes over a reference to a block above all its others. When memory runs out, it drops that reference. */
bool karst_stack_append(karst_stack *stack, const karst_host *host, karst_voxel_block *block);

/** Each allows NULL. */
void karst_stack_release(karst_stack *stack, const karst_host *host);
size_t karst_stack_memory(const karst_stack *stack);
uint64_t karst_stack_triangles(const karst_stack *stack);

/** Makes room for stacks in a tile, so that karst_tile_swap_stack() cannot fail. */
bool karst_tile_reserve_stacks(karst_tile *tile, const karst_host *host);

/** Puts a stack, or NULL, at these indices, and returns the one that was there. */
karst_stack *karst_tile_swap_stack(karst_tile *tile, int32_t x, int32_t z, karst_stack *stack);

/** Each updates the terrain's totals when a stack becomes visible to queries, or is taken away. NULL is allowed. */
void karst_caves_add_stack(karst_terrain *terrain, karst_stack *stack);
void karst_caves_drop_stack(karst_terrain *terrain, const karst_stack *stack);

/** Whether any stack in memory stands over some cells. */
bool karst_caves_are_over(const karst_terrain *terrain, karst_region cells);

/** Notes in a full-detail tile that is in the terrain's table which of its squares lie under bodies. */
void karst_caves_mark_bodies(karst_terrain *terrain, int32_t tile_x, int32_t tile_z);

/** Exchanges a body's mesh with `mesh`, and returns the cells under the blocks that differ. */
karst_region karst_caves_swap_body(karst_terrain *terrain, size_t index, karst_body *mesh);

/** Releases its blocks, and leaves it with none. */
void karst_body_release(karst_body *body, const karst_host *host);

/** Takes over `mesh` as a body's unedited one, unless it has one. */
void karst_bodies_keep_unedited(karst_bodies *bodies, size_t index, karst_body *mesh);
void karst_bodies_forget_unedited(karst_bodies *bodies, size_t index, const karst_host *host);

/** With its unedited mesh. */
size_t karst_body_memory(const karst_bodies *bodies, size_t index);

/** The cells under a block, or for one that is off the terrain, the nearest. */
karst_region karst_body_block_cells(const karst_terrain *terrain, const karst_body_block *block);

#endif
