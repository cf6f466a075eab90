/**
 * The caves' and volumes' part of a draw list, within a fixed amount of GPU memory however many there are.
 *
 * They are paged by chunk (cave_blocks.h), nearest to the eye first. When a chunk does not fit, the farthest ones make
 * room for it. The heightfield closes over a chunk that is not resident.
 */
#ifndef KARST_CORE_DRAW_CAVE_PAGER_H
#define KARST_CORE_DRAW_CAVE_PAGER_H

#include "core/draw/cave_blocks.h"
#include "core/draw/ground.h"

/** Chunks are resident only within a square of this many around the eye. */
enum { CAVE_WINDOW_CHUNKS = 512 };

typedef struct karst_cave_pager {
    karst_cave_listener listener;
    karst_cave_heaps heaps; /**< They have no pools while the terrain has no caves. */
    uint64_t revision;
    karst_cave_chunks chunks;
    karst_vec2 centre; /**< The cell that chunks are paged around. It follows the eye in steps. */
    double reach;      /**< No chunk this many cells from `centre` is loaded. It shrinks when memory is full. */
    bool has_work;     /**< Some chunk may need loading or updating. */
    bool throttled;    /**< The owner is behind with its own work on chunks, so they come one at a time. */
    karst_cave_draw *draws;
    size_t draw_capacity;
} karst_cave_pager;

karst_cave_pager karst_cave_pager_make(const karst_pools *pools, const karst_draw_list_desc *desc);

/** It uploads nothing, and the terrain may have been destroyed already. */
void karst_cave_pager_destroy(karst_cave_pager *pager);

/**
 * Catches up with edits, tiles and the eye, and opens the ground to match. Edits to resident chunks always show at
 * once. With `gradual`, other chunks are loaded over several frames.
 *
 * Lack of room for a chunk is no failure. After a failure, the next call starts afresh.
 */
karst_status karst_cave_pager_update(karst_cave_pager *pager, karst_ground_list *ground, karst_vec3 field_eye,
                                     bool gradual, karst_error *error);

/** Fills in the caves' part of `frame`, whose pixel error it keeps to. */
void karst_cave_pager_choose(karst_cave_pager *pager, const karst_horizon *horizon, karst_draw_frame *frame);

#endif
