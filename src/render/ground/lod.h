/**
 * Which patches of ground to draw: a quadtree that splits where the mesh would stray too far on screen.
 *
 * A patch is 32 by 32 cells, each 2^level samples wide. As the eye nears, a node gives way to its four children, whose
 * odd vertices then slide out from their even neighbours (Strugar, "Continuous Distance-Dependent Level of Detail",
 * 2009). A node's error and box enclose those of its children and of their neighbours, so all the nodes around it have
 * finished morphing before it starts. Along a shared side two patches take the lesser morph, so no crack can open.
 *
 * In a baked world only the tiles in memory have nodes (tile_nodes.c). A node there splits once the finer tile has
 * come and the nodes around it have finished, and then no faster than the clock lets it.
 */
#ifndef KARST_RENDER_GROUND_LOD_H
#define KARST_RENDER_GROUND_LOD_H

#include "core/base/region.h"
#include "karst/edit.h"
#include "karst/world.h"
#include "render/ground/viewpoint.h"

enum { PATCH_CELLS = 32, PATCH_SHIFT = 5, MAX_LOD_LEVELS = 14, LOD_LOOKS_DOWN = 3 };
enum { PATCH_SIDE = PATCH_CELLS + 1, PATCH_INDICES = 6 * PATCH_CELLS * PATCH_CELLS };

/** Two triangles, with the diagonal from south-east to north-west. */
static inline uint16_t *add_patch_cell(uint16_t *indices, int column, int row) {
    static const int CORNERS[6] = {0, 1, PATCH_SIDE, 1, PATCH_SIDE + 1, PATCH_SIDE};
    for (int i = 0; i < 6; i++) {
        indices[i] = (uint16_t)(row * PATCH_SIDE + column + CORNERS[i]);
    }
    return indices + 6;
}

/** KarstPatch in terrain.wgsl. Sides go south, east, north, west. */
typedef struct karst_patch {
    float side_morphs[4];
    int32_t x, z; /**< The sample at its south-west corner. */
    uint32_t level;
    float morph;         /**< 0 is its parent's shape, and 1 its own. */
    uint32_t first_word; /**< Where the height pool holds that corner. */
    uint32_t wall_side;  /**< For a wall under the terrain's edge. */
    uint32_t padding[2];
} karst_patch;

typedef struct karst_lod_node {
    /** Local metres that its mesh strays from the samples at most, then the same for the worst of each level below. */
    float errors[LOD_LOOKS_DOWN + 1];
    float low, high;
    float outer_error, outer_low, outer_high; /**< Enclosing those of its children and their neighbours. */
    bool pinned;                              /**< Caves meet the ground in or beside it, so it is always split. */
} karst_lod_node;

typedef struct karst_tile_node {
    karst_lod_node node;
    bool has_finer;       /**< The tile of its children is in memory. */
    float split, ceiling; /**< As last chosen, and the most that the clock allows in this frame. */
    uint32_t chosen_in;   /**< The selection that `split` is from. */
    double chosen_at;     /**< On the clock. */
} karst_tile_node;

enum { TILE_NODES_SHIFT = 3, TILE_NODES_SIDE = 1 << TILE_NODES_SHIFT };

typedef struct karst_node_tile {
    int32_t x, z;
    karst_tile_node nodes[TILE_NODES_SIDE][TILE_NODES_SIDE];
} karst_node_tile;

typedef struct karst_lod {
    const karst_terrain *terrain;
    const karst_world *world; /**< NULL for a terrain that is held whole. */
    const karst_host *host;
    double clock; /**< A world's node takes one unit of it to split. */
    uint32_t selection;
    int32_t top; /**< The coarsest level, of at most 4 by 4 patches. */
    struct karst_lod_level {
        int32_t columns, rows;
        karst_lod_node *nodes;   /**< None at level 0, which has no error and never splits. */
        karst_node_tile **tiles; /**< In place of `nodes` in a world, row by row. */
        size_t tile_count, tile_capacity;
    } levels[MAX_LOD_LEVELS];
} karst_lod;

/** The tree is empty until its first update. */
karst_status karst_lod_create(karst_lod *lod, const karst_terrain *terrain, const karst_host *host, karst_error *error);
void karst_lod_destroy(karst_lod *lod);

karst_status karst_lod_update(karst_lod *lod, karst_region changed_samples, karst_error *error);

/** The same for a world, after tiles of `level` have come or gone. */
karst_status karst_lod_follow_tiles(karst_lod *lod, karst_region changed_samples, int32_t level, karst_error *error);

/** NULL where a world has no tile in memory. */
karst_tile_node *karst_lod_tile_node(const karst_lod *lod, int32_t level, int32_t x, int32_t z);

/** Sets a node's outer error and heights from its own, and from those of the level below. */
void karst_lod_enclose(const karst_lod *lod, int32_t level, int32_t x, int32_t z);

static inline karst_region all_nodes(const karst_lod *lod, int32_t level) {
    return (karst_region){0, 0, lod->levels[level].columns, lod->levels[level].rows};
}

/** Writes patches roughly from near to far. Returns their number, or more than `capacity` when they do not fit. */
size_t karst_lod_select(karst_lod *lod, const karst_viewpoint *viewpoint, double pixel_error, karst_patch *patches,
                        size_t capacity);

/** In field space. It holds the patch at any stage of morphing. */
karst_box karst_lod_patch_box(const karst_lod *lod, const karst_patch *patch);

/** Local metres by which the walls under the terrain's edge reach below its lowest sample, and past all caves. */
double karst_wall_depth(const karst_terrain *terrain);

#endif
