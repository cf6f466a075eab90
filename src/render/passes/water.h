/** What the GPU holds of a terrain's lakes and rivers. */
#ifndef KARST_RENDER_PASSES_WATER_H
#define KARST_RENDER_PASSES_WATER_H

#include "render/gpu/resources.h"

/** Start from all zero. A terrain without lakes or rivers leaves it so. */
typedef struct karst_gpu_water {
    WGPUBuffer vertices, indices;
    uint32_t version;       /**< Of the draw list's batch that they hold. */
    WGPUBuffer queue;       /**< See water_mesh.wgsl. */
    WGPUBuffer bank_levels; /**< The water table around the eye, for wet banks. */
    karst_region bank_samples;
    uint64_t bank_revision; /**< Of the terrain, when those samples were read. */
} karst_gpu_water;

void karst_gpu_water_destroy(karst_gpu_water *water, karst_gpu *gpu);

#endif
