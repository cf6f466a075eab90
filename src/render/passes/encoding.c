/** What passes have in common: finding pipelines, binding their groups, and starting the timer. */
#include "core/base/error.h"
#include "render/passes/renderer.h"

enum { PIXEL_GROUP_SIDE = 8 };

karst_status karst_frame_pipeline(karst_frame *frame, karst_variant variant, karst_pipeline *pipeline,
                                  karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    karst_programs *hooked = &renderer->scene.material.effects.hooked;
    const bool runs_hooks = variant.program->has_hooks && hooked->hooks && !frame->forward;
    return karst_programs_get(runs_hooks ? hooked : &renderer->programs, renderer->gpu, &renderer->layouts, variant,
                              pipeline, error);
}

WGPUComputePassEncoder karst_frame_begin_compute(const karst_frame *frame) {
    karst_timer_begin(&frame->renderer->timer, frame->encoder, frame->timed_as);
    return wgpuCommandEncoderBeginComputePass(frame->encoder, NULL);
}

WGPURenderPassEncoder karst_frame_begin_render(const karst_frame *frame, const WGPURenderPassDescriptor *descriptor) {
    karst_timer_begin(&frame->renderer->timer, frame->encoder, frame->timed_as);
    return wgpuCommandEncoderBeginRenderPass(frame->encoder, descriptor);
}

void karst_frame_end_compute(WGPUComputePassEncoder pass) {
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

void karst_frame_end_render(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

/** Fills `groups` in the program's order, and returns the one that it made from `own`, or NULL. */
static WGPUBindGroup find_groups(const karst_frame *frame, const karst_pipeline *pipeline, const karst_binding *own,
                                 WGPUBindGroup groups[4]) {
    const karst_renderer *renderer = frame->renderer;
    const karst_program *program = pipeline->variant.program;
    const WGPUBindGroup by_kind[] = {
        [GROUP_FRAME] = frame->group,
        [GROUP_SKY] = frame->sky_group,
        [GROUP_GROUND] = renderer->scene.ground.group,
        [GROUP_MATERIAL] = renderer->scene.material.group,
        [GROUP_EMPTY] = renderer->empty_group,
        [GROUP_OWN] =
            own ? karst_bind_group(renderer->gpu, pipeline->own_layout, own, karst_own_binding_count(program)) : NULL};
    for (int i = 0; i < 4; i++) {
        groups[i] = by_kind[program->groups[i]];
    }
    return by_kind[GROUP_OWN];
}

void karst_frame_use(const karst_frame *frame, WGPURenderPassEncoder pass, const karst_pipeline *pipeline,
                     const karst_binding *own) {
    WGPUBindGroup groups[4];
    WGPUBindGroup made = find_groups(frame, pipeline, own, groups);
    for (uint32_t i = 0; i < 4; i++) {
        if (groups[i]) {
            wgpuRenderPassEncoderSetBindGroup(pass, i, groups[i], 0, NULL);
        }
    }
    wgpuRenderPassEncoderSetPipeline(pass, pipeline->raster);
    GPU_RELEASE(BindGroup, made);
}

karst_status karst_frame_dispatch(karst_frame *frame, karst_variant variant, const karst_binding *own,
                                  const uint32_t workgroups[3], karst_error *error) {
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));
    WGPUBindGroup groups[4];
    WGPUBindGroup made = find_groups(frame, &pipeline, own, groups);
    WGPUComputePassEncoder pass = karst_frame_begin_compute(frame);
    for (uint32_t i = 0; i < 4 && groups[i]; i++) {
        wgpuComputePassEncoderSetBindGroup(pass, i, groups[i], 0, NULL);
    }
    wgpuComputePassEncoderSetPipeline(pass, pipeline.compute);
    wgpuComputePassEncoderDispatchWorkgroups(pass, workgroups[0], workgroups[1], workgroups[2]);
    karst_frame_end_compute(pass);
    GPU_RELEASE(BindGroup, made);
    return KARST_OK;
}

karst_status karst_frame_dispatch_pixels(karst_frame *frame, karst_variant variant, const karst_binding *own,
                                         karst_error *error) {
    const uint32_t workgroups[3] = {(frame->target.width + PIXEL_GROUP_SIDE - 1) / PIXEL_GROUP_SIDE,
                                    (frame->target.height + PIXEL_GROUP_SIDE - 1) / PIXEL_GROUP_SIDE, 1};
    return karst_frame_dispatch(frame, variant, own, workgroups, error);
}
