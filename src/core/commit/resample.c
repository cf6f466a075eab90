/** Carries sculpting from the grid that it was made on to another, keeping its place in metres. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/effect.h"
#include "core/commit/sculpt_file.h"

/** The blocks of one kind, on their way from one grid to another. */
typedef struct resampling {
    const karst_terrain *terrain;
    const karst_map *blocks;
    karst_block_kind kind;
    karst_lattice from, to;
} resampling;

/** The four old items or columns around a point, with their bilinear weights. One that is missing is NULL. */
typedef struct neighbours {
    const uint8_t *items[4];
    karst_voxel_span spans[4];
    double weights[4];
} neighbours;

static neighbours neighbours_of(const resampling *work, int32_t new_x, int32_t new_z) {
    const karst_vec2 indices = lattice_indices(&work->from, lattice_point(&work->to, new_x, new_z));
    const int32_t apron = work->kind == BLOCK_VOXELS;
    const double x = clamp_double(indices.x, -apron, work->from.grid.width - 1 + apron);
    const double z = clamp_double(indices.z, -apron, work->from.grid.depth - 1 + apron);
    // Sculpting that reached the old edge ends there, if the terrain has grown.
    const bool is_past_edge = fabs(indices.x - x) > 0.5 || fabs(indices.z - z) > 0.5;
    neighbours found = {0};
    for (int32_t corner = 0; corner < 4 && !is_past_edge; corner++) {
        const karst_region item = {(int32_t)floor(x) + corner % 2, (int32_t)floor(z) + corner / 2, 1, 1};
        const karst_region at = range_blocks((karst_block_range){work->kind, 0, item});
        const karst_block_place place = {work->kind, 0, at.x, at.z};
        found.weights[corner] = (1 - fabs(x - item.x)) * (1 - fabs(z - item.z));
        const void *data =
            found.weights[corner] > 0 ? block_data(karst_map_get(work->blocks, key_of_place(place))) : NULL;
        if (apron) {
            found.spans[corner] = column_span(data, item.x, item.z);
        } else if (data) {
            found.items[corner] = (const uint8_t *)data + region_index(place_items(place), item.x, item.z) *
                                                              karst_item_bytes(&work->terrain->weights, work->kind);
        }
    }
    return found;
}

/** The ground under it has other samples now, so only the difference carries over. */
static karst_sculpted_height resample_height(const neighbours *around) {
    double lift = 0;
    for (int corner = 0; corner < 4; corner++) {
        karst_sculpted_height height = {0};
        if (around->items[corner]) {
            memcpy(&height, around->items[corner], sizeof height);
        }
        lift += around->weights[corner] * ((double)height.set - height.under);
    }
    return sculpted_height(bounded_height(lift), 0);
}

/** The cover is blended, and the paint is that of the neighbour that gives the most. */
static void resample_overlay(const neighbours *around, size_t size, uint8_t *overlay) {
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
}

static uint8_t resample_hole(const neighbours *around) {
    int nearest = 0;
    for (int corner = 1; corner < 4; corner++) {
        nearest = around->weights[corner] > around->weights[nearest] ? corner : nearest;
    }
    return around->items[nearest] ? *around->items[nearest] : HOLE_UNTOUCHED;
}

/** Blends the eight old voxels around a new one. A bound that some of them lack counts there as one far from any
 * surface. */
static karst_voxel resample_voxel(const neighbours *around, const karst_voxel_grid *from, const karst_voxel_grid *to,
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
    return (karst_voxel){layer, (int16_t)(has_low ? bound_steps(to, low) : NO_LOW),
                         (int16_t)(has_high ? bound_steps(to, high) : NO_HIGH)};
}

static void resample_column(const resampling *work, const neighbours *around, karst_column_writer *writer) {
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

/** NULL when memory runs out. */
static karst_edit_block *resample_block(const resampling *work, uint64_t key) {
    const karst_terrain *terrain = work->terrain;
    const karst_region all = place_items(place_of_key(key));
    const karst_region grid = karst_whole_range(terrain->edits->grid, work->kind, 0).items;
    const size_t item_bytes = karst_item_bytes(&terrain->weights, work->kind);
    karst_column_writer writer = {.host = &terrain->host};
    uint8_t items[BLOCK_AREA * OVERLAY_MAX_BYTES] = {0};
    for (int32_t i = 0; i < all.width * all.depth; i++) {
        const karst_region item = {all.x + i % all.width, all.z + i / all.width, 1, 1};
        const neighbours around = regions_meet(item, grid) ? neighbours_of(work, item.x, item.z) : (neighbours){0};
        uint8_t *made = items + (size_t)i * item_bytes;
        if (work->kind == BLOCK_VOXELS) {
            resample_column(work, &around, &writer);
            writer.starts[i + 1] = (uint32_t)writer.count;
        } else if (work->kind == BLOCK_HEIGHTS) {
            const karst_sculpted_height height = resample_height(&around);
            memcpy(made, &height, sizeof height);
        } else if (work->kind == BLOCK_PAINT) {
            resample_overlay(&around, item_bytes, made);
        } else {
            *made = resample_hole(&around);
        }
    }
    karst_edit_block *block = work->kind == BLOCK_VOXELS
                                  ? karst_block_make_columns(&writer, key)
                                  : karst_block_make(writer.host, key, items, BLOCK_AREA * item_bytes);
    karst_release(writer.host, writer.voxels);
    return block;
}

/** Lists the new blocks that lie within one step of an old one. */
static bool list_new_blocks(const resampling *work, karst_region old, karst_key_list *keys) {
    const karst_vec2 low = lattice_point(&work->from, old.x - 1, old.z - 1);
    const karst_vec2 high = lattice_point(&work->from, old.x + old.width, old.z + old.depth);
    const karst_region items = lattice_within(&work->to, (karst_area){low.x, low.z, high.x, high.z});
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

karst_status karst_sculpt_resample(karst_terrain *terrain, const karst_map *blocks, const karst_edit_grid *from,
                                   karst_error *error) {
    karst_status status = queue_instances(terrain, blocks, error);
    for (karst_block_kind kind = 0; status == KARST_OK && kind <= BLOCK_VOXELS; kind++) {
        const karst_channel channel = kind == BLOCK_VOXELS ? CHANNEL_HEIGHTS : (karst_channel)kind;
        const resampling work = {terrain, blocks, kind, lattice_of(&from->info, channel, 0),
                                 terrain->edits->context.lattices[channel]};
        karst_key_list keys = {.host = &terrain->host};
        KARST_EACH_ENTRY(entry, blocks) {
            const karst_block_place place = place_of_key(entry->key);
            status = place.kind != kind || list_new_blocks(&work, place_items(place), &keys) ? status
                                                                                             : KARST_FAIL_MEMORY(error);
        }
        karst_key_list_sort(&keys);
        for (size_t i = 0; status == KARST_OK && i < keys.count; i++) {
            status = karst_queue_block(terrain, resample_block(&work, keys.keys[i]), error);
        }
        karst_release(keys.host, keys.keys);
    }
    return status;
}
