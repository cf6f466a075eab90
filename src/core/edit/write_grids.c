/** Writes heights, paint, holes and instances into a draft, and thins the first three out for the coarser levels. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/draft.h"

enum { BLOCK_MAX_BYTES = BLOCK_AREA * OVERLAY_MAX_BYTES };

/** The rectangle around the items of `part` that differ. Each array is packed rows over its own region. */
static karst_region find_differences(const uint8_t *old, karst_region old_region, const uint8_t *items,
                                     karst_region region, karst_region part, size_t item_bytes) {
    karst_region differing = {0};
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        const uint8_t *before = old + region_index(old_region, part.x, z) * item_bytes;
        const uint8_t *after = items + region_index(region, part.x, z) * item_bytes;
        size_t first = 0;
        size_t end = (size_t)part.width * item_bytes;
        if (memcmp(before, after, end) == 0) {
            continue;
        }
        while (before[first] == after[first]) {
            first++;
        }
        while (before[end - 1] == after[end - 1]) {
            end--;
        }
        differing = region_union(differing, region_between(part.x + (int32_t)(first / item_bytes), z,
                                                           part.x + (int32_t)((end - 1) / item_bytes) + 1, z + 1));
    }
    return differing;
}

/** Writes one level, and gives the rectangle around what it changed. */
static karst_status write_range(karst_draft *draft, karst_block_range range, const void *items, karst_region *changed,
                                karst_error *error) {
    const size_t item_bytes = karst_item_bytes(&draft->edits->grid->layout, range.kind);
    *changed = (karst_region){0};
    for (int32_t i = 0; i < block_part_count(range.items); i++) {
        const karst_region part = block_part(range.items, i);
        const karst_block_place place = {range.kind, range.tier, part.x >> BLOCK_SHIFT, part.z >> BLOCK_SHIFT};
        karst_edit_block *old;
        KARST_TRY(karst_draft_find(draft, key_of_place(place), &old, error));
        uint8_t data[BLOCK_MAX_BYTES];
        if (block_data(old)) {
            memcpy(data, old->data, old->size);
        } else {
            memset(data, 0, BLOCK_AREA * item_bytes);
        }
        const karst_region differing = find_differences(data, place_items(place), items, range.items, part, item_bytes);
        if (!region_is_empty(differing)) {
            region_copy(data, place_items(place), items, range.items, differing, item_bytes);
            karst_edit_block *block =
                karst_block_make(draft->edits->host, key_of_place(place), data, BLOCK_AREA * item_bytes);
            KARST_TRY(karst_draft_put(draft, old, block, error));
            *changed = region_union(*changed, differing);
        }
    }
    return KARST_OK;
}

karst_status karst_draft_write_levels(karst_draft *draft, karst_block_kind kind, karst_region region, const void *items,
                                      karst_error *error) {
    const karst_edit_grid *grid = draft->edits->grid;
    const size_t item_bytes = karst_item_bytes(&grid->layout, kind);
    const karst_channel channel = kind == BLOCK_TOPS ? CHANNEL_HEIGHTS : (karst_channel)kind;
    karst_region changed = region;
    karst_status status = KARST_OK;
    for (int32_t level = 1; status == KARST_OK && !region_is_empty(changed); level++) {
        const karst_lattice lattice = lattice_of(&grid->info, channel, level);
        const karst_region points =
            region_intersect(lattice_thin(&lattice, region), karst_whole_range(grid, kind, level).items);
        if (region_is_empty(points)) {
            break;
        }
        uint8_t *thinned = karst_allocate(draft->edits->host, region_area(points), item_bytes);
        if (!thinned) {
            return KARST_FAIL_MEMORY(error);
        }
        for (int32_t z = points.z; z < points.z + points.depth; z++) {
            for (int32_t x = points.x; x < points.x + points.width; x++) {
                const size_t from = region_index(region, lattice_finest_x(&lattice, x), lattice_finest_z(&lattice, z));
                memcpy(thinned + region_index(points, x, z) * item_bytes, (const uint8_t *)items + from * item_bytes,
                       item_bytes);
            }
        }
        status = write_range(draft, (karst_block_range){kind, level, points}, thinned, &changed, error);
        karst_release(draft->edits->host, thinned);
    }
    return status;
}

karst_status karst_draft_mark(karst_draft *draft, karst_region cells, karst_mark mark, karst_error *error) {
    bool has_changed = true;
    for (int32_t level = 1; has_changed; level++) {
        const karst_region squares = region_intersect(region_coarsen(cells, SQUARE_SHIFT + level),
                                                      karst_whole_range(draft->edits->grid, BLOCK_MARKS, level).items);
        has_changed = false;
        for (int32_t i = 0; i < block_part_count(squares); i++) {
            const karst_block_range range = {BLOCK_MARKS, level, block_part(squares, i)};
            uint8_t marks[BLOCK_AREA];
            KARST_TRY(karst_draft_read(draft, range, marks, error));
            for (size_t k = 0; k < region_area(range.items); k++) {
                marks[k] |= (uint8_t)mark;
            }
            karst_region changed;
            KARST_TRY(write_range(draft, range, marks, &changed, error));
            has_changed |= !region_is_empty(changed);
        }
    }
    return KARST_OK;
}

karst_status karst_draft_write(karst_draft *draft, karst_channel channel, karst_region region, const void *items,
                               karst_error *error) {
    karst_region changed;
    KARST_TRY(write_range(draft, (karst_block_range){(karst_block_kind)channel, 0, region}, items, &changed, error));
    if (region_is_empty(changed)) {
        return KARST_OK;
    }
    KARST_TRY(karst_draft_write_levels(draft, (karst_block_kind)channel, region, items, error));
    if (channel != CHANNEL_PAINT) {
        const karst_region cells = lattice_of(&draft->edits->grid->info, CHANNEL_HOLES, 0).grid;
        KARST_TRY(karst_draft_mark(draft, cells_reading(changed, cells), MARK_RESHAPED, error));
    }
    const karst_dirty_region dirty = {.what = (karst_dirty_kind)channel, .region = changed};
    return karst_draft_add_dirty(draft, dirty, error);
}

static karst_status copy_column(void *user, int32_t x, int32_t z, karst_voxel_span old, karst_column_writer *writer,
                                karst_error *error) {
    (void)old, (void)error;
    const karst_voxel_span span = column_span(user, x, z);
    karst_write_span(writer, span, 0, span.count);
    return KARST_OK;
}

/** Takes over `block`, which differs from `old` at most over `cells`. */
static karst_status put_records(karst_draft *draft, const karst_edit_block *old, karst_edit_block *block,
                                karst_region cells, karst_error *error) {
    if (block && karst_blocks_are_equal(old, block)) {
        karst_block_release(block, draft->edits->host);
        return KARST_OK;
    }
    KARST_TRY(karst_draft_put(draft, old, block, error));
    const karst_dirty_region dirty = {.what = DIRTY_SCATTER, .region = cells};
    return karst_draft_add_dirty(draft, dirty, error);
}

karst_status karst_draft_write_record(karst_draft *draft, const karst_instance_record *record, karst_error *error) {
    const karst_terrain_info *info = &draft->edits->grid->info;
    karst_region cells = karst_cell_under(info, record->position.x, record->position.z);
    const uint64_t key = instance_block_key(cells);
    karst_edit_block *old;
    KARST_TRY(karst_draft_find(draft, key, &old, error));
    const karst_instance_record *before = karst_block_find_record(old, record);
    cells = before ? region_union(cells, karst_cell_under(info, before->position.x, before->position.z)) : cells;
    return put_records(draft, old, karst_block_with_records(draft->edits->host, key, old, record, 1), cells, error);
}

karst_status karst_draft_replace(karst_draft *draft, uint64_t key, const karst_edit_block *block, karst_error *error) {
    const karst_edit_grid *grid = draft->edits->grid;
    const karst_block_place place = place_of_key(key);
    const karst_region region =
        region_intersect(place_items(place), karst_whole_range(grid, place.kind, place.tier).items);
    if (place.kind == BLOCK_VOXELS) {
        return karst_draft_edit_columns(draft, (karst_block_range){BLOCK_VOXELS, place.tier, region}, true, copy_column,
                                        (void *)block_data(block), error);
    }
    if (place.kind == BLOCK_INSTANCES) {
        karst_edit_block *old;
        KARST_TRY(karst_draft_find(draft, key, &old, error));
        return put_records(draft, old, karst_block_with_records(draft->edits->host, key, block, NULL, 0), region,
                           error);
    }
    uint8_t items[BLOCK_MAX_BYTES] = {0};
    if (block_data(block)) {
        region_copy(items, region, block->data, place_items(place), region,
                    karst_item_bytes(&grid->layout, place.kind));
    }
    return karst_draft_write(draft, (karst_channel)place.kind, region, items, error);
}
