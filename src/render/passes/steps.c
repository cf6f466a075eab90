#include "render/passes/steps.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "render/passes/renderer.h"

#include <stdio.h>
#include <string.h>

extern const char karst_depth_merge_wgsl[];

/** The host's one group is GROUP_FRAME, then the first two bindings of the ground, and the two of picture.wgsl. */
enum { HOST_BINDINGS = FRAME_BINDINGS + 4 };

/** Metres to each side of the eye, of each shadow map. */
static const double SHADOW_RADII[ACTOR_MAPS] = {16, 90, 600};

static const karst_program LIBRARY = {
    .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, karst_picture_wgsl, karst_host_wgsl}};
static const karst_program FIND_MISSING_DEPTHS = {
    .compute = "find_missing_depths",
    .parts = {karst_frame_wgsl, karst_depth_merge_wgsl},
    .groups = {GROUP_FRAME, GROUP_OWN},
    .bindings = {BIND_TEXELS_MULTISAMPLED, BIND_TEXELS, BIND_OUTPUT_R32F}};
static const karst_program MERGE_DEPTH = {.vertex = "merge_vertex",
                                          .fragment = "merge_depth",
                                          .parts = {karst_frame_wgsl, karst_depth_merge_wgsl},
                                          .groups = {GROUP_FRAME, GROUP_OWN},
                                          .bindings = {BIND_TEXELS}};

/** Moves the bindings of groups 1 and 2 into group 0, in place. Those that the library never reads get spare numbers.
 */
static void join_groups(char *source) {
    enum { LENGTH = sizeof "@group(1) @binding(0)" - 1, GROUP_AT = 7, BINDING_AT = 19 };
    for (char *at = strstr(source, "@group("); at; at = strstr(at + 1, "@group(")) {
        const int group = at[GROUP_AT] - '0', binding = at[BINDING_AT] - '0';
        if (group > 0) {
            char moved[32];
            snprintf(moved, sizeof moved, "@group(0)@binding(%d)",
                     binding < 2 ? FRAME_BINDINGS + 2 * (group - 1) + binding : 20 + 10 * group + binding);
            memcpy(at, moved, LENGTH);
        }
    }
}

karst_status karst_steps_create(karst_steps *steps, karst_gpu *gpu, karst_error *error) {
    karst_binding_kind kinds[HOST_BINDINGS] = {[FRAME_BINDINGS] = BIND_UNIFORM, BIND_STORAGE, BIND_TEXELS, BIND_TEXELS};
    memcpy(kinds, karst_frame_kinds, sizeof karst_frame_kinds);
    char *source = karst_program_source(gpu, (karst_variant){.program = &LIBRARY, .caves = true});
    if (!source) {
        return KARST_FAIL_MEMORY(error);
    }
    join_groups(source);
    steps->library = (karst_light_library){.wgsl = source,
                                           .layout = karst_bind_layout(gpu, kinds, HOST_BINDINGS),
                                           .color_format = LIT_FORMAT,
                                           .depth_format = DEPTH_FORMAT,
                                           .shadow_format = SHADOW_FORMAT};
    return KARST_OK;
}

const karst_light_library *karst_renderer_get_light_library(const karst_renderer *renderer) {
    return &renderer->steps.library;
}

static void destroy_shadows(karst_steps *steps, karst_gpu *gpu) {
    for (int map = 0; map < ACTOR_MAPS; map++) {
        GPU_RELEASE(TextureView, steps->shadow_layers[map]);
        karst_buffer_destroy(gpu, &steps->shadow_uniforms[map]);
    }
    karst_texture_destroy(gpu, &steps->shadows);
}

void karst_steps_destroy(karst_steps *steps, karst_gpu *gpu) {
    destroy_shadows(steps, gpu);
    GPU_RELEASE(BindGroupLayout, steps->library.layout);
    karst_release(&gpu->host, steps->library.wgsl);
}

static karst_status create_shadows(karst_steps *steps, karst_gpu *gpu, karst_error *error) {
    const karst_texture_desc desc = {.width = CANOPY_SIDE,
                                     .height = CANOPY_SIDE,
                                     .layers = ACTOR_MAPS,
                                     .format = SHADOW_FORMAT,
                                     .usage = WGPUTextureUsage_RenderAttachment};
    karst_status status = karst_texture_create(gpu, &desc, &steps->shadows, error);
    for (uint32_t map = 0; map < ACTOR_MAPS && status == KARST_OK; map++) {
        steps->shadow_layers[map] = karst_texture_layer(&steps->shadows, map);
        status = karst_buffer_create(gpu, sizeof(karst_frame_uniforms), WGPUBufferUsage_Uniform,
                                     &steps->shadow_uniforms[map], error);
    }
    if (status != KARST_OK) {
        destroy_shadows(steps, gpu);
    }
    return status;
}

static bool host_draws(const karst_frame *frame, karst_step_kind kind) {
    return frame->desc.draw && (frame->desc.draw_steps & kind) != 0;
}

bool karst_frame_may_use_step(const karst_frame *frame, karst_step_kind kind) {
    const karst_gpu_models *models = &frame->renderer->models;
    bool has_model = kind != KARST_STEP_TRANSPARENT;
    for (size_t i = 0; i < models->count; i++) {
        has_model |= models->items[i].has_blended;
    }
    return host_draws(frame, kind) || (has_model && frame->desc.actor_count > 0);
}

static karst_status prepare_steps(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    karst_canopy_uniforms *maps = frame->uniforms.actor_maps;
    // The sun of the nearest kept map moves in steps, between which these shadows hold still too.
    const karst_vec3 to_sun = sun_direction(renderer->scene.sky.shadow_suns[SHADOWS_OF_SCATTER]);
    if (frame->desc.receive_shadows && to_sun.y > 0 && karst_frame_may_use_step(frame, KARST_STEP_SHADOW)) {
        KARST_TRY(renderer->steps.shadows.texture ? KARST_OK : create_shadows(&renderer->steps, renderer->gpu, error));
        for (int i = 0; i < ACTOR_MAPS; i++) {
            karst_canopy_map map = karst_canopy_map_following(to_sun, frame->lens.eye, SHADOW_RADII[i]);
            map.reach = 0.88 * SHADOW_RADII[i];
            maps[i] = karst_canopy_uniforms_of(&map, frame->lens.eye);
        }
    }
    KARST_TRY(karst_frame_actors_prepare(&renderer->actors, frame, error));
    for (uint32_t i = 0; i < ACTOR_MAPS; i++) {
        maps[i].depth =
            host_draws(frame, KARST_STEP_SHADOW) || view_has_actors(&renderer->actors, i) ? maps[i].depth : 0;
    }
    return KARST_OK;
}

/** `bindings` starts with those of GROUP_FRAME. */
static void call_host(const karst_frame *frame, karst_step step, karst_binding bindings[HOST_BINDINGS]) {
    const karst_renderer *renderer = frame->renderer;
    const karst_gpu_ground *ground = &renderer->scene.ground;
    const bool has_picture = step.kind == KARST_STEP_TRANSPARENT;
    bindings[FRAME_BINDINGS] = (karst_binding){.buffer = ground->uniforms};
    bindings[FRAME_BINDINGS + 1] = (karst_binding){.buffer = ground->pools->buffers[KARST_POOL_HEIGHTS]};
    bindings[FRAME_BINDINGS + 2] = (karst_binding){.view = has_picture ? frame->picture : renderer->noise.view};
    bindings[FRAME_BINDINGS + 3] =
        (karst_binding){.view = has_picture ? renderer->canvas.distance.view : renderer->noise.view};
    step.group = karst_bind_group(renderer->gpu, renderer->steps.library.layout, bindings, HOST_BINDINGS);
    step.eye = in_convention(frame->lens.eye, frame->lens.conventions);
    for (int row = 0; row < 4; row++) {
        step.matrix[8 + row] *= frame->uniforms.handedness;
    }
    wgpuRenderPassEncoderSetBindGroup(step.pass, 0, step.group, 0, NULL);
    frame->desc.draw(frame->desc.user, &step);
    wgpuBindGroupRelease(step.group);
}

/** One render pass: the actors of a view, and then the host. */
typedef struct step_plan {
    karst_step_kind kind;
    uint32_t view;
    const float *matrix;
    karst_variant variant;
    WGPURenderPassColorAttachment color;
    WGPURenderPassDepthStencilAttachment depth;
    karst_binding bindings[HOST_BINDINGS];
} step_plan;

static karst_status run_step(karst_frame *frame, step_plan *plan, karst_error *error) {
    WGPURenderPassEncoder pass =
        karst_frame_begin_render(frame, &(WGPURenderPassDescriptor){.colorAttachmentCount = plan->color.view != NULL,
                                                                    .colorAttachments = &plan->color,
                                                                    .depthStencilAttachment = &plan->depth});
    const karst_status status =
        karst_frame_actors_draw(&frame->renderer->actors, frame, pass, plan->view, plan->variant, error);
    if (status == KARST_OK && host_draws(frame, plan->kind)) {
        karst_step step = {.kind = plan->kind, .pass = pass, .sample_count = plan->variant.sample_count};
        memcpy(step.matrix, plan->matrix, sizeof step.matrix);
        call_host(frame, step, plan->bindings);
    }
    karst_frame_end_render(pass);
    return status;
}

static karst_status draw_shadow_map(karst_frame *frame, uint32_t map, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    float matrix[16];
    karst_canopy_matrix(&frame->uniforms.actor_maps[map], matrix);
    WGPUBuffer uniforms = renderer->steps.shadow_uniforms[map];
    wgpuQueueWriteBuffer(renderer->gpu->queue, uniforms, 0, &frame->uniforms,
                         offsetof(karst_frame_uniforms, lamp_masks));
    wgpuQueueWriteBuffer(renderer->gpu->queue, uniforms, offsetof(karst_frame_uniforms, view_projection), matrix,
                         sizeof matrix);
    step_plan plan = {.kind = KARST_STEP_SHADOW,
                      .view = map,
                      .matrix = matrix,
                      .variant = {.sample_count = 1, .depth_format = SHADOW_FORMAT},
                      .depth = depth_attachment(renderer->steps.shadow_layers[map], true)};
    // A pass may not read the texture that it draws to.
    karst_frame_bindings(frame, uniforms, renderer->no_shadows.view, plan.bindings);
    WGPUBindGroup for_eye = frame->group;
    frame->group = karst_bind_group(renderer->gpu, renderer->layouts.frame, plan.bindings, FRAME_BINDINGS);
    const karst_status status = run_step(frame, &plan, error);
    wgpuBindGroupRelease(frame->group);
    frame->group = for_eye;
    return status;
}

static karst_status encode_shadows(karst_frame *frame, karst_error *error) {
    for (uint32_t map = 0; map < ACTOR_MAPS; map++) {
        KARST_TRY(frame->uniforms.actor_maps[map].depth > 0 ? draw_shadow_map(frame, map, error) : KARST_OK);
    }
    return KARST_OK;
}

const karst_frame_pass karst_shadow_step_pass = {
    .timed_as = KARST_PASS_SHADOWS, .shaded_only = true, .prepare = prepare_steps, .encode = encode_shadows};

/** Draws the opaque or the transparent step, tested against the canvas's depth. */
static karst_status draw_for_eye(karst_frame *frame, karst_step_kind kind, WGPURenderPassColorAttachment color,
                                 karst_error *error) {
    const karst_renderer *renderer = frame->renderer;
    const bool transparent = kind == KARST_STEP_TRANSPARENT;
    step_plan plan = {.kind = kind,
                      .view = transparent ? ACTOR_VIEW_BLENDED : ACTOR_VIEW_OPAQUE,
                      .matrix = frame->uniforms.view_projection,
                      .variant = {.sample_count = frame->sample_count,
                                  .caves = frame->has_caves,
                                  .color_format = LIT_FORMAT,
                                  .depth_format = DEPTH_FORMAT,
                                  .blended = transparent,
                                  .read_only_depth = transparent},
                      .color = color,
                      .depth = depth_attachment(renderer->canvas.depth.view, false)};
    karst_frame_bindings(frame, renderer->frame_uniforms, actor_shadow_view(renderer), plan.bindings);
    return run_step(frame, &plan, error);
}

static karst_status encode_opaque(karst_frame *frame, karst_error *error) {
    const karst_renderer *renderer = frame->renderer;
    if (!host_draws(frame, KARST_STEP_OPAQUE) && !view_has_actors(&renderer->actors, ACTOR_VIEW_OPAQUE)) {
        return KARST_OK;
    }
    const WGPURenderPassColorAttachment color = color_attachment(renderer->canvas.lit.view, !frame->uniforms.has_lit);
    frame->uniforms.has_lit = true;
    return draw_for_eye(frame, KARST_STEP_OPAQUE, color, error);
}

const karst_frame_pass karst_opaque_step_pass = {
    .timed_as = KARST_PASS_ACTORS, .shaded_only = true, .encode = encode_opaque};

static karst_status merge_depths(karst_frame *frame, karst_error *error) {
    const karst_canvas *canvas = &frame->renderer->canvas;
    const karst_binding bindings[] = {
        {.view = canvas->depth.view}, {.view = canvas->distance.view}, {.view = canvas->scratch.view}};
    karst_variant variant = {.program = &FIND_MISSING_DEPTHS, .sample_count = frame->sample_count};
    KARST_TRY(karst_frame_dispatch_pixels(frame, variant, bindings, error));
    variant.program = &MERGE_DEPTH;
    variant.depth_format = DEPTH_FORMAT;
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));
    const WGPURenderPassDepthStencilAttachment depth = depth_attachment(canvas->depth.view, false);
    WGPURenderPassEncoder pass =
        karst_frame_begin_render(frame, &(WGPURenderPassDescriptor){.depthStencilAttachment = &depth});
    karst_frame_use(frame, pass, &pipeline, &bindings[2]);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    karst_frame_end_render(pass);
    return KARST_OK;
}

/** It is drawn to a layer of its own, so that it can read the opaque picture. Tone mapping lays it over that. */
static karst_status encode_transparent(karst_frame *frame, karst_error *error) {
    const karst_canvas *canvas = &frame->renderer->canvas;
    if (!host_draws(frame, KARST_STEP_TRANSPARENT) && !view_has_actors(&frame->renderer->actors, ACTOR_VIEW_BLENDED)) {
        return KARST_OK;
    }
    KARST_TRY(merge_depths(frame, error));
    const bool multisampled = frame->sample_count > 1;
    WGPURenderPassColorAttachment color =
        color_attachment(multisampled ? canvas->lit.view : canvas->transparent.view, true);
    color.resolveTarget = multisampled ? canvas->transparent.view : NULL;
    frame->uniforms.has_transparent = true;
    return draw_for_eye(frame, KARST_STEP_TRANSPARENT, color, error);
}

const karst_frame_pass karst_transparent_step_pass = {
    .timed_as = KARST_PASS_TRANSPARENT, .shaded_only = true, .encode = encode_transparent};
