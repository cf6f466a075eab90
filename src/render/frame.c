/** One frame: its arguments, its uniforms, and the list of its passes. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/vec3.h"
#include "render/frame/text.h"
#include "render/passes/renderer.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_target, .width = 1280, .height = 720, .sample_count = 1, .reversed_depth = true,
                     .clear = true)
KARST_DEFINE_DEFAULT(karst_frame_desc, .pixel_error = 2, .lod_bias = 1, .frustum_culling = true,
                     .receive_shadows = true, .antialias = true, .sky = true, .tone_map = true, .eye_adaptation = true,
                     .draw_steps = KARST_STEP_SHADOW | KARST_STEP_OPAQUE | KARST_STEP_TRANSPARENT)

extern const karst_frame_pass karst_sky_pass, karst_ground_upload_pass, karst_light_map_pass, karst_cave_shadow_pass,
    karst_canopy_pass, karst_relief_pass, karst_geometry_pass, karst_shade_pass, karst_scatter_pass, karst_lamp_pass,
    karst_contact_pass, karst_water_mesh_pass, karst_water_pass, karst_tone_map_pass, karst_post_pass,
    karst_present_pass, karst_shadow_step_pass, karst_opaque_step_pass, karst_transparent_step_pass;

static const karst_frame_pass *const PASSES[] = {
    &karst_sky_pass,              // Places the sky, the haze and the sea for the eye.
    &karst_lamp_pass,             // Sorts the point and spot lights.
    &karst_ground_upload_pass,    // Chooses patches and cave blocks.
    &karst_light_map_pass,        // The heightfield's shadows and sky occlusion.
    &karst_cave_shadow_pass,      // The shadows of caves and volumes.
    &karst_canopy_pass,           // The shadows of scatter.
    &karst_shadow_step_pass,      // The shadows of actors and of the host.
    &karst_relief_pass,           // Moves the vertices near the eye by the layers' heights.
    &karst_geometry_pass,         // The depth of the ground, and the colour of caves.
    &karst_opaque_step_pass,      // Actors and the host, lit as they are drawn.
    &karst_water_mesh_pass,       // Which samples look at a lake or a river.
    &karst_shade_pass,            // Material, light, sky and air, once a pixel.
    &karst_scatter_pass,          // Culls, rasterises and lights scatter.
    &karst_contact_pass,          // Contact shadows, from the picture's depth.
    &karst_water_pass,            // The sea, lakes and rivers. It shows and mirrors the picture.
    &karst_transparent_step_pass, // What is seen through, with the picture so far as its input.
    &karst_tone_map_pass,         // Until here the picture is linear light.
    &karst_post_pass,             // The user's post shaders.
    &karst_present_pass,          // Writes the target.
};

/** GROUP_FRAME, in the order of karst_frame_bindings(). */
const karst_binding_kind karst_frame_kinds[FRAME_BINDINGS] = {
    BIND_UNIFORM, BIND_TEXTURE, BIND_TEXTURE,      BIND_STORAGE, BIND_DEPTH_ARRAY, BIND_SAMPLER,
    BIND_SAMPLER, BIND_SAMPLER, BIND_TEXELS_ARRAY, BIND_STORAGE, BIND_COMPARISON};

karst_status karst_frame_setup(karst_renderer *renderer, karst_error *error) {
    karst_gpu *gpu = renderer->gpu;
    renderer->layouts.frame = karst_bind_layout(gpu, karst_frame_kinds, FRAME_BINDINGS);
    karst_binding_kind sky[FRAME_BINDINGS];
    for (int i = 0; i < FRAME_BINDINGS; i++) {
        sky[i] = karst_frame_kinds[i] == BIND_STORAGE ? BIND_NONE : karst_frame_kinds[i];
    }
    renderer->layouts.sky = karst_bind_layout(gpu, sky, FRAME_BINDINGS);
    renderer->dome_sampler =
        karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_ClampToEdge, FILTER_TRILINEAR);
    renderer->clamping_sampler =
        karst_sampler_create(gpu, WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge, FILTER_TRILINEAR);
    renderer->tiling_sampler =
        karst_sampler_create(gpu, WGPUAddressMode_Repeat, WGPUAddressMode_Repeat, FILTER_TRILINEAR);
    renderer->shadow_sampler = karst_shadow_sampler_create(gpu);
    const karst_texture_desc none = {.width = 1, .height = 1, .layers = ACTOR_MAPS, .format = SHADOW_FORMAT};
    KARST_TRY(karst_texture_create(gpu, &none, &renderer->no_shadows, error));
    KARST_TRY(karst_buffer_create(gpu, sizeof(karst_frame_uniforms), WGPUBufferUsage_Uniform, &renderer->frame_uniforms,
                                  error));
    return karst_buffer_create(gpu, sizeof(karst_text_buffer), WGPUBufferUsage_Storage, &renderer->text, error);
}

WGPUBuffer karst_frame_cave_pool(const karst_frame *frame) {
    const karst_renderer *renderer = frame->renderer;
    WGPUBuffer storage = renderer->scene.ground.pools->buffers[KARST_POOL_CAVE_VERTICES];
    return storage ? storage : renderer->text;
}

void karst_frame_bindings(const karst_frame *frame, WGPUBuffer uniforms, WGPUTextureView actor_shadows,
                          karst_binding bindings[FRAME_BINDINGS]) {
    const karst_renderer *renderer = frame->renderer;
    const karst_scene *scene = &renderer->scene;
    WGPUTextureView canopy = scene->foliage.canopy.view;
    const karst_binding all[] = {{.buffer = uniforms},
                                 {.view = scene->sky.dome.view},
                                 {.view = renderer->noise.view},
                                 {.buffer = scene->light_maps.buffer},
                                 {.view = actor_shadows},
                                 {.sampler = renderer->dome_sampler},
                                 {.sampler = renderer->clamping_sampler},
                                 {.sampler = renderer->tiling_sampler},
                                 {.view = canopy ? canopy : renderer->foliage_resources.no_canopy.view},
                                 {.buffer = karst_frame_cave_pool(frame)},
                                 {.sampler = renderer->shadow_sampler}};
    _Static_assert(ARRAY_COUNT(all) == FRAME_BINDINGS, "each kind needs its binding");
    memcpy(bindings, all, sizeof all);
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

static karst_status read_arguments(karst_frame *self, const karst_camera *camera, const karst_target *target,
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
    self->sample_count = self->desc.antialias ? 4 : 1;
    if (!self->target.color) {
        self->target.color_format = WGPUTextureFormat_RGBA8Unorm;
    }
    return karst_lens_read(&self->lens, camera, (double)self->target.width / self->target.height, error);
}

/** Fills in the uniforms that belong to no one pass. */
static void fill_uniforms(karst_frame *self) {
    const karst_lens *lens = &self->lens;
    karst_frame_uniforms *uniforms = &self->uniforms;
    *uniforms = (karst_frame_uniforms){.near_distance = (float)lens->near_distance,
                                       .time = (float)fmod(self->desc.time, 86400),
                                       .view = self->desc.view,
                                       .cursor_radius = (float)self->desc.cursor_radius,
                                       .receive_shadows = self->desc.receive_shadows,
                                       .size = {(float)self->target.width, (float)self->target.height},
                                       .draws_sky = self->desc.sky,
                                       .tone_map = self->desc.tone_map,
                                       .handedness = lens->conventions & KARST_RIGHT_HANDED ? -1.0F : 1.0F,
                                       .wave_origin = {(float)fmod(lens->eye.x, 8192), (float)fmod(lens->eye.z, 8192)}};
    karst_lens_matrix(lens, (const double[2]){0, lens->near_distance}, uniforms->view_projection);
    store_vec3(uniforms->corner_ray, karst_lens_ray(lens, 0, 0));
    store_vec3(uniforms->ray_right, vec3_scale(lens->right, 2 * lens->half_width / self->target.width));
    store_vec3(uniforms->ray_down, vec3_scale(lens->up, -2 * lens->half_height / self->target.height));
    store_vec3(uniforms->eye, lens->eye);
    store_vec3(uniforms->cursor, vec3_subtract(self->desc.cursor, lens->eye));
}

static karst_status prepare(karst_frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    karst_gpu *gpu = renderer->gpu;
    const bool transparent = karst_frame_may_use_step(self, KARST_STEP_TRANSPARENT);
    const karst_terrain *terrain = renderer->scene.ground.terrain;
    const bool inland_water = karst_has_inland_water(terrain, all_cells(terrain));
    const karst_canvas_desc canvas = {.width = self->target.width,
                                      .height = self->target.height,
                                      .sample_count = self->sample_count,
                                      .lit = self->forward || self->has_caves || transparent ||
                                             karst_frame_may_use_step(self, KARST_STEP_OPAQUE),
                                      .transparent = transparent,
                                      .water = inland_water || renderer->scene.sky.environment.sea,
                                      .inland_water = inland_water,
                                      .own_picture = !self->target.color};
    KARST_TRY(karst_canvas_fit(&renderer->canvas, gpu, canvas, error));
    fill_uniforms(self);
    for (size_t i = 0; i < ARRAY_COUNT(PASSES); i++) {
        KARST_TRY(PASSES[i]->prepare ? PASSES[i]->prepare(self, error) : KARST_OK);
    }
    renderer->stats.draw_calls = 0;
    renderer->stats.terrain_bytes = renderer->scene.terrain_bytes;
    if (renderer->timer.mapping == MAPPING_PENDING) {
        karst_gpu_poll(gpu, false);
    }
    karst_timer_collect(&renderer->timer, gpu, renderer->stats.pass_milliseconds);
    return karst_timer_start(&renderer->timer, gpu, self->desc.timed && !self->desc.encoder, error);
}

static karst_status encode_and_submit(karst_frame *self, karst_error *error) {
    karst_renderer *renderer = self->renderer;
    self->encoder =
        self->desc.encoder ? self->desc.encoder : wgpuDeviceCreateCommandEncoder(renderer->gpu->info.device, NULL);
    karst_binding bindings[FRAME_BINDINGS];
    karst_frame_bindings(self, renderer->frame_uniforms, actor_shadow_view(renderer), bindings);
    self->group = karst_bind_group(renderer->gpu, renderer->layouts.frame, bindings, FRAME_BINDINGS);
    for (int i = 0; i < FRAME_BINDINGS; i++) {
        bindings[i].buffer = karst_frame_kinds[i] == BIND_STORAGE ? NULL : bindings[i].buffer;
    }
    self->sky_group = karst_bind_group(renderer->gpu, renderer->layouts.sky, bindings, FRAME_BINDINGS);
    karst_status status = KARST_OK;
    for (size_t i = 0; i < ARRAY_COUNT(PASSES) && status == KARST_OK; i++) {
        if (PASSES[i]->encode && (!PASSES[i]->shaded_only || self->desc.view == KARST_VIEW_SHADED)) {
            self->timed_as = PASSES[i]->timed_as;
            status = PASSES[i]->encode(self, error);
        }
    }
    wgpuBindGroupRelease(self->group);
    wgpuBindGroupRelease(self->sky_group);
    renderer->stats.total_bytes = renderer->gpu->bytes;
    if (status != KARST_OK) {
        if (!self->desc.encoder) {
            wgpuCommandEncoderRelease(self->encoder);
        }
        return status;
    }
    const uint32_t lamps = self->uniforms.lamp_count;
    const size_t size = lamps > 0 ? offsetof(karst_frame_uniforms, lamps) + lamps * sizeof(karst_lamp_uniforms)
                                  : offsetof(karst_frame_uniforms, lamp_masks);
    wgpuQueueWriteBuffer(renderer->gpu->queue, renderer->frame_uniforms, 0, &self->uniforms, size);
    return self->desc.encoder ? karst_gpu_flush_errors(renderer->gpu, error)
                              : karst_timer_submit(&renderer->timer, renderer->gpu, self->encoder, error);
}

static karst_status draw(karst_frame *self, karst_error *error) {
    karst_status status = prepare(self, error);
    if (status == KARST_OK) {
        status = encode_and_submit(self, error);
    }
    for (size_t i = 0; i < ARRAY_COUNT(PASSES) && status != KARST_OK; i++) {
        if (PASSES[i]->abandon) {
            PASSES[i]->abandon(self->renderer);
        }
    }
    self->renderer->canvas.drawn |= status == KARST_OK;
    return status;
}

karst_status karst_renderer_draw(karst_renderer *renderer, const karst_camera *camera, const karst_target *target,
                                 const karst_frame_desc *desc, karst_error *error) {
    KARST_TRY(karst_require_scene(renderer, error));
    karst_frame self = {.renderer = renderer};
    KARST_TRY(read_arguments(&self, camera, target, desc, error));
    karst_gpu_watch(renderer->gpu);
    return karst_gpu_check(renderer->gpu, draw(&self, error), error);
}
