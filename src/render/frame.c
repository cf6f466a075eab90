/** One frame: the light maps if they are stale, then the geometry, its shading, and the copy to the target. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"
#include "render/renderer.h"
#include "render/text.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_target, .width = 1280, .height = 720, .sample_count = 1, .reversed_depth = true,
                     .clear = true)
KARST_DEFINE_DEFAULT(karst_frame_desc, .pixel_error = 2, .lod_bias = 1, .frustum_culling = true,
                     .receive_shadows = true, .antialias = true, .sky = true, .tone_map = true)

enum { SHADE_GROUP = 8 };

/** KarstFrame in frame.wgsl. */
typedef struct frame_uniforms {
    float view_projection[16];
    float corner_ray[3], near_distance;
    float ray_right[3], time;
    float ray_down[3];
    uint32_t view;
    float eye[3], cursor_radius;
    float cursor[3];
    uint32_t receive_shadows;
    float size[2], target_depth[2];
    uint32_t draws_sky, tone_map, encode_srgb;
    float quantum;
    float far_depth, text_scale, wave_origin[2];
    karst_sky_uniforms sky;
    karst_sweep sweep;
    karst_canopy_uniforms canopy[CANOPY_MAPS];
    karst_cave_uniforms caves;
} frame_uniforms;

typedef struct frame {
    karst_renderer *renderer;
    karst_frame_desc desc;
    karst_target target;
    karst_lens lens;
    karst_viewpoint viewpoint;
    bool forward, has_caves;
    const karst_effect *custom;       /**< The user's shader that draws the ground, or NULL. */
    const karst_effect *custom_caves; /**< The same for caves. */
    karst_pipeline sweep, occlude, walls, surface, far_surface, shade, present, caves, cave_shadows;
    WGPUCommandEncoder encoder;
    WGPUBindGroup group;
} frame;

karst_status karst_frame_setup(karst_renderer *renderer, karst_error *error) {
    static const karst_binding_kind FRAME[] = {BIND_UNIFORM,      BIND_TEXTURE, BIND_TEXTURE, BIND_TEXELS_UINT,
                                               BIND_TEXTURE,      BIND_SAMPLER, BIND_SAMPLER, BIND_SAMPLER,
                                               BIND_TEXELS_ARRAY, BIND_STORAGE};
    static const karst_binding_kind PRESENT[] = {BIND_TEXELS, BIND_TEXELS, BIND_STORAGE};
    karst_gpu *gpu = renderer->gpu;
    renderer->layouts.frame = karst_bind_layout(gpu, FRAME, ARRAY_COUNT(FRAME));
    renderer->layouts.present = karst_bind_layout(gpu, PRESENT, ARRAY_COUNT(PRESENT));
    renderer->dome_sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge, false);
    renderer->clamping_sampler =
        karst_sampler_create(gpu, WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge, false);
    renderer->tiling_sampler = karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, false);
    KARST_TRY(
        karst_buffer_create(gpu, sizeof(frame_uniforms), WGPUBufferUsage_Uniform, &renderer->frame_uniforms, error));
    return karst_buffer_create(gpu, sizeof(karst_text), WGPUBufferUsage_Storage, &renderer->text, error);
}

/** Without caves no shader reads it, so any storage buffer will do. */
static WGPUBuffer cave_pool(const karst_renderer *renderer) {
    WGPUBuffer storage = renderer->scene.caves.heaps.storage.buffer;
    return storage ? storage : renderer->text;
}

static WGPUBindGroup bind_frame(const karst_renderer *renderer) {
    const karst_scene *scene = &renderer->scene;
    WGPUTextureView canopy = scene->foliage.canopy.view;
    const karst_binding bindings[] = {{.buffer = renderer->frame_uniforms},
                                      {.view = scene->sky.dome.view},
                                      {.view = renderer->noise.view},
                                      {.view = scene->light_maps.shadows.view},
                                      {.view = scene->light_maps.occlusion.view},
                                      {.sampler = renderer->dome_sampler},
                                      {.sampler = renderer->clamping_sampler},
                                      {.sampler = renderer->tiling_sampler},
                                      {.view = canopy ? canopy : renderer->foliage_kit.no_canopy.view},
                                      {.buffer = cave_pool(renderer)}};
    return karst_bind_group(renderer->gpu, renderer->layouts.frame, bindings, ARRAY_COUNT(bindings));
}

static karst_status check_target(const karst_target *target, karst_error *error) {
    if (target->width > KARST_MAX_PICTURE_SIDE || target->height > KARST_MAX_PICTURE_SIDE) {
        return KARST_FAIL_LIMIT(error, "a picture of %u by %u is past the limit of %d pixels a side",
                                (unsigned)target->width, (unsigned)target->height, KARST_MAX_PICTURE_SIDE);
    }
    if (target->width == 0 || target->height == 0) {
        return KARST_FAIL_ARGUMENT(error, "a picture needs a width and a height from 1");
    }
    if (target->sample_count != 1 && (target->sample_count != 4 || !target->color)) {
        return KARST_FAIL_ARGUMENT(error, "a target's sample count is 1, or 4 with a colour view of the host's");
    }
    if ((target->color && target->color_format == WGPUTextureFormat_Undefined) ||
        (target->depth && target->depth_format == WGPUTextureFormat_Undefined)) {
        return KARST_FAIL_ARGUMENT(error, "a target needs the format of each view that it has");
    }
    return KARST_OK;
}

static karst_status read_arguments(frame *self, const karst_camera *camera, const karst_target *target,
                                   const karst_frame_desc *desc, karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_target, &self->target, target, error));
    KARST_TRY(KARST_READ_DESC(karst_frame_desc, &self->desc, desc, error));
    KARST_TRY(check_target(&self->target, error));
    if (!(self->desc.pixel_error > 0) || !isfinite(self->desc.time) ||
        (unsigned)self->desc.view > KARST_VIEW_WIREFRAME) {
        return KARST_FAIL_ARGUMENT(error, "a frame needs a pixel error above 0, a finite time and a known view");
    }
    self->desc.pixel_error =
        clamp_double(self->desc.pixel_error / (self->desc.lod_bias > 0 ? self->desc.lod_bias : 1), 1e-3, 1e6);
    const karst_effects *effects = &self->renderer->scene.material.effects;
    const bool in_shade_pass = effects->hooked.hooks && !self->desc.forward;
    self->custom = self->desc.view == KARST_VIEW_SHADED && !in_shade_pass ? ground_effect(effects) : NULL;
    self->forward = self->desc.forward || self->custom || self->desc.view != KARST_VIEW_SHADED;
    self->has_caves = karst_terrain_get_info(self->renderer->scene.ground.terrain)->cave_triangle_count > 0;
    const karst_effect *effect = ground_effect(effects);
    self->custom_caves = self->desc.view == KARST_VIEW_SHADED && effect && effect->cave_pipelines[0] ? effect : NULL;
    if (!self->target.color) {
        self->target.color_format = WGPUTextureFormat_RGBA8Unorm;
    }
    return karst_lens_read(&self->lens, camera, (double)self->target.width / self->target.height, error);
}

static karst_status find_cave_pipelines(frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    const uint32_t samples = renderer->canvas.desc.sample_count;
    const karst_variant shadows = {.program = PROGRAM_CAVE_SHADOWS, .sample_count = 1};
    const karst_variant surface = {.program =
                                       self->desc.view == KARST_VIEW_SHADED ? PROGRAM_CAVES : PROGRAM_DEBUG_CAVES,
                                   .sample_count = samples,
                                   .caves = true};
    if (self->custom_caves) {
        self->caves.raster = self->custom_caves->cave_pipelines[samples > 1];
    } else {
        KARST_TRY(
            karst_programs_get(&renderer->programs, renderer->gpu, &renderer->layouts, surface, &self->caves, error));
    }
    return karst_programs_get(&renderer->programs, renderer->gpu, &renderer->layouts, shadows, &self->cave_shadows,
                              error);
}

static karst_status find_pipelines(frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    const karst_target *target = &self->target;
    const uint32_t samples = renderer->canvas.desc.sample_count;
    const bool holes = karst_terrain_get_info(renderer->scene.ground.terrain)->hole_count > 0;
    const karst_program walls = holes || self->has_caves ? PROGRAM_WALLS_HOLES : PROGRAM_WALLS;
    const karst_program surface = self->desc.view != KARST_VIEW_SHADED ? PROGRAM_DEBUG
                                  : self->forward                      ? PROGRAM_FORWARD
                                  : holes                              ? PROGRAM_DEPTH_HOLES
                                                                       : PROGRAM_DEPTH;
    const struct {
        karst_pipeline *pipeline;
        karst_variant variant;
    } needs[] = {
        {&self->sweep, {.program = PROGRAM_SWEEP, .caves = self->has_caves}},
        {&self->occlude, {.program = PROGRAM_OCCLUDE}},
        {&self->walls, {.program = walls, .sample_count = samples, .forward = self->forward, .caves = self->has_caves}},
        {&self->surface,
         {.program = surface, .sample_count = samples, .forward = self->forward, .caves = self->has_caves}},
        {&self->shade,
         {.program = PROGRAM_SHADE, .sample_count = samples, .forward = self->forward, .caves = self->has_caves}},
        {&self->present,
         {.program = PROGRAM_PRESENT,
          .sample_count = target->sample_count,
          .color_format = target->color_format,
          .depth_format = target->depth ? target->depth_format : WGPUTextureFormat_Undefined,
          .depth_compare = target->reversed_depth ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_LessEqual}}};
    karst_programs *hooked = &renderer->scene.material.effects.hooked;
    for (size_t i = 0; i < ARRAY_COUNT(needs); i++) {
        const bool runs_hooks = needs[i].pipeline == &self->shade && hooked->hooks && !self->forward;
        if (self->custom && needs[i].pipeline == &self->surface) {
            self->surface.raster = self->custom->pipelines[samples > 1];
        } else {
            KARST_TRY(karst_programs_get(runs_hooks ? hooked : &renderer->programs, renderer->gpu, &renderer->layouts,
                                         needs[i].variant, needs[i].pipeline, error));
        }
    }
    if (surface == PROGRAM_FORWARD && !self->custom) {
        const karst_variant far_variant = {
            .program = PROGRAM_FORWARD_FAR, .sample_count = samples, .forward = true, .caves = self->has_caves};
        KARST_TRY(karst_programs_get(&renderer->programs, renderer->gpu, &renderer->layouts, far_variant,
                                     &self->far_surface, error));
    }
    return self->has_caves ? find_cave_pipelines(self, error) : KARST_OK;
}

static void write_uniforms(const frame *self) {
    karst_renderer *renderer = self->renderer;
    const karst_lens *lens = &self->lens;
    const WGPUTextureFormat format = self->target.color_format;
    const bool floating = format == WGPUTextureFormat_RGBA16Float || format == WGPUTextureFormat_RGBA32Float ||
                          format == WGPUTextureFormat_RG11B10Ufloat;
    const bool encodes_itself =
        format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
    const uint32_t text_scale = 1 + self->target.height / 700;
    double target_depth[2];
    karst_lens_depth_terms(lens, self->target.reversed_depth, target_depth);
    frame_uniforms uniforms = {.near_distance = (float)lens->near_distance,
                               .time = (float)fmod(self->desc.time, 86400),
                               .view = self->desc.view,
                               .cursor_radius = (float)self->desc.cursor_radius,
                               .receive_shadows = self->desc.receive_shadows,
                               .size = {(float)self->target.width, (float)self->target.height},
                               .target_depth = {(float)target_depth[0], (float)target_depth[1]},
                               .draws_sky = self->desc.sky,
                               .tone_map = self->desc.tone_map,
                               .encode_srgb = !floating && !encodes_itself,
                               .quantum = floating || self->desc.view != KARST_VIEW_SHADED ? 0 : 1.0F / 255,
                               .far_depth = self->target.reversed_depth ? 0.0F : 1.0F,
                               .text_scale = self->desc.text ? (float)text_scale : 0,
                               .wave_origin = {(float)fmod(lens->eye.x, 8192), (float)fmod(lens->eye.z, 8192)}};
    karst_lens_matrix(lens, (const double[2]){0, lens->near_distance}, uniforms.view_projection);
    store_vec3(uniforms.corner_ray, karst_lens_ray(lens, 0, 0));
    store_vec3(uniforms.ray_right, vec3_scale(lens->right, 2 * lens->half_width / self->target.width));
    store_vec3(uniforms.ray_down, vec3_scale(lens->up, -2 * lens->half_height / self->target.height));
    store_vec3(uniforms.eye, lens->eye);
    store_vec3(uniforms.cursor, vec3_subtract(self->desc.cursor, lens->eye));
    karst_scene *scene = &renderer->scene;
    karst_sky_place(&scene->sky, scene->ground.terrain, lens->eye);
    uniforms.sky = scene->sky.uniforms;
    uniforms.sweep = scene->light_maps.sweep;
    if (self->has_caves) {
        const karst_environment_desc *light = &scene->sky.environment;
        karst_cave_pager_aim(&scene->caves, scene->ground.terrain, lens->eye,
                             karst_compass_direction(light->sun_azimuth, light->sun_elevation));
        uniforms.caves = scene->caves.uniforms;
    }
    uniforms.caves.lamp_reach = (float)clamp_double(self->desc.lamp_reach, 0, KARST_MAX_METRES);
    memcpy(uniforms.canopy, scene->foliage.canopy_uniforms, sizeof uniforms.canopy);

    WGPUQueue queue = renderer->gpu->queue;
    wgpuQueueWriteBuffer(queue, renderer->frame_uniforms, 0, &uniforms, sizeof uniforms);
    karst_material_prepare(&scene->material, renderer->gpu, lens->eye);
    karst_effects_prepare(&scene->material.effects, renderer->gpu, &self->target, self->desc.time);
    if (self->desc.text) {
        karst_text text;
        karst_text_lay_out(&text, self->desc.text, self->target.width / text_scale);
        wgpuQueueWriteBuffer(queue, renderer->text, 0, &text, sizeof text);
    }
}

static WGPURenderPassColorAttachment color_attachment(WGPUTextureView view, bool clear) {
    return (WGPURenderPassColorAttachment){.view = view,
                                           .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                           .loadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                           .storeOp = WGPUStoreOp_Store};
}

static void draw_surface(const frame *self, WGPURenderPassEncoder pass) {
    const karst_scene *scene = &self->renderer->scene;
    const WGPURenderPipeline pipelines[2] = {self->surface.raster, self->far_surface.raster};
    const double far_metres =
        pipelines[1] ? karst_material_far_distance(&scene->material, scene->ground.reach, self->viewpoint.focal_pixels)
                     : INFINITY;
    self->renderer->stats.draw_calls +=
        karst_ground_draw_surface(&scene->ground, pass, &self->viewpoint, far_metres, pipelines);
}

static void encode_geometry(const frame *self) {
    karst_renderer *renderer = self->renderer;
    WGPURenderPassColorAttachment lit = color_attachment(renderer->canvas.lit.view, true);
    lit.clearValue.a = self->forward; // A user's shader does not write alpha, so the ground starts out as lit.
    const WGPURenderPassDepthStencilAttachment depth = {
        .view = renderer->canvas.depth.view, .depthLoadOp = WGPULoadOp_Clear, .depthStoreOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass =
        karst_begin_render_pass(&renderer->timer, self->encoder, KARST_PASS_GEOMETRY,
                                (WGPURenderPassDescriptor){.colorAttachmentCount = renderer->canvas.desc.forward,
                                                           .colorAttachments = &lit,
                                                           .depthStencilAttachment = &depth});
    wgpuRenderPassEncoderSetBindGroup(pass, 0, self->group, 0, NULL);
    wgpuRenderPassEncoderSetBindGroup(pass, 1, renderer->scene.ground.group, 0, NULL);
    wgpuRenderPassEncoderSetBindGroup(pass, 2, renderer->scene.material.group, 0, NULL);
    const karst_effect *custom = self->custom ? self->custom : self->custom_caves;
    if (custom) {
        wgpuRenderPassEncoderSetBindGroup(pass, GROUND_VALUES_GROUP, custom->values.group, 0, NULL);
    }
    draw_surface(self, pass);
    if (self->has_caves) {
        wgpuRenderPassEncoderSetPipeline(pass, self->caves.raster);
        karst_cave_pager_draw(&renderer->scene.caves, pass, &self->viewpoint, self->desc.pixel_error, &renderer->stats);
    }
    wgpuRenderPassEncoderSetPipeline(pass, self->walls.raster);
    karst_ground_draw_walls(&renderer->scene.ground, pass);
    renderer->stats.draw_calls++;
    karst_rim_draw(&renderer->scene.caves.rim, pass, &renderer->stats);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

static void encode_shade(const frame *self) {
    karst_renderer *renderer = self->renderer;
    const WGPUBindGroup groups[] = {self->group, renderer->scene.ground.group, renderer->scene.material.group,
                                    renderer->canvas.shade_group};
    WGPUComputePassEncoder pass = karst_begin_compute_pass(&renderer->timer, self->encoder, KARST_PASS_SHADE);
    for (uint32_t i = 0; i < ARRAY_COUNT(groups); i++) {
        wgpuComputePassEncoderSetBindGroup(pass, i, groups[i], 0, NULL);
    }
    wgpuComputePassEncoderSetPipeline(pass, self->shade.compute);
    wgpuComputePassEncoderDispatchWorkgroups(pass, (self->target.width + SHADE_GROUP - 1) / SHADE_GROUP,
                                             (self->target.height + SHADE_GROUP - 1) / SHADE_GROUP, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

/** Returns the finished picture. */
static WGPUTextureView encode_posts(const frame *self) {
    karst_renderer *renderer = self->renderer;
    const karst_canvas *canvas = &renderer->canvas;
    const karst_effects *effects = &renderer->scene.material.effects;
    if (!canvas->desc.post) {
        return canvas->finished.view;
    }
    renderer->stats.draw_calls += effects->set.count - effects->first_post;
    return karst_effects_run_posts(effects, renderer->gpu, self->encoder, renderer->clamping_sampler,
                                   canvas->finished.view, canvas->spare.view);
}

static void encode_present(const frame *self, WGPUTextureView finished) {
    karst_renderer *renderer = self->renderer;
    const karst_canvas *canvas = &renderer->canvas;
    const karst_target *target = &self->target;
    WGPURenderPassColorAttachment color =
        color_attachment(target->color ? target->color : canvas->picture.view, target->clear);
    color.resolveTarget = target->resolve;
    const bool stencil = target->depth_format == WGPUTextureFormat_Depth24PlusStencil8 ||
                         target->depth_format == WGPUTextureFormat_Depth32FloatStencil8;
    const WGPURenderPassDepthStencilAttachment depth = {.view = target->depth,
                                                        .depthLoadOp = color.loadOp,
                                                        .depthStoreOp = WGPUStoreOp_Store,
                                                        .depthClearValue = target->reversed_depth ? 0.0F : 1.0F,
                                                        .stencilLoadOp = stencil ? color.loadOp : WGPULoadOp_Undefined,
                                                        .stencilStoreOp =
                                                            stencil ? WGPUStoreOp_Store : WGPUStoreOp_Undefined};
    const karst_binding bindings[] = {{.view = finished}, {.view = canvas->distance.view}, {.buffer = renderer->text}};
    WGPUBindGroup inputs = karst_bind_group(renderer->gpu, renderer->layouts.present, bindings, ARRAY_COUNT(bindings));
    WGPURenderPassEncoder pass =
        karst_begin_render_pass(&renderer->timer, self->encoder, KARST_PASS_PRESENT,
                                (WGPURenderPassDescriptor){.colorAttachmentCount = 1,
                                                           .colorAttachments = &color,
                                                           .depthStencilAttachment = target->depth ? &depth : NULL});
    wgpuRenderPassEncoderSetBindGroup(pass, 0, self->group, 0, NULL);
    wgpuRenderPassEncoderSetBindGroup(pass, 1, inputs, 0, NULL);
    wgpuRenderPassEncoderSetPipeline(pass, self->present.raster);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    wgpuBindGroupRelease(inputs);
    renderer->stats.draw_calls++;
}

static karst_status prepare(frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    karst_gpu *gpu = renderer->gpu;
    karst_ground *ground = &renderer->scene.ground;
    const karst_canvas_desc canvas = {.width = self->target.width,
                                      .height = self->target.height,
                                      .sample_count = self->desc.antialias ? 4 : 1,
                                      .forward = self->forward || self->has_caves,
                                      .own_picture = !self->target.color,
                                      .post = self->desc.view == KARST_VIEW_SHADED &&
                                              has_post_effects(&renderer->scene.material.effects)};
    KARST_TRY(karst_canvas_fit(&renderer->canvas, gpu, &renderer->layouts, canvas, error));
    KARST_TRY(find_pipelines(self, error));
    self->viewpoint =
        karst_viewpoint_make(ground->terrain, &self->lens, self->target.height, self->desc.frustum_culling);
    self->viewpoint.margin = self->custom ? karst_wgsl_displacement(self->custom->values.shader) : 0;
    karst_ground_begin_frame(ground, gpu, self->desc.time, &renderer->stats);
    KARST_TRY(karst_cave_pager_update(&renderer->scene.caves, gpu, ground, self->viewpoint.eye, error));
    KARST_TRY(karst_ground_prepare(ground, gpu, &self->viewpoint, &self->desc, &renderer->stats, error));
    if (renderer->timer.mapping == MAPPING_PENDING) {
        karst_gpu_poll(gpu, false);
    }
    karst_timer_collect(&renderer->timer, gpu, renderer->stats.pass_milliseconds);
    return karst_timer_start(&renderer->timer, gpu, self->desc.timed, error);
}

static karst_status draw(frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    karst_scene *scene = &renderer->scene;
    KARST_TRY(prepare(self, error));
    karst_foliage_frame foliage = {.renderer = renderer, .lens = &self->lens, .desc = &self->desc};
    KARST_TRY(karst_foliage_prepare(&foliage, error));
    renderer->stats.draw_calls = 0;
    renderer->stats.terrain_bytes = scene->terrain_bytes;
    renderer->stats.total_bytes = renderer->gpu->bytes;
    self->encoder = foliage.encoder = wgpuDeviceCreateCommandEncoder(renderer->gpu->info.device, NULL);
    self->group = foliage.group = bind_frame(renderer);
    const karst_light_pass light = {self->encoder,
                                    &renderer->timer,
                                    self->sweep.compute,
                                    self->occlude.compute,
                                    renderer->gpu,
                                    renderer->layouts.light_maps,
                                    renderer->frame_uniforms,
                                    cave_pool(renderer)};
    // The other views show no light. The maps catch up with the next frame that does.
    const bool lit = self->desc.view == KARST_VIEW_SHADED;
    if (lit) {
        karst_light_maps_update(&scene->light_maps, &scene->ground, &scene->sky.environment, &light);
    }
    write_uniforms(self);
    if (lit) {
        karst_cave_shadows_encode(
            &scene->caves.shadows, scene->ground.terrain, &scene->caves.chunks, &scene->caves.heaps,
            &(karst_cave_shadow_pass){self->encoder, self->cave_shadows.raster, self->group, scene->ground.group});
    }
    karst_foliage_encode_canopy(&foliage);
    encode_geometry(self);
    encode_shade(self);
    karst_foliage_encode(&foliage);
    encode_present(self, encode_posts(self));
    wgpuBindGroupRelease(self->group);
    const karst_status status = karst_timer_submit(&renderer->timer, renderer->gpu, self->encoder, error);
    if (status == KARST_OK) {
        renderer->canvas.drawn = true;
    } else {
        karst_light_maps_invalidate(&scene->light_maps);
        karst_cave_shadows_invalidate(&scene->caves.shadows);
        karst_foliage_forget(&scene->foliage);
    }
    return status;
}

karst_status karst_renderer_draw(karst_renderer *renderer, const karst_camera *camera, const karst_target *target,
                                 const karst_frame_desc *desc, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    frame self = {.renderer = renderer};
    KARST_TRY(read_arguments(&self, camera, target, desc, error));
    karst_gpu_watch(renderer->gpu);
    return karst_gpu_check(renderer->gpu, draw(&self, error), error);
}
