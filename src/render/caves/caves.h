/** A terrain's caves and volumes on the GPU. One without any has nothing here. */
#ifndef KARST_RENDER_CAVES_CAVES_H
#define KARST_RENDER_CAVES_CAVES_H

#include "render/caves/gaps.h"
#include "render/caves/rim.h"
#include "render/caves/shadows.h"

/** KarstCaves in frame.wgsl. All zero without caves. */
typedef struct karst_cave_uniforms {
    karst_canopy_uniforms maps[CAVE_MAPS];
    karst_region squares;
    uint32_t table_word;
    float lamp_reach; /**< Which the frame sets. */
    uint32_t rim_word, rim_count;
} karst_cave_uniforms;

/** Start from all zero. */
typedef struct karst_drawn_caves {
    uint64_t revision;
    karst_region window;       /**< The cells whose caves are drawn. */
    karst_transform transform; /**< Under which the shadows were drawn. */
    karst_cave_pool pool;
    karst_drawn_blocks blocks;
    karst_gaps gaps;
    karst_rim rim;
    karst_cave_shadows shadows;
    karst_cave_uniforms uniforms;
} karst_drawn_caves;

/** Catches up with edits, tiles and the window. After a failure the next call starts afresh. */
karst_status karst_drawn_caves_update(karst_drawn_caves *caves, karst_gpu *gpu, const karst_terrain *terrain,
                                      karst_region window, karst_error *error);

/** Lays out the shadows, and fills in `uniforms`. */
void karst_drawn_caves_aim(karst_drawn_caves *caves, const karst_terrain *terrain, karst_vec3 eye, karst_vec3 to_sun);

/** With a pipeline set whose vertices come from karst_voxel_vertex(). */
void karst_drawn_caves_draw(const karst_drawn_caves *caves, WGPURenderPassEncoder pass,
                            const karst_viewpoint *viewpoint, double pixel_error, karst_render_stats *stats);

/** Leaves them all zero. */
void karst_drawn_caves_destroy(karst_drawn_caves *caves, karst_gpu *gpu);

#endif
