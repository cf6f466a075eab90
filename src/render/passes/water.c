/**
 * The passes that draw water. The first rasterises lakes and rivers before the ground is shaded, so that the shade pass
 * leaves their pixels open, as it does the sea's. The second fills those pixels, with one shader for all three.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "render/passes/renderer.h"

#include <float.h>
#include <string.h>

/** Workgroups: the most for small triangles, and those for each band of large ones. */
enum { MOST_SMALL_GROUPS = 4096, GROUPS_A_BAND = 128 };

/** The size of an entry of WaterQueue. The queue's count takes as much room. */
enum { QUEUED_BYTES = 8 };

extern const char karst_water_mesh_wgsl[], karst_waves_wgsl[], karst_water_wgsl[];

#define MESH_PROGRAM(entry)                                                                                            \
    {                                                                                                                  \
        .compute = (entry),                                                                                            \
        .parts = {karst_frame_wgsl, karst_raster_wgsl, karst_water_samples_wgsl, karst_water_mesh_wgsl},               \
        .groups = {GROUP_SKY, GROUP_OWN},                                                                              \
        .bindings = {BIND_STORAGE,        BIND_STORAGE,        BIND_TEXELS_MULTISAMPLED,                               \
                     BIND_OUTPUT_STORAGE, BIND_OUTPUT_STORAGE, BIND_OUTPUT_RGBA32U},                                   \
    }

static const karst_program DRAW_SMALL = MESH_PROGRAM("water_draw_small");
static const karst_program DRAW_LARGE = MESH_PROGRAM("water_draw_large");
static const karst_program RESOLVE = MESH_PROGRAM("water_resolve");
static const karst_program WATER = {
    .compute = "draw_water",
    .parts = {WGSL_GROUND, WGSL_CAVES, WGSL_LIGHT, karst_picture_wgsl, karst_water_samples_wgsl, karst_waves_wgsl,
              karst_water_wgsl},
    .groups = {GROUP_FRAME, GROUP_GROUND, GROUP_OWN},
    .bindings = {BIND_TEXELS, BIND_TEXELS, BIND_TEXELS, BIND_TEXELS_UINT, BIND_STORAGE, BIND_OUTPUT_RGBA16F}};

void karst_gpu_water_destroy(karst_gpu_water *water, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &water->vertices);
    karst_buffer_destroy(gpu, &water->indices);
    karst_buffer_destroy(gpu, &water->queue);
    karst_buffer_destroy(gpu, &water->bank_levels);
}

/** A buffer that is too small is replaced by one with room to spare, and `is_new` is set. */
static karst_status reserve(karst_gpu *gpu, WGPUBuffer *buffer, uint64_t bytes, bool *is_new, karst_error *error) {
    if (*buffer && wgpuBufferGetSize(*buffer) >= bytes) {
        return KARST_OK;
    }
    *is_new = true;
    karst_buffer_destroy(gpu, buffer);
    return karst_buffer_create(gpu, bytes + bytes / 16 * 8, WGPUBufferUsage_Storage, buffer, error);
}

static karst_status upload_mesh(karst_gpu_water *water, karst_gpu *gpu, const karst_water_batch *batch,
                                karst_error *error) {
    const size_t vertex_bytes = sizeof *batch->vertices, index_bytes = sizeof *batch->indices;
    bool needs_all = water->version == 0 || water->version != batch->previous_version;
    water->version = 0;
    KARST_TRY(reserve(gpu, &water->vertices, batch->vertex_count * vertex_bytes, &needs_all, error));
    KARST_TRY(reserve(gpu, &water->indices, batch->index_count * index_bytes, &needs_all, error));
    KARST_TRY(reserve(gpu, &water->queue, QUEUED_BYTES * (batch->index_count / 3 + (uint64_t)1), &needs_all, error));
    const karst_water_range all = {0, batch->vertex_count, 0, batch->index_count};
    for (uint32_t i = 0; i < (needs_all ? 1 : batch->change_count); i++) {
        const karst_water_range range = needs_all ? all : batch->changes[i];
        if (range.vertex_count > 0) {
            wgpuQueueWriteBuffer(gpu->queue, water->vertices, range.first_vertex * vertex_bytes,
                                 batch->vertices + range.first_vertex, range.vertex_count * vertex_bytes);
        }
        if (range.index_count > 0) {
            wgpuQueueWriteBuffer(gpu->queue, water->indices, range.first_index * index_bytes,
                                 batch->indices + range.first_index, range.index_count * index_bytes);
        }
    }
    water->version = batch->version;
    return KARST_OK;
}

static karst_status read_bank_levels(karst_gpu_water *water, karst_gpu *gpu, const karst_terrain *terrain,
                                     karst_region samples, karst_error *error) {
    const int32_t step = samples.width / (int32_t)BANK_MAP_SIDE;
    const size_t bytes = sizeof(float) * BANK_MAP_SIDE * BANK_MAP_SIDE;
    if (!water->bank_levels) {
        KARST_TRY(karst_buffer_create(gpu, bytes, WGPUBufferUsage_Storage, &water->bank_levels, error));
    }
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
    wgpuQueueWriteBuffer(gpu->queue, water->bank_levels, 0, levels, bytes);
    karst_release(&gpu->host, levels);
    return KARST_OK;
}

/** Keeps the water table around the eye on the GPU, at about a texel a metre. */
static karst_status follow_banks(karst_frame *frame, const karst_terrain_uniforms *ground, karst_error *error) {
    karst_gpu_water *water = &frame->renderer->scene.water;
    const karst_terrain *terrain = frame->renderer->scene.ground.terrain;
    const int32_t step = (int32_t)clamp_double(1.4 / ground->metres[0], 1, 64);
    const int32_t side = step * (int32_t)BANK_MAP_SIDE, stride = side / 8;
    const karst_region samples = {(ground->eye_sample[0] + stride / 2) / stride * stride - side / 2,
                                  (ground->eye_sample[1] + stride / 2) / stride * stride - side / 2, side, side};
    if (!karst_has_inland_water(terrain, samples)) {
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
        KARST_TRY(upload_mesh(water, gpu, batch, error));
    }
    frame->uniforms.water_triangles = batch->index_count / 3;
    memcpy(frame->uniforms.water_origin, list->origin_offset, sizeof list->origin_offset);
    return follow_banks(frame, &list->uniforms, error);
}

/** Water writes no depth, so the depth buffer keeps that of the bed. */
static karst_status encode_mesh(karst_frame *frame, karst_error *error) {
    const karst_canvas *canvas = &frame->renderer->canvas;
    const karst_gpu_water *water = &frame->renderer->scene.water;
    const uint32_t triangles = frame->uniforms.water_triangles;
    if (triangles == 0) {
        return KARST_OK;
    }
    const karst_binding bindings[] = {{.buffer = water->vertices},        {.buffer = water->indices},
                                      {.view = canvas->depth.view},       {.buffer = water->queue},
                                      {.buffer = canvas->water_coverage}, {.view = canvas->water_samples.view}};
    wgpuCommandEncoderClearBuffer(frame->encoder, water->queue, 0, QUEUED_BYTES);
    karst_variant variant = {.program = &DRAW_SMALL, .sample_count = frame->sample_count};
    const uint32_t lanes[3] = {(uint32_t)min_int((int32_t)(triangles / WATER_LANES) + 1, MOST_SMALL_GROUPS), 1, 1};
    KARST_TRY(karst_frame_dispatch(frame, variant, bindings, lanes, error));
    variant.program = &DRAW_LARGE;
    const uint32_t bands[3] = {GROUPS_A_BAND, (frame->target.height - 1) / WATER_BAND_ROWS + 1, 1};
    KARST_TRY(karst_frame_dispatch(frame, variant, bindings, bands, error));
    variant.program = &RESOLVE;
    return karst_frame_dispatch_pixels(frame, variant, bindings, error);
}

/** It is timed with the shade pass, which follows it. */
const karst_frame_pass karst_water_mesh_pass = {
    .timed_as = KARST_PASS_SHADE, .shaded_only = true, .prepare = prepare_mesh, .encode = encode_mesh};

static karst_status encode_water(karst_frame *frame, karst_error *error) {
    const karst_renderer *renderer = frame->renderer;
    if (frame->uniforms.sky.has_sea == 0 && frame->uniforms.water_triangles == 0) {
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
    const karst_variant variant = {.program = &WATER, .caves = frame->has_caves};
    return karst_frame_dispatch_pixels(frame, variant, bindings, error);
}

const karst_frame_pass karst_water_pass = {.timed_as = KARST_PASS_WATER, .shaded_only = true, .encode = encode_water};
