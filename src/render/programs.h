/** Shader sources, joined from the embedded .wgsl files, and the pipelines that are made from them on first use. */
#ifndef KARST_RENDER_PROGRAMS_H
#define KARST_RENDER_PROGRAMS_H

#include "render/gpu/resources.h"

typedef enum karst_program {
    PROGRAM_SWEEP,
    PROGRAM_OCCLUDE,
    PROGRAM_DEPTH,       /**< The ground's shape alone; PROGRAM_SHADE colours it. */
    PROGRAM_DEPTH_HOLES, /**< The same, less its holes. */
    PROGRAM_FORWARD,     /**< The ground, lit as it is drawn. */
    PROGRAM_FORWARD_FAR, /**< The same, but faster, for patches beyond karst_material_far_distance(). */
    PROGRAM_DEBUG,
    PROGRAM_WALLS,
    PROGRAM_WALLS_HOLES, /**< Open where a hole reaches the edge. */
    PROGRAM_CAVES,       /**< Always lit as they are drawn: depth alone would not tell their normals and layers. */
    PROGRAM_DEBUG_CAVES,
    PROGRAM_CAVE_SHADOWS,
    PROGRAM_SHADE,
    PROGRAM_PRESENT
} karst_program;

/** All that a pipeline depends on. Leave at 0 whatever a program ignores. */
typedef struct karst_variant {
    karst_program program;
    uint32_t sample_count;
    bool forward; /**< The geometry pass lights the ground. */
    bool caves;   /**< Either of these two gives that pass a colour target. */
    WGPUTextureFormat color_format, depth_format;
    WGPUCompareFunction depth_compare;
} karst_variant;

/** Groups 0 to 2 of the passes that see the whole scene are `frame`, `ground` and `material`. */
typedef struct karst_layouts {
    WGPUBindGroupLayout frame, ground, material, light_maps, present;
    WGPUBindGroupLayout shade[2]; /**< Without and with multisampling. */
} karst_layouts;

/** Start from all zero. */
typedef struct karst_programs {
    struct karst_pipeline *pipelines;
    size_t count, capacity;
    char *hooks; /**< Owned. If not NULL, WGSL that gives PROGRAM_SHADE its karst_shade_ground(). */
} karst_programs;

/** A compute program sets `compute`, and any other `raster`. */
typedef struct karst_pipeline {
    karst_variant variant;
    WGPURenderPipeline raster;
    WGPUComputePipeline compute;
} karst_pipeline;

/** The handles are borrowed, until the programs are destroyed. */
karst_status karst_programs_get(karst_programs *programs, karst_gpu *gpu, const karst_layouts *layouts,
                                karst_variant variant, karst_pipeline *pipeline, karst_error *error);

/** The WGSL texts that a program is joined from, up to a NULL. */
const char *const *karst_program_parts(karst_program program);

/** A program's text with more after it, up to a NULL. NULL when memory runs out. */
WGPUShaderModule karst_program_module(karst_gpu *gpu, karst_variant variant, const char *const *more);

/** WGSL that those texts need beside them. */
const char *karst_device_constants(const karst_gpu *gpu);

/** Leaves them empty, and fit for use. */
void karst_programs_destroy(karst_programs *programs, karst_gpu *gpu);

#define LIT_FORMAT WGPUTextureFormat_RGBA16Float
#define DEPTH_FORMAT WGPUTextureFormat_Depth32Float

#endif
