/** The last passes: the user's post shaders, and the copy to the target. */
#include "core/base/error.h"
#include "render/frame/text.h"
#include "render/passes/renderer.h"

extern const char karst_present_wgsl[];

#define PRESENT_PROGRAM(fragment_entry)                                                                                \
    {                                                                                                                  \
        .vertex = "present_vertex", .fragment = (fragment_entry), .parts = {karst_frame_wgsl, karst_present_wgsl},     \
        .groups = {GROUP_FRAME, GROUP_OWN}, .bindings = {BIND_TEXELS, BIND_TEXELS, BIND_STORAGE},                      \
    }

static const karst_program COLOR = PRESENT_PROGRAM("present_color");
static const karst_program COLOR_AND_DEPTH = PRESENT_PROGRAM("present_with_depth");

static karst_status encode_posts(karst_frame *frame, karst_error *error) {
    (void)error;
    karst_renderer *renderer = frame->renderer;
    const karst_effects *effects = &renderer->scene.material.effects;
    if (has_post_effects(effects)) {
        karst_timer_begin(&renderer->timer, frame->encoder, frame->timed_as);
        renderer->stats.draw_calls += effects->set.count - effects->first_post;
        frame->picture = karst_effects_run_posts(effects, renderer->gpu, frame->encoder, renderer->clamping_sampler,
                                                 frame->picture, frame->spare);
    }
    return KARST_OK;
}

const karst_frame_pass karst_post_pass = {.timed_as = KARST_PASS_PRESENT, .shaded_only = true, .encode = encode_posts};

static karst_status prepare_present(karst_frame *frame, karst_error *error) {
    (void)error;
    const karst_target *target = &frame->target;
    const WGPUTextureFormat format = target->color_format;
    const bool floating = format == WGPUTextureFormat_RGBA16Float || format == WGPUTextureFormat_RGBA32Float ||
                          format == WGPUTextureFormat_RG11B10Ufloat;
    const bool encodes_itself =
        format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
    double depth_terms[2];
    karst_lens_depth_terms(&frame->lens, target->reversed_depth, depth_terms);
    karst_frame_uniforms *uniforms = &frame->uniforms;
    uniforms->target_depth[0] = (float)depth_terms[0];
    uniforms->target_depth[1] = (float)depth_terms[1];
    uniforms->far_depth = target->reversed_depth ? 0.0F : 1.0F;
    uniforms->encode_srgb = !floating && !encodes_itself;
    uniforms->quantum = floating || frame->desc.view != KARST_VIEW_SHADED ? 0 : 1.0F / 255;
    if (frame->desc.text) {
        const uint32_t scale = 1 + target->height / 700;
        uniforms->text_scale = (float)scale;
        karst_text_buffer text;
        karst_text_lay_out(&text, frame->desc.text, target->width / scale);
        wgpuQueueWriteBuffer(frame->renderer->gpu->queue, frame->renderer->text, 0, &text, sizeof text);
    }
    return KARST_OK;
}

static karst_status encode_present(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    const karst_canvas *canvas = &renderer->canvas;
    const karst_target *target = &frame->target;
    const karst_variant variant = {.program = target->depth ? &COLOR_AND_DEPTH : &COLOR,
                                   .sample_count = target->sample_count,
                                   .color_format = target->color_format,
                                   .depth_format = target->depth ? target->depth_format : WGPUTextureFormat_Undefined,
                                   .depth_compare = target->reversed_depth ? WGPUCompareFunction_GreaterEqual
                                                                           : WGPUCompareFunction_LessEqual,
                                   .blended = target->color_format != WGPUTextureFormat_RGBA32Float};
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));

    WGPURenderPassColorAttachment color =
        color_attachment(target->color ? target->color : canvas->picture.view, target->clear);
    color.resolveTarget = target->resolve;
    WGPURenderPassDepthStencilAttachment depth = depth_attachment(target->depth, target->clear);
    depth.depthClearValue = frame->uniforms.far_depth;
    if (target->depth_format == WGPUTextureFormat_Depth24PlusStencil8 ||
        target->depth_format == WGPUTextureFormat_Depth32FloatStencil8) {
        depth.stencilLoadOp = color.loadOp;
        depth.stencilStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassEncoder pass = karst_frame_begin_render(
        frame, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1,
                                           .colorAttachments = &color,
                                           .depthStencilAttachment = target->depth ? &depth : NULL});
    const karst_binding inputs[] = {
        {.view = frame->picture}, {.view = canvas->distance.view}, {.buffer = renderer->text}};
    karst_frame_use(frame, pass, &pipeline, inputs);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    karst_frame_end_render(pass);
    renderer->stats.draw_calls++;
    return KARST_OK;
}

const karst_frame_pass karst_present_pass = {
    .timed_as = KARST_PASS_PRESENT, .prepare = prepare_present, .encode = encode_present};
