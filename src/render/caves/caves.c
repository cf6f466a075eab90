#include "render/caves/caves.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "karst/edit.h"

#include <string.h>

/** WebGPU's default maxStorageBufferBindingSize. */
#define MOST_POOL_WORDS ((size_t)32 << 20)

/** Counted once for each block over them. Daylight over more would hardly fit the pool. */
#define MOST_COVERED_CELLS 32e6

void karst_drawn_caves_destroy(karst_drawn_caves *caves, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &caves->pool.buffer);
    karst_buffer_destroy(gpu, &caves->blocks.indices);
    karst_texture_destroy(gpu, &caves->shadows.depth);
    karst_release(&gpu->host, caves->blocks.items);
    karst_release(&gpu->host, caves->rim.edges);
    karst_gaps_release(&caves->gaps, &gpu->host);
    *caves = (karst_drawn_caves){0};
}

static bool place(karst_drawn_caves *caves, bool anew) {
    if (anew) {
        caves->pool.used = (size_t)CAVE_MAPS * CAVE_MAP_WORDS;
    }
    karst_gaps_place(&caves->gaps, &caves->pool, anew);
    karst_rim_place(&caves->rim, &caves->pool);
    return karst_drawn_blocks_place(&caves->blocks, &caves->pool, anew) && caves->pool.used <= caves->pool.capacity;
}

/** Packs everything into new buffers, with room for many edits. */
static karst_status start_buffers(karst_drawn_caves *caves, karst_gpu *gpu, karst_error *error) {
    karst_cave_pool *pool = &caves->pool;
    karst_drawn_blocks *blocks = &caves->blocks;
    place(caves, true);
    if (pool->used > MOST_POOL_WORDS) {
        return KARST_FAIL(
            error, KARST_OVER_LIMIT, "KST-1003",
            "the caves need %zu MiB of one GPU buffer, past the limit of 128; lower the \"resolution\" of "
            "the terrain or of its volumes",
            pool->used >> 18);
    }
    pool->gpu = gpu;
    pool->capacity = (size_t)min_double(1.5 * (double)pool->used, (double)MOST_POOL_WORDS);
    blocks->index_capacity = (size_t)min_double(1.5 * (double)blocks->fine_used + (1 << 18), (double)MOST_POOL_WORDS);
    karst_buffer_destroy(gpu, &pool->buffer);
    karst_buffer_destroy(gpu, &blocks->indices);
    KARST_TRY(karst_buffer_create(gpu, 4 * pool->capacity, WGPUBufferUsage_Storage, &pool->buffer, error));
    KARST_TRY(karst_buffer_create(gpu, 4 * blocks->index_capacity * CAVE_DETAILS, WGPUBufferUsage_Index,
                                  &blocks->indices, error));
    const karst_texture_desc depth = {.width = CAVE_MAP_SIDE,
                                      .height = CAVE_MAP_SIDE,
                                      .format = CAVE_MAP_FORMAT,
                                      .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc};
    return caves->shadows.depth.view ? KARST_OK : karst_texture_create(gpu, &depth, &caves->shadows.depth, error);
}

static karst_status check_cover(const karst_drawn_blocks *blocks, const karst_terrain_info *info, karst_error *error) {
    double cells = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        const karst_box box = blocks->items[i].box;
        cells += (clamp_double(box.max.x, 0, info->samples_x) - clamp_double(box.min.x, 0, info->samples_x)) *
                 (clamp_double(box.max.z, 0, info->samples_z) - clamp_double(box.min.z, 0, info->samples_z));
    }
    if (cells > MOST_COVERED_CELLS) {
        return KARST_FAIL(
            error, KARST_OVER_LIMIT, "KST-1003",
            "the floors and roofs of caves and volumes span %.3g cells, past the limit of %.3g for drawing; "
            "make them smaller, or lower the terrain's \"resolution\"",
            cells, MOST_COVERED_CELLS);
    }
    return KARST_OK;
}

static karst_status catch_up(karst_drawn_caves *caves, karst_gpu *gpu, const karst_terrain *terrain, karst_region cells,
                             karst_error *error) {
    if (!karst_drawn_blocks_list(&caves->blocks, terrain, caves->window, &gpu->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(check_cover(&caves->blocks, karst_terrain_get_info(terrain), error));
    if (!karst_gaps_update(&caves->gaps, terrain, &caves->blocks, caves->window, cells, &gpu->host) ||
        !karst_rim_trace(&caves->rim, terrain, caves->window, &gpu->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (!caves->pool.buffer || !place(caves, false)) {
        KARST_TRY(start_buffers(caves, gpu, error));
    }
    karst_cave_shadows_forget(&caves->shadows);
    karst_rim_write(&caves->rim, &caves->pool);
    const bool done = karst_drawn_blocks_write(&caves->blocks, &caves->pool, karst_terrain_get_info(terrain)) &&
                      karst_gaps_write(&caves->gaps, &caves->pool);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static void note_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    karst_region *cells = user;
    // A world's tile brings its caves with it, and leaves the ground over all others as it was.
    const karst_region ground = change->max_step > 0 ? (karst_region){0} : region_union(change->heights, change->holes);
    *cells = region_union(region_union(*cells, change->caves), ground);
}

karst_status karst_drawn_caves_update(karst_drawn_caves *caves, karst_gpu *gpu, const karst_terrain *terrain,
                                      karst_region window, karst_error *error) {
    karst_status status = KARST_OK;
    const bool any = karst_terrain_get_info(terrain)->cave_triangle_count > 0;
    if (any) {
        karst_region cells = {0};
        caves->revision = karst_terrain_changes(terrain, caves->revision, note_change, &cells);
        const bool moved = memcmp(&window, &caves->window, sizeof window) != 0;
        caves->window = window;
        status = region_is_empty(cells) && !moved ? KARST_OK : catch_up(caves, gpu, terrain, cells, error);
    }
    if (!any || status != KARST_OK) {
        karst_drawn_caves_destroy(caves, gpu);
    }
    return status;
}

void karst_drawn_caves_aim(karst_drawn_caves *caves, const karst_terrain *terrain, karst_vec3 eye, karst_vec3 to_sun) {
    const karst_transform now = karst_terrain_get_info(terrain)->transform, then = caves->transform;
    if (now.yaw != then.yaw ||
        vec3_length(vec3_subtract(now.position, then.position)) + vec3_length(vec3_subtract(now.scale, then.scale)) !=
            0) {
        karst_cave_shadows_forget(&caves->shadows);
    }
    caves->transform = now;
    caves->uniforms = (karst_cave_uniforms){.squares = caves->gaps.extent,
                                            .table_word = caves->gaps.table_word,
                                            .rim_word = caves->rim.first_word,
                                            .rim_count = (uint32_t)caves->rim.count};
    karst_cave_shadows_lay_out(&caves->shadows, terrain, caves->blocks.box, eye, to_sun, caves->uniforms.maps);
}

typedef struct viewing {
    const karst_viewpoint *viewpoint;
    double reach;
} viewing;

static int choose_detail(const void *user, const karst_drawn_block *block) {
    const viewing *view = user;
    if (!karst_viewpoint_sees(view->viewpoint, block->box)) {
        return -1;
    }
    return karst_viewpoint_distance(view->viewpoint, block->box) > block->coarse_error * view->reach;
}

void karst_drawn_caves_draw(const karst_drawn_caves *caves, WGPURenderPassEncoder pass,
                            const karst_viewpoint *viewpoint, double pixel_error, karst_render_stats *stats) {
    const viewing view = {viewpoint, viewpoint->metres.y * viewpoint->focal_pixels / pixel_error};
    karst_drawn_blocks_draw(&caves->blocks, pass, 0, choose_detail, &view, stats);
}
