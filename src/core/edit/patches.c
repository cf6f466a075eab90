/** Finds where a change of brushes can be felt, and runs the brush stage there, in parcels that workers share. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/stage.h"
#include "core/edit/rebrush.h"
#include "core/terrain/terrain.h"

enum { PARCEL_SHIFT = 7, PARCEL_SIDE = 1 << PARCEL_SHIFT };

typedef struct patch_job {
    karst_rebrush *rebrush;
    karst_brush_stage stage;
    const karst_lattice *lattice;
    karst_region parcels;
    karst_region *stale; /**< For each parcel, the rectangle around what must be worked out again. */
    karst_region all_stale;
    karst_brush_list near; /**< The brushes that can matter, in the order in which they apply. */
    karst_region *near_bounds;
    karst_patch *patches;
} patch_job;

static void mark(patch_job *job, karst_region region) {
    const karst_region parcels = region_coarsen(region, PARCEL_SHIFT);
    for (int32_t z = parcels.z; z < parcels.z + parcels.depth; z++) {
        for (int32_t x = parcels.x; x < parcels.x + parcels.width; x++) {
            const karst_region parcel = {x * PARCEL_SIDE, z * PARCEL_SIDE, PARCEL_SIDE, PARCEL_SIDE};
            karst_region *stale = &job->stale[region_index(job->parcels, x, z)];
            *stale = region_union(*stale, region_intersect(region, parcel));
        }
    }
    job->all_stale = region_union(job->all_stale, region);
}

static bool mark_brushes(patch_job *job, const karst_brush_list *brushes) {
    for (size_t i = 0; i < brushes->count; i++) {
        const karst_brush *brush = brushes->items[i];
        if (region_is_empty(brush->bounds[job->stage.channel])) {
            continue;
        }
        if (!job->stale) {
            job->stale = karst_allocate_zeroed(job->stage.easel->host, region_area(job->parcels), sizeof *job->stale);
        }
        if (!job->stale) {
            return false;
        }
        for (int32_t piece = 0; piece < shape_piece_count(&brush->shape); piece++) {
            mark(job, lattice_within(job->lattice, shape_piece(&brush->shape, piece)));
        }
    }
    return true;
}

/** A change can spread by the sum of all blurs, and what it spreads to can read as far again. */
static bool gather_near_brushes(patch_job *job) {
    const karst_brush_list *all = &job->rebrush->brushes;
    const karst_host *host = job->stage.easel->host;
    int32_t blurs = 0;
    for (size_t i = 0; job->stage.channel == CHANNEL_HEIGHTS && i < all->count; i++) {
        blurs += max_int(all->items[i]->blur.x, all->items[i]->blur.z);
    }
    const karst_region reach = region_grow(job->all_stale, 2 * blurs);
    for (size_t i = 0; i < all->count; i++) {
        if (!region_is_empty(region_intersect(all->items[i]->bounds[job->stage.channel], reach)) &&
            !karst_brush_list_append(&job->near, host, all->items[i])) {
            return false;
        }
    }
    karst_brush_list_order(&job->near);
    job->near_bounds = karst_allocate(host, job->near.count, sizeof *job->near_bounds);
    for (size_t i = 0; job->near_bounds && i < job->near.count; i++) {
        job->near_bounds[i] = job->near.items[i]->bounds[job->stage.channel];
    }
    job->stage.count = job->near.count;
    job->stage.brushes = job->near.items;
    job->stage.bounds = job->near_bounds;
    return job->near_bounds != NULL;
}

/** A smoothing brush carries a change to the samples that read it. */
static void spread_through(patch_job *job, const karst_brush *brush) {
    const karst_region bounds = brush->bounds[CHANNEL_HEIGHTS];
    const karst_region read = region_intersect(blur_reach(brush->blur, job->lattice, bounds), job->all_stale);
    const karst_region parcels = region_coarsen(read, PARCEL_SHIFT);
    for (int32_t z = parcels.z; z < parcels.z + parcels.depth; z++) {
        for (int32_t x = parcels.x; x < parcels.x + parcels.width; x++) {
            const karst_region stale = job->stale[region_index(job->parcels, x, z)];
            mark(job, region_intersect(blur_reach(brush->blur, job->lattice, stale), bounds));
        }
    }
}

static bool list_patches(patch_job *job, size_t before) {
    karst_rebrush *rebrush = job->rebrush;
    for (size_t i = 0; i < region_area(job->parcels); i++) {
        if (region_is_empty(job->stale[i])) {
            continue;
        }
        if (!karst_reserve(job->stage.easel->host, &rebrush->patches, &rebrush->patch_capacity,
                           rebrush->patch_count + 1, sizeof(karst_patch))) {
            return false;
        }
        rebrush->patches[rebrush->patch_count++] = (karst_patch){before, job->stage.channel, job->stale[i], NULL};
    }
    return true;
}

static bool make_patch(void *shared, uint32_t index) {
    const patch_job *job = shared;
    karst_patch *patch = &job->patches[index];
    const size_t item_bytes = job->rebrush->terrain->stages.brushed[patch->channel].item_bytes;
    patch->values = karst_allocate(job->stage.easel->host, region_area(patch->region), item_bytes);
    return patch->values && karst_brush_stage_run(&job->stage, patch->region, patch->values);
}

/** A small change is done before threads would have started. */
static karst_status make_patches(patch_job *job, uint32_t count, karst_error *error) {
    size_t area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += region_area(job->patches[i].region);
    }
    if (area > (size_t)2 * PARCEL_SIDE * PARCEL_SIDE) {
        return karst_workers_run(job->rebrush->workers, job->rebrush->step, make_patch, job, count, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!make_patch(job, i)) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    return KARST_OK;
}

/** Paint and holes need room only in the blocks that have some. */
static bool reserve_for(karst_terrain *terrain, const karst_patch *patch) {
    const size_t item_bytes = terrain->stages.brushed[patch->channel].item_bytes;
    for (int32_t i = 0; i < block_part_count(patch->region); i++) {
        const karst_region part = block_part(patch->region, i);
        bool needed = patch->channel == CHANNEL_HEIGHTS;
        for (int32_t z = part.z; !needed && z < part.z + part.depth; z++) {
            needed = !bytes_are_zero((uint8_t *)patch->values + region_index(patch->region, part.x, z) * item_bytes,
                                     (size_t)part.width * item_bytes);
        }
        if (needed && !karst_stages_reserve_brushed(terrain, patch->channel, part)) {
            return false;
        }
    }
    return true;
}

static karst_status run(patch_job *job, const karst_brush_list changed[2], size_t before, karst_error *error) {
    karst_rebrush *rebrush = job->rebrush;
    if (!mark_brushes(job, &changed[0]) || !mark_brushes(job, &changed[1])) {
        return KARST_FAIL_MEMORY(error);
    }
    if (!job->stale) {
        return KARST_OK;
    }
    if (!gather_near_brushes(job)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; job->stage.channel == CHANNEL_HEIGHTS && i < job->near.count; i++) {
        if (job->near.items[i]->blur.x > 0) {
            spread_through(job, job->near.items[i]);
        }
    }
    const size_t first = rebrush->patch_count;
    if (!list_patches(job, before)) {
        return KARST_FAIL_MEMORY(error);
    }
    const uint32_t count = (uint32_t)(rebrush->patch_count - first);
    job->patches = count > 0 ? rebrush->patches + first : NULL;
    KARST_TRY(make_patches(job, count, error));
    for (uint32_t i = 0; i < count; i++) {
        if (!reserve_for(rebrush->terrain, &job->patches[i])) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    return KARST_OK;
}

karst_status karst_patches_make(karst_rebrush *rebrush, karst_channel channel, const karst_brush_list changed[2],
                                size_t before, karst_error *error) {
    const karst_terrain *terrain = rebrush->terrain;
    const karst_easel *easel = &terrain->stages.easel;
    patch_job job = {.rebrush = rebrush,
                     .stage = {.easel = easel, .layout = &terrain->weights, .channel = channel},
                     .lattice = &easel->lattices[channel],
                     .parcels = region_coarsen(easel->lattices[channel].grid, PARCEL_SHIFT)};
    const karst_status status = run(&job, changed, before, error);
    karst_release(easel->host, job.stale);
    karst_release(easel->host, (const void *)job.near.items);
    karst_release(easel->host, job.near_bounds);
    return status;
}
