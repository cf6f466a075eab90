/** Encodes what karst_foliage_prepare() chose. */
#include "render/renderer.h"

enum { PLANT_GROUP = 2, LIGHT_GROUP_SIDE = 8, JOBS_A_ROW = 1024 };

static const foliage_pipelines *pipelines_of(const karst_renderer *renderer) {
    return &renderer->foliage_kit.pipelines[renderer->canvas.desc.sample_count > 1];
}

static WGPUComputePassEncoder begin_compute(const karst_frame *frame, WGPUComputePipeline pipeline) {
    WGPUComputePassEncoder pass = karst_frame_begin_compute(frame);
    wgpuComputePassEncoderSetPipeline(pass, pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, frame->group, 0, NULL);
    wgpuComputePassEncoderSetBindGroup(pass, 1, frame->renderer->scene.ground.group, 0, NULL);
    return pass;
}

/** A pass of threads over the picture, which reads the canvas's depth. Each workgroup covers `side` pixels squared. */
static void run_over_canvas(const karst_frame *frame, WGPUComputePipeline pipeline, WGPUBindGroup group,
                            uint32_t side) {
    const karst_canvas *canvas = &frame->renderer->canvas;
    WGPUComputePassEncoder pass = begin_compute(frame, pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, PLANT_GROUP, group, 0, NULL);
    wgpuComputePassEncoderSetBindGroup(pass, PLANT_GROUP + 1, canvas->shade_group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, (canvas->desc.width + side - 1) / side,
                                             (canvas->desc.height + side - 1) / side, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    wgpuBindGroupRelease(group);
}

static void find_occluders(const karst_frame *frame) {
    const karst_renderer *renderer = frame->renderer;
    const karst_foliage_kit *kit = &renderer->foliage_kit;
    const karst_binding output = {.view = kit->occluders.view};
    run_over_canvas(frame, pipelines_of(renderer)->find_occluders,
                    karst_bind_group(renderer->gpu, kit->occluder_layout, &output, 1), OCCLUDER_BLOCK);
}

/** Runs a thread for each instance, and then `finish`, if not NULL, once for each stand. */
static void cull(const karst_frame *frame, uint32_t view, WGPUComputePipeline pipeline, WGPUComputePipeline finish) {
    const karst_renderer *renderer = frame->renderer;
    const karst_foliage *foliage = &renderer->scene.foliage;
    const karst_foliage_kit *kit = &renderer->foliage_kit;
    WGPUComputePassEncoder pass = begin_compute(frame, pipeline);
    for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
        const plant_batch *batch = &stand->batches[view];
        if (batch->job_count == 0 || (finish && !batch->lists[0])) {
            continue;
        }
        const karst_binding bindings[] = {{.buffer = batch->uniforms}, {.view = stand->figure.impostors.view},
                                          {.sampler = kit->sampler},   {.buffer = stand->pool.instances},
                                          {.buffer = batch->jobs},     {.buffer = stand->lists},
                                          {.buffer = kit->specks},     {.view = kit->occluders.view}};
        WGPUBindGroup group = karst_bind_group(renderer->gpu, kit->cull_layout, bindings, ARRAY_COUNT(bindings));
        wgpuComputePassEncoderSetBindGroup(pass, PLANT_GROUP, group, 0, NULL);
        const uint32_t rows = (batch->job_count + JOBS_A_ROW - 1) / JOBS_A_ROW;
        wgpuComputePassEncoderSetPipeline(pass, pipeline);
        wgpuComputePassEncoderDispatchWorkgroups(pass, (batch->job_count + rows - 1) / rows, rows, 1);
        if (finish) {
            wgpuComputePassEncoderSetPipeline(pass, finish);
            wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
        }
        wgpuBindGroupRelease(group);
    }
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

static void draw_level(karst_renderer *renderer, WGPURenderPassEncoder pass, const karst_stand *stand, uint32_t view,
                       uint32_t level) {
    const karst_figure *figure = &stand->figure;
    const karst_foliage_kit *kit = &renderer->foliage_kit;
    const karst_binding bindings[] = {{.buffer = stand->batches[view].uniforms},
                                      {.view = figure->impostors.view},
                                      {.sampler = kit->sampler},
                                      {.buffer = figure->vertices},
                                      {.buffer = stand->lists},
                                      {.view = figure->images.view}};
    WGPUBindGroup group = karst_bind_group(renderer->gpu, kit->draw_layout, bindings, ARRAY_COUNT(bindings));
    wgpuRenderPassEncoderSetBindGroup(pass, PLANT_GROUP, group, 0, NULL);
    if (level < MESH_LEVELS) {
        wgpuRenderPassEncoderSetIndexBuffer(pass, figure->indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexedIndirect(pass, stand->lists, (uint64_t)level * DRAW_ARGUMENT_BYTES);
    } else {
        wgpuRenderPassEncoderDrawIndirect(pass, stand->lists, (uint64_t)level * DRAW_ARGUMENT_BYTES);
    }
    wgpuBindGroupRelease(group);
    renderer->stats.draw_calls++;
}

/** The levels from `first` up to `end`. Every entry's nearest goes first. */
static void draw(const karst_frame *frame, uint32_t view, uint32_t first, uint32_t end,
                 const WGPURenderPassDescriptor *target) {
    karst_renderer *renderer = frame->renderer;
    const karst_foliage *foliage = &renderer->scene.foliage;
    const foliage_pipelines *pipelines = pipelines_of(renderer);
    WGPURenderPassEncoder pass = karst_frame_begin_render(frame, target);
    // These draws read neither group. The frame's own holds the canopy, which may be what they draw to.
    wgpuRenderPassEncoderSetBindGroup(pass, 0, renderer->scene.ground.group, 0, NULL);
    wgpuRenderPassEncoderSetBindGroup(pass, 1, renderer->scene.ground.group, 0, NULL);
    for (uint32_t level = first; level < end; level++) {
        WGPURenderPipeline for_eye = level < MESH_LEVELS ? pipelines->meshes : pipelines->impostors;
        WGPURenderPipeline for_map = level < MESH_LEVELS ? pipelines->mesh_shadows : pipelines->impostor_shadows;
        wgpuRenderPassEncoderSetPipeline(pass, view == EYE_VIEW ? for_eye : for_map);
        for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
            if (stand->batches[view].job_count > 0 && stand->batches[view].lists[level]) {
                draw_level(renderer, pass, stand, view, level);
            }
        }
    }
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

/** Empties the lists, and returns whether any full mesh may be in the view. */
static bool start_view(const karst_frame *frame, uint32_t view) {
    const karst_foliage *foliage = &frame->renderer->scene.foliage;
    bool has_near = false;
    for (const karst_stand *stand = foliage->stands; stand < foliage->stands + foliage->stand_count; stand++) {
        if (stand->batches[view].job_count > 0) {
            wgpuCommandEncoderClearBuffer(frame->encoder, stand->lists, 0, LIST_HEAD_BYTES);
            has_near |= stand->batches[view].lists[0];
        }
    }
    return has_near;
}

static karst_status encode_canopy(karst_frame *frame, karst_error *error) {
    (void)error;
    const karst_foliage *foliage = &frame->renderer->scene.foliage;
    const foliage_pipelines *pipelines = pipelines_of(frame->renderer);
    for (uint32_t view = 0; view < CANOPY_MAPS; view++) {
        if (!foliage->stale[view]) {
            continue;
        }
        const WGPURenderPassDepthStencilAttachment depth = {
            .view = foliage->canopy_layers[view], .depthLoadOp = WGPULoadOp_Clear, .depthStoreOp = WGPUStoreOp_Store};
        start_view(frame, view);
        cull(frame, view, pipelines->cull_near, pipelines->sort_near);
        cull(frame, view, pipelines->cull_far, NULL);
        draw(frame, view, 0, PLANT_LEVELS, &(WGPURenderPassDescriptor){.depthStencilAttachment = &depth});
    }
    return KARST_OK;
}

static void forget_canopy(karst_renderer *renderer) {
    karst_foliage_forget(&renderer->scene.foliage);
}

const karst_frame_pass karst_canopy_pass = {
    .timed_as = KARST_PASS_CANOPY, .prepare = karst_foliage_prepare, .encode = encode_canopy, .abandon = forget_canopy};

static void light(const karst_frame *frame) {
    const karst_renderer *renderer = frame->renderer;
    const karst_foliage_kit *kit = &renderer->foliage_kit;
    const karst_canvas *canvas = &renderer->canvas;
    karst_gpu_copy_texture(frame->encoder, canvas->finished.texture, kit->behind.texture);
    const karst_binding bindings[] = {{.view = kit->leaves.view}, {.view = kit->behind.view}, {.buffer = kit->specks}};
    WGPUBindGroup group = karst_bind_group(renderer->gpu, kit->light_layouts[canvas->desc.sample_count > 1], bindings,
                                           ARRAY_COUNT(bindings));
    run_over_canvas(frame, pipelines_of(renderer)->light, group, LIGHT_GROUP_SIDE);
}

static karst_status encode_scatter(karst_frame *frame, karst_error *error) {
    (void)error;
    karst_renderer *renderer = frame->renderer;
    if (renderer->stats.instances == 0) {
        return KARST_OK;
    }
    const foliage_pipelines *pipelines = pipelines_of(renderer);
    WGPURenderPassColorAttachment leaves = {.view = renderer->foliage_kit.leaves.view,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment depth = {
        .view = renderer->canvas.depth.view, .depthLoadOp = WGPULoadOp_Load, .depthStoreOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor target = {
        .colorAttachmentCount = 1, .colorAttachments = &leaves, .depthStencilAttachment = &depth};
    if (start_view(frame, EYE_VIEW)) {
        find_occluders(frame);
        cull(frame, EYE_VIEW, pipelines->cull_near, pipelines->sort_near);
        draw(frame, EYE_VIEW, 0, 1, &target);
        leaves.loadOp = WGPULoadOp_Load;
    }
    find_occluders(frame);
    cull(frame, EYE_VIEW, pipelines->cull_far, NULL);
    draw(frame, EYE_VIEW, 1, PLANT_LEVELS, &target);
    light(frame);
    return KARST_OK;
}

const karst_frame_pass karst_scatter_pass = {.timed_as = KARST_PASS_SCATTER, .encode = encode_scatter};
