/** Applies the queued edits. All memory is reserved first, so that a commit happens whole or not at all. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/field/tree.h"
#include "core/terrain/terrain.h"

static bool reserve(karst_terrain *terrain, const karst_edit *edit) {
    switch (edit->kind) {
    case EDIT_WEIGHTS:
        return karst_weights_reserve(&terrain->weights, &terrain->host, edit->region) &&
               karst_blocks_reserve(&terrain->sculpt.weights, &terrain->host, edit->region);
    case EDIT_HOLES:
        return karst_field_reserve_holes(&terrain->field, &terrain->host, edit->region);
    default:
        return true;
    }
}

static karst_change set_heights(karst_terrain *terrain, karst_region samples, const float *heights) {
    karst_field *field = &terrain->field;
    karst_field_write(field, samples, heights, (size_t)samples.width);
    karst_tree_refit(field, &terrain->host, samples);
    karst_change change = {.heights = samples};
    if (terrain->rules.count > 0) {
        change.weights = field_cells_reading(field, samples);
        karst_rules_apply(terrain, change.weights);
        karst_sculpt_restore_weights(terrain, change.weights);
    }
    return change;
}

static karst_change set_holes(karst_terrain *terrain, karst_region cells, const uint8_t *holes) {
    int64_t opened = 0;
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            opened += karst_field_set_hole(&terrain->field, x, z, *holes++ != 0);
        }
    }
    terrain->info.hole_count += (uint64_t)opened;
    return (karst_change){.holes = cells};
}

static karst_change apply(karst_terrain *terrain, const karst_edit *edit) {
    switch (edit->kind) {
    case EDIT_WEIGHTS:
        karst_sculpt_set_weights(terrain, edit->layer, edit->region, edit->values);
        return (karst_change){.weights = edit->region};
    case EDIT_HOLES:
        return set_holes(terrain, edit->region, edit->values);
    default:
        return set_heights(terrain, edit->region, edit->values);
    }
}

karst_status karst_terrain_commit(karst_terrain *terrain, karst_error *error) {
    const size_t count = terrain->queue.count;
    if (count == 0) {
        return KARST_OK;
    }
    for (size_t i = 0; i < count; i++) {
        if (!reserve(terrain, &terrain->queue.edits[i])) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    karst_change *changes = karst_allocate(&terrain->host, count, sizeof *changes);
    if (!changes) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        changes[i] = karst_journal_record(terrain, apply(terrain, &terrain->queue.edits[i]));
    }
    terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
    // Emptied first, so that the callback can queue edits for the next commit.
    karst_terrain_discard(terrain);
    for (size_t i = 0; i < count && terrain->journal.callback; i++) {
        terrain->journal.callback(terrain->journal.user, terrain, &changes[i]);
    }
    karst_release(&terrain->host, changes);
    return KARST_OK;
}
