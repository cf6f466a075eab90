/** Free-standing volumes. Those that tile are one body, with one lattice and one closed mesh. */
#ifndef KARST_CORE_VOXEL_BODY_BODY_H
#define KARST_CORE_VOXEL_BODY_BODY_H

#include "core/base/arena.h"
#include "core/base/workers.h"
#include "core/voxel/sampler.h"

/** One volume. */
typedef struct karst_body_tile {
    karst_voxel_box box;
    double fill_height;
    uint8_t layer;
} karst_body_tile;

/** What a body is before brushes and edits. It never changes. */
typedef struct karst_body_shape {
    karst_volume_desc desc; /**< Of its first volume. */
    karst_free_lattice lattice;
    karst_lattice ground;     /**< The terrain's samples. */
    int32_t stack_x, stack_z; /**< The corner from which all its vertices count. */
    karst_box bounds;         /**< Around its volumes, in the terrain's grid space. */
    karst_region cells;       /**< Under those bounds, or for what is off the terrain, the nearest. */
    karst_body_tile *tiles;
    size_t tile_count;
} karst_body_shape;

/** Points around a block that decide it: one for normals, one for smoothing, and the width of a crumb. */
static inline int32_t body_margin(const karst_body_shape *shape) {
    return 2 + (int32_t)shape->desc.crumb_size;
}

/** Its lattice, and the one point all round that smoothing reads. */
static inline karst_voxel_box body_voxels(const karst_body_shape *shape) {
    const karst_region columns = shape->lattice.samples.grid;
    return (karst_voxel_box){{-1, -1, -1}, {columns.width, shape->lattice.layer_count, columns.depth}};
}

/** The error's pointer counts from the document. */
karst_status karst_volumes_check(const karst_terrain_desc *desc, karst_error *error);

/** Voxels along each side of a checked volume, and their size in metres. */
double karst_volume_voxels(const karst_volume_desc *desc, double counts[3]);

bool karst_volume_takes(const karst_volume_desc *volume, const karst_brush_desc *brush);

/** The part of a brush on a body's lattice, which has no prisms if the body does not take it. False when memory runs
 * out. */
static inline bool karst_solid_in_body(karst_solid *solid, const karst_brush_desc *desc, const karst_body_shape *shape,
                                       const karst_host *host) {
    *solid = (karst_solid){0};
    return !karst_volume_takes(&shape->desc, desc) || karst_solid_make_free(solid, desc, &shape->lattice, host);
}

/** Groups a checked description's volumes into bodies. NULL when memory runs out. */
karst_body_shape *karst_body_shapes_make(const karst_terrain_desc *desc, const karst_lattice *ground,
                                         karst_arena *arena, size_t *count);

/** What a body's mesh is made from. */
typedef struct karst_body_inputs {
    const karst_cube_cases *cases;
    const karst_body_shape *shape;
    const karst_brush_list *brushes; /**< Those that it takes. */
    karst_voxel_finder edits;
} karst_body_inputs;

/** The brushes of a body's inputs, on its own lattice. */
typedef struct karst_body_solids {
    karst_solid *items;
    size_t count, capacity;
} karst_body_solids;

/** Start from all zeros. False when memory runs out; release them either way. */
bool karst_body_solids_make(karst_body_solids *solids, const karst_body_inputs *inputs, const karst_host *host);
void karst_body_solids_release(karst_body_solids *solids, const karst_host *host);

/**
 * Makes a mesh that shares the blocks of `old`, but for those that read any of the `stale` voxels. With a `step` name
 * it reports progress. Release `mesh` even when this fails.
 */
karst_status karst_body_build(const karst_body_inputs *inputs, const karst_body *old, const karst_voxel_box *stale,
                              size_t stale_count, karst_workers *workers, const char *step, karst_body *mesh,
                              karst_error *error);

/** Puts the sampler around a block, and finds the solids there. False when memory runs out. */
bool karst_body_move_sampler(karst_sampler *sampler, const karst_body_solids *solids, int32_t x, int32_t level,
                             int32_t z);

/** Fills the sampler's field with the volumes' own rock and the brushes, and no edits. */
void karst_body_sample_unedited(const karst_body_shape *shape, karst_sampler *sampler);

/** Fills it with the finished field. False when there can be no surface there. */
bool karst_body_sample(const karst_body_shape *shape, karst_sampler *sampler);

/** Meshes that field; the block is NULL when empty. False when memory runs out. */
bool karst_body_mesh(const karst_body_inputs *inputs, karst_sampler *sampler, karst_body_block **block);

#endif
