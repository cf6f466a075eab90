/** Remeshes a body's stale blocks beside the old ones, and then swaps them all in. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/terrain.h"
#include "core/volume/free/body.h"

#include <stdlib.h>

enum { BLOCKS_A_TASK = 32 };

typedef struct draft {
    uint64_t order;
    karst_block_place place;
    karst_body_block *block;
} draft;

typedef struct refresh {
    karst_body *body;
    karst_terrain *terrain;
    karst_solid *solids; /**< In the order in which they apply. */
    size_t solid_count, solid_capacity;
    draft *drafts;
    size_t draft_count, draft_capacity;
} refresh;

/** Interleaves the bits. */
static uint64_t order_of(karst_block_place place) {
    const uint64_t x = (uint64_t)place.x + 1, y = (uint64_t)place.level + 1, z = (uint64_t)place.z + 1;
    uint64_t order = 0;
    for (int bit = 15; bit >= 0; bit--) {
        order = order << 3 | (z >> bit & 1) << 2 | (x >> bit & 1) << 1 | (y >> bit & 1);
    }
    return order;
}

static int compare_drafts(const void *first, const void *second) {
    const draft *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static void drop_repeats(refresh *work) {
    if (work->draft_count > 0) {
        qsort(work->drafts, work->draft_count, sizeof *work->drafts, compare_drafts);
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->draft_count; i++) {
        if (kept == 0 || work->drafts[i].order != work->drafts[kept - 1].order) {
            work->drafts[kept++] = work->drafts[i];
        }
    }
    work->draft_count = kept;
}

/** Lists the blocks of a tile that read any of the stale points. */
static bool list_blocks(refresh *work, karst_voxel_box stale, karst_voxel_box tile) {
    const int32_t margin = body_margin(work->body);
    karst_voxel_box blocks;
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        blocks.low[axis] = level_of_layer(max_int(stale.low[axis] - margin, tile.low[axis]) - 1);
        blocks.high[axis] = level_of_layer(min_int(stale.high[axis] + margin, tile.high[axis]));
        count *= (size_t)max_int(blocks.high[axis] - blocks.low[axis] + 1, 0);
    }
    size_t wanted = work->draft_count + count;
    if (wanted > work->draft_capacity) {
        drop_repeats(work);
        wanted = 2 * (work->draft_count + count);
    }
    if (!karst_reserve(&work->terrain->host, &work->drafts, &work->draft_capacity, wanted, sizeof(draft))) {
        return false;
    }
    for (int32_t z = blocks.low[2]; z <= blocks.high[2]; z++) {
        for (int32_t x = blocks.low[0]; x <= blocks.high[0]; x++) {
            for (int32_t level = blocks.low[1]; level <= blocks.high[1]; level++) {
                const karst_block_place place = {x, level, z};
                work->drafts[work->draft_count++] = (draft){order_of(place), place, NULL};
            }
        }
    }
    return true;
}

static bool list_work(refresh *work) {
    const karst_body *body = work->body;
    const karst_host *host = &work->terrain->host;
    const karst_brush_list *all = &work->terrain->stages.brushes;
    karst_brush_list brushes = {0};
    bool done = true;
    for (size_t i = 0; done && i < body->stale_count * body->tile_count; i++) {
        done = list_blocks(work, body->stale[i / body->tile_count], body->tiles[i % body->tile_count].box);
    }
    drop_repeats(work);
    for (size_t i = 0; done && i < all->count; i++) {
        done = !karst_volume_takes(&body->desc, &all->items[i]->desc) ||
               karst_brush_list_append(&brushes, host, all->items[i]);
    }
    karst_brush_list_order(&brushes);
    for (size_t i = 0; done && i < brushes.count; i++) {
        karst_solid solid;
        done = karst_reserve(host, &work->solids, &work->solid_capacity, work->solid_count + 1, sizeof solid) &&
               karst_solid_make_free(&solid, &brushes.items[i]->desc, &body->lattice, host);
        if (done && solid.prism_count > 0) {
            work->solids[work->solid_count++] = solid;
        }
    }
    karst_release(host, (const void *)brushes.items);
    return done;
}

static bool draft_some(void *job, uint32_t task) {
    const refresh *work = job;
    const karst_body *body = work->body;
    karst_sampler sampler;
    bool done =
        karst_sampler_open(&sampler, &work->terrain->host, voxel_grid_of(&body->lattice.samples), body_margin(body));
    const size_t first = (size_t)task * BLOCKS_A_TASK;
    for (size_t i = first; done && i < first + BLOCKS_A_TASK && i < work->draft_count; i++) {
        draft *next = &work->drafts[i];
        karst_sampler_move(&sampler, next->place.x, next->place.level, next->place.z);
        sampler.near_count = 0;
        for (size_t k = 0; done && k < work->solid_count; k++) {
            done = karst_sampler_add(&sampler, &work->solids[k], sampler_box(&sampler));
        }
        if (done && karst_body_sample(body, &sampler)) {
            done = karst_body_mesh(body, work->terrain, &sampler, &next->block);
        }
    }
    karst_sampler_close(&sampler);
    return done;
}

/** Merges the drafts into the old blocks, both being in order. Returns how many there now are. */
static size_t merge(refresh *work, karst_body_block **merged, karst_region *cells) {
    karst_terrain *terrain = work->terrain;
    const karst_body *body = work->body;
    size_t count = 0;
    size_t old = 0;
    for (draft *next = work->drafts; next < work->drafts + work->draft_count; next++) {
        for (; old < body->tree.leaf_count && body->blocks[old]->order < next->order; old++) {
            merged[count++] = body->blocks[old];
        }
        if (old < body->tree.leaf_count && body->blocks[old]->order == next->order) {
            *cells = region_union(*cells, karst_body_block_cells(terrain, body->blocks[old]));
            terrain->info.cave_triangle_count -= body->blocks[old]->mesh.triangle_count;
            karst_release(&terrain->host, body->blocks[old++]);
        }
        if (next->block) {
            *cells = region_union(*cells, karst_body_block_cells(terrain, next->block));
            terrain->info.cave_triangle_count += next->block->mesh.triangle_count;
            next->block->mesh.id = ++terrain->last_cave_block_id;
            next->block->order = next->order;
            merged[count++] = next->block;
            next->block = NULL;
        }
    }
    while (old < body->tree.leaf_count) {
        merged[count++] = body->blocks[old++];
    }
    return count;
}

static bool adopt(refresh *work, karst_region *cells) {
    const karst_host *host = &work->terrain->host;
    karst_body *body = work->body;
    size_t most = body->tree.leaf_count;
    for (size_t i = 0; i < work->draft_count; i++) {
        most += work->drafts[i].block != NULL;
    }
    karst_body_block **blocks = (karst_body_block **)karst_allocate(host, most, sizeof(karst_body_block *));
    karst_tree_box *nodes = karst_allocate(host, 2 * most, sizeof *nodes);
    if (!blocks || !nodes) {
        karst_release(host, (const void *)blocks);
        karst_release(host, nodes);
        return false;
    }
    const size_t count = merge(work, blocks, cells);
    for (size_t i = 0; i < count; i++) {
        nodes[count + i] = blocks[i]->tree.nodes[1];
    }
    karst_release(host, (const void *)body->blocks);
    karst_release(host, body->tree.nodes);
    body->blocks = blocks;
    body->tree = (karst_box_tree){count, nodes};
    body->stale_count = 0;
    box_tree_fit(&body->tree);
    return true;
}

karst_status karst_body_refresh(karst_body *body, karst_terrain *terrain, karst_workers *workers, const char *step,
                                karst_region *cells, karst_error *error) {
    if (body->stale_count == 0) {
        return KARST_OK;
    }
    refresh work = {.body = body, .terrain = terrain};
    karst_status status = list_work(&work) ? KARST_OK : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        const size_t tasks = (work.draft_count + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK;
        status = karst_workers_run(workers, step, draft_some, &work, (uint32_t)tasks, error);
    }
    if (status == KARST_OK && !adopt(&work, cells)) {
        status = KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < work.draft_count; i++) {
        karst_release(&terrain->host, work.drafts[i].block);
    }
    for (size_t i = 0; i < work.solid_count; i++) {
        karst_release(&terrain->host, work.solids[i].prisms);
    }
    karst_release(&terrain->host, work.drafts);
    karst_release(&terrain->host, work.solids);
    return status;
}
