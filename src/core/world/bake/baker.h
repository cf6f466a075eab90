/**
 * The inside of a bake.
 *
 * A tile's id is a hash of everything that goes into it, and is part of its name. So a tile that exists is done,
 * whoever made it and whenever, and a new world never writes over the tiles of an old one.
 */
#ifndef KARST_CORE_WORLD_BAKE_BAKER_H
#define KARST_CORE_WORLD_BAKE_BAKER_H

#include "core/terrain/terrain.h"
#include "core/world/bake/bake.h"
#include "core/world/format/tile.h"

struct karst_baker {
    const karst_terrain_desc *desc;
    karst_bake_io io;
    karst_host host;
    karst_host serial_host; /**< For work within one task. */
    /** It has no tiles: only the grid, the rules, the brushes in the order in which they apply, and the sculpting. */
    karst_terrain *recipe;
    karst_noise_desc noise;
    const float *whole; /**< The source, when it is in memory. */
    float *own_whole;
    double step; /**< A power of two that heights are rounded to, or 0. */
    bool has_weights;

    uint64_t grid_hash, noise_hash, layers_hash;
    uint64_t *brush_hashes; /**< By id, less 1. */

    uint64_t *ids[TILE_KIND_COUNT][WORLD_MAX_LEVEL + 1];
    karst_bake_counts counts;
};

/** The work on one place of one level, in both pyramids. */
typedef struct karst_bake_task {
    const karst_baker *baker;
    int32_t level, x, z;
    uint64_t ids[TILE_KIND_COUNT];
    karst_bake_counts counts;
    karst_status status;
    karst_error error;
} karst_bake_task;

static inline karst_tile_place task_place(const karst_bake_task *task, karst_tile_kind kind) {
    return (karst_tile_place){kind, task->level, task->x, task->z};
}

static inline bool baker_has_tile(const karst_baker *baker, karst_tile_place place) {
    const karst_terrain_info *info = &baker->recipe->info;
    return (place.kind == TILE_OF_HEIGHTS || baker->has_weights) && place.level <= root_place(info, place.kind).level &&
           !region_is_empty(place_region(info, place));
}

static inline uint64_t *baker_id(const karst_baker *baker, karst_tile_place place) {
    const karst_region tiles = tiles_of_level(&baker->recipe->info, place.kind, place.level);
    return &baker->ids[place.kind][place.level][region_index(tiles, place.x, place.z)];
}

/* recipe.c */

/** Whether the source is made as it is needed, and so is the same whenever its description is. */
static inline bool source_is_generated(const karst_baker *baker) {
    return !baker->whole && !baker->io.read_heights;
}

karst_status karst_baker_read_source(const karst_baker *baker, karst_region samples, float *heights,
                                     karst_error *error);

/* hashes.c */

/** Hashes what many tiles share. False when memory runs out. */
bool karst_baker_hash_recipe(karst_baker *baker);
uint64_t karst_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t karst_hash_brushes(const karst_baker *baker, uint64_t hash, const karst_brush_list *brushes);
uint64_t karst_hash_blocks(uint64_t hash, const karst_blocks *blocks, karst_region region);

/** Part of an array that holds a grid row by row. */
uint64_t karst_hash_rows(uint64_t hash, const void *items, size_t item_bytes, int32_t columns, karst_region region);

/* shelf.c: the tiles in the host's store. */

/** Whether the task's tile of this kind is there and whole. It counts one that is. */
bool karst_task_finds_done(karst_bake_task *task, karst_tile_kind kind);
karst_status karst_task_store(karst_bake_task *task, karst_world_tile *tile);

/** The bytes of a tile that has been baked, which also complete its link. */
karst_status karst_baker_load(const karst_baker *baker, karst_world_tile *tile, uint8_t **bytes, karst_error *error);

/* leaf.c and reduce.c */

karst_status karst_bake_leaf(karst_bake_task *task);
karst_status karst_bake_parent(karst_bake_task *task, karst_tile_kind kind);

#endif
