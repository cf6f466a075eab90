/**
 * The heightfield's shadows and sky occlusion, worked out on the GPU when the ground or the sun changes
 * (light_maps.wgsl).
 *
 * Over each place, the shadow map holds the height up to which the sun is hidden and the height from which it is fully
 * seen. One sweep away from the sun finds both, however long the shadows are, and they serve for points in the air too.
 * Each light window has a shadow map and an occlusion map, one after the other in a buffer.
 */
#ifndef KARST_RENDER_PASSES_LIGHT_MAPS_H
#define KARST_RENDER_PASSES_LIGHT_MAPS_H

#include "render/ground/ground.h"
#include "render/wgsl_layouts.h"

typedef struct karst_light_maps {
    WGPUBuffer buffer;
    karst_sweep sweep;   /**< As it was last run. */
    karst_vec3 scale;    /**< The terrain's at that time. */
    karst_range heights; /**< The terrain's at that time. The shadow maps store fractions of this range. */
    bool is_valid[MOST_LIGHT_WINDOWS]; /**< Whether each shadow map is for the present sun and range of heights. */
    int32_t next_window;               /**< It goes first when a frame updates only one window. */
} karst_light_maps;

/** Destroy them even after a failure. */
karst_status karst_light_maps_create(karst_light_maps *maps, karst_gpu *gpu, const karst_gpu_ground *ground,
                                     karst_error *error);
void karst_light_maps_destroy(karst_light_maps *maps, karst_gpu *gpu);

#endif
