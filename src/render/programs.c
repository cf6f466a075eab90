#include "render/programs.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "render/caves/shadows.h"

#include <string.h>

extern const char karst_air_wgsl[], karst_canopy_wgsl[], karst_debug_wgsl[], karst_forward_wgsl[], karst_frame_wgsl[],
    karst_geometry_wgsl[], karst_light_wgsl[], karst_light_maps_wgsl[], karst_layers_wgsl[], karst_material_wgsl[],
    karst_no_hooks_wgsl[], karst_paint_wgsl[], karst_triplanar_wgsl[], karst_present_wgsl[], karst_sea_wgsl[],
    karst_shade_wgsl[], karst_sky_wgsl[], karst_terrain_wgsl[], karst_gaps_wgsl[], karst_cave_light_wgsl[],
    karst_voxels_wgsl[], karst_cave_shadows_wgsl[], karst_rim_wgsl[];

enum { MOST_PARTS = 20 };

#define GROUND karst_frame_wgsl, karst_terrain_wgsl
#define CAVES karst_voxels_wgsl, karst_gaps_wgsl
#define MATERIAL karst_paint_wgsl, karst_triplanar_wgsl, karst_layers_wgsl, karst_material_wgsl
#define LIT_GROUND GROUND, CAVES, karst_sky_wgsl, karst_canopy_wgsl, karst_cave_light_wgsl, karst_light_wgsl, MATERIAL

static const struct recipe {
    const char *first_entry, *fragment_entry;
    const char *parts[MOST_PARTS];
} RECIPES[] = {
    [PROGRAM_SWEEP] = {"sweep_shadows", NULL, {GROUND, karst_gaps_wgsl, karst_light_maps_wgsl}},
    [PROGRAM_OCCLUDE] = {"occlude_sky", NULL, {GROUND, karst_gaps_wgsl, karst_light_maps_wgsl}},
    [PROGRAM_DEPTH] = {"karst_shape_vertex", NULL, {GROUND, CAVES, karst_geometry_wgsl}},
    [PROGRAM_DEPTH_HOLES] = {"karst_ground_vertex", "karst_cut_holes", {GROUND, CAVES, karst_geometry_wgsl}},
    [PROGRAM_FORWARD] = {"karst_ground_vertex",
                         "karst_ground_fragment",
                         {LIT_GROUND, karst_geometry_wgsl, karst_forward_wgsl}},
    [PROGRAM_FORWARD_FAR] = {"karst_ground_vertex",
                             "karst_far_ground_fragment",
                             {LIT_GROUND, karst_geometry_wgsl, karst_forward_wgsl}},
    [PROGRAM_DEBUG] = {"debug_vertex", "debug_fragment", {GROUND, CAVES, karst_debug_wgsl}},
    [PROGRAM_WALLS] = {"karst_edge_vertex", NULL, {GROUND, CAVES, karst_geometry_wgsl}},
    [PROGRAM_WALLS_HOLES] = {"karst_cut_edge_vertex", "karst_cut_edge", {GROUND, CAVES, karst_rim_wgsl}},
    [PROGRAM_CAVES] = {"karst_cave_vertex",
                       "karst_cave_fragment",
                       {LIT_GROUND, karst_geometry_wgsl, karst_forward_wgsl}},
    [PROGRAM_DEBUG_CAVES] = {"debug_cave_vertex", "debug_cave_fragment", {GROUND, CAVES, karst_debug_wgsl}},
    [PROGRAM_CAVE_SHADOWS] = {"cave_shadow_vertex", NULL, {GROUND, CAVES, karst_cave_shadows_wgsl}},
    [PROGRAM_SHADE] = {"shade", NULL, {LIT_GROUND, karst_air_wgsl, karst_sea_wgsl, karst_shade_wgsl}},
    [PROGRAM_PRESENT] = {"present_vertex", "present_color", {karst_frame_wgsl, karst_present_wgsl}},
};

const char *const *karst_program_parts(karst_program program) {
    return RECIPES[program].parts;
}

const char *karst_device_constants(const karst_gpu *gpu) {
    return gpu->info.software ? "const KARST_SOFTWARE = true;\n" : "const KARST_SOFTWARE = false;\n";
}

/** NULL when memory runs out. */
static char *join_source(const karst_gpu *gpu, const karst_variant *variant, const char *hooks,
                         const char *const *more) {
    const char *parts[2 * MOST_PARTS + 5] = {
        variant->program != PROGRAM_SHADE ? ""
        : hooks                           ? hooks
                                          : karst_no_hooks_wgsl,
        variant->sample_count > 1 ? "const KARST_SAMPLES = 4; alias KarstSamples = texture_multisampled_2d<f32>;\n"
                                  : "const KARST_SAMPLES = 1; alias KarstSamples = texture_2d<f32>;\n",
        variant->forward ? "const KARST_FORWARD = true;\n" : "const KARST_FORWARD = false;\n",
        variant->caves ? "const KARST_CAVES = true;\n" : "const KARST_CAVES = false;\n", karst_device_constants(gpu)};
    memcpy(parts + 5, RECIPES[variant->program].parts, sizeof RECIPES[0].parts);
    size_t length = 0;
    for (size_t i = 0; parts[i]; i++) {
        if (!parts[i + 1] && more) {
            parts[i + 1] = *more++;
        }
        length += strlen(parts[i]);
    }
    char *source = karst_allocate(&gpu->host, length + 1, 1);
    char *end = source;
    for (size_t i = 0; source && parts[i]; i++) {
        memcpy(end, parts[i], strlen(parts[i]) + 1);
        end += strlen(parts[i]);
    }
    return source;
}

WGPUShaderModule karst_program_module(karst_gpu *gpu, karst_variant variant, const char *const *more) {
    char *source = join_source(gpu, &variant, NULL, more);
    WGPUShaderModule module = source ? karst_gpu_shader(gpu, source) : NULL;
    karst_release(&gpu->host, source);
    return module;
}

static WGPUPipelineLayout make_layout(karst_gpu *gpu, const karst_layouts *layouts, const karst_variant *variant) {
    const WGPUBindGroupLayout scene[] = {layouts->frame, layouts->ground, layouts->material,
                                         layouts->shade[variant->sample_count > 1]};
    switch (variant->program) {
    case PROGRAM_SWEEP:
    case PROGRAM_OCCLUDE:
        return karst_pipeline_layout(gpu, (WGPUBindGroupLayout[]){layouts->light_maps, layouts->ground}, 2);
    case PROGRAM_PRESENT:
        return karst_pipeline_layout(gpu, (WGPUBindGroupLayout[]){layouts->frame, layouts->present}, 2);
    case PROGRAM_CAVE_SHADOWS:
        return karst_pipeline_layout(gpu, scene, 2);
    default:
        return karst_pipeline_layout(gpu, scene, variant->program == PROGRAM_SHADE ? 4 : 3);
    }
}

static WGPURenderPipeline make_raster(karst_gpu *gpu, const karst_variant *variant, WGPUPipelineLayout layout,
                                      WGPUShaderModule module) {
    static const WGPUBlendState PREMULTIPLIED = {
        .color = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    karst_raster_desc desc = {.layout = layout,
                              .module = module,
                              .vertex = RECIPES[variant->program].first_entry,
                              .fragment = RECIPES[variant->program].fragment_entry,
                              .color_format =
                                  variant->forward || variant->caves ? LIT_FORMAT : WGPUTextureFormat_Undefined,
                              .depth_format = DEPTH_FORMAT,
                              .depth_compare = WGPUCompareFunction_Greater,
                              .cull = WGPUCullMode_Back,
                              .sample_count = variant->sample_count};
    if (variant->program == PROGRAM_WALLS || variant->program == PROGRAM_DEPTH) {
        desc.fragment = desc.color_format != WGPUTextureFormat_Undefined ? "karst_leave_unlit" : NULL;
    } else if (variant->program == PROGRAM_CAVE_SHADOWS) {
        desc.depth_format = CAVE_MAP_FORMAT;
        desc.cull = WGPUCullMode_None; // Rock that the terrain's edge cuts may show the sun only its inside.
    } else if (variant->program == PROGRAM_PRESENT) {
        desc.fragment = variant->depth_format != WGPUTextureFormat_Undefined ? "present_with_depth" : desc.fragment;
        desc.color_format = variant->color_format;
        desc.depth_format = variant->depth_format;
        desc.depth_compare = variant->depth_compare;
        desc.blend = variant->color_format == WGPUTextureFormat_RGBA32Float ? NULL : &PREMULTIPLIED;
    }
    return karst_gpu_raster_pipeline(gpu, &desc);
}

static void release_pipeline(karst_pipeline *pipeline) {
    GPU_RELEASE(RenderPipeline, pipeline->raster);
    GPU_RELEASE(ComputePipeline, pipeline->compute);
}

static karst_status make_pipeline(karst_gpu *gpu, const karst_layouts *layouts, const char *hooks,
                                  karst_pipeline *pipeline, karst_error *error) {
    const karst_program program = pipeline->variant.program;
    char *source = join_source(gpu, &pipeline->variant, hooks, NULL);
    if (!source) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_gpu_watch(gpu);
    WGPUShaderModule module = karst_gpu_shader(gpu, source);
    WGPUPipelineLayout layout = make_layout(gpu, layouts, &pipeline->variant);
    if (program == PROGRAM_SWEEP || program == PROGRAM_OCCLUDE || program == PROGRAM_SHADE) {
        pipeline->compute = karst_gpu_compute_pipeline(gpu, layout, module, RECIPES[program].first_entry);
    } else {
        pipeline->raster = make_raster(gpu, &pipeline->variant, layout, module);
    }
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
    karst_release(&gpu->host, source);
    const karst_status status = karst_gpu_check(gpu, KARST_OK, error);
    if (status != KARST_OK) {
        release_pipeline(pipeline);
    }
    return status;
}

static bool same_variant(const karst_variant *a, const karst_variant *b) {
    return a->program == b->program && a->sample_count == b->sample_count && a->forward == b->forward &&
           a->caves == b->caves && a->color_format == b->color_format && a->depth_format == b->depth_format &&
           a->depth_compare == b->depth_compare;
}

karst_status karst_programs_get(karst_programs *programs, karst_gpu *gpu, const karst_layouts *layouts,
                                karst_variant variant, karst_pipeline *pipeline, karst_error *error) {
    for (size_t i = 0; i < programs->count; i++) {
        if (same_variant(&programs->pipelines[i].variant, &variant)) {
            *pipeline = programs->pipelines[i];
            return KARST_OK;
        }
    }
    if (!karst_reserve(&gpu->host, (void *)&programs->pipelines, &programs->capacity, programs->count + 1,
                       sizeof *pipeline)) {
        return KARST_FAIL_MEMORY(error);
    }
    *pipeline = (karst_pipeline){.variant = variant};
    KARST_TRY(make_pipeline(gpu, layouts, programs->hooks, pipeline, error));
    programs->pipelines[programs->count++] = *pipeline;
    return KARST_OK;
}

void karst_programs_destroy(karst_programs *programs, karst_gpu *gpu) {
    for (size_t i = 0; i < programs->count; i++) {
        release_pipeline(&programs->pipelines[i]);
    }
    karst_release(&gpu->host, programs->pipelines);
    karst_release(&gpu->host, programs->hooks);
    *programs = (karst_programs){0};
}
