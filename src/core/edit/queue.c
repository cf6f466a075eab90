#include "core/edit/queue.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/terrain.h"

karst_status karst_queue_add(karst_terrain *terrain, karst_edit edit, size_t size, karst_error *error) {
    karst_edit_queue *queue = &terrain->queue;
    if (terrain->info.read_only) {
        karst_brush_let_go(&terrain->stages.easel, edit.brush);
        return KARST_FAIL(error, KARST_INVALID, "KST-1203",
                          "a baked world is read-only; edit its document, and bake again");
    }
    const bool has_room = karst_reserve(&terrain->host, &queue->edits, &queue->capacity, queue->count + 1, sizeof edit);
    edit.values = has_room && size > 0 ? karst_duplicate(&terrain->host, edit.values, size, 1) : NULL;
    if (!has_room || (size > 0 && !edit.values)) {
        karst_brush_let_go(&terrain->stages.easel, edit.brush);
        return KARST_FAIL_MEMORY(error);
    }
    queue->edits[queue->count++] = edit;
    return KARST_OK;
}

karst_status karst_queue_add_sculpted(karst_terrain *terrain, karst_channel channel, karst_region region,
                                      const void *items, karst_error *error) {
    const karst_edit edit = {.kind = EDIT_SCULPTED, .channel = channel, .region = region, .values = items};
    return karst_queue_add(terrain, edit, region_area(region) * terrain->stages.sculpted[channel].item_bytes, error);
}

static void keep_first(karst_terrain *terrain, size_t count) {
    karst_edit_queue *queue = &terrain->queue;
    while (queue->count > count) {
        const karst_edit *edit = &queue->edits[--queue->count];
        karst_release(&terrain->host, edit->values);
        karst_brush_let_go(&terrain->stages.easel, edit->brush);
    }
}

karst_status karst_queue_settle(karst_terrain *terrain, size_t count, karst_status status) {
    if (status != KARST_OK) {
        keep_first(terrain, count);
    }
    return status;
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
    const karst_edit edit = {.kind = EDIT_HEIGHTS, .channel = CHANNEL_HEIGHTS, .region = samples, .values = heights};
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
    const karst_edit edit = {
        .kind = EDIT_WEIGHTS, .channel = CHANNEL_PAINT, .layer = layer, .region = texels, .values = weights};
    KARST_TRY(check_region(&edit, terrain->info.texels_x, terrain->info.texels_z, "weight texels", error));
    return karst_queue_add(terrain, edit, region_area(texels), error);
}

karst_status karst_terrain_set_holes(karst_terrain *terrain, karst_region cells, const uint8_t *holes,
                                     karst_error *error) {
    const karst_edit edit = {.kind = EDIT_HOLES, .channel = CHANNEL_HOLES, .region = cells, .values = holes};
    KARST_TRY(check_region(&edit, terrain->field.cells_x, terrain->field.cells_z, "cells", error));
    return karst_queue_add(terrain, edit, region_area(cells), error);
}

void karst_terrain_discard(karst_terrain *terrain) {
    keep_first(terrain, 0);
    karst_release(&terrain->host, terrain->queue.edits);
    terrain->queue = (karst_edit_queue){0};
}
