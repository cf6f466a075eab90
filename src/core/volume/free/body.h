/** A body is the free-standing volumes that tile, as one lattice. Its triangles are kept in the terrain's grid space.
 */
#ifndef KARST_CORE_VOLUME_FREE_BODY_H
#define KARST_CORE_VOLUME_FREE_BODY_H

#include "core/base/workers.h"
#include "core/brush/brush.h"
#include "core/volume/free/box_tree.h"
#include "core/volume/sampler.h"
#include "karst/volume.h"

enum { LEAF_TRIANGLES = 8 };

/** One volume. */
typedef struct karst_body_tile {
    karst_voxel_box box;
    double fill_height;
    uint8_t layer;
} karst_body_tile;

/** Block n meshes the voxels after lattice points 16n to 16n + 15. The first is -1, for the cap before point 0. */
typedef struct karst_block_place {
    int32_t x, level, z;
} karst_block_place;

/** Its arrays follow it in the same allocation. */
typedef struct karst_body_block {
    karst_cave_block mesh;
    uint64_t order; /**< Of its place, along a curve that keeps neighbours near. */
    size_t bytes;
    karst_box_tree tree;
} karst_body_block;

typedef struct karst_body {
    karst_volume_desc desc; /**< Of its first volume. */
    karst_free_lattice lattice;
    int32_t stack_x, stack_z; /**< The corner from which all its vertices count. */
    karst_body_tile *tiles;
    size_t tile_count;
    karst_body_block **blocks; /**< By `order`; the leaves of `tree`. */
    karst_box_tree tree;
    karst_voxel_box *stale;
    size_t stale_count, stale_capacity;
} karst_body;

typedef struct karst_bodies {
    karst_body *items;
    size_t count;
} karst_bodies;

static inline karst_vec3 body_corner(const karst_body *body) {
    return (karst_vec3){body->stack_x * KARST_CAVE_BLOCK_SIZE, 0, body->stack_z * KARST_CAVE_BLOCK_SIZE};
}

/** In grid space, for a body that has blocks. */
static inline karst_box body_bounds(const karst_body *body) {
    return tree_box_moved(body->tree.nodes[1], body_corner(body));
}

/** Points around a block that decide it: one for normals, one for smoothing, and the width of a crumb. */
static inline int32_t body_margin(const karst_body *body) {
    return 2 + (int32_t)body->desc.crumb_size;
}

/** The error's pointer counts from the document. */
karst_status karst_volumes_check(const karst_terrain_desc *desc, karst_error *error);

/** Voxels along each side of a checked volume, and their size in metres. */
double karst_volume_voxels(const karst_volume_desc *desc, double counts[3]);

bool karst_volume_takes(const karst_volume_desc *volume, const karst_brush_desc *brush);

/** Groups a checked description's volumes, all stale. False when memory runs out; release them either way. */
bool karst_bodies_make(karst_bodies *bodies, karst_terrain *terrain, const karst_terrain_desc *desc);
void karst_bodies_release(karst_bodies *bodies, const karst_host *host);
size_t karst_bodies_memory(const karst_bodies *bodies);

/** Marks as stale what a brush reaches. */
bool karst_body_expect(karst_body *body, const karst_host *host, const karst_brush_desc *brush);

/** Remeshes all that is stale, or nothing, and adds the nearest cells to `cells`. */
karst_status karst_body_refresh(karst_body *body, karst_terrain *terrain, karst_workers *workers, const char *step,
                                karst_region *cells, karst_error *error);

/** The cells under a block, or for one that is off the terrain, the nearest. */
karst_region karst_body_block_cells(const karst_terrain *terrain, const karst_body_block *block);

/** Fills the sampler's field where it stands. False when there can be no surface there. */
bool karst_body_sample(const karst_body *body, karst_sampler *sampler);

/** Meshes that field; the block is NULL when empty. False when memory runs out. */
bool karst_body_mesh(const karst_body *body, const karst_terrain *terrain, karst_sampler *sampler,
                     karst_body_block **block);

#endif
