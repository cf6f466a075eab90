#include "render/ground/ground.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"

#include <string.h>

/** How long a patch takes to morph into the detail that a new tile brings. */
#define SPLIT_SECONDS 0.15

enum {
    WALL_INDICES = 6 * PATCH_CELLS,
    STRIP_CELLS = 8, /**< Narrow strips of cells keep their shared vertices in the GPU's cache. */
    MAX_PATCHES = 8192,
    LEAST_PIN_CELLS = 256, /**< Caves this near the eye stay open even when the patches do not fit. */
    ORIGIN_STEP =
        1 << (MAX_PAGE_LEVELS - 1) /**< The shaders' origin is a multiple of it, so it is on every level's grid. */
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

/** The blend pages get what heights and light maps leave of 20 bytes a sample. A small terrain has no such limit. */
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
    *ground = (karst_ground){.terrain = terrain,
                             .revision = info->revision,
                             .masks = karst_masks_make(gpu),
                             .light = karst_light_windows_make(terrain),
                             .time = INFINITY};
    const karst_pages_desc heights = {terrain,   karst_fill_height_page, info->samples_x - 1, info->samples_z - 1, 1,
                                      UINT64_MAX};
    KARST_TRY(karst_pages_create(&ground->heights, gpu, &heights, error));
    const karst_pages_desc blends = {terrain, karst_fill_blend_page,         info->texels_x, info->texels_z,
                                     2,       bytes_for_blends(ground, info)};
    KARST_TRY(karst_pages_create(&ground->blends, gpu, &blends, error));
    KARST_TRY(karst_lod_create(&ground->lod, terrain, &gpu->host, error));
    KARST_TRY(create_indices(ground, gpu, error));

    const karst_region finest = region_coarsen(all_cells(terrain), PATCH_SHIFT);
    ground->capacity = (size_t)min_int(finest.width * finest.depth, MAX_PATCHES);
    const size_t with_walls = ground->capacity + 2 * (size_t)min_int(finest.width + finest.depth, 2 * MAX_PATCHES);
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
    karst_masks_destroy(&ground->masks, &gpu->host);
    karst_lod_destroy(&ground->lod);
    karst_pages_destroy(&ground->heights, gpu);
    karst_pages_destroy(&ground->blends, gpu);
}

typedef struct change_context {
    karst_ground *ground;
    karst_gpu *gpu;
    karst_render_stats *stats;
} change_context;

static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    const change_context *context = user;
    karst_ground *ground = context->ground;
    const int32_t coarsest = change->max_step > 0 ? ilogb(change->max_step) : MAX_PAGE_LEVELS;
    context->stats->pages_uploaded +=
        karst_pages_refresh(&ground->heights, context->gpu, region_union(change->heights, change->holes), coarsest) +
        karst_pages_refresh(&ground->blends, context->gpu, change->weights, coarsest);
    karst_light_windows_note_heights(&ground->light, change->heights, coarsest);
    karst_lod_note_change(&ground->lod, change);
}

void karst_ground_begin_frame(karst_ground *ground, karst_gpu *gpu, double time, karst_render_stats *stats) {
    stats->pages_uploaded = 0;
    ground->revision =
        karst_terrain_changes(ground->terrain, ground->revision, apply_change, &(change_context){ground, gpu, stats});
    ground->gradual = time > ground->time;
    ground->elapsed = time - ground->time;
    ground->time = time;
}

bool karst_ground_set_open(karst_ground *ground, karst_region cells, bool open) {
    const karst_region patches = region_coarsen(cells, PATCH_SHIFT);
    cells = cells_under(patches, PATCH_SHIFT);
    const bool was_masked = karst_masks_overlap(&ground->masks, cells);
    bool fits = true;
    for (int32_t i = 0; fits && i < patches.width * patches.depth; i++) {
        const int32_t x = patches.x + i % patches.width, z = patches.z + i / patches.width;
        if (open) {
            fits = karst_masks_update(&ground->masks, ground->terrain, x, z);
        } else {
            karst_masks_remove(&ground->masks, x, z);
        }
    }
    if (was_masked || karst_masks_overlap(&ground->masks, cells)) {
        karst_lod_note_masks(&ground->lod, cells);
        karst_light_windows_note_caves(&ground->light, cells);
    }
    return fits;
}

/** Lists the patches and their height pages. Returns false when either list is too long. */
static bool try_patches(karst_ground *ground, const karst_viewpoint *viewpoint, karst_lod_quality quality,
                        double *page_reach) {
    ground->surface_count = karst_lod_select(&ground->lod, viewpoint, quality, ground->patches, ground->capacity);
    if (ground->surface_count > ground->capacity) {
        return false;
    }
    karst_pages_want_visible(&ground->heights, &ground->lod, viewpoint, *page_reach, &ground->light);
    for (const karst_patch *patch = ground->patches; patch < ground->patches + ground->surface_count; patch++) {
        karst_pages_want(&ground->heights, (int32_t)patch->level, patch->x, patch->z);
    }
    *page_reach /= pages_fit(&ground->heights) ? 1 : 1.25;
    return pages_fit(&ground->heights);
}

/** While the patches do not fit, far caves close first, and then the ground coarsens. Returns the error that is kept.
 */
static double choose_patches(karst_ground *ground, const karst_viewpoint *viewpoint, double pixel_error,
                             double *page_reach) {
    const double cell = max_double(viewpoint->metres.x, viewpoint->metres.z);
    karst_lod_quality quality = {pixel_error, ground->masks.patches.count > 0 ? 1e15 : 0};
    while (!try_patches(ground, viewpoint, quality, page_reach)) {
        if (quality.pin_distance > 1.5 * LEAST_PIN_CELLS * cell) {
            quality.pin_distance = min_double(quality.pin_distance / 2, 16 * LEAST_PIN_CELLS * cell);
        } else {
            quality.pixel_error *= 1.25;
            // Far beyond any error that can show, the pins must be what does not fit.
            quality.pin_distance *= quality.pixel_error < 1e9;
        }
    }
    return quality.pixel_error;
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
        .wall_foot = (float)karst_wall_foot(ground->terrain),
        .hole_share = (float)((double)info->hole_count / (info->samples_x - 1) / (info->samples_z - 1))};
    for (int axis = 0; axis < 2; axis++) {
        // A terrain of up to 4,097 samples a side keeps its origin at 0.
        uniforms.origin[axis] = (uniforms.eye_sample[axis] + ORIGIN_STEP / 4) / ORIGIN_STEP * ORIGIN_STEP;
        const double texel = (double)uniforms.origin[axis] * uniforms.texels[axis] / uniforms.cells[axis];
        uniforms.texel_origin[axis] = (int32_t)round(texel / ORIGIN_STEP) * ORIGIN_STEP;
        uniforms.texel_offset[axis] = (float)(texel - uniforms.texel_origin[axis]);
    }
    store_vec3(uniforms.metres, viewpoint->metres);
    return uniforms;
}

karst_status karst_ground_prepare(karst_ground *ground, karst_gpu *gpu, const karst_viewpoint *viewpoint,
                                  const karst_frame_desc *frame, karst_render_stats *stats, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->terrain);
    KARST_TRY(karst_lod_refresh(&ground->lod, &ground->masks, error));
    ground->lod.clock += ground->gradual ? min_double(ground->elapsed / SPLIT_SECONDS, 1) : 1;
    karst_light_windows_follow(&ground->light, &ground->lod, viewpoint);

    // A level of pages gives way to the next where its elements cover three quarters of a pixel.
    const double per_metre = viewpoint->focal_pixels / 1.5;
    double height_reach = per_metre * max_double(viewpoint->metres.x, viewpoint->metres.z);
    stats->pixel_error = choose_patches(ground, viewpoint, frame->pixel_error, &height_reach);
    const double texel_metres = max_double(viewpoint->metres.x * (info->samples_x - 1) / info->texels_x,
                                           viewpoint->metres.z * (info->samples_z - 1) / info->texels_z);
    double blend_reach = per_metre * texel_metres;
    while (!karst_pages_want_visible(&ground->blends, &ground->lod, viewpoint, blend_reach, NULL)) {
        blend_reach /= 1.25;
    }
    stats->pages_uploaded +=
        karst_pages_load(&ground->heights, gpu, UINT32_MAX, &ground->light) +
        karst_pages_load(&ground->blends, gpu, frame->page_budget ? frame->page_budget : UINT32_MAX, NULL);
    ground->reach = max_double(height_reach, blend_reach);
    put_masked_last(ground);
    place_patches(ground, info);

    terrain_uniforms uniforms = make_uniforms(ground, viewpoint);
    uniforms.height_reach = (float)height_reach;
    uniforms.blend_reach = (float)blend_reach;
    wgpuQueueWriteBuffer(gpu->queue, ground->uniforms, 0, &uniforms, sizeof uniforms);
    wgpuQueueWriteBuffer(gpu->queue, ground->patch_buffer, 0, ground->patches,
                         (ground->surface_count + ground->wall_count) * sizeof(karst_patch));
    stats->patch_count = (uint32_t)region_area(region_coarsen(all_cells(ground->terrain), PATCH_SHIFT));
    stats->visible_patches = (uint32_t)ground->surface_count;
    stats->triangles = (ground->surface_count * PATCH_INDICES + ground->wall_count * WALL_INDICES) / 3;
    return KARST_OK;
}

static bool is_beyond(const karst_ground *ground, size_t patch, const karst_viewpoint *viewpoint, double metres) {
    return isfinite(metres) &&
           karst_viewpoint_distance(viewpoint, karst_lod_patch_box(&ground->lod, &ground->patches[patch])) > metres;
}

uint32_t karst_ground_draw_surface(const karst_ground *ground, WGPURenderPassEncoder pass,
                                   const karst_viewpoint *viewpoint, double far_metres,
                                   const WGPURenderPipeline pipelines[2]) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
    uint32_t calls = 0;
    for (size_t first = 0, end = 0; first < ground->whole_count; first = end, calls++) {
        const bool beyond = is_beyond(ground, end++, viewpoint, far_metres);
        while (end < ground->whole_count && is_beyond(ground, end, viewpoint, far_metres) == beyond) {
            end++;
        }
        wgpuRenderPassEncoderSetPipeline(pass, pipelines[beyond]);
        wgpuRenderPassEncoderDrawIndexed(pass, PATCH_INDICES, (uint32_t)(end - first), 0, 0, (uint32_t)first);
    }
    if (ground->whole_count < ground->surface_count) {
        wgpuRenderPassEncoderSetPipeline(pass, pipelines[0]);
        wgpuRenderPassEncoderSetIndexBuffer(pass, ground->masks.indices.buffer, WGPUIndexFormat_Uint16, 0,
                                            WGPU_WHOLE_SIZE);
    }
    for (size_t i = ground->whole_count; i < ground->surface_count; i++, calls++) {
        const karst_patch_mask *mask = karst_masks_find(&ground->masks, &ground->patches[i]);
        wgpuRenderPassEncoderDrawIndexed(pass, mask->index_count, 1, 2 * mask->indices.first, 0, (uint32_t)i);
    }
    return calls;
}

void karst_ground_draw_walls(const karst_ground *ground, WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->indices, WGPUIndexFormat_Uint16, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(pass, WALL_INDICES, (uint32_t)ground->wall_count, PATCH_INDICES, 0,
                                     (uint32_t)ground->surface_count);
}
