#include "render/custom/effects.h"

#include "core/base/host.h"
#include "core/material/settings.h"
#include "render/frame/frame.h"
#include "wgsl/generate/source.h"

#include <math.h>

extern const char karst_library_wgsl[], karst_hooks_wgsl[], karst_post_wgsl[];

/** A shader with textures does not suit it, because the shade pass has no bind group to spare. */
static bool suits_shade_pass(const karst_shader *shader) {
    const wgsl_tree *tree = &shader->tree;
    for (uint32_t i = 1; i < tree->node_count; i++) {
        if (karst_wgsl_needs_fragments(tree, i)) {
            return false;
        }
    }
    return shader->form == KARST_SHADER_SURFACE && shader->texture_count == 0 &&
           karst_wgsl_find_function(tree, "displace", NULL) == 0;
}

static karst_status write_source(karst_effects *effects, karst_text *source, const karst_shader *shader,
                                 const karst_gpu *gpu, karst_error *error) {
    if (shader->form == KARST_SHADER_POST) {
        karst_write_user_shader(source, shader, 0, "@group(0) @binding(0)");
        karst_text_add(source, karst_post_wgsl);
    } else {
        // The material's own group holds the uniforms too, for the shade pass.
        karst_write_user_shader(source, shader, GROUND_VALUES_GROUP, "@group(2) @binding(9)");
        karst_text_add(source, karst_library_wgsl);
        karst_text_add(source, shader->form == KARST_SHADER_SURFACE ? karst_hooks_wgsl : "");
        if (!source->failed && suits_shade_pass(shader)) {
            effects->hooked.hooks = karst_duplicate(source->host, source->data, source->length + 1, 1);
            source->failed = !effects->hooked.hooks;
        }
        karst_text_add(source, "const KARST_CAVES = true;\n");
        karst_text_format(source, "const KARST_RELIEF = %s;\n", effects->has_relief ? "true" : "false");
        karst_text_add(source, karst_device_constants(gpu));
        for (const char *const *part = karst_forward_program.parts; *part; part++) {
            karst_text_add(source, *part);
        }
    }
    return source->failed ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

static void make_ground_pipelines(karst_effect *effect, karst_gpu *gpu, const karst_layouts *layouts,
                                  WGPUShaderModule module) {
    // The frame gives alpha its own meaning, so the user's is dropped.
    static const WGPUBlendState COLOR_ONLY = {
        .color = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_Zero},
        .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
    const karst_shader *shader = effect->values.shader;
    const bool whole = shader->form == KARST_SHADER_WHOLE;
    const WGPUBindGroupLayout groups[] = {layouts->frame, layouts->ground, layouts->material, effect->values.layout};
    karst_raster_desc desc = {.layout = karst_pipeline_layout(gpu, groups, ARRAY_COUNT(groups)),
                              .module = module,
                              .vertex = whole ? "mainVertex" USER_SUFFIX : "karst_hooked_vertex",
                              .fragment = whole ? "mainFragment" USER_SUFFIX : "karst_hooked_fragment",
                              .color_format = LIT_FORMAT,
                              .depth_format = DEPTH_FORMAT,
                              .blend = &COLOR_ONLY,
                              .depth_compare = WGPUCompareFunction_Greater,
                              .cull = shader->states[STATE_CULL].choice == CULL_NONE ? WGPUCullMode_None
                                                                                     : WGPUCullMode_Back};
    for (size_t i = 0; i < ARRAY_COUNT(effect->pipelines); i++) {
        desc.sample_count = i == 0 ? 1 : 4;
        effect->pipelines[i] = karst_gpu_raster_pipeline(gpu, &desc);
    }
    desc.vertex = whole ? "mainVoxelVertex" USER_SUFFIX : "karst_hooked_cave_vertex";
    desc.fragment = whole ? "mainVoxelFragment" USER_SUFFIX : "karst_hooked_cave_fragment";
    desc.blend = whole ? &COLOR_ONLY : NULL;
    const bool draws_caves = !whole || karst_wgsl_find_function(&shader->tree, "mainVoxelVertex", "vertex") != 0;
    for (size_t i = 0; draws_caves && i < ARRAY_COUNT(effect->cave_pipelines); i++) {
        desc.sample_count = i == 0 ? 1 : 4;
        effect->cave_pipelines[i] = karst_gpu_raster_pipeline(gpu, &desc);
    }
    wgpuPipelineLayoutRelease(desc.layout);
}

static void make_post_pipeline(karst_effect *effect, karst_gpu *gpu, WGPUBindGroupLayout input_layout,
                               WGPUShaderModule module) {
    const WGPUBindGroupLayout groups[] = {effect->values.layout, input_layout};
    const karst_raster_desc desc = {.layout = karst_pipeline_layout(gpu, groups, ARRAY_COUNT(groups)),
                                    .module = module,
                                    .vertex = "karst_post_vertex",
                                    .fragment = "karst_post_fragment",
                                    .color_format = LIT_FORMAT,
                                    .cull = WGPUCullMode_None,
                                    .sample_count = 1};
    effect->pipelines[0] = karst_gpu_raster_pipeline(gpu, &desc);
    wgpuPipelineLayoutRelease(desc.layout);
}

static void explain_refusal(const void *shader, const char *report, size_t length, karst_error *problem) {
    karst_explain_refusal(shader, (wgsl_span){report, length}, problem);
}

static karst_status compile(karst_effects *effects, karst_effect *effect, karst_gpu *gpu, const karst_layouts *layouts,
                            karst_error *error) {
    const karst_shader *shader = effect->values.shader;
    karst_text source = {.host = &gpu->host};
    karst_status status = write_source(effects, &source, shader, gpu, error);
    if (status == KARST_OK) {
        gpu->explain = explain_refusal;
        gpu->suspect = shader;
        karst_gpu_watch(gpu);
        WGPUShaderModule module = karst_gpu_shader(gpu, source.data);
        if (shader->form == KARST_SHADER_POST) {
            make_post_pipeline(effect, gpu, effects->input_layout, module);
        } else {
            make_ground_pipelines(effect, gpu, layouts, module);
        }
        wgpuShaderModuleRelease(module);
        status = karst_gpu_check(gpu, KARST_OK, error);
        gpu->explain = NULL;
    }
    karst_text_release(&source);
    return status;
}

karst_status karst_effects_create(karst_effects *effects, karst_gpu *gpu, const karst_layouts *layouts,
                                  const karst_material_desc *material, karst_error *error) {
    static const karst_binding_kind INPUT[] = {BIND_TEXTURE, BIND_SAMPLER};
    *effects = (karst_effects){.input_layout = karst_bind_layout(gpu, INPUT, ARRAY_COUNT(INPUT)), .last_time = NAN};
    KARST_TRY(karst_shader_set_read(&effects->set, &gpu->host, material, error));
    for (uint32_t i = 0; i < material->layer_count; i++) {
        karst_layer_desc layer;
        KARST_TRY(karst_read_layer(&layer, material, i, error));
        effects->has_relief |= layer.relief > 0;
    }
    for (uint32_t i = 0; i < effects->set.count; i++) {
        const karst_shader *shader = effects->set.shaders[i];
        effects->first_post += shader->form != KARST_SHADER_POST;
        KARST_TRY(karst_values_create(&effects->each[i].values, gpu, shader, material, error));
        KARST_TRY(compile(effects, &effects->each[i], gpu, layouts, error));
    }
    return KARST_OK;
}

void karst_effects_destroy(karst_effects *effects, karst_gpu *gpu) {
    for (karst_effect *effect = effects->each; effect < effects->each + effects->set.count; effect++) {
        GPU_RELEASE(RenderPipeline, effect->pipelines[0]);
        GPU_RELEASE(RenderPipeline, effect->pipelines[1]);
        GPU_RELEASE(RenderPipeline, effect->cave_pipelines[0]);
        GPU_RELEASE(RenderPipeline, effect->cave_pipelines[1]);
        karst_values_destroy(&effect->values, gpu);
    }
    GPU_RELEASE(BindGroupLayout, effects->input_layout);
    karst_programs_destroy(&effects->hooked, gpu);
    karst_shader_set_release(&effects->set);
}

void karst_effects_prepare(karst_effects *effects, karst_gpu *gpu, const karst_target *target, double time) {
    const karst_frame_values frame = {{(float)target->width, (float)target->height},
                                      (float)time,
                                      (float)time,
                                      time > effects->last_time ? (float)(time - effects->last_time) : 0};
    effects->last_time = time;
    for (uint32_t i = 0; i < effects->set.count; i++) {
        wgpuQueueWriteBuffer(gpu->queue, effects->each[i].values.buffer, 0, &frame, sizeof frame);
    }
}

WGPUTextureView karst_effects_run_posts(const karst_effects *effects, karst_gpu *gpu, WGPUCommandEncoder encoder,
                                        WGPUSampler sampler, WGPUTextureView frame, WGPUTextureView spare) {
    for (uint32_t i = effects->first_post; i < effects->set.count; i++) {
        const karst_binding bindings[] = {{.view = frame}, {.sampler = sampler}};
        WGPUBindGroup input = karst_bind_group(gpu, effects->input_layout, bindings, ARRAY_COUNT(bindings));
        const WGPURenderPassColorAttachment color = color_attachment(spare, true);
        WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
            encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
        wgpuRenderPassEncoderSetBindGroup(pass, 0, effects->each[i].values.group, 0, NULL);
        wgpuRenderPassEncoderSetBindGroup(pass, 1, input, 0, NULL);
        wgpuRenderPassEncoderSetPipeline(pass, effects->each[i].pipelines[0]);
        wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
        wgpuRenderPassEncoderEnd(pass);
        wgpuRenderPassEncoderRelease(pass);
        wgpuBindGroupRelease(input);
        spare = frame;
        frame = color.view;
    }
    return frame;
}
