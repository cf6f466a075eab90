#include "render/caves/blocks.h"

#include "core/base/host.h"
#include "core/base/vec3.h"
#include "karst/volume.h"
#include "render/caves/coarsen.h"

#include <stdlib.h>
#include <string.h>

enum { PALETTE_LAYERS = 8 };

/** As karst_voxel_vertex() reads them: a header, and then the block's vertices. */
typedef union pool_vertex {
    struct {
        int32_t x, z;
        uint8_t palette[PALETTE_LAYERS];
    } header;
    struct {
        float x, y, z; /**< In field space, as the normal is. */
        int16_t normal[3], on_ground;
        uint8_t weights[PALETTE_LAYERS]; /**< Of the palette. The ground's own layers have the rest. */
        uint32_t header_word;
    } vertex;
} pool_vertex;

_Static_assert(sizeof(pool_vertex) == sizeof(uint32_t) * CAVE_VERTEX_WORDS, "as in voxels.wgsl");

typedef struct listing {
    const karst_drawn_blocks *old;
    const karst_host *host;
    karst_drawn_block *items;
    size_t count, capacity;
    bool failed;
} listing;

static int compare_ids(const void *first, const void *second) {
    const karst_drawn_block *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static karst_box box_of(const karst_cave_block *mesh) {
    karst_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const karst_cave_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        const karst_vec3 at = {mesh->x * KARST_CAVE_BLOCK_SIZE + (double)v->x, v->y,
                               mesh->z * KARST_CAVE_BLOCK_SIZE + (double)v->z};
        box = (karst_box){vec3_min(box.min, at), vec3_max(box.max, at)};
    }
    return box;
}

static void list_block(void *user, const karst_cave_block *mesh) {
    listing *list = user;
    list->failed |= !karst_reserve(list->host, &list->items, &list->capacity, list->count + 1, sizeof *list->items);
    if (list->failed) {
        return;
    }
    const karst_drawn_block key = {.id = mesh->id};
    const karst_drawn_block *known =
        list->old->count > 0 ? bsearch(&key, list->old->items, list->old->count, sizeof key, compare_ids) : NULL;
    list->items[list->count] = known ? *known : (karst_drawn_block){.id = mesh->id, .box = box_of(mesh)};
    list->items[list->count++].mesh = mesh;
}

bool karst_drawn_blocks_list(karst_drawn_blocks *blocks, const karst_terrain *terrain, karst_region cells,
                             const karst_host *host) {
    listing list = {.old = blocks, .host = host};
    karst_cave_blocks(terrain, cells, list_block, &list);
    karst_volume_blocks(terrain, list_block, &list);
    karst_release(host, list.failed ? list.items : blocks->items);
    if (list.failed) {
        return false;
    }
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof *list.items, compare_ids);
        blocks->box = list.items[0].box;
    }
    for (size_t i = 0; i < list.count; i++) {
        blocks->box = (karst_box){vec3_min(blocks->box.min, list.items[i].box.min),
                                  vec3_max(blocks->box.max, list.items[i].box.max)};
    }
    blocks->items = list.items;
    blocks->count = list.count;
    return true;
}

bool karst_drawn_blocks_place(karst_drawn_blocks *blocks, karst_cave_pool *pool, bool anew) {
    if (anew) {
        blocks->fine_used = blocks->coarse_used = 0;
    }
    for (size_t i = 0; i < blocks->count; i++) {
        karst_drawn_block *block = &blocks->items[i];
        if (anew || !block->placed) {
            block->placed = true;
            block->written = false;
            block->first_word = cave_pool_take(pool, (block->mesh->vertex_count + (size_t)1) * CAVE_VERTEX_WORDS);
            block->runs[0] = (karst_index_run){(uint32_t)blocks->fine_used, 3 * block->mesh->triangle_count};
            blocks->fine_used += block->runs[0].count;
        }
    }
    return blocks->fine_used <= blocks->index_capacity;
}

/** Picks the layers that cover most of a block, and gives each layer its slot: the first, if it has none. */
static void choose_palette(const karst_cave_block *mesh, uint8_t palette[PALETTE_LAYERS], uint8_t slots[256]) {
    uint64_t totals[256] = {0};
    for (const karst_cave_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        for (int i = 0; i < 4; i++) {
            totals[v->layers[i]] += (uint64_t)v->weights[i] * v->cover;
        }
    }
    memset(slots, 0, 256);
    for (int slot = 0; slot < PALETTE_LAYERS; slot++) {
        int most = 0;
        for (int layer = 1; layer < 256; layer++) {
            most = totals[layer] > totals[most] ? layer : most;
        }
        palette[slot] = (uint8_t)most;
        slots[most] = totals[most] > 0 ? (uint8_t)slot : slots[most];
        totals[most] = 0;
    }
}

static void pack_vertices(const karst_drawn_block *block, const karst_terrain_info *info, pool_vertex *packed) {
    const karst_cave_block *mesh = block->mesh;
    memset(packed, 0, (mesh->vertex_count + (size_t)1) * sizeof *packed);
    packed->header.x = mesh->x * KARST_CAVE_BLOCK_SIZE;
    packed->header.z = mesh->z * KARST_CAVE_BLOCK_SIZE;
    uint8_t slots[256];
    choose_palette(mesh, packed->header.palette, slots);
    for (const karst_cave_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        packed++;
        packed->vertex.x = v->x;
        packed->vertex.y = v->y;
        packed->vertex.z = v->z;
        const karst_vec3 normal =
            vec3_normalize((karst_vec3){v->normal[0] * info->spacing_x, v->normal[1], v->normal[2] * info->spacing_z});
        packed->vertex.normal[0] = (int16_t)(normal.x * INT16_MAX);
        packed->vertex.normal[1] = (int16_t)(normal.y * INT16_MAX);
        packed->vertex.normal[2] = (int16_t)(normal.z * INT16_MAX);
        packed->vertex.on_ground = v->on_ground ? INT16_MAX : 0;
        packed->vertex.header_word = block->first_word;
        // Rounding the running total keeps the sum.
        for (int i = 0, running = 0; i < 4; running += v->weights[i++] * v->cover) {
            uint8_t *weight = &packed->vertex.weights[slots[v->layers[i]]];
            *weight = (uint8_t)(*weight + (running + v->weights[i] * v->cover) / 255 - running / 255);
        }
    }
}

static void write_run(const karst_drawn_blocks *blocks, const karst_cave_pool *pool, const karst_drawn_block *block,
                      karst_index_run run, uint32_t *indices) {
    for (uint32_t i = 0; i < run.count; i++) {
        indices[i] += block->first_word / CAVE_VERTEX_WORDS + 1;
    }
    cave_pool_write(&(karst_cave_pool){.gpu = pool->gpu, .buffer = blocks->indices}, run.first, indices, run.count);
}

static bool write_block(karst_drawn_blocks *blocks, const karst_cave_pool *pool, const karst_terrain_info *info,
                        karst_drawn_block *block) {
    const karst_host *host = &pool->gpu->host;
    const karst_cave_block *mesh = block->mesh;
    pool_vertex *packed = karst_allocate(host, mesh->vertex_count + (size_t)1, sizeof *packed);
    uint32_t *indices = karst_duplicate(host, mesh->indices, block->runs[0].count, sizeof *indices);
    if (packed && indices) {
        pack_vertices(block, info, packed);
        cave_pool_write(pool, block->first_word, packed, (mesh->vertex_count + (size_t)1) * CAVE_VERTEX_WORDS);
        write_run(blocks, pool, block, block->runs[0], indices);
        block->written = karst_coarsen_block(mesh, info, host, indices, &block->runs[1].count, &block->coarse_error);
    }
    if (block->written) {
        block->runs[1].first = (uint32_t)(blocks->index_capacity + blocks->coarse_used);
        blocks->coarse_used += block->runs[1].count;
        write_run(blocks, pool, block, block->runs[1], indices);
    }
    karst_release(host, packed);
    karst_release(host, indices);
    return block->written;
}

bool karst_drawn_blocks_write(karst_drawn_blocks *blocks, const karst_cave_pool *pool, const karst_terrain_info *info) {
    for (size_t i = 0; i < blocks->count; i++) {
        if (!blocks->items[i].written && !write_block(blocks, pool, info, &blocks->items[i])) {
            return false;
        }
    }
    return true;
}

static void draw_run(WGPURenderPassEncoder pass, karst_index_run run, uint32_t instance, karst_render_stats *stats) {
    if (run.count > 0) {
        wgpuRenderPassEncoderDrawIndexed(pass, run.count, 1, run.first, 0, instance);
        stats->draw_calls++;
        stats->triangles += run.count / 3;
    }
}

void karst_drawn_blocks_draw(const karst_drawn_blocks *blocks, WGPURenderPassEncoder pass, uint32_t instance,
                             karst_block_chooser *choose, const void *user, karst_render_stats *stats) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, blocks->indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    karst_index_run waiting[CAVE_DETAILS] = {{0}};
    for (size_t i = 0; i < blocks->count; i++) {
        const int detail = choose(user, &blocks->items[i]);
        if (detail < 0) {
            continue;
        }
        const karst_index_run run = blocks->items[i].runs[detail];
        if (waiting[detail].first + waiting[detail].count != run.first) {
            draw_run(pass, waiting[detail], instance, stats);
            waiting[detail] = (karst_index_run){run.first, 0};
        }
        waiting[detail].count += run.count;
    }
    for (int detail = 0; detail < CAVE_DETAILS; detail++) {
        draw_run(pass, waiting[detail], instance, stats);
    }
}
