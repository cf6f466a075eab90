#include "core/commit/queue.h"

#include "core/base/error.h"
#include "core/base/heights.h"
#include "core/base/host.h"
#include "core/commit/dab.h"
#include "core/paging/world.h"

#include <inttypes.h>

karst_brush *karst_queue_find_brush(const karst_terrain *terrain, karst_brush_id id) {
    void *queued = karst_map_get(&terrain->queue->brushes, id);
    return !queued ? karst_brush_set_find(&terrain->edits->brushes, id) : queued == terrain->queue ? NULL : queued;
}

static uint64_t instance_key(const karst_instance_record *record) {
    return karst_hash_finish(record->entry_key) ^ record->id;
}

const karst_instance_record *karst_queue_find_instance(const karst_terrain *terrain,
                                                       const karst_instance_record *like) {
    return karst_map_get(&terrain->queue->instances, instance_key(like));
}

bool karst_list_brush_ids(const karst_terrain *terrain, karst_key_list *ids) {
    const karst_brush_set *const sets[] = {&terrain->edits->brushes, &terrain->edits->original_brushes};
    bool done = true;
    for (size_t set = 0; set < 2; set++) {
        for (size_t i = 0; done && i < sets[set]->count; i++) {
            done = karst_key_list_append(ids, sets[set]->by_id[i]->id);
        }
    }
    KARST_EACH_ENTRY(entry, &terrain->queue->brushes) {
        done = done && karst_key_list_append(ids, entry->key);
    }
    karst_key_list_sort(ids);
    return done;
}

/** The samples, or cells, whose shape an edit may change. */
static karst_region shaped_region(const karst_terrain *terrain, const karst_edit *edit) {
    const karst_lattice *samples = &terrain->edits->context.lattices[CHANNEL_HEIGHTS];
    const karst_brush *brush = edit->brush;
    if (brush) {
        const bool reshapes = brush->changes[CHANNEL_HEIGHTS] || brush->changes[CHANNEL_HOLES];
        return reshapes ? lattice_within(samples, brush->shape.area) : voxel_box_columns(brush->solid.box);
    }
    if (edit->block) {
        const karst_block_place place = place_of_key(edit->block->key);
        return place.kind != BLOCK_PAINT && place.kind != BLOCK_INSTANCES && place.tier == 0 ? place_items(place)
                                                                                             : (karst_region){0};
    }
    if (edit->kind == EDIT_DAB) {
        return karst_dab_range(terrain->edits->grid, edit->values, BLOCK_VOXELS, 0).items;
    }
    return edit->kind == EDIT_HEIGHTS || edit->kind == EDIT_HOLES ? edit->region : (karst_region){0};
}

static karst_status check_edit(const karst_terrain *terrain, const karst_edit *edit, karst_error *error) {
    const karst_edits *edits = terrain->edits;
    if (terrain->info.read_only) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_BAKED,
                          "an extracted piece is read-only; edit the terrain that it came from");
    }
    if (terrain->recipe->baked && edit_is_of_brushes(edit) && edit->id <= edits->original_brush_count) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_BAKED,
                          "brush %" PRIu64 " is baked into this world; give a new brush an id above %" PRIu64
                          ", or stream the document to change its own",
                          edit->id, edits->original_brush_count);
    }
    if (terrain->world && regions_meet(shaped_region(terrain, edit), terrain->world->frozen_cells)) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_BAKED,
                          "the edit is near caves that Karst 0.1 baked without what made them; bake the world again");
    }
    const ptrdiff_t count = (ptrdiff_t)edits->brushes.count + terrain->queue->brush_gain;
    if (edit->brush && count >= KARST_MAX_BRUSHES && !karst_queue_find_brush(terrain, edit->id)) {
        return KARST_FAIL_LIMIT(error, "%td brushes is past the limit of %d; remove some first", count + 1,
                                KARST_MAX_BRUSHES);
    }
    return KARST_OK;
}

/** There is room in the maps. */
static void note_edit(karst_terrain *terrain, const karst_edit *edit) {
    karst_edit_queue *queue = terrain->queue;
    if (edit_is_of_brushes(edit)) {
        queue->brush_gain += (edit->brush != NULL) - (karst_queue_find_brush(terrain, edit->id) != NULL);
        karst_map_put(&queue->brushes, edit->id, edit->brush ? (void *)edit->brush : queue);
        queue->may_have_old_digs |= edit->brush && edit->brush->desc.priority == INT32_MAX;
    } else if (edit->kind == EDIT_INSTANCE && edit->values) {
        karst_map_put(&queue->instances, instance_key(edit->values), (void *)edit->values);
    }
}

static void release_edit(karst_terrain *terrain, const karst_edit *edit) {
    karst_release(&terrain->host, edit->values);
    karst_brush_release(&terrain->edits->context, edit->brush);
    karst_block_release(edit->block, &terrain->host);
}

karst_status karst_queue_add(karst_terrain *terrain, karst_edit edit, size_t size, karst_error *error) {
    karst_edit_queue *queue = terrain->queue;
    const karst_host *host = &terrain->host;
    karst_status status = check_edit(terrain, &edit, error);
    edit.values = status == KARST_OK && size > 0 ? karst_duplicate(host, edit.values, size, 1) : NULL;
    if (status == KARST_OK &&
        ((size > 0 && !edit.values) || !karst_map_reserve(&queue->brushes, host, edit_is_of_brushes(&edit)) ||
         !karst_map_reserve(&queue->instances, host, edit.kind == EDIT_INSTANCE) ||
         !karst_reserve(host, &queue->edits, &queue->capacity, queue->count + 1, sizeof edit))) {
        status = KARST_FAIL_MEMORY(error);
    }
    if (status != KARST_OK) {
        release_edit(terrain, &edit);
        return status;
    }
    queue->edits[queue->count++] = edit;
    note_edit(terrain, &edit);
    return KARST_OK;
}

karst_status karst_queue_block(karst_terrain *terrain, karst_edit_block *block, karst_error *error) {
    return block ? karst_queue_add(terrain, (karst_edit){.kind = EDIT_BLOCK, .block = block}, 0, error)
                 : KARST_FAIL_MEMORY(error);
}

void karst_queue_drop(karst_terrain *terrain, size_t first, size_t end) {
    karst_edit_queue *queue = terrain->queue;
    for (size_t i = 0; i < queue->count; i++) {
        karst_map_remove(&queue->brushes, queue->edits[i].id);
        if (queue->edits[i].kind == EDIT_INSTANCE) {
            karst_map_remove(&queue->instances, instance_key(queue->edits[i].values));
        }
    }
    queue->brush_gain = 0;
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        if (i >= first && i < end) {
            release_edit(terrain, &queue->edits[i]);
        } else {
            note_edit(terrain, &queue->edits[i]);
            queue->edits[kept++] = queue->edits[i];
        }
    }
    queue->count = kept;
}

karst_status karst_queue_undo_if_failed(karst_terrain *terrain, size_t count, karst_status status) {
    if (status != KARST_OK) {
        karst_queue_drop(terrain, count, SIZE_MAX);
    }
    return status;
}

void karst_terrain_discard(karst_terrain *terrain) {
    karst_queue_drop(terrain, 0, SIZE_MAX);
    karst_release(&terrain->host, terrain->queue->edits);
    karst_map_release(&terrain->queue->brushes, &terrain->host);
    karst_map_release(&terrain->queue->instances, &terrain->host);
    *terrain->queue = (karst_edit_queue){0};
    if (terrain->world) {
        terrain->world->commit_waits = false;
    }
}

static karst_status check_region(const karst_edit *edit, int32_t columns, int32_t rows, const char *unit,
                                 karst_error *error) {
    const karst_region region = edit->region;
    if (!region_fits(region, columns, rows)) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1610",
                          "a region of %d x %d at (%d, %d) is not within the %d x %d %s", region.width, region.depth,
                          region.x, region.z, columns, rows, unit);
    }
    return edit->values ? KARST_OK
                        : KARST_FAIL(error, KARST_INVALID, "IGX-1610", "no values were given for the region");
}

karst_status karst_terrain_set_heights(karst_terrain *terrain, karst_region samples, const float *heights,
                                       karst_error *error) {
    const karst_edit edit = {.kind = EDIT_HEIGHTS, .region = samples, .values = heights};
    KARST_TRY(check_region(&edit, terrain->info.samples_x, terrain->info.samples_z, "samples", error));
    KARST_TRY(karst_heights_check(heights, samples, error));
    return karst_queue_add(terrain, edit, region_area(samples) * sizeof *heights, error);
}

karst_status karst_terrain_set_weights(karst_terrain *terrain, uint32_t layer, karst_region texels,
                                       const uint8_t *weights, karst_error *error) {
    if (layer >= terrain->info.layer_count) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1611", "there is no layer %u; the last is %u", layer,
                          terrain->info.layer_count - 1);
    }
    const karst_edit edit = {.kind = EDIT_WEIGHTS, .layer = layer, .region = texels, .values = weights};
    KARST_TRY(check_region(&edit, terrain->info.texels_x, terrain->info.texels_z, "weight texels", error));
    return karst_queue_add(terrain, edit, region_area(texels), error);
}

karst_status karst_terrain_set_holes(karst_terrain *terrain, karst_region cells, const uint8_t *holes,
                                     karst_error *error) {
    const karst_edit edit = {.kind = EDIT_HOLES, .region = cells, .values = holes};
    KARST_TRY(check_region(&edit, terrain->field.cells_x, terrain->field.cells_z, "cells", error));
    return karst_queue_add(terrain, edit, region_area(cells), error);
}
