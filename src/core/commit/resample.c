#include "core/commit/resample.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/effect.h"

/** The blocks of one kind, on their way from one grid to another. */
typedef struct resampling {
    const karst_terrain *terrain;
    const karst_block_resampler *old;
    karst_block_kind kind;
    karst_lattice from, to;
} resampling;

/** The four old items or columns around a point, with their bilinear weights. One that is missing is NULL. */
typedef struct bilinear_taps {
    const uint8_t *items[4];
    karst_voxel_span spans[4];
    double weights[4];
    bool replaces; /**< All of them take the place of their base's. */
} bilinear_taps;

static bilinear_taps neighbours_of(const resampling *work, int32_t new_x, int32_t new_z) {
    const karst_vec2 indices = lattice_indices(&work->from, lattice_point(&work->to, new_x, new_z));
    const int32_t apron = work->kind == BLOCK_VOXELS;
    const double x = clamp_double(indices.x, -apron, work->from.grid.width - 1 + apron);
    const double z = clamp_double(indices.z, -apron, work->from.grid.depth - 1 + apron);
    // Sculpting that reached the old edge ends there, if the terrain has grown.
    const bool is_past_edge = fabs(indices.x - x) > 0.5 || fabs(indices.z - z) > 0.5;
    bilinear_taps found = {.replaces = !is_past_edge};
    for (int32_t corner = 0; corner < 4 && !is_past_edge; corner++) {
        const karst_region item = {(int32_t)floor(x) + corner % 2, (int32_t)floor(z) + corner / 2, 1, 1};
        const karst_region at = range_blocks((karst_block_range){work->kind, 0, item});
        const karst_block_place place = {work->kind, 0, at.x, at.z};
        found.weights[corner] = (1 - fabs(x - item.x)) * (1 - fabs(z - item.z));
        if (found.weights[corner] == 0) {
            continue;
        }
        const karst_region all = place_items(place);
        const void *data = block_data(karst_map_get(&work->old->blocks, key_of_place(place)));
        const uint32_t *replaces = block_data(karst_map_get(&work->old->replaces, key_of_place(place)));
        found.replaces &= replaces && replaces[item.z - all.z] >> (item.x - all.x) & 1;
        if (apron) {
            found.spans[corner] = column_span(data, item.x, item.z);
        } else if (data) {
            found.items[corner] = (const uint8_t *)data + region_index(all, item.x, item.z) *
                                                              karst_item_bytes(&work->terrain->weights, work->kind);
        }
    }
    return found;
}

/** The new grid has other base heights, so only the sculpted offset is resampled. */
static void resample_height(const bilinear_taps *around, uint8_t *item) {
    double lift = 0;
    for (int corner = 0; corner < 4; corner++) {
        karst_sculpted_height height = {0};
        if (around->items[corner]) {
            memcpy(&height, around->items[corner], sizeof height);
        }
        lift += around->weights[corner] * sculpted_lift(height);
    }
    karst_sculpted_height height;
    memcpy(&height, item, sizeof height);
    height = sculpted_height(bounded_height(height.set + lift), height.under);
    memcpy(item, &height, sizeof height);
}

/** The cover is blended, and the paint is taken from the neighbour that contributes the most cover. */
static void resample_overlay(const bilinear_taps *around, const karst_weights *layout, uint8_t *item) {
    const size_t size = overlay_bytes(layout);
    uint8_t overlay[OVERLAY_MAX_BYTES] = {0};
    double cover = 0;
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double share = around->items[corner] ? around->weights[corner] * around->items[corner][0] : 0;
        cover += share;
        if (around->items[corner] && share > most) {
            most = share;
            memcpy(overlay, around->items[corner], size);
        }
    }
    overlay[0] = (uint8_t)(cover + 0.5);
    if (overlay[0] == 0) {
        memset(overlay, 0, size);
    }
    if (around->replaces || item[0] == 0) {
        memcpy(item, overlay, size);
    } else if (overlay[0] > 0) {
        karst_overlay_stack(layout, item, overlay);
    }
}

static void resample_hole(const bilinear_taps *around, uint8_t *item) {
    int nearest = 0;
    for (int corner = 1; corner < 4; corner++) {
        nearest = around->weights[corner] > around->weights[nearest] ? corner : nearest;
    }
    if (around->items[nearest] && *around->items[nearest] != HOLE_UNTOUCHED) {
        *item = *around->items[nearest];
    }
}

/** Blends the eight old voxels around a new one. A bound that some of them lack counts there as one far from any
 * surface. */
static karst_voxel resample_voxel(const bilinear_taps *around, const karst_voxel_grid *from, const karst_voxel_grid *to,
                                  int32_t layer) {
    const int32_t under = layer_under(from, layer_y(to, layer));
    const double rise = (layer_y(to, layer) - layer_y(from, under)) / from->layer_height;
    const double far = FIELD_VOXELS * from->widest;
    double low = 0;
    double high = 0;
    bool has_low = false;
    bool has_high = false;
    for (int32_t corner = 0; corner < 8; corner++) {
        const karst_voxel old = karst_span_voxel(around->spans[corner % 4], under + corner / 4);
        const double weight = around->weights[corner % 4] * (corner / 4 ? rise : 1 - rise);
        low +=
            weight * (old.low != NO_LOW ? bound_metres(from, old.low) : min_double(-far, bound_metres(from, old.high)));
        high += weight *
                (old.high != NO_HIGH ? bound_metres(from, old.high) : max_double(far, bound_metres(from, old.low)));
        has_low |= old.low != NO_LOW;
        has_high |= old.high != NO_HIGH;
    }
    // The old bounds reach several old voxels past their surface. On a much finer grid, most of that is never read.
    has_low &= low > -(FIELD_VOXELS + 1) * to->widest;
    has_high &= high < (FIELD_VOXELS + 1) * to->widest;
    return (karst_voxel){layer, (int16_t)(has_low ? bound_steps(to, low) : NO_LOW),
                         (int16_t)(has_high ? bound_steps(to, high) : NO_HIGH)};
}

static void resample_column(const resampling *work, const bilinear_taps *around, karst_column_writer *writer) {
    const karst_voxel_grid from = voxel_grid_of(&work->from);
    const karst_voxel_grid to = voxel_grid_of(&work->to);
    // Each turn finds the lowest old voxel that is left, and makes the new ones that read it.
    for (int32_t old = INT32_MIN, layer = INT32_MIN;;) {
        int32_t next = INT32_MAX;
        for (int corner = 0; corner < 4; corner++) {
            const size_t index = karst_span_search(around->spans[corner], old + 1);
            next =
                index < around->spans[corner].count ? min_int(next, around->spans[corner].voxels[index].layer) : next;
        }
        if (next == INT32_MAX) {
            return;
        }
        old = next;
        for (layer = max_int(layer, layer_under(&to, layer_y(&from, old - 1)) + 1);
             layer <= layer_under(&to, layer_y(&from, old + 1)); layer++) {
            karst_write_voxel(writer, resample_voxel(around, &from, &to, layer));
        }
    }
}

static bilinear_taps neighbours_in_block(const resampling *work, uint64_t key, int32_t index) {
    const karst_region all = place_items(place_of_key(key));
    const karst_region item = {all.x + index % all.width, all.z + index / all.width, 1, 1};
    return regions_meet(item, karst_whole_range(work->terrain->edits->grid, work->kind, 0).items)
               ? neighbours_of(work, item.x, item.z)
               : (bilinear_taps){0};
}

/** This and the next make the new block with a key, over `base`. NULL when memory runs out. */
static karst_edit_block *resample_columns(const resampling *work, uint64_t key, const karst_edit_block *base) {
    karst_column_writer writer = {.host = &work->terrain->host};
    karst_column_writer column = writer;
    for (int32_t i = 0; i < COLUMN_COUNT; i++) {
        const bilinear_taps around = neighbours_in_block(work, key, i);
        column.count = 0;
        resample_column(work, &around, &column);
        karst_write_stacked(&writer,
                            column_span(around.replaces ? NULL : block_data(base), i % COLUMNS_SIDE, i / COLUMNS_SIDE),
                            (karst_voxel_span){column.voxels, column.count});
        writer.starts[i + 1] = (uint32_t)writer.count;
    }
    karst_edit_block *block = column.failed ? NULL : karst_block_make_columns(&writer, key);
    karst_release(writer.host, writer.voxels);
    karst_release(writer.host, column.voxels);
    return block;
}

static karst_edit_block *resample_items(const resampling *work, uint64_t key, const karst_edit_block *base) {
    const karst_weights *layout = &work->terrain->weights;
    const size_t item_bytes = karst_item_bytes(layout, work->kind);
    uint8_t items[BLOCK_AREA * OVERLAY_MAX_BYTES] = {0};
    if (block_data(base)) {
        memcpy(items, base->data, base->size);
    }
    for (int32_t i = 0; i < BLOCK_AREA; i++) {
        const bilinear_taps around = neighbours_in_block(work, key, i);
        uint8_t *item = items + (size_t)i * item_bytes;
        if (work->kind == BLOCK_HEIGHTS) {
            resample_height(&around, item);
        } else if (work->kind == BLOCK_PAINT) {
            resample_overlay(&around, layout, item);
        } else {
            resample_hole(&around, item);
        }
    }
    return karst_block_make(&work->terrain->host, key, items, BLOCK_AREA * item_bytes);
}

/** Lists the new blocks that lie within one step of an old one. */
static bool list_new_blocks(const resampling *work, karst_region old, karst_key_list *keys) {
    const karst_region items = lattice_within(&work->to, lattice_area(&work->from, region_grow(old, 1)));
    const karst_region blocks =
        range_blocks((karst_block_range){work->kind, 0, region_grow(items, work->kind == BLOCK_VOXELS)});
    bool done = true;
    for (size_t i = 0; done && i < region_area(blocks); i++) {
        const karst_region at = region_part(blocks, 0, i);
        done = karst_key_list_append(keys, key_of_place((karst_block_place){work->kind, 0, at.x, at.z}));
    }
    return done;
}

/** An instance has its place in metres, so it only moves to another block, unless the terrain has shrunk from under it.
 */
static karst_status queue_instances(karst_terrain *terrain, const karst_map *blocks, karst_error *error) {
    KARST_EACH_ENTRY(entry, blocks) {
        const karst_edit_block *block = place_of_key(entry->key).kind == BLOCK_INSTANCES ? entry->value : NULL;
        for (size_t i = 0; i < block_record_count(block); i++) {
            const karst_instance_record *record = &block_records(block)[i];
            if (fabs(record->position.x) <= terrain->info.width / 2 &&
                fabs(record->position.z) <= terrain->info.depth / 2) {
                KARST_TRY(karst_queue_instance(terrain, NULL, record, error));
            }
        }
    }
    return KARST_OK;
}

static karst_status queue_resampled(karst_terrain *terrain, const resampling *work, uint64_t key, karst_error *error) {
    const karst_edit_block *base = work->old->bases ? karst_map_get(work->old->bases, key) : NULL;
    karst_edit_block *block = (work->kind == BLOCK_VOXELS ? resample_columns : resample_items)(work, key, base);
    if (block && karst_blocks_are_equal(block, base)) {
        karst_block_release(block, &terrain->host);
        return KARST_OK;
    }
    return karst_queue_block(terrain, block, error);
}

karst_status karst_block_resampler_finish(const karst_block_resampler *resampler, karst_error *error) {
    karst_terrain *terrain = resampler->terrain;
    karst_status status = queue_instances(terrain, &resampler->blocks, error);
    for (karst_block_kind kind = 0; status == KARST_OK && kind <= BLOCK_VOXELS; kind++) {
        const karst_channel channel = kind == BLOCK_VOXELS ? CHANNEL_HEIGHTS : (karst_channel)kind;
        const resampling work = {terrain, resampler, kind, lattice_of(&resampler->reader->written.info, channel, 0),
                                 terrain->edits->context.lattices[channel]};
        karst_key_list keys = {.host = &terrain->host};
        KARST_EACH_ENTRY(entry, &resampler->blocks) {
            const karst_block_place place = place_of_key(entry->key);
            status = place.kind != kind || list_new_blocks(&work, place_items(place), &keys) ? status
                                                                                             : KARST_FAIL_MEMORY(error);
        }
        karst_key_list_sort(&keys);
        for (size_t i = 0; status == KARST_OK && i < keys.count; i++) {
            status = queue_resampled(terrain, &work, keys.keys[i], error);
        }
        karst_release(keys.host, keys.keys);
    }
    return status;
}

/** Takes over a block, which is NULL if memory ran out. False when memory runs out. */
static bool keep_block(karst_map *blocks, karst_edit_block *block, const karst_host *host) {
    const bool has_room = block && karst_map_reserve(blocks, host, 1);
    karst_block_release(has_room ? karst_map_put(blocks, block->key, block) : block, host);
    return has_room;
}

karst_status karst_block_resampler_take(karst_block_resampler *resampler, karst_error *error) {
    karst_block_reader *reader = resampler->reader;
    karst_edit_block *block;
    if (!karst_take_block(reader, resampler->bases, &block)) {
        return KARST_FAIL_MEMORY(error);
    }
    reader->bytes.failed |= block && !place_is_primary(place_of_key(block->key));
    resampler->is_needed |= reader->is_foreign;
    if (!block || reader->bytes.failed || !resampler->terrain) {
        karst_block_release(block, reader->host);
        return KARST_OK;
    }
    if (!reader->is_foreign) {
        return karst_queue_block(resampler->terrain, block, error);
    }
    const uint64_t key = block->key;
    const bool done =
        keep_block(&resampler->blocks, block, reader->host) &&
        keep_block(&resampler->replaces, karst_block_make(reader->host, key, reader->replaces, sizeof reader->replaces),
                   reader->host);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_block_resampler_warn(const karst_block_resampler *resampler, const char *verb, const char *path) {
    const karst_block_reader *reader = resampler->reader;
    const karst_terrain_info *then = &reader->written.info;
    const karst_terrain_info *now = &reader->own->info;
    if (resampler->is_needed && !karst_reader_has_own_grid(reader, BLOCK_HEIGHTS)) {
        karst_error warning;
        KARST_SET_IN_FILE(
            &warning, path, 0, KARST_OK, KARST_CODE_REFITTED,
            "it was %s on %d x %d samples over %g x %g m, and the terrain now has %d x %d over %g x %g m; "
            "the strokes keep their places in metres, and are resampled",
            verb, then->samples_x, then->samples_z, then->width, then->depth, now->samples_x, now->samples_z,
            now->width, now->depth);
        karst_warn(reader->host, &warning);
    }
    karst_warn_of_losses(reader, path);
}

void karst_block_resampler_release(karst_block_resampler *resampler) {
    karst_block_map_release(&resampler->blocks, resampler->reader->host);
    karst_block_map_release(&resampler->replaces, resampler->reader->host);
}
