/** One frame while it is drawn, and the passes that draw it. frame.c lists them in order. */
#ifndef KARST_RENDER_FRAME_FRAME_H
#define KARST_RENDER_FRAME_FRAME_H

#include "render/frame/camera.h"
#include "render/frame/programs.h"
#include "render/wgsl_layouts.h"

typedef struct karst_frame {
    karst_renderer *renderer;
    karst_frame_desc desc; /**< Its `pixel_error` has been divided by its `lod_bias`. */
    karst_target target;
    karst_lens lens;
    uint32_t sample_count; /**< Of the canvas. */
    bool forward;          /**< The ground is lit as it is rasterised. */
    bool has_caves;
    const struct karst_effect *custom;       /**< The user's shader that draws the ground, or NULL. */
    const struct karst_effect *custom_caves; /**< The same for caves. */
    karst_frame_uniforms uniforms;           /**< Any pass may fill in its part. They are uploaded after the last. */

    /* From the first `encode` on. */
    WGPUCommandEncoder encoder;
    WGPUBindGroup group;     /**< GROUP_FRAME. */
    WGPUBindGroup sky_group; /**< GROUP_SKY. */
    WGPUTextureView picture; /**< What the passes so far have drawn. */
    WGPUTextureView spare;   /**< A pass that reads the picture writes this, and swaps them. */
    karst_pass timed_as;     /**< Of the pass that is being encoded. */
} karst_frame;

/** A step of the frame. Any of its functions may be NULL. */
typedef struct karst_frame_pass {
    karst_pass timed_as; /**< Passes that share one must follow each other. */
    bool shaded_only;    /**< The debug views, which show no light, skip its `encode`. */
    /** Uploads data and makes resources. Every pass is prepared before the first is encoded. */
    karst_status (*prepare)(karst_frame *frame, karst_error *error);
    karst_status (*encode)(karst_frame *frame, karst_error *error);
    /** After a frame that was not submitted: marks as stale whatever it had recorded as drawn. */
    void (*abandon)(karst_renderer *renderer);
} karst_frame_pass;

/** Makes the layout, buffer and samplers of GROUP_FRAME. */
karst_status karst_frame_setup(karst_renderer *renderer, karst_error *error);

enum { FRAME_BINDINGS = 11 };
extern const karst_binding_kind karst_frame_kinds[FRAME_BINDINGS];
void karst_frame_bindings(const karst_frame *frame, WGPUBuffer uniforms, WGPUTextureView actor_shadows,
                          karst_binding bindings[FRAME_BINDINGS]);

/** The storage buffer of voxels.wgsl, or without caves a stand-in. */
WGPUBuffer karst_frame_cave_pool(const karst_frame *frame);

/** From the renderer's cache, or compiled now. */
karst_status karst_frame_pipeline(karst_frame *frame, karst_variant variant, karst_pipeline *pipeline,
                                  karst_error *error);

/** The first two begin a WebGPU pass and start the timer. The other two end the pass and release it. */
WGPUComputePassEncoder karst_frame_begin_compute(const karst_frame *frame);
WGPURenderPassEncoder karst_frame_begin_render(const karst_frame *frame, const WGPURenderPassDescriptor *descriptor);
void karst_frame_end_compute(WGPUComputePassEncoder pass);
void karst_frame_end_render(WGPURenderPassEncoder pass);

/** Sets a render pipeline and its program's groups. `own` is its GROUP_OWN, or NULL to leave that as it is. */
void karst_frame_use(const karst_frame *frame, WGPURenderPassEncoder pass, const karst_pipeline *pipeline,
                     const karst_binding *own);

/** Runs a compute program in a pass of its own, with so many workgroups. */
karst_status karst_frame_dispatch(karst_frame *frame, karst_variant variant, const karst_binding *own,
                                  const uint32_t workgroups[3], karst_error *error);

/** The same with a thread for each pixel, in workgroups of 8 by 8. */
karst_status karst_frame_dispatch_pixels(karst_frame *frame, karst_variant variant, const karst_binding *own,
                                         karst_error *error);

/** For a pass that reads `picture` and writes all of `spare`. */
static inline void swap_pictures(karst_frame *frame) {
    WGPUTextureView written = frame->spare;
    frame->spare = frame->picture;
    frame->picture = written;
}

static inline WGPURenderPassColorAttachment color_attachment(WGPUTextureView view, bool clear) {
    return (WGPURenderPassColorAttachment){.view = view,
                                           .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                           .loadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                           .storeOp = WGPUStoreOp_Store};
}

/** Depth is cleared to 0, which is the far plane. */
static inline WGPURenderPassDepthStencilAttachment depth_attachment(WGPUTextureView view, bool clear) {
    return (WGPURenderPassDepthStencilAttachment){
        .view = view, .depthLoadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load, .depthStoreOp = WGPUStoreOp_Store};
}

#endif
