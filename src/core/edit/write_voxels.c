/** Rewrites columns of voxels in a draft, and finds out exactly which voxels that changed. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/draft.h"

static bool voxels_are_equal(karst_voxel a, karst_voxel b) {
    return a.layer == b.layer && a.low == b.low && a.high == b.high;
}

static void include_span(karst_dirty_region *dirty, karst_voxel_span span, size_t first, size_t end) {
    if (first < end) {
        dirty->low = min_int(dirty->low, span.voxels[first].layer);
        dirty->high = max_int(dirty->high, span.voxels[end - 1].layer);
    }
}

/** Widens `dirty` to hold the voxels in which a column's two states differ. */
static void include_difference(karst_dirty_region *dirty, int32_t x, int32_t z, karst_voxel_span old,
                               karst_voxel_span now) {
    const size_t shorter = old.count < now.count ? old.count : now.count;
    size_t below = 0;
    size_t above = 0;
    while (below < shorter && voxels_are_equal(old.voxels[below], now.voxels[below])) {
        below++;
    }
    while (below + above < shorter &&
           voxels_are_equal(old.voxels[old.count - 1 - above], now.voxels[now.count - 1 - above])) {
        above++;
    }
    if (below < old.count || below < now.count) {
        dirty->region = region_union(dirty->region, (karst_region){x, z, 1, 1});
        include_span(dirty, old, below, old.count - above);
        include_span(dirty, now, below, now.count - above);
    }
}

/** Coarse tiles have no caves, but show pits and mounds in their heights. */
static karst_status show_in_coarse_levels(karst_draft *draft, const karst_voxel_columns *columns, karst_region changed,
                                          karst_error *error) {
    const karst_terrain_info *info = &draft->edits->grid->info;
    const karst_lattice samples = lattice_of(info, CHANNEL_HEIGHTS, 0);
    const karst_voxel_grid grid = voxel_grid_of(&samples);
    const karst_region region = region_intersect(changed, samples.grid);
    karst_column_top tops[COLUMN_COUNT];
    for (int32_t z = region.z; z < region.z + region.depth; z++) {
        for (int32_t x = region.x; x < region.x + region.width; x++) {
            tops[region_index(region, x, z)] = karst_span_top(column_span(columns, x, z), &grid);
        }
    }
    KARST_TRY(karst_draft_write_levels(draft, BLOCK_TOPS, region, tops, error));
    return karst_draft_mark(draft, cells_reading(changed, lattice_of(info, CHANNEL_HOLES, 0).grid), MARK_CAVES, error);
}

typedef struct column_job {
    karst_draft *draft;
    karst_block_range range;
    karst_column_edit *edit;
    void *user;
    karst_column_writer writer;
} column_job;

static karst_status edit_block(column_job *job, karst_block_place place, karst_error *error) {
    karst_draft *draft = job->draft;
    karst_column_writer *writer = &job->writer;
    karst_edit_block *old;
    KARST_TRY(karst_draft_find(draft, key_of_place(place), &old, error));
    const karst_region columns = place_items(place);
    karst_dirty_region dirty = {.what = DIRTY_VOXELS, .tier = place.tier, .low = INT32_MAX, .high = INT32_MIN};
    writer->count = 0;
    // Room for the block as it was, and for a small dig, spares copying it as it grows.
    const size_t likely_count = (old ? old->size : 0) / sizeof(karst_voxel) + 8 * COLUMN_COUNT;
    writer->failed |=
        !karst_reserve(writer->host, &writer->voxels, &writer->capacity, likely_count, sizeof(karst_voxel));
    for (int32_t i = 0; i < COLUMN_COUNT; i++) {
        const int32_t x = columns.x + i % COLUMNS_SIDE;
        const int32_t z = columns.z + i / COLUMNS_SIDE;
        const karst_voxel_span span = column_span(block_data(old), x, z);
        if (regions_meet(job->range.items, (karst_region){x, z, 1, 1})) {
            KARST_TRY(job->edit(job->user, x, z, span, writer, error));
            const size_t count = writer->count - writer->starts[i];
            include_difference(&dirty, x, z, span,
                               (karst_voxel_span){count > 0 ? writer->voxels + writer->starts[i] : NULL, count});
        } else {
            karst_write_span(writer, span, 0, span.count);
        }
        writer->starts[i + 1] = (uint32_t)writer->count;
    }
    if (region_is_empty(dirty.region) && !writer->failed) {
        return KARST_OK;
    }
    karst_edit_block *block = karst_block_make_columns(writer, key_of_place(place));
    KARST_TRY(karst_draft_put(draft, old, block, error));
    KARST_TRY(place.tier == 0 ? show_in_coarse_levels(draft, block_data(block), dirty.region, error) : KARST_OK);
    return karst_draft_add_dirty(draft, dirty, error);
}

karst_status karst_draft_edit_columns(karst_draft *draft, karst_block_range range, bool adds, karst_column_edit *edit,
                                      void *user, karst_error *error) {
    const karst_host *host = draft->edits->host;
    range.items = region_intersect(range.items, karst_whole_range(draft->edits->grid, BLOCK_VOXELS, range.tier).items);
    column_job job = {draft, range, edit, user, {.host = host}};
    const karst_region blocks = range_blocks(range);
    karst_key_list edited = {.host = host};
    karst_status status = adds ? KARST_OK : karst_draft_list(draft, range, true, &edited, error);
    for (size_t i = 0; status == KARST_OK && i < (adds ? region_area(blocks) : edited.count); i++) {
        const karst_region next = adds ? region_part(blocks, 0, i) : (karst_region){0};
        status = edit_block(
            &job, adds ? (karst_block_place){BLOCK_VOXELS, range.tier, next.x, next.z} : place_of_key(edited.keys[i]),
            error);
    }
    karst_release(host, edited.keys);
    karst_release(host, job.writer.voxels);
    return status;
}
