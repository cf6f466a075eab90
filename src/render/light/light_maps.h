/**
 * What the ground hides of the sun and of the sky, worked out on the GPU when either changes (light_maps.wgsl).
 *
 * The shadow map holds, over each place, the height up to which the sun is hidden and that from which it is whole.
 * One sweep away from the sun finds them, however long the shadows, and they serve for points in the air too.
 * Each of the ground's light windows has such a map and one of the sky, in rows of their own of the two textures.
 */
#ifndef KARST_RENDER_LIGHT_LIGHT_MAPS_H
#define KARST_RENDER_LIGHT_LIGHT_MAPS_H

#include "render/gpu/timer.h"
#include "render/ground/ground.h"

/** KarstLightMap in frame.wgsl. */
typedef struct karst_light_map {
    karst_region cells;
    karst_region occluded; /**< The texels that this frame redoes. */
    uint32_t level, occlusion_level;
    uint32_t swept; /**< By this frame. */
    uint32_t padding;
} karst_light_map;

/** KarstSweep in frame.wgsl. */
typedef struct karst_sweep {
    float to_sun[3], shear;
    uint32_t swapped, flipped;
    float umbra_drop, penumbra_drop;
    int32_t first, count, shadow_rows, occlusion_rows;
    karst_light_map maps[MOST_LIGHT_WINDOWS];
} karst_sweep;

typedef struct karst_light_maps {
    karst_texture shadows, occlusion;
    karst_sweep sweep;                /**< As last run. */
    karst_vec3 scale;                 /**< Of the terrain, then. */
    bool has_sun[MOST_LIGHT_WINDOWS]; /**< Whether each map was swept under that sun. */
    int32_t turn;                     /**< The window that is first in line, when a frame mends only one. */
} karst_light_maps;

WGPUBindGroupLayout karst_light_maps_layout(karst_gpu *gpu);

/** Destroy them even after a failure. */
karst_status karst_light_maps_create(karst_light_maps *maps, karst_gpu *gpu, const karst_ground *ground,
                                     karst_error *error);
void karst_light_maps_destroy(karst_light_maps *maps, karst_gpu *gpu);

typedef struct karst_light_pass {
    WGPUCommandEncoder encoder;
    karst_timer *timer;
    WGPUComputePipeline sweep, occlude;
    karst_gpu *gpu;
    WGPUBindGroupLayout layout;
    WGPUBuffer frame_uniforms, cave_pool;
} karst_light_pass;

/** Encodes whatever the sun and the ground's edits have made necessary. `sweep` must then reach the frame's uniforms.
 */
void karst_light_maps_update(karst_light_maps *maps, karst_ground *ground, const karst_environment_desc *environment,
                             const karst_light_pass *pass);

/** Makes the next update redo everything, as when the last one was never submitted. */
static inline void karst_light_maps_forget(karst_light_maps *maps) {
    maps->scale = (karst_vec3){0, 0, 0};
}

#endif
