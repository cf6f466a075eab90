#include "render/ground/ground.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "karst/edit.h"

#include <string.h>

/** For a world's node to take its children's shape. */
#define SPLIT_SECONDS 0.15

enum {
    WALL_INDICES = 6 * PATCH_CELLS,
    STRIP_CELLS = 8, /**< Narrow strips of cells keep their shared vertices in the GPU's cache. */
    MAX_PATCHES = 8192,
    ORIGIN_STEP = 1 << (MAX_PAGE_LEVELS - 1) /**< So that an element of every level lies there. */
};

/** KarstTerrain in terrain.wgsl. */
typedef struct terrain_uniforms {
    float metres[3], eye_height;
    int32_t eye_sample[2];
    float eye_fraction[2];
    int32_t cells[2], texels[2];
    float turn[2], heights[2];
    uint32_t height_top, blend_top, light_level, fallback_layer;
    float height_reach, blend_reach, wall_foot;
    float hole_share;
    int32_t origin[2], texel_origin[2];
    float texel_offset[2], scenery, padding;
} terrain_uniforms;

WGPUBindGroupLayout karst_ground_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_UNIFORM, BIND_STORAGE, BIND_STORAGE, BIND_STORAGE};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

static karst_status create_indices(karst_ground *ground, karst_gpu *gpu, karst_error *error) {
    uint16_t indices[PATCH_INDICES + WALL_INDICES];
    uint16_t *next = indices;
    for (int strip = 0; strip < PATCH_CELLS; strip += STRIP_CELLS) {
        for (int cell = 0; cell < STRIP_CELLS * PATCH_CELLS; cell++) {
            next = add_patch_cell(next, strip + cell % STRIP_CELLS, cell / STRIP_CELLS);
        }
    }
    for (int column = 0; column < PATCH_CELLS; column++) {
        next = add_patch_cell(next, column, 0);
    }
    KARST_TRY(karst_buffer_create(gpu, sizeof indices, WGPUBufferUsage_Index, &ground->indices, error));
    wgpuQueueWriteBuffer(gpu->queue, ground->indices, 0, indices, sizeof indices);
    return KARST_OK;
}

/** What the heights and the light maps leave of 20 bytes a sample. Small or narrow terrains are too cheap to ration. */
static uint64_t bytes_for_blends(const karst_ground *ground, const karst_terrain_info *info) {
    if (min_int(info->samples_x, info->samples_z) <= 1024) {
        return UINT64_MAX;
    }
    const double samples =
        max_double((double)info->samples_x * info->samples_z, (double)info->texels_x * info->texels_z);
    return (uint64_t)(17.8 * samples) - wgpuBufferGetSize(ground->heights.buffer);
}

karst_status karst_ground_create(karst_ground *ground, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                 const karst_terrain *terrain, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region samples = {0, 0, info->samples_x, info->samples_z};
    *ground = (karst_ground){
        .terrain = terrain, .revision = info->revision, .light = karst_light_windows_make(terrain), .time = INFINITY};
    const karst_pages_desc heights = {terrain,   karst_fill_height_page, info->samples_x - 1, info->samples_z - 1, 1,
                                      UINT64_MAX};
    KARST_TRY(karst_pages_create(&ground->heights, gpu, &heights, error));
    const karst_pages_desc blends = {terrain, karst_fill_blend_page,         info->texels_x, info->texels_z,
                                     2,       bytes_for_blends(ground, info)};
    KARST_TRY(karst_pages_create(&ground->blends, gpu, &blends, error));
    KARST_TRY(karst_lod_create(&ground->lod, terrain, &gpu->host, error));
    KARST_TRY(ground->lod.world ? karst_lod_follow_tiles(&ground->lod, samples, 0, error)
                                : karst_lod_update(&ground->lod, samples, error));
    KARST_TRY(create_indices(ground, gpu, error));

    const struct karst_lod_level *finest = &ground->lod.levels[0];
    ground->capacity = (size_t)min_int(finest->columns * finest->rows, MAX_PATCHES);
    const size_t with_walls = ground->capacity + 2 * (size_t)min_int(finest->columns + finest->rows, 2 * MAX_PATCHES);
    ground->patches = karst_allocate(&gpu->host, with_walls, sizeof(karst_patch));
    if (!ground->patches) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_buffer_create(gpu, with_walls * sizeof(karst_patch), WGPUBufferUsage_Storage, &ground->patch_buffer,
                                  error));
    KARST_TRY(karst_buffer_create(gpu, sizeof(terrain_uniforms), WGPUBufferUsage_Uniform, &ground->uniforms, error));
    const karst_binding bindings[] = {{.buffer = ground->uniforms},
                                      {.buffer = ground->heights.buffer},
                                      {.buffer = ground->blends.buffer},
                                      {.buffer = ground->patch_buffer}};
    ground->group = karst_bind_group(gpu, layout, bindings, ARRAY_COUNT(bindings));
    return KARST_OK;
}

void karst_ground_destroy(karst_ground *ground, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, ground->group);
    karst_buffer_destroy(gpu, &ground->uniforms);
    karst_buffer_destroy(gpu, &ground->patch_buffer);
    karst_buffer_destroy(gpu, &ground->indices);
    karst_release(&gpu->host, ground->patches);
    karst_masks_destroy(&ground->masks, gpu);
    karst_lod_destroy(&ground->lod);
    karst_pages_destroy(&ground->heights, gpu);
    karst_pages_destroy(&ground->blends, gpu);
}

typedef struct catching_up {
    karst_ground *ground;
    karst_gpu *gpu;
    karst_render_stats *stats;
    karst_status status;
    karst_error *error;
} catching_up;

static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    catching_up *work = user;
    karst_ground *ground = work->ground;
    const int32_t finest = change->max_step > 0 ? ilogb(change->max_step) : 0;
    const int32_t coarsest = change->max_step > 0 ? finest : MAX_PAGE_LEVELS;
    work->stats->pages_uploaded +=
        karst_pages_refresh(&ground->heights, work->gpu, region_union(change->heights, change->holes), coarsest) +
        karst_pages_refresh(&ground->blends, work->gpu, change->weights, coarsest);
    const karst_region reshaped = region_union(change->heights, region_grow(change->caves, 2));
    if (!ground->lod.world || !region_is_empty(change->caves)) {
        ground->light.items[0].reshaped = region_union(ground->light.items[0].reshaped, reshaped);
    }
    if (work->status == KARST_OK) {
        work->status = ground->lod.world ? karst_lod_follow_tiles(&ground->lod, change->heights, finest, work->error)
                                         : karst_lod_update(&ground->lod, reshaped, work->error);
    }
    if (work->status == KARST_OK) {
        work->status = karst_masks_update(&ground->masks, work->gpu, terrain, change->caves, work->error);
    }
}

/** Returns the pixel error that the pool allows, which shortens `reach` too. */
static double choose_patches(karst_ground *ground, const karst_viewpoint *viewpoint, double pixel_error,
                             double *reach) {
    for (;;) {
        ground->surface_count =
            karst_lod_select(&ground->lod, viewpoint, pixel_error, ground->patches, ground->capacity);
        if (ground->surface_count <= ground->capacity) {
            karst_pages_want_visible(&ground->heights, viewpoint, *reach);
            for (size_t i = 0; i < ground->surface_count; i++) {
                const karst_patch *patch = &ground->patches[i];
                karst_pages_want(&ground->heights, (int32_t)patch->level, patch->x, patch->z);
            }
            if (pages_fit(&ground->heights)) {
                return pixel_error;
            }
            *reach /= 1.25;
        }
        pixel_error *= 1.25;
    }
}

static double choose_blends(karst_ground *ground, const karst_viewpoint *viewpoint, double reach) {
    for (;;) {
        karst_pages_want_visible(&ground->blends, viewpoint, reach);
        if (pages_fit(&ground->blends)) {
            return reach;
        }
        reach /= 1.25;
    }
}

static void put_masked_last(karst_ground *ground) {
    ground->whole_count = 0;
    for (size_t i = 0; i < ground->surface_count; i++) {
        const karst_patch patch = ground->patches[i];
        if (!karst_masks_find(&ground->masks, &patch)) {
            ground->patches[i] = ground->patches[ground->whole_count];
            ground->patches[ground->whole_count++] = patch;
        }
    }
}

static void place_patches(karst_ground *ground, const karst_terrain_info *info) {
    karst_patch *wall = ground->patches + ground->surface_count;
    ground->wall_count = 0;
    for (size_t i = 0; i < ground->surface_count; i++) {
        karst_patch *patch = &ground->patches[i];
        patch->first_word = karst_pages_word(&ground->heights, (int32_t)patch->level, patch->x, patch->z);
        const int32_t size = PATCH_CELLS << patch->level;
        const bool on_edge[4] = {patch->z == 0, patch->x + size >= info->samples_x - 1,
                                 patch->z + size >= info->samples_z - 1, patch->x == 0};
        for (uint32_t side = 0; side < 4; side++) {
            if (on_edge[side]) {
                wall[ground->wall_count] = *patch;
                wall[ground->wall_count++].wall_side = side;
            }
        }
    }
}

static terrain_uniforms make_uniforms(const karst_ground *ground, const karst_viewpoint *viewpoint) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    // Splitting the eye's place keeps nearby vertices exact on the largest terrain.
    const double whole_x = floor(clamp_double(viewpoint->eye.x, 0, info->samples_x));
    const double whole_z = floor(clamp_double(viewpoint->eye.z, 0, info->samples_z));
    terrain_uniforms uniforms = {
        .eye_height = (float)viewpoint->eye.y,
        .eye_sample = {(int32_t)whole_x, (int32_t)whole_z},
        .eye_fraction = {(float)(viewpoint->eye.x - whole_x), (float)(viewpoint->eye.z - whole_z)},
        .cells = {info->samples_x - 1, info->samples_z - 1},
        .texels = {info->texels_x, info->texels_z},
        .turn = {(float)karst_cos_degrees(info->transform.yaw), (float)karst_sin_degrees(info->transform.yaw)},
        .heights = {(float)info->heights.low, (float)info->heights.high},
        .height_top = (uint32_t)ground->heights.top,
        .blend_top = (uint32_t)ground->blends.top,
        .light_level = (uint32_t)ground->light.items[0].level,
        .scenery = (float)karst_scenery_extent(ground->terrain, viewpoint->eye.y),
        .fallback_layer = info->fallback_layer,
        .wall_foot = (float)(info->heights.low - karst_wall_depth(ground->terrain)),
        .hole_share = (float)((double)info->hole_count / (info->samples_x - 1) / (info->samples_z - 1))};
    for (int axis = 0; axis < 2 && ground->lod.world; axis++) {
        uniforms.origin[axis] = (uniforms.eye_sample[axis] + ORIGIN_STEP / 2) / ORIGIN_STEP * ORIGIN_STEP;
        const double texel = (double)uniforms.origin[axis] * uniforms.texels[axis] / uniforms.cells[axis];
        uniforms.texel_origin[axis] = (int32_t)round(texel / ORIGIN_STEP) * ORIGIN_STEP;
        uniforms.texel_offset[axis] = (float)(texel - uniforms.texel_origin[axis]);
    }
    store_vec3(uniforms.metres, viewpoint->metres);
    return uniforms;
}

static karst_status follow_eye(karst_ground *ground, karst_gpu *gpu, const karst_viewpoint *viewpoint,
                               karst_error *error) {
    karst_light_windows *light = &ground->light;
    karst_light_windows_follow(light, ground->terrain, viewpoint);
    memset(ground->heights.kept, 0, sizeof ground->heights.kept);
    for (int32_t i = light->first; i < light->count; i++) {
        karst_pages_keep(&ground->heights, light->items[i].level, light->items[i].cells);
    }
    return karst_masks_follow(&ground->masks, gpu, ground->terrain, karst_cave_window(ground->terrain, viewpoint->eye),
                              error);
}

/** A light window reads the pages of its level, and coarser ones where those are absent. */
static void note_written_heights(karst_ground *ground) {
    for (int32_t i = 0; i < ground->light.count; i++) {
        karst_light_window *window = &ground->light.items[i];
        for (int32_t level = window->level; level <= ground->heights.top && ground->lod.world; level++) {
            window->reshaped = region_union(window->reshaped, ground->heights.written[level]);
        }
    }
    memset(ground->heights.written, 0, sizeof ground->heights.written);
}

karst_status karst_ground_prepare(karst_ground *ground, karst_gpu *gpu, const karst_viewpoint *viewpoint,
                                  const karst_frame_desc *frame, karst_render_stats *stats, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    stats->pages_uploaded = 0;
    catching_up work = {ground, gpu, stats, KARST_OK, error};
    const uint64_t revision = karst_terrain_changes(ground->terrain, ground->revision, apply_change, &work);
    KARST_TRY(work.status);
    ground->revision = revision;
    KARST_TRY(follow_eye(ground, gpu, viewpoint, error));
    // A frame at the same time as the last, as for a still picture, shows at once all that there is.
    ground->gradual = frame->time > ground->time;
    ground->lod.clock += ground->gradual ? min_double((frame->time - ground->time) / SPLIT_SECONDS, 1) : 1;
    ground->time = frame->time;

    // A level of pages gives way to the next where its elements cover three quarters of a pixel.
    const double per_metre = viewpoint->focal_pixels / 1.5;
    double height_reach = per_metre * max_double(viewpoint->metres.x, viewpoint->metres.z);
    stats->pixel_error = choose_patches(ground, viewpoint, frame->pixel_error, &height_reach);
    const double texel_metres = max_double(viewpoint->metres.x * (info->samples_x - 1) / info->texels_x,
                                           viewpoint->metres.z * (info->samples_z - 1) / info->texels_z);
    const double blend_reach = choose_blends(ground, viewpoint, per_metre * texel_metres);
    stats->pages_uploaded +=
        karst_pages_load(&ground->heights, gpu, UINT32_MAX) +
        karst_pages_load(&ground->blends, gpu, frame->page_budget ? frame->page_budget : UINT32_MAX);
    ground->reach = max_double(height_reach, blend_reach);
    put_masked_last(ground);
    place_patches(ground, info);
    note_written_heights(ground);

    terrain_uniforms uniforms = make_uniforms(ground, viewpoint);
    uniforms.height_reach = (float)height_reach;
    uniforms.blend_reach = (float)blend_reach;
    wgpuQueueWriteBuffer(gpu->queue, ground->uniforms, 0, &uniforms, sizeof uniforms);
    wgpuQueueWriteBuffer(gpu->queue, ground->patch_buffer, 0, ground->patches,
                         (ground->surface_count + ground->wall_count) * sizeof(karst_patch));
    stats->patch_count = (uint32_t)(ground->lod.levels[0].columns * ground->lod.levels[0].rows);
    stats->visible_patches = (uint32_t)ground->surface_count;
    stats->triangles = (ground->surface_count * PATCH_INDICES + ground->wall_count * WALL_INDICES) / 3;
    return KARST_OK;
}

static void draw_masked(const karst_ground *ground, WGPURenderPassEncoder pass) {
    for (size_t i = ground->whole_count; i < ground->surface_count; i++) {
        const karst_masked_patch *masked = karst_masks_find(&ground->masks, &ground->patches[i]);
        const uint32_t first = (uint32_t)(masked - ground->masks.patches) * PATCH_INDICES;
        wgpuRenderPassEncoderSetIndexBuffer(pass, ground->masks.indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, masked->index_count, 1, first, 0, (uint32_t)i);
    }
}

void karst_ground_draw_surface(const karst_ground *ground, WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(pass, PATCH_INDICES, (uint32_t)ground->whole_count, 0, 0, 0);
    draw_masked(ground, pass);
}

static bool is_beyond(const karst_ground *ground, size_t patch, const karst_viewpoint *viewpoint, double metres) {
    return karst_viewpoint_distance(viewpoint, karst_lod_patch_box(&ground->lod, &ground->patches[patch])) > metres;
}

uint32_t karst_ground_draw_by_distance(const karst_ground *ground, WGPURenderPassEncoder pass,
                                       const karst_viewpoint *viewpoint, double metres,
                                       const WGPURenderPipeline pipelines[2]) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
    uint32_t extra_calls = 0;
    for (size_t first = 0, end = 0; first < ground->whole_count; first = end) {
        const bool beyond = is_beyond(ground, end++, viewpoint, metres);
        while (end < ground->whole_count && is_beyond(ground, end, viewpoint, metres) == beyond) {
            end++;
        }
        wgpuRenderPassEncoderSetPipeline(pass, pipelines[beyond]);
        wgpuRenderPassEncoderDrawIndexed(pass, PATCH_INDICES, (uint32_t)(end - first), 0, 0, (uint32_t)first);
        extra_calls += first > 0;
    }
    wgpuRenderPassEncoderSetPipeline(pass, pipelines[0]);
    draw_masked(ground, pass);
    return extra_calls;
}

void karst_ground_draw_walls(const karst_ground *ground, WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(pass, WALL_INDICES, (uint32_t)ground->wall_count, PATCH_INDICES, 0,
                                     (uint32_t)ground->surface_count);
}
