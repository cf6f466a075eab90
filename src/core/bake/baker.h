/**
 * The inside of a bake.
 *
 * A tile's id is a hash of everything that goes into it, and is part of its name. So a tile that exists is done,
 * whoever made it and whenever, and a new world never writes over the tiles of an old one.
 */
#ifndef KARST_CORE_BAKE_BAKER_H
#define KARST_CORE_BAKE_BAKER_H

#include "core/bake/bake.h"
#include "core/surface/terrain.h"
#include "core/tile/patch.h"

struct karst_baker {
    const karst_terrain_desc *desc;
    karst_bake_io io;
    karst_host host;
    karst_terrain *terrain; /**< A terrain without tiles, which holds the recipe, the brushes and the sculpting. */
    uint64_t water_hash;    /**< Of the network's table; 0 without one. */
    uint64_t flood_hash;
    bool has_weights;
    uint64_t grid_hash, layers_hash;

    uint64_t *ids[TILE_KIND_COUNT][WORLD_MAX_LEVEL + 1];
    karst_bake_counts counts;
};

/** The work on one place of one level, in both pyramids. */
typedef struct karst_bake_task {
    const karst_baker *baker;
    int32_t level, x, z;
    karst_tile_patch *patch; /**< At level 0. */
    uint64_t ids[TILE_KIND_COUNT];
    karst_bake_counts counts;
    karst_status status;
    karst_error error;
} karst_bake_task;

static inline karst_tile_place task_place(const karst_bake_task *task, karst_tile_kind kind) {
    return (karst_tile_place){kind, task->level, task->x, task->z};
}

static inline bool baker_has_tile(const karst_baker *baker, karst_tile_place place) {
    const karst_terrain_info *info = &baker->terrain->info;
    return (place.kind == TILE_OF_HEIGHTS || baker->has_weights) && place.level <= root_place(info, place.kind).level &&
           !region_is_empty(place_region(info, place));
}

static inline uint64_t *baker_id(const karst_baker *baker, karst_tile_place place) {
    const karst_region tiles = tiles_of_level(&baker->terrain->info, place.kind, place.level);
    return &baker->ids[place.kind][place.level][region_index(tiles, place.x, place.z)];
}

/* The tiles in the host's store. */

/** Whether the task's tile of this kind is stored already, and undamaged. If so, it is counted as kept. */
bool karst_task_is_stored(karst_bake_task *task, karst_tile_kind kind);
karst_status karst_task_store(karst_bake_task *task, karst_world_tile *tile);

/** Loads a tile that has been baked, and fills in the rest of its link from it. */
karst_status karst_baker_load(const karst_baker *baker, karst_world_tile *tile, uint8_t **bytes, karst_error *error);

/* leaf.c and reduce.c */

karst_status karst_bake_leaf(karst_bake_task *task);
karst_status karst_bake_parent(karst_bake_task *task, karst_tile_kind kind);

#endif
