/**
 * Draws a terrain's caves and volumes, within a fixed amount of GPU memory however many there are.
 *
 * They are paged by chunk (chunk.h), nearest to the eye first. When a chunk does not fit, the farthest ones make room
 * for it. The heightfield closes over a chunk that is not resident, and rim.h seals the caves that lead into it.
 */
#ifndef KARST_RENDER_CAVES_CAVES_H
#define KARST_RENDER_CAVES_CAVES_H

#include "render/caves/rim.h"
#include "render/caves/shadows.h"
#include "render/ground/ground.h"

/** Start from all zero. It stays so while the terrain has no caves. */
typedef struct karst_cave_pager {
    uint64_t revision;
    karst_cave_chunks chunks;
    karst_cave_heaps heaps;
    karst_vec2 centre; /**< The cell that chunks are paged around. It follows the eye in steps. */
    double reach;      /**< No chunk this many cells from `centre` is loaded. It shrinks when memory is full. */
    bool has_work;     /**< Some chunk may need loading or updating. */
    uint32_t table_word;
    karst_rim rim;
    karst_cave_shadows shadows;
    karst_cave_uniforms uniforms;
} karst_cave_pager;

/**
 * Catches up with edits, tiles and the eye, between karst_ground_begin_frame() and karst_ground_prepare(). Edits to
 * resident chunks always show at once. While time advances, other chunks are loaded over several frames.
 *
 * Lack of room for a chunk is no failure. After a failure, the next call starts afresh.
 */
karst_status karst_cave_pager_update(karst_cave_pager *pager, karst_gpu *gpu, karst_ground *ground,
                                     karst_vec3 field_eye, karst_error *error);

/** Lays out the shadow maps, and fills in `uniforms`. `eye` and `to_sun` are in world space. */
void karst_cave_pager_aim(karst_cave_pager *pager, const karst_terrain *terrain, karst_vec3 eye, karst_vec3 to_sun);

/** With a pipeline set whose vertices come from karst_voxel_vertex(). */
void karst_cave_pager_draw(const karst_cave_pager *pager, WGPURenderPassEncoder pass, const karst_viewpoint *viewpoint,
                           double pixel_error, karst_render_stats *stats);

/** Leaves it all zero. The terrain may have been destroyed already. */
void karst_cave_pager_destroy(karst_cave_pager *pager, karst_gpu *gpu);

#endif
