/** Shader programs, joined from the embedded .wgsl files, and the pipelines that are made from them on first use. */
#ifndef KARST_RENDER_FRAME_PROGRAMS_H
#define KARST_RENDER_FRAME_PROGRAMS_H

#include "render/gpu/resources.h"

#define LIT_FORMAT WGPUTextureFormat_RGBA16Float
#define SHADOW_FORMAT WGPUTextureFormat_Depth16Unorm
#define DEPTH_FORMAT WGPUTextureFormat_Depth32Float

extern const char karst_frame_wgsl[], karst_terrain_wgsl[], karst_voxels_wgsl[], karst_gaps_wgsl[], karst_sky_wgsl[],
    karst_clouds_wgsl[], karst_canopy_wgsl[], karst_cave_light_wgsl[], karst_light_wgsl[], karst_lamps_wgsl[],
    karst_air_wgsl[], karst_picture_wgsl[], karst_host_wgsl[], karst_layer_weights_wgsl[], karst_triplanar_wgsl[],
    karst_layers_wgsl[], karst_material_wgsl[], karst_relief_wgsl[], karst_water_samples_wgsl[], karst_raster_wgsl[];

/** The files that programs have in common. Each list needs those before it. */
#define WGSL_GROUND karst_frame_wgsl, karst_terrain_wgsl
#define WGSL_CAVES karst_voxels_wgsl, karst_gaps_wgsl
#define WGSL_LIGHT                                                                                                     \
    karst_sky_wgsl, karst_clouds_wgsl, karst_canopy_wgsl, karst_cave_light_wgsl, karst_light_wgsl, karst_lamps_wgsl,   \
        karst_air_wgsl
#define WGSL_MATERIAL                                                                                                  \
    karst_layer_weights_wgsl, karst_triplanar_wgsl, karst_layers_wgsl, karst_material_wgsl, karst_relief_wgsl

/** What a program has at one of its four bind groups. */
typedef enum karst_group {
    GROUP_NONE,
    GROUP_FRAME, /**< Group 0 of frame.wgsl and WGSL_LIGHT. */
    GROUP_SKY, /**< The same without its storage buffers, of which a stage may have only 8: for frame.wgsl and sky.wgsl.
                */
    GROUP_GROUND,     /**< Group 1 of terrain.wgsl. */
    GROUP_MATERIAL,   /**< Group 2 of WGSL_MATERIAL. */
    GROUP_EMPTY,      /**< Fills a group that a program does not read. */
    GROUP_ACTOR_PART, /**< Group 2 of actor.wgsl, which each draw sets. */
    GROUP_OWN         /**< The program's `bindings`. */
} karst_group;

enum { MOST_PROGRAM_PARTS = 28, MOST_OWN_BINDINGS = 12 };

/** A constant that a pass defines beside its code. Its address identifies it. */
typedef struct karst_program {
    const char *compute;           /**< The entry point of a compute program. */
    const char *vertex, *fragment; /**< The entry points of a render program. `fragment` may be NULL. */
    const char *parts[MOST_PROGRAM_PARTS];
    karst_group groups[4];
    /** Of GROUP_OWN. BIND_TEXELS_MULTISAMPLED is KarstSamples in WGSL, and so BIND_TEXELS with one sample a pixel. */
    karst_binding_kind bindings[MOST_OWN_BINDINGS];
    bool has_hooks; /**< It calls karst_shade_ground(), which a user's surface shader may define. */
} karst_program;

/** The ground as it is lit while it is rasterised, and the shade pass. Other programs extend their text. */
extern const karst_program karst_forward_program, karst_shade_program;

/** All that a pipeline depends on. Leave at 0 whatever a program ignores. */
typedef struct karst_variant {
    const karst_program *program;
    uint32_t sample_count; /**< KARST_SAMPLES in WGSL. */
    bool forward;          /**< KARST_FORWARD: the geometry pass lights the ground. */
    bool caves;            /**< KARST_CAVES. */
    bool relief;           /**< KARST_RELIEF: some layer has it. */
    WGPUTextureFormat color_format, depth_format;
    WGPUCompareFunction depth_compare; /**< Default Greater. */
    bool two_sided;
    bool blended;         /**< Its colours are premultiplied, and go over those of the target. */
    bool read_only_depth; /**< It tests depth and writes none. */
} karst_variant;

/** The layouts of the groups that programs share. */
typedef struct karst_layouts {
    WGPUBindGroupLayout frame, sky, ground, material, actor_part, empty;
} karst_layouts;

/** A compute program sets `compute`, and any other `raster`. */
typedef struct karst_pipeline {
    karst_variant variant;
    WGPURenderPipeline raster;
    WGPUComputePipeline compute;
    WGPUBindGroupLayout own_layout; /**< Of GROUP_OWN, if it has that. */
} karst_pipeline;

/** A cache of pipelines. Start from all zero. */
typedef struct karst_programs {
    karst_pipeline *pipelines;
    size_t count, capacity;
    char *hooks; /**< Owned. If not NULL, WGSL that defines karst_shade_ground(). */
} karst_programs;

/** The handles are borrowed, until the programs are destroyed. */
karst_status karst_programs_get(karst_programs *programs, karst_gpu *gpu, const karst_layouts *layouts,
                                karst_variant variant, karst_pipeline *pipeline, karst_error *error);

/** Leaves the cache empty, and ready to be used again. */
void karst_programs_destroy(karst_programs *programs, karst_gpu *gpu);

/** The number of bindings in a program's GROUP_OWN. */
size_t karst_own_binding_count(const karst_program *program);

/** A program's whole text, from the host's allocator. NULL when memory runs out. */
char *karst_program_source(const karst_gpu *gpu, karst_variant variant);

/** WGSL that a program's parts need beside them. */
const char *karst_device_constants(const karst_gpu *gpu);

#endif
