#include "render/frame/programs.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/text.h"

#include <string.h>

extern const char karst_no_hooks_wgsl[];

const char *karst_device_constants(const karst_gpu *gpu) {
    return gpu->info.software ? "const KARST_SOFTWARE = true;\n" : "const KARST_SOFTWARE = false;\n";
}

/** NULL when memory runs out. */
static char *join_source(const karst_gpu *gpu, const karst_variant *variant, const char *hooks) {
    const char *parts[6 + MOST_PROGRAM_PARTS + 1] = {
        !variant->program->has_hooks ? ""
        : hooks                      ? hooks
                                     : karst_no_hooks_wgsl,
        variant->sample_count > 1 ? "const KARST_SAMPLES = 4; alias KarstSamples = texture_multisampled_2d<f32>;\n"
                                    "alias KarstUintSamples = texture_multisampled_2d<u32>;\n"
                                  : "const KARST_SAMPLES = 1; alias KarstSamples = texture_2d<f32>;\n"
                                    "alias KarstUintSamples = texture_2d<u32>;\n",
        variant->forward ? "const KARST_FORWARD = true;\n" : "const KARST_FORWARD = false;\n",
        variant->relief ? "const KARST_RELIEF = true;\n" : "const KARST_RELIEF = false;\n",
        variant->caves ? "const KARST_CAVES = true;\n" : "const KARST_CAVES = false;\n",
        karst_device_constants(gpu)};
    memcpy(parts + 6, variant->program->parts, sizeof variant->program->parts);
    karst_text source = {.host = &gpu->host};
    for (size_t i = 0; parts[i]; i++) {
        karst_text_add(&source, parts[i]);
    }
    return karst_text_take(&source);
}

char *karst_program_source(const karst_gpu *gpu, karst_variant variant) {
    return join_source(gpu, &variant, NULL);
}

size_t karst_own_binding_count(const karst_program *program) {
    size_t count = 0;
    while (count < MOST_OWN_BINDINGS && program->bindings[count] != BIND_NONE) {
        count++;
    }
    return count;
}

static WGPUPipelineLayout make_layout(karst_gpu *gpu, const karst_layouts *layouts, karst_pipeline *pipeline) {
    const karst_program *program = pipeline->variant.program;
    const bool multisampled = pipeline->variant.sample_count > 1;
    const size_t own_count = karst_own_binding_count(program);
    karst_binding_kind own[MOST_OWN_BINDINGS];
    for (size_t i = 0; i < own_count; i++) {
        const karst_binding_kind kind = program->bindings[i];
        own[i] = multisampled                            ? kind
                 : kind == BIND_TEXELS_MULTISAMPLED      ? BIND_TEXELS
                 : kind == BIND_TEXELS_UINT_MULTISAMPLED ? BIND_TEXELS_UINT
                                                         : kind;
    }
    pipeline->own_layout = own_count > 0 ? karst_bind_layout(gpu, own, own_count) : NULL;
    const WGPUBindGroupLayout by_kind[] = {
        [GROUP_FRAME] = layouts->frame,       [GROUP_SKY] = layouts->sky,     [GROUP_GROUND] = layouts->ground,
        [GROUP_MATERIAL] = layouts->material, [GROUP_EMPTY] = layouts->empty, [GROUP_ACTOR_PART] = layouts->actor_part,
        [GROUP_OWN] = pipeline->own_layout};
    WGPUBindGroupLayout groups[ARRAY_COUNT(program->groups)];
    size_t count = 0;
    for (; count < ARRAY_COUNT(groups) && program->groups[count] != GROUP_NONE; count++) {
        groups[count] = by_kind[program->groups[count]];
    }
    return karst_pipeline_layout(gpu, groups, count);
}

static WGPURenderPipeline make_raster(karst_gpu *gpu, const karst_variant *variant, WGPUPipelineLayout layout,
                                      WGPUShaderModule module) {
    const karst_raster_desc desc = {.layout = layout,
                                    .module = module,
                                    .vertex = variant->program->vertex,
                                    .fragment = variant->program->fragment,
                                    .color_format = variant->color_format,
                                    .depth_format = variant->depth_format,
                                    .blend = variant->blended ? &karst_premultiplied_blend : NULL,
                                    .depth_compare =
                                        variant->depth_compare ? variant->depth_compare : WGPUCompareFunction_Greater,
                                    .read_only_depth = variant->read_only_depth,
                                    .cull = variant->two_sided ? WGPUCullMode_None : WGPUCullMode_Back,
                                    .sample_count = variant->sample_count};
    return karst_gpu_raster_pipeline(gpu, &desc);
}

static void release_pipeline(karst_pipeline *pipeline) {
    GPU_RELEASE(RenderPipeline, pipeline->raster);
    GPU_RELEASE(ComputePipeline, pipeline->compute);
    GPU_RELEASE(BindGroupLayout, pipeline->own_layout);
}

static karst_status make_pipeline(karst_gpu *gpu, const karst_layouts *layouts, const char *hooks,
                                  karst_pipeline *pipeline, karst_error *error) {
    const karst_program *program = pipeline->variant.program;
    char *source = join_source(gpu, &pipeline->variant, hooks);
    if (!source) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_gpu_watch(gpu);
    WGPUShaderModule module = karst_gpu_shader(gpu, source);
    WGPUPipelineLayout layout = make_layout(gpu, layouts, pipeline);
    if (program->compute) {
        pipeline->compute = karst_gpu_compute_pipeline(gpu, layout, module, program->compute);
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
           a->caves == b->caves && a->relief == b->relief && a->color_format == b->color_format &&
           a->depth_format == b->depth_format && a->depth_compare == b->depth_compare && a->two_sided == b->two_sided &&
           a->blended == b->blended && a->read_only_depth == b->read_only_depth;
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
