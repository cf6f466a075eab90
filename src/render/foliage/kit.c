/** The pipelines that draw scatter, and the textures that it passes through. */
#include "core/base/error.h"
#include "render/renderer.h"

extern const char karst_plant_wgsl[], karst_plant_cull_wgsl[], karst_plant_draw_wgsl[], karst_plant_light_wgsl[],
    karst_plant_occluders_wgsl[];

#define LEAVES_FORMAT WGPUTextureFormat_RGBA8Unorm
#define MOST_SPECK_BYTES ((uint64_t)128 << 20) /**< What WebGPU can always bind. */

karst_status karst_foliage_kit_create(karst_foliage_kit *kit, karst_gpu *gpu, karst_error *error) {
    static const karst_binding_kind CULL[] = {BIND_UNIFORM, BIND_TEXTURE_ARRAY,  BIND_SAMPLER,        BIND_STORAGE,
                                              BIND_STORAGE, BIND_OUTPUT_STORAGE, BIND_OUTPUT_STORAGE, BIND_TEXELS};
    static const karst_binding_kind DRAW[] = {BIND_UNIFORM, BIND_TEXTURE_ARRAY, BIND_SAMPLER,
                                              BIND_STORAGE, BIND_STORAGE,       BIND_TEXTURE_ARRAY};
    kit->occluder_layout = karst_bind_layout(gpu, &(karst_binding_kind){BIND_OUTPUT_R32F}, 1);
    kit->cull_layout = karst_bind_layout(gpu, CULL, ARRAY_COUNT(CULL));
    kit->draw_layout = karst_bind_layout(gpu, DRAW, ARRAY_COUNT(DRAW));
    for (int multisampled = 0; multisampled < 2; multisampled++) {
        const karst_binding_kind light[] = {multisampled ? BIND_TEXELS_MULTISAMPLED : BIND_TEXELS, BIND_TEXELS,
                                            BIND_OUTPUT_STORAGE};
        kit->light_layouts[multisampled] = karst_bind_layout(gpu, light, ARRAY_COUNT(light));
    }
    kit->sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, false);
    const karst_texture_desc none = {.width = 1, .height = 1, .layers = CANOPY_MAPS, .format = LEAVES_FORMAT};
    return karst_texture_create(gpu, &none, &kit->no_canopy, error);
}

static void release_pipelines(foliage_pipelines *pipelines) {
    GPU_RELEASE(ComputePipeline, pipelines->find_occluders);
    GPU_RELEASE(ComputePipeline, pipelines->cull_near);
    GPU_RELEASE(ComputePipeline, pipelines->sort_near);
    GPU_RELEASE(ComputePipeline, pipelines->cull_far);
    GPU_RELEASE(ComputePipeline, pipelines->light);
    GPU_RELEASE(RenderPipeline, pipelines->meshes);
    GPU_RELEASE(RenderPipeline, pipelines->impostors);
    GPU_RELEASE(RenderPipeline, pipelines->mesh_shadows);
    GPU_RELEASE(RenderPipeline, pipelines->impostor_shadows);
}

static void release_targets(karst_foliage_kit *kit, karst_gpu *gpu) {
    karst_texture_destroy(gpu, &kit->leaves);
    karst_texture_destroy(gpu, &kit->behind);
    karst_texture_destroy(gpu, &kit->occluders);
    karst_buffer_destroy(gpu, &kit->specks);
    kit->fitted = (karst_canvas_desc){0};
}

void karst_foliage_kit_destroy(karst_foliage_kit *kit, karst_gpu *gpu) {
    release_targets(kit, gpu);
    for (int i = 0; i < 2; i++) {
        release_pipelines(&kit->pipelines[i]);
        GPU_RELEASE(BindGroupLayout, kit->light_layouts[i]);
    }
    GPU_RELEASE(BindGroupLayout, kit->occluder_layout);
    GPU_RELEASE(BindGroupLayout, kit->cull_layout);
    GPU_RELEASE(BindGroupLayout, kit->draw_layout);
    GPU_RELEASE(Sampler, kit->sampler);
    karst_texture_destroy(gpu, &kit->no_canopy);
}

static void make_rasters(foliage_pipelines *pipelines, karst_gpu *gpu, karst_raster_desc desc) {
    desc.vertex = "plant_mesh_vertex";
    desc.fragment = "plant_mesh_fragment";
    pipelines->meshes = karst_gpu_raster_pipeline(gpu, &desc);
    desc.vertex = "plant_impostor_vertex";
    desc.fragment = "plant_impostor_fragment";
    pipelines->impostors = karst_gpu_raster_pipeline(gpu, &desc);

    desc.color_format = WGPUTextureFormat_Undefined;
    desc.depth_format = WGPUTextureFormat_Depth16Unorm;
    desc.sample_count = 1;
    desc.fragment = "plant_impostor_shadow";
    pipelines->impostor_shadows = karst_gpu_raster_pipeline(gpu, &desc);
    desc.vertex = "plant_mesh_vertex";
    desc.fragment = "plant_mesh_shadow";
    pipelines->mesh_shadows = karst_gpu_raster_pipeline(gpu, &desc);
}

static karst_status make_pipelines(karst_renderer *renderer, uint32_t sample_count, karst_error *error) {
    karst_gpu *gpu = renderer->gpu;
    karst_foliage_kit *kit = &renderer->foliage_kit;
    const karst_layouts *shared = &renderer->layouts;
    const bool multisampled = sample_count > 1;
    foliage_pipelines *pipelines = &kit->pipelines[multisampled];
    // Joined to the shade pass's text, for its light, air and tone mapping.
    const char *const parts[] = {karst_plant_wgsl,       karst_plant_cull_wgsl,      karst_plant_draw_wgsl,
                                 karst_plant_light_wgsl, karst_plant_occluders_wgsl, NULL};
    WGPUShaderModule module = karst_program_module(
        gpu, (karst_variant){.program = &karst_shade_program, .sample_count = sample_count, .caves = true}, parts);
    if (!module) {
        return KARST_FAIL_MEMORY(error);
    }
    WGPUPipelineLayout layouts[] = {
        karst_pipeline_layout(gpu, (WGPUBindGroupLayout[]){shared->frame, shared->ground, kit->cull_layout}, 3),
        karst_pipeline_layout(gpu, (WGPUBindGroupLayout[]){shared->ground, shared->ground, kit->draw_layout}, 3),
        karst_pipeline_layout(gpu,
                              (WGPUBindGroupLayout[]){shared->frame, shared->ground, kit->light_layouts[multisampled],
                                                      shared->shade[multisampled]},
                              4),
        karst_pipeline_layout(
            gpu,
            (WGPUBindGroupLayout[]){shared->frame, shared->ground, kit->occluder_layout, shared->shade[multisampled]},
            4)};
    pipelines->find_occluders = karst_gpu_compute_pipeline(gpu, layouts[3], module, "plant_find_occluders");
    pipelines->cull_near = karst_gpu_compute_pipeline(gpu, layouts[0], module, "plant_cull_near");
    pipelines->sort_near = karst_gpu_compute_pipeline(gpu, layouts[0], module, "plant_sort_near");
    pipelines->cull_far = karst_gpu_compute_pipeline(gpu, layouts[0], module, "plant_cull_far");
    pipelines->light = karst_gpu_compute_pipeline(gpu, layouts[2], module, "plant_light");
    make_rasters(pipelines, gpu,
                 (karst_raster_desc){.layout = layouts[1],
                                     .module = module,
                                     .color_format = LEAVES_FORMAT,
                                     .depth_format = DEPTH_FORMAT,
                                     .depth_compare = WGPUCompareFunction_Greater,
                                     .cull = WGPUCullMode_None,
                                     .sample_count = sample_count});
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        wgpuPipelineLayoutRelease(layouts[i]);
    }
    wgpuShaderModuleRelease(module);
    return KARST_OK;
}

static karst_status make_targets(karst_foliage_kit *kit, karst_gpu *gpu, karst_canvas_desc canvas, karst_error *error) {
    const karst_texture_desc leaves = {.width = canvas.width,
                                       .height = canvas.height,
                                       .sample_count = canvas.sample_count,
                                       .format = LEAVES_FORMAT,
                                       .usage = WGPUTextureUsage_RenderAttachment};
    const karst_texture_desc behind = {
        .width = canvas.width, .height = canvas.height, .format = LIT_FORMAT, .usage = WGPUTextureUsage_CopyDst};
    const karst_texture_desc occluders = {
        .width = (canvas.width + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK * OCCLUDER_SQUARE,
        .height = (canvas.height + OCCLUDER_BLOCK - 1) / OCCLUDER_BLOCK * (OCCLUDER_SQUARE + 1),
        .format = WGPUTextureFormat_R32Float,
        .usage = WGPUTextureUsage_StorageBinding};
    const uint64_t speck_bytes = (uint64_t)canvas.width * canvas.height * canvas.sample_count * sizeof(uint32_t);
    kit->has_specks = speck_bytes <= MOST_SPECK_BYTES;
    KARST_TRY(karst_texture_create(gpu, &leaves, &kit->leaves, error));
    KARST_TRY(karst_texture_create(gpu, &behind, &kit->behind, error));
    KARST_TRY(karst_texture_create(gpu, &occluders, &kit->occluders, error));
    KARST_TRY(
        karst_buffer_create(gpu, kit->has_specks ? speck_bytes : 16, WGPUBufferUsage_Storage, &kit->specks, error));
    kit->fitted = canvas;
    return KARST_OK;
}

karst_status karst_foliage_kit_fit(karst_renderer *renderer, karst_error *error) {
    karst_gpu *gpu = renderer->gpu;
    karst_foliage_kit *kit = &renderer->foliage_kit;
    const karst_canvas_desc canvas = renderer->canvas.desc;
    foliage_pipelines *pipelines = &kit->pipelines[canvas.sample_count > 1];
    if (!pipelines->light) {
        karst_gpu_watch(gpu);
        const karst_status status = karst_gpu_check(gpu, make_pipelines(renderer, canvas.sample_count, error), error);
        if (status != KARST_OK) {
            release_pipelines(pipelines);
            return status;
        }
    }
    if (kit->fitted.width == canvas.width && kit->fitted.height == canvas.height &&
        kit->fitted.sample_count == canvas.sample_count) {
        return KARST_OK;
    }
    release_targets(kit, gpu);
    return make_targets(kit, gpu, canvas, error);
}
