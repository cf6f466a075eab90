/**
 * The passes that draw water. The first rasterises lakes and rivers before the ground is shaded, so that the shade pass
 * leaves their pixels open, as it does the sea's. The second fills those pixels, with one shader for all three.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "render/passes/renderer.h"

#include <float.h>
#include <string.h>

#define SPRAY_SLOPE 0.4F /**< As in water.wgsl. */

extern const char karst_water_mesh_wgsl[], karst_waves_wgsl[], karst_water_wgsl[];

static const karst_program MESH = {.vertex = "water_vertex",
                                   .fragment = "water_fragment",
                                   .parts = {karst_frame_wgsl, karst_water_samples_wgsl, karst_water_mesh_wgsl},
                                   .groups = {GROUP_SKY, GROUP_OWN},
                                   .bindings = {BIND_STORAGE}};
static const karst_program WATER = {.compute = "draw_water",
                                    .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, karst_picture_wgsl,
                                              karst_water_samples_wgsl, karst_waves_wgsl, karst_water_wgsl},
                                    .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_OWN},
                                    .bindings = {BIND_TEXELS, BIND_TEXELS, BIND_TEXELS, BIND_TEXELS_UINT_MULTISAMPLED,
                                                 BIND_STORAGE, BIND_OUTPUT_RGBA16F}};

void karst_gpu_water_destroy(karst_gpu_water *water, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &water->vertices);
    karst_buffer_destroy(gpu, &water->indices);
    karst_buffer_destroy(gpu, &water->bank_levels);
}

/** A buffer that is too small is replaced by one with room to spare. */
static karst_status upload(karst_gpu *gpu, WGPUBuffer *buffer, uint64_t usage, const void *data, size_t bytes,
                           karst_error *error) {
    if (!*buffer || wgpuBufferGetSize(*buffer) < bytes) {
        karst_buffer_destroy(gpu, buffer);
        KARST_TRY(karst_buffer_create(gpu, (uint64_t)bytes + bytes / 8 * 4, usage, buffer, error));
    }
    wgpuQueueWriteBuffer(gpu->queue, *buffer, 0, data, bytes);
    return KARST_OK;
}

static karst_status read_bank_levels(karst_gpu_water *water, karst_gpu *gpu, const karst_terrain *terrain,
                                     karst_region samples, karst_error *error) {
    const int32_t step = samples.width / (int32_t)BANK_MAP_SIDE;
    float(*levels)[BANK_MAP_SIDE] = karst_allocate(&gpu->host, BANK_MAP_SIDE, sizeof *levels);
    if (!levels) {
        return KARST_FAIL_MEMORY(error);
    }
    for (int32_t z = 0; z < (int32_t)BANK_MAP_SIDE; z++) {
        karst_water_sample row[BANK_MAP_SIDE];
        karst_read_water(terrain, (karst_region){samples.x, samples.z + z * step, samples.width, 1}, step, row);
        for (size_t x = 0; x < BANK_MAP_SIDE; x++) {
            const bool is_inland = row[x].kind == KARST_WATER_LAKE || row[x].kind == KARST_WATER_RIVER;
            levels[z][x] = is_inland ? row[x].level : -FLT_MAX;
        }
    }
    const karst_status status =
        upload(gpu, &water->bank_levels, WGPUBufferUsage_Storage, levels, BANK_MAP_SIDE * sizeof *levels, error);
    karst_release(&gpu->host, levels);
    return status;
}

/** Keeps the water table around the eye on the GPU, at about a texel a metre. */
static karst_status follow_banks(karst_frame *frame, const karst_terrain_uniforms *ground, karst_error *error) {
    karst_gpu_water *water = &frame->renderer->scene.water;
    const karst_terrain *terrain = frame->renderer->scene.ground.terrain;
    const int32_t step = (int32_t)clamp_double(1.4 / ground->metres[0], 1, 64);
    const int32_t side = step * (int32_t)BANK_MAP_SIDE, stride = side / 8;
    const karst_region samples = {(ground->eye_sample[0] + stride / 2) / stride * stride - side / 2,
                                  (ground->eye_sample[1] + stride / 2) / stride * stride - side / 2, side, side};
    if (!karst_inland_water_over(terrain, samples)) {
        return KARST_OK;
    }
    const uint64_t revision = karst_terrain_get_info(terrain)->revision;
    if (revision != water->bank_revision || memcmp(&samples, &water->bank_samples, sizeof samples) != 0) {
        KARST_TRY(read_bank_levels(water, frame->renderer->gpu, terrain, samples, error));
        water->bank_samples = samples;
        water->bank_revision = revision;
    }
    frame->uniforms.bank_corner[0] = samples.x;
    frame->uniforms.bank_corner[1] = samples.z;
    frame->uniforms.bank_step = (float)step;
    return KARST_OK;
}

static float depth_of_eye(const karst_frame *frame) {
    const karst_terrain *terrain = frame->renderer->scene.ground.terrain;
    const karst_vec3 eye = frame->lens.eye;
    karst_water water;
    if (frame->renderer->canvas.desc.inland_water && karst_water_at_point(terrain, eye, &water) &&
        water.kind != KARST_WATER_SEA && eye.y < water.level) {
        return (float)(water.level - eye.y);
    }
    return frame->uniforms.sky.has_sea != 0 ? fmaxf(frame->uniforms.sky.sea_height, 0) : 0;
}

static karst_status prepare_mesh(karst_frame *frame, karst_error *error) {
    karst_gpu *gpu = frame->renderer->gpu;
    karst_gpu_water *water = &frame->renderer->scene.water;
    const karst_draw_frame *list = karst_draw_list_get_frame(frame->renderer->scene.ground.list);
    const karst_water_batch *batch = &list->water;
    frame->uniforms.eye_depth = depth_of_eye(frame);
    if (batch->index_count == 0 || !frame->renderer->canvas.desc.inland_water ||
        frame->desc.view != KARST_VIEW_SHADED) {
        return KARST_OK;
    }
    if (water->version != batch->version) {
        water->version = 0;
        KARST_TRY(upload(gpu, &water->vertices, WGPUBufferUsage_Storage, batch->vertices,
                         batch->vertex_count * sizeof *batch->vertices, error));
        KARST_TRY(upload(gpu, &water->indices, WGPUBufferUsage_Index, batch->indices,
                         batch->index_count * sizeof *batch->indices, error));
        water->version = batch->version;
        water->has_falls = false;
        for (uint32_t i = 0; i < batch->vertex_count; i++) {
            water->has_falls |= batch->vertices[i].slope > SPRAY_SLOPE && batch->vertices[i].draped == 0;
        }
    }
    frame->uniforms.has_inland_water = true;
    frame->uniforms.has_falls = water->has_falls;
    memcpy(frame->uniforms.water_origin, list->origin_offset, sizeof list->origin_offset);
    return follow_banks(frame, &list->uniforms, error);
}

/** The depth buffer keeps the bed. Water needs no order of its own, as one surface's bed hides any that is behind it.
 */
static karst_status encode_mesh(karst_frame *frame, karst_error *error) {
    karst_renderer *renderer = frame->renderer;
    if (!frame->uniforms.has_inland_water) {
        return KARST_OK;
    }
    const karst_variant variant = {.program = &MESH,
                                   .sample_count = frame->sample_count,
                                   .color_format = WATER_FORMAT,
                                   .depth_format = DEPTH_FORMAT,
                                   .two_sided = true,
                                   .read_only_depth = true};
    karst_pipeline pipeline;
    KARST_TRY(karst_frame_pipeline(frame, variant, &pipeline, error));
    const WGPURenderPassColorAttachment color = color_attachment(renderer->canvas.water_samples.view, true);
    const WGPURenderPassDepthStencilAttachment depth = depth_attachment(renderer->canvas.depth.view, false);
    WGPURenderPassEncoder pass = karst_frame_begin_render(
        frame, &(WGPURenderPassDescriptor){
                   .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &depth});
    const karst_gpu_water *water = &renderer->scene.water;
    karst_frame_use(frame, pass, &pipeline, &(karst_binding){.buffer = water->vertices});
    wgpuRenderPassEncoderSetIndexBuffer(pass, water->indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    const uint32_t count = karst_draw_list_get_frame(renderer->scene.ground.list)->water.index_count;
    wgpuRenderPassEncoderDrawIndexed(pass, count, 1, 0, 0, 0);
    renderer->stats.draw_calls++;
    karst_frame_end_render(pass);
    return KARST_OK;
}

/** It is timed with the shade pass, which follows it. */
const karst_frame_pass karst_water_mesh_pass = {
    .timed_as = KARST_PASS_SHADE, .shaded_only = true, .prepare = prepare_mesh, .encode = encode_mesh};

static karst_status encode_water(karst_frame *frame, karst_error *error) {
    const karst_renderer *renderer = frame->renderer;
    if (frame->uniforms.sky.has_sea == 0 && !frame->uniforms.has_inland_water) {
        return KARST_OK;
    }
    // Any buffer stands in for a map that the shader will not read.
    WGPUBuffer bank_levels = renderer->scene.water.bank_levels;
    const karst_binding bindings[] = {{.view = frame->picture},
                                      {.view = renderer->canvas.distance.view},
                                      {.view = renderer->canvas.water_beds.view},
                                      {.view = renderer->canvas.water_samples.view},
                                      {.buffer = bank_levels ? bank_levels : renderer->text},
                                      {.view = frame->spare}};
    swap_pictures(frame);
    const karst_variant variant = {.program = &WATER, .sample_count = frame->sample_count, .caves = frame->has_caves};
    return karst_frame_dispatch_pixels(frame, variant, bindings, error);
}

const karst_frame_pass karst_water_pass = {.timed_as = KARST_PASS_WATER, .shaded_only = true, .encode = encode_water};
