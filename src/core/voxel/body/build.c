/** Meshes a body's stale blocks, and puts them together with the blocks that stay. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/voxel/body/body.h"

#include <stdlib.h>

enum { BLOCKS_A_TASK = 32 };

/** Block n meshes the voxels after lattice points 16n to 16n + 15. The first is -1, for the cap before point 0. */
typedef struct block_place {
    int32_t x, level, z;
} block_place;

typedef struct pending_block {
    uint64_t order;
    block_place place;
    karst_body_block *block;
} pending_block;

typedef struct body_job {
    const karst_body_inputs *inputs;
    const karst_host *host;
    karst_body_solids solids;
    pending_block *pending;
    size_t pending_count, pending_capacity;
} body_job;

/** Interleaves the bits. */
static uint64_t order_of(block_place place) {
    const uint64_t x = (uint64_t)place.x + 1, y = (uint64_t)place.level + 1, z = (uint64_t)place.z + 1;
    uint64_t order = 0;
    for (int bit = 15; bit >= 0; bit--) {
        order = order << 3 | (z >> bit & 1) << 2 | (x >> bit & 1) << 1 | (y >> bit & 1);
    }
    return order;
}

static int compare_drafts(const void *first, const void *second) {
    const pending_block *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static void drop_repeats(body_job *work) {
    if (work->pending_count > 0) {
        qsort(work->pending, work->pending_count, sizeof *work->pending, compare_drafts);
    }
    size_t kept = 0;
    for (size_t i = 0; i < work->pending_count; i++) {
        if (kept == 0 || work->pending[i].order != work->pending[kept - 1].order) {
            work->pending[kept++] = work->pending[i];
        }
    }
    work->pending_count = kept;
}

/** Lists the blocks of a tile that read any of the stale points. */
static bool list_blocks(body_job *work, karst_voxel_box stale, karst_voxel_box tile) {
    const int32_t margin = body_margin(work->inputs->shape);
    karst_voxel_box blocks;
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        blocks.low[axis] = level_of_layer(max_int(stale.low[axis] - margin, tile.low[axis]) - 1);
        blocks.high[axis] = level_of_layer(min_int(stale.high[axis] + margin, tile.high[axis]));
        count *= (size_t)max_int(blocks.high[axis] - blocks.low[axis] + 1, 0);
    }
    size_t wanted = work->pending_count + count;
    if (wanted > work->pending_capacity) {
        drop_repeats(work);
        wanted = 2 * (work->pending_count + count);
    }
    if (!karst_reserve(work->host, &work->pending, &work->pending_capacity, wanted, sizeof(pending_block))) {
        return false;
    }
    for (int32_t z = blocks.low[2]; z <= blocks.high[2]; z++) {
        for (int32_t x = blocks.low[0]; x <= blocks.high[0]; x++) {
            for (int32_t level = blocks.low[1]; level <= blocks.high[1]; level++) {
                const block_place place = {x, level, z};
                work->pending[work->pending_count++] = (pending_block){order_of(place), place, NULL};
            }
        }
    }
    return true;
}

bool karst_body_solids_make(karst_body_solids *solids, const karst_body_inputs *inputs, const karst_host *host) {
    for (size_t i = 0; i < inputs->brushes->count; i++) {
        karst_solid solid;
        if (!karst_reserve(host, &solids->items, &solids->capacity, solids->count + 1, sizeof solid) ||
            !karst_solid_make_free(&solid, &inputs->brushes->items[i]->desc, &inputs->shape->lattice, host)) {
            return false;
        }
        solids->items[solids->count] = solid;
        solids->count += solid.prism_count > 0;
    }
    return true;
}

void karst_body_solids_release(karst_body_solids *solids, const karst_host *host) {
    for (size_t i = 0; i < solids->count; i++) {
        karst_release(host, solids->items[i].prisms);
    }
    karst_release(host, solids->items);
}

bool karst_body_move_sampler(karst_sampler *sampler, const karst_body_solids *solids, int32_t x, int32_t level,
                             int32_t z) {
    karst_sampler_move(sampler, x, level, z);
    sampler->near_count = 0;
    bool done = true;
    for (size_t i = 0; done && i < solids->count; i++) {
        done = karst_sampler_add(sampler, &solids->items[i], sampler_box(sampler));
    }
    return done;
}

static bool mesh_some(void *job, uint32_t task) {
    const body_job *work = job;
    const karst_body_shape *shape = work->inputs->shape;
    karst_sampler sampler;
    bool done = karst_sampler_open(&sampler, work->host, voxel_grid_of(&shape->lattice.samples), body_margin(shape));
    const size_t first = (size_t)task * BLOCKS_A_TASK;
    for (size_t i = first; done && i < first + BLOCKS_A_TASK && i < work->pending_count; i++) {
        pending_block *next = &work->pending[i];
        done = karst_body_move_sampler(&sampler, &work->solids, next->place.x, next->place.level, next->place.z);
        karst_sampler_find_edits(&sampler, work->inputs->edits);
        if (done && karst_body_sample(shape, &sampler)) {
            done = karst_body_mesh(work->inputs, &sampler, &next->block);
        }
    }
    karst_sampler_close(&sampler);
    return done;
}

/** Merges the drafts with the old blocks that they do not replace, both being in order. */
static bool assemble(body_job *work, const karst_body *old, karst_body *mesh) {
    size_t most = old->tree.leaf_count;
    for (size_t i = 0; i < work->pending_count; i++) {
        most += work->pending[i].block != NULL;
    }
    mesh->blocks = (karst_body_block **)karst_allocate(work->host, most, sizeof(void *));
    mesh->tree.nodes = karst_allocate(work->host, 2 * most, sizeof *mesh->tree.nodes);
    if (!mesh->blocks || !mesh->tree.nodes) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0, kept = 0; i <= work->pending_count; i++) {
        const uint64_t order = i < work->pending_count ? work->pending[i].order : UINT64_MAX;
        for (; kept < old->tree.leaf_count && old->blocks[kept]->order <= order; kept++) {
            if (old->blocks[kept]->order < order) {
                old->blocks[kept]->references++;
                mesh->blocks[count++] = old->blocks[kept];
            }
        }
        if (i < work->pending_count && work->pending[i].block) {
            work->pending[i].block->order = order;
            mesh->blocks[count++] = work->pending[i].block;
            work->pending[i].block = NULL;
        }
    }
    mesh->tree.leaf_count = count;
    for (size_t i = 0; i < count; i++) {
        mesh->tree.nodes[count + i] = mesh->blocks[i]->tree.nodes[1];
    }
    box_tree_fit(&mesh->tree);
    return true;
}

karst_status karst_body_build(const karst_body_inputs *inputs, const karst_body *old, const karst_voxel_box *stale,
                              size_t stale_count, karst_workers *workers, const char *step, karst_body *mesh,
                              karst_error *error) {
    const karst_body_shape *shape = inputs->shape;
    body_job work = {.inputs = inputs, .host = workers->host};
    *mesh = (karst_body){0};
    bool is_listed = karst_body_solids_make(&work.solids, inputs, work.host);
    for (size_t i = 0; is_listed && i < stale_count * shape->tile_count; i++) {
        is_listed = list_blocks(&work, stale[i / shape->tile_count], shape->tiles[i % shape->tile_count].box);
    }
    drop_repeats(&work);
    const size_t tasks = (work.pending_count + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK;
    karst_status status = is_listed ? karst_workers_run(workers, step, mesh_some, &work, (uint32_t)tasks, error)
                                    : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK && !assemble(&work, old, mesh)) {
        status = KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < work.pending_count; i++) {
        karst_release(work.host, work.pending[i].block);
    }
    karst_release(work.host, work.pending);
    karst_body_solids_release(&work.solids, work.host);
    return status;
}
