#include "render/caves/rim.h"

#include "core/base/host.h"
#include "core/base/region.h"

#include <stdlib.h>

/** As in rim.wgsl. */
enum { EDGE_WORDS = 5, SIDE_SHIFT = 24, CAP_INSTANCE = 1 << 30 };

_Static_assert(sizeof(karst_rim_edge) == sizeof(uint32_t) * EDGE_WORDS, "as in rim.wgsl");

typedef struct tracing {
    karst_rim *rim;
    const karst_host *host;
    uint32_t side;
    int32_t line; /**< The side's Z or X, in cells. */
    bool failed;
} tracing;

static void trace_block(void *user, const karst_cave_block *block) {
    tracing *work = user;
    karst_rim *rim = work->rim;
    const bool along_x = work->side % 2 == 0;
    const float line = (float)(work->line - (along_x ? block->z : block->x) * KARST_CAVE_BLOCK_SIZE);
    const uint32_t first_cell = (uint32_t)(along_x ? block->x : block->z) * KARST_CAVE_BLOCK_SIZE;
    for (size_t i = 0; i < 3 * (size_t)block->triangle_count; i++) {
        const karst_cave_vertex *a = &block->vertices[block->indices[i]];
        const karst_cave_vertex *b = &block->vertices[block->indices[i % 3 == 2 ? i - 2 : i + 1]];
        const float from = along_x ? a->x : a->z, to = along_x ? b->x : b->z;
        if ((along_x ? a->z : a->x) != line || (along_x ? b->z : b->x) != line || from == to) {
            continue;
        }
        work->failed |= !karst_reserve(work->host, &rim->edges, &rim->capacity, rim->count + 1, sizeof *rim->edges);
        if (work->failed) {
            return;
        }
        const uint32_t cell = (uint32_t)(from < to ? from : to);
        rim->edges[rim->count++] = (karst_rim_edge){(work->side << SIDE_SHIFT) + first_cell + cell,
                                                    {{from - (float)cell, a->y}, {to - (float)cell, b->y}}};
    }
}

static int compare_cells(const void *first, const void *second) {
    const karst_rim_edge *a = first, *b = second;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

bool karst_rim_trace(karst_rim *rim, const karst_terrain *terrain, karst_region window, const karst_host *host) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const int32_t width = info->samples_x - 1, depth = info->samples_z - 1;
    const karst_region strips[] = {
        {0, 0, width, 1}, {width - 1, 0, 1, depth}, {0, depth - 1, width, 1}, {0, 0, 1, depth}};
    const int32_t lines[] = {0, width, depth, 0};
    tracing work = {.rim = rim, .host = host};
    rim->count = 0;
    for (; work.side < 4; work.side++) {
        work.line = lines[work.side];
        karst_cave_blocks(terrain, region_intersect(strips[work.side], window), trace_block, &work);
    }
    if (rim->count > 0) {
        qsort(rim->edges, rim->count, sizeof *rim->edges, compare_cells);
    }
    return !work.failed;
}

void karst_rim_place(karst_rim *rim, karst_cave_pool *pool) {
    rim->first_word = cave_pool_take(pool, EDGE_WORDS * rim->count);
}

void karst_rim_write(const karst_rim *rim, const karst_cave_pool *pool) {
    cave_pool_write(pool, rim->first_word, rim->edges, EDGE_WORDS * rim->count);
}

void karst_rim_draw(const karst_rim *rim, WGPURenderPassEncoder pass, karst_render_stats *stats) {
    if (rim->count > 0) {
        wgpuRenderPassEncoderDraw(pass, 6 * (uint32_t)rim->count, 1, 0, CAP_INSTANCE);
        stats->draw_calls++;
    }
}
