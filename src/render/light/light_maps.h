/**
 * The heightfield's shadows and sky occlusion, worked out on the GPU when the ground or the sun changes
 * (light_maps.wgsl).
 *
 * Over each place, the shadow map holds the height up to which the sun is hidden and the height from which it is fully
 * seen. One sweep away from the sun finds both, however long the shadows are, and they serve for points in the air too.
 * Each light window has a shadow map and an occlusion map, stacked in the rows of two textures.
 */
#ifndef KARST_RENDER_LIGHT_LIGHT_MAPS_H
#define KARST_RENDER_LIGHT_LIGHT_MAPS_H

#include "render/gpu/timer.h"
#include "render/ground/ground.h"

/** KarstLightMap in frame.wgsl. */
typedef struct karst_light_map {
    karst_region cells;
    karst_region occluded; /**< The occlusion texels that this frame redoes. */
    uint32_t level, occlusion_level;
    uint32_t swept; /**< Whether this frame redoes its shadows. */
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
    karst_sweep sweep;   /**< As it was last run. */
    karst_vec3 scale;    /**< The terrain's at that time. */
    karst_range heights; /**< The terrain's at that time. The shadow maps store fractions of this range. */
    bool is_valid[MOST_LIGHT_WINDOWS]; /**< Whether each shadow map is for the present sun and range of heights. */
    int32_t next_window;               /**< It goes first when a frame updates only one window. */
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

/** Encodes the work that changes of sun and ground call for. Then copy `sweep` into the frame's uniforms. */
void karst_light_maps_update(karst_light_maps *maps, karst_ground *ground, const karst_environment_desc *environment,
                             const karst_light_pass *pass);

/** Makes the next update redo everything, as when the last one was never submitted. */
static inline void karst_light_maps_invalidate(karst_light_maps *maps) {
    maps->scale = (karst_vec3){0, 0, 0};
}

#endif
