#include "core/edit/queue.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/terrain.h"

void karst_edit_queue_release(karst_edit_queue *queue, const karst_host *host) {
    for (size_t i = 0; i < queue->count; i++) {
        karst_release(host, queue->edits[i].values);
    }
    karst_release(host, queue->edits);
    *queue = (karst_edit_queue){0};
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

static karst_status enqueue(karst_terrain *terrain, karst_edit edit, size_t value_size, karst_error *error) {
    karst_edit_queue *queue = &terrain->queue;
    if (!karst_reserve(&terrain->host, &queue->edits, &queue->capacity, queue->count + 1, sizeof edit)) {
        return KARST_FAIL_MEMORY(error);
    }
    edit.values = karst_duplicate(&terrain->host, edit.values, region_area(edit.region), value_size);
    if (!edit.values) {
        return KARST_FAIL_MEMORY(error);
    }
    queue->edits[queue->count++] = edit;
    return KARST_OK;
}

karst_status karst_terrain_set_heights(karst_terrain *terrain, karst_region samples, const float *heights,
                                       karst_error *error) {
    const karst_edit edit = {.kind = EDIT_HEIGHTS, .region = samples, .values = heights};
    KARST_TRY(check_region(&edit, terrain->info.samples_x, terrain->info.samples_z, "samples", error));
    KARST_TRY(karst_heights_check(heights, samples, error));
    return enqueue(terrain, edit, sizeof *heights, error);
}

karst_status karst_terrain_set_weights(karst_terrain *terrain, uint32_t layer, karst_region texels,
                                       const uint8_t *weights, karst_error *error) {
    if (layer >= terrain->info.layer_count) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1611", "there is no layer %u; the last is %u", layer,
                          terrain->info.layer_count - 1);
    }
    const karst_edit edit = {.kind = EDIT_WEIGHTS, .layer = layer, .region = texels, .values = weights};
    KARST_TRY(check_region(&edit, terrain->info.texels_x, terrain->info.texels_z, "weight texels", error));
    return enqueue(terrain, edit, sizeof *weights, error);
}

karst_status karst_terrain_set_holes(karst_terrain *terrain, karst_region cells, const uint8_t *holes,
                                     karst_error *error) {
    const karst_edit edit = {.kind = EDIT_HOLES, .region = cells, .values = holes};
    KARST_TRY(check_region(&edit, terrain->field.cells_x, terrain->field.cells_z, "cells", error));
    return enqueue(terrain, edit, sizeof *holes, error);
}

void karst_terrain_discard(karst_terrain *terrain) {
    karst_edit_queue_release(&terrain->queue, &terrain->host);
}
