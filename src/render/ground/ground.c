#include "render/ground/ground.h"

#include "core/base/error.h"
#include "core/base/host.h"

WGPUBindGroupLayout karst_ground_layout(karst_gpu *gpu) {
    static const karst_binding_kind KINDS[] = {BIND_UNIFORM, BIND_STORAGE, BIND_STORAGE, BIND_STORAGE};
    return karst_bind_layout(gpu, KINDS, ARRAY_COUNT(KINDS));
}

static karst_status resize_pool(void *user, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    karst_gpu_pools *pools = user;
    karst_gpu *gpu = pools->gpu;
    WGPUBuffer *old = &pools->buffers[pool], buffer = NULL;
    const bool is_indices = pool == KARST_POOL_PATCH_INDICES || pool == KARST_POOL_CAVE_INDICES;
    const uint64_t usage = WGPUBufferUsage_CopySrc | (is_indices ? WGPUBufferUsage_Index : WGPUBufferUsage_Storage);
    karst_status status =
        rows > 0 ? karst_buffer_create(gpu, (uint64_t)4 * KARST_POOL_WIDTH * rows, usage, &buffer, error) : KARST_OK;
    if (status == KARST_OK && buffer && *old) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->info.device, NULL);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, *old, 0, buffer, 0, wgpuBufferGetSize(*old));
        status = karst_gpu_submit(gpu, encoder, error);
    }
    karst_buffer_destroy(gpu, status == KARST_OK ? old : &buffer);
    *old = status == KARST_OK ? buffer : *old;
    return status;
}

static void write_pool(void *user, const karst_upload *upload) {
    const karst_gpu_pools *pools = user;
    wgpuQueueWriteBuffer(pools->gpu->queue, pools->buffers[upload->pool], 4 * (uint64_t)upload->first, upload->words,
                         4 * (size_t)upload->count);
}

/** The blend pages get what heights and light maps leave of 20 bytes a sample. A small terrain has no such limit. */
static uint32_t rows_for_blends(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    if (min_int(info->samples_x, info->samples_z) <= 1024) {
        return MOST_POOL_ROWS;
    }
    const double samples =
        max_double((double)info->samples_x * info->samples_z, (double)info->texels_x * info->texels_z);
    const double height_rows =
        (double)karst_page_count(info->samples_x - 1, info->samples_z - 1) * whole_rows(PAGE_STRIDE * PAGE_STRIDE);
    return (uint32_t)min_double(17.7 * samples / (4 * KARST_POOL_WIDTH) - height_rows, MOST_POOL_ROWS);
}

karst_status karst_ground_create(karst_gpu_ground *ground, karst_gpu *gpu, WGPUBindGroupLayout layout,
                                 const karst_terrain *terrain, karst_error *error) {
    *ground = (karst_gpu_ground){
        .terrain = terrain,
        .pools = karst_duplicate(&gpu->host, &(karst_gpu_pools){.gpu = gpu}, 1, sizeof *ground->pools),
        .light = karst_light_windows_make(terrain)};
    if (!ground->pools) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_draw_list_desc desc = {.struct_size = sizeof desc,
                                       .resize = resize_pool,
                                       .write = write_pool,
                                       .user = ground->pools,
                                       .height_rows = MOST_POOL_ROWS,
                                       .blend_rows = rows_for_blends(terrain),
                                       .cave_rows = MOST_POOL_ROWS,
                                       .growing = true,
                                       .water = true,
                                       .host = &gpu->host};
    KARST_TRY(karst_draw_list_create(terrain, &desc, &ground->list, error));
    KARST_TRY(karst_buffer_create(gpu, ground->list->ground.patch_capacity * sizeof(karst_patch),
                                  WGPUBufferUsage_Storage, &ground->patch_buffer, error));
    KARST_TRY(
        karst_buffer_create(gpu, sizeof(karst_terrain_uniforms), WGPUBufferUsage_Uniform, &ground->uniforms, error));
    const karst_binding bindings[] = {{.buffer = ground->uniforms},
                                      {.buffer = ground->pools->buffers[KARST_POOL_HEIGHTS]},
                                      {.buffer = ground->pools->buffers[KARST_POOL_BLENDS]},
                                      {.buffer = ground->patch_buffer}};
    ground->group = karst_bind_group(gpu, layout, bindings, ARRAY_COUNT(bindings));
    return KARST_OK;
}

void karst_ground_destroy(karst_gpu_ground *ground, karst_gpu *gpu) {
    GPU_RELEASE(BindGroup, ground->group);
    karst_buffer_destroy(gpu, &ground->uniforms);
    karst_buffer_destroy(gpu, &ground->patch_buffer);
    karst_draw_list_destroy(ground->list);
    for (int pool = 0; ground->pools && pool < KARST_POOL_COUNT; pool++) {
        karst_buffer_destroy(gpu, &ground->pools->buffers[pool]);
    }
    karst_release(&gpu->host, ground->pools);
}

static void note_heights(void *windows, karst_region samples, int32_t level) {
    karst_light_windows_note_heights(windows, samples, level);
}

static void note_masks(void *windows, karst_region cells) {
    karst_light_windows_note_caves(windows, cells);
}

/** The light maps read all the pages under their windows, whichever way the eye looks. */
static void pin_light_windows(karst_gpu_ground *ground) {
    _Static_assert((int)MOST_LIGHT_WINDOWS <= (int)MOST_PAGE_PINS, "each window is pinned");
    karst_pages *heights = &ground->list->ground.heights;
    karst_light_windows_follow(&ground->light, &ground->list->ground.lod, &ground->list->viewpoint);
    heights->pin_count = 0;
    for (int32_t i = ground->light.first; i < ground->light.count; i++) {
        heights->pins[heights->pin_count++] =
            (karst_page_pin){ground->light.items[i].level, ground->light.items[i].cells};
    }
}

/** Where a batch starts in the buffer of patches. */
static uint32_t first_instance(const karst_draw_frame *frame, karst_patch_kind kind) {
    return (uint32_t)(frame->patches[kind].patches - frame->patches[0].patches);
}

karst_status karst_ground_prepare(karst_gpu_ground *ground, karst_gpu *gpu, const karst_draw_view *view,
                                  karst_render_stats *stats, karst_error *error) {
    karst_draw_list *list = ground->list;
    list->ground.listener = (karst_ground_listener){&ground->light, note_heights, note_masks};
    KARST_TRY(karst_draw_list_catch_up(list, view, error));
    pin_light_windows(ground);
    KARST_TRY(karst_draw_list_choose(list, error));
    const karst_draw_frame *frame = karst_draw_list_get_frame(list);
    if (ground->version != frame->version) {
        karst_terrain_uniforms uniforms = frame->uniforms;
        uniforms.light_level = (uint32_t)ground->light.items[0].level;
        uniforms.scenery = (float)karst_scenery_extent(ground->terrain, list->viewpoint.eye.y);
        wgpuQueueWriteBuffer(gpu->queue, ground->uniforms, 0, &uniforms, sizeof uniforms);
        const size_t count = first_instance(frame, KARST_PATCHES_WALLS) + frame->patches[KARST_PATCHES_WALLS].count;
        wgpuQueueWriteBuffer(gpu->queue, ground->patch_buffer, 0, frame->patches[0].patches,
                             count * sizeof(karst_patch));
    }
    ground->version = frame->version;
    ground->gradual = list->gradual;
    ground->reach = max_double(frame->uniforms.height_reach, frame->uniforms.blend_reach);
    stats->pages_uploaded = frame->pages_uploaded;
    stats->pixel_error = frame->pixel_error;
    stats->patch_count = (uint32_t)region_area(region_coarsen(all_cells(ground->terrain), PATCH_SHIFT));
    stats->visible_patches = frame->patches[KARST_PATCHES_GROUND].count + frame->patches[KARST_PATCHES_CUT].count;
    stats->triangles = frame->triangles;
    return KARST_OK;
}

static void use_indices(const karst_gpu_ground *ground, WGPURenderPassEncoder pass, karst_draw_pool pool) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, ground->pools->buffers[pool], WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
}

static void draw_patches(const karst_draw_frame *frame, WGPURenderPassEncoder pass, karst_patch_kind kind,
                         uint32_t first, uint32_t end) {
    const karst_patch_batch *batch = &frame->patches[kind];
    wgpuRenderPassEncoderDrawIndexed(pass, batch->index_count, end - first, batch->first_index, 0,
                                     first_instance(frame, kind) + first);
}

static bool is_beyond(const karst_draw_list *list, const karst_patch *patch, double metres) {
    return isfinite(metres) &&
           karst_viewpoint_distance(&list->viewpoint, karst_lod_patch_box(&list->ground.lod, patch)) > metres;
}

uint32_t karst_ground_draw_surface(const karst_gpu_ground *ground, WGPURenderPassEncoder pass, double far_metres,
                                   const WGPURenderPipeline pipelines[2]) {
    const karst_draw_frame *frame = karst_draw_list_get_frame(ground->list);
    const karst_patch_batch *whole = &frame->patches[KARST_PATCHES_GROUND];
    use_indices(ground, pass, KARST_POOL_PATCH_INDICES);
    uint32_t calls = 0;
    for (uint32_t first = 0, end = 0; first < whole->count; first = end, calls++) {
        const bool beyond = is_beyond(ground->list, &whole->patches[end++], far_metres);
        while (end < whole->count && is_beyond(ground->list, &whole->patches[end], far_metres) == beyond) {
            end++;
        }
        wgpuRenderPassEncoderSetPipeline(pass, pipelines[beyond]);
        draw_patches(frame, pass, KARST_PATCHES_GROUND, first, end);
    }
    if (frame->patches[KARST_PATCHES_CUT].count > 0) {
        wgpuRenderPassEncoderSetPipeline(pass, pipelines[0]);
        draw_patches(frame, pass, KARST_PATCHES_CUT, 0, frame->patches[KARST_PATCHES_CUT].count);
        calls++;
    }
    return calls;
}

void karst_ground_draw_walls(const karst_gpu_ground *ground, WGPURenderPassEncoder pass) {
    const karst_draw_frame *frame = karst_draw_list_get_frame(ground->list);
    use_indices(ground, pass, KARST_POOL_PATCH_INDICES);
    draw_patches(frame, pass, KARST_PATCHES_WALLS, 0, frame->patches[KARST_PATCHES_WALLS].count);
}

uint32_t karst_ground_draw_caves(const karst_gpu_ground *ground, WGPURenderPassEncoder pass) {
    const karst_draw_frame *frame = karst_draw_list_get_frame(ground->list);
    use_indices(ground, pass, KARST_POOL_CAVE_INDICES);
    for (const karst_cave_draw *draw = frame->caves; draw < frame->caves + frame->cave_count; draw++) {
        wgpuRenderPassEncoderDrawIndexed(pass, draw->index_count, 1, draw->first_index, 0, 0);
    }
    return frame->cave_count;
}
