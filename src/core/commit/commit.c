#include "core/commit/apply.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/rebuild.h"
#include "core/paging/world.h"
#include "core/tile/water.h"

/** The journal's entry for a change to the ground. It is not for a body. */
static karst_change change_of(const karst_terrain *terrain, const karst_dirty_region *dirty) {
    const karst_region cells = field_cells(&terrain->field);
    const karst_region region = dirty->region;
    karst_change change = {0};
    switch (dirty->what) {
    case DIRTY_HEIGHTS:
        change.heights = region;
        change.caves = cells_reading(region_grow(region, 1), cells);
        break;
    case DIRTY_PAINT:
        return (karst_change){.weights = region};
    case DIRTY_HOLES:
        change.holes = change.caves = region;
        break;
    case DIRTY_VOXELS:
        change.caves = cells_reading(region, cells);
        // Where the full detail is not in memory, a pit shows in the heights.
        if (terrain->world && karst_world_levels_over(terrain->world, change.caves).heights > 0) {
            change.heights = region_intersect(region, field_samples(&terrain->field));
        }
        break;
    default:
        return (karst_change){.cleared = region};
    }
    change.caves =
        dirty->what == DIRTY_VOXELS || karst_caves_are_over(terrain, change.caves) ? change.caves : (karst_region){0};
    change.weights = terrain->recipe->rules.count > 0 ? cells_reading(change.heights, cells) : change.weights;
    return change;
}

static void adopt(karst_terrain *terrain, karst_editor *editor) {
    karst_edits *edits = terrain->edits;
    karst_draft_adopt(&editor->draft);
    terrain->water = edits->water;
    if (editor->later_count > 0) {
        karst_queue_drop(terrain, 0, terrain->queue->count - editor->later_count);
    } else {
        karst_terrain_discard(terrain);
    }
    edits->brush_bytes = edits->context.brush_bytes + edits->context.stamps.bytes;
}

/** Cannot fail. `changes` has room for each dirty region and each body. Returns how many there are. */
static size_t install(karst_terrain *terrain, karst_rebuild *rebuild, karst_draft *draft, karst_change *changes) {
    karst_rebuild_install(rebuild);
    size_t count = 0;
    for (size_t i = 0; rebuild->bodies && i < terrain->caves.bodies.count; i++) {
        if (rebuild->bodies[i].stale_count > 0) {
            changes[count] = (karst_change){.caves = karst_caves_swap_body(terrain, i, &rebuild->bodies[i].mesh)};
            karst_bodies_keep_unedited(&terrain->caves.bodies, i, &rebuild->bodies[i].mesh);
            count += !region_is_empty(changes[count].caves);
        }
    }
    for (const karst_dirty_region *dirty = draft->dirty.items; dirty < draft->dirty.items + draft->dirty.count;
         dirty++) {
        if (terrain->world) {
            karst_world_note_change(terrain->world, dirty);
        }
        if (dirty->tier == 0) {
            changes[count++] = change_of(terrain, dirty);
        }
    }
    for (size_t i = 0; i < count; i++) {
        changes[i] = karst_journal_record(terrain, changes[i]);
    }
    return count;
}

/** Whether trying again would fail again, as when a tile or a record is damaged. */
static bool is_unreadable(karst_status status) {
    return status != KARST_OK && status != KARST_OUT_OF_MEMORY && status != KARST_PENDING && status != KARST_CANCELLED;
}

/** Floods what the draft's edits have opened, and builds the tiles that have changed. */
static karst_status prepare(karst_editor *editor, karst_rebuild *rebuild, karst_error *error) {
    KARST_TRY(draft_water(&editor->draft) ? karst_flood_draft(editor->recipe, &editor->draft, error) : KARST_OK);
    return karst_rebuild_prepare(rebuild, &editor->draft, error);
}

/** What a commit of only some of the queued edits would give. It changes no answer. */
static karst_status try_edits(karst_terrain *terrain, size_t first, size_t count) {
    karst_editor editor = editor_of(terrain);
    karst_rebuild rebuild = {.terrain = terrain};
    const karst_edit_queue some = {.edits = terrain->queue->edits + first, .count = count};
    size_t failed_index;
    karst_status status = karst_apply_queue(&editor, &some, &failed_index, NULL);
    status = status == KARST_OK ? prepare(&editor, &rebuild, NULL) : status;
    karst_rebuild_release(&rebuild);
    karst_draft_release(&editor.draft);
    return status;
}

/** Tiles are built for all edits at once, so the edit that reaches an unreadable one is found by bisection. */
static size_t find_failing_edit(karst_terrain *terrain, size_t bad_count) {
    size_t good_count = 0;
    while (bad_count - good_count > 1) {
        const size_t middle = (good_count + bad_count) / 2;
        const karst_status status = try_edits(terrain, 0, middle);
        if (status != KARST_OK && !is_unreadable(status)) {
            return SIZE_MAX;
        }
        *(status == KARST_OK ? &good_count : &bad_count) = middle;
    }
    return good_count;
}

/** Drops the first edit that runs out of memory on its own, provided that another does not. */
static void drop_oversized_edit(karst_terrain *terrain, size_t count, karst_error *error) {
    size_t oversized = SIZE_MAX;
    bool another_fits = false;
    for (size_t i = 0; i < count && !(another_fits && oversized < i); i++) {
        const karst_status status = try_edits(terrain, i, 1);
        another_fits |= status == KARST_OK;
        oversized = status == KARST_OUT_OF_MEMORY && oversized == SIZE_MAX ? i : oversized;
    }
    if (another_fits && oversized < count) {
        karst_queue_drop(terrain, oversized, oversized + 1);
        karst_error_set(error, KARST_OUT_OF_MEMORY, KARST_CODE_MEMORY,
                        "edit %zu of the %zu that are queued is too large for the memory, and has been dropped; commit "
                        "again for the others",
                        oversized + 1, count);
    }
}

karst_status karst_commit_draft(karst_terrain *terrain, karst_editor *editor, karst_error *error) {
    karst_draft *draft = &editor->draft;
    karst_rebuild rebuild = {.terrain = terrain};
    karst_change *changes = NULL;
    size_t change_count = 0;
    size_t failed_index = SIZE_MAX;
    const karst_edit_queue due = {.edits = terrain->queue->edits, .count = terrain->queue->count - editor->later_count};
    karst_status status = karst_apply_queue(editor, &due, &failed_index, error);
    status = status == KARST_OK ? prepare(editor, &rebuild, error) : status;
    if (status == KARST_OK) {
        changes = karst_allocate(&terrain->host, draft->dirty.count + terrain->caves.bodies.count, sizeof *changes);
        status = changes && karst_draft_reserve(draft) ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    if (status == KARST_OK) {
        change_count = install(terrain, &rebuild, draft, changes);
    }
    karst_rebuild_release(&rebuild);
    // The queue is emptied before any callback, so that one can queue edits for the next commit.
    if (status == KARST_OK) {
        adopt(terrain, editor);
    } else if (is_unreadable(status) && due.count > 0) {
        failed_index = failed_index == SIZE_MAX ? find_failing_edit(terrain, due.count) : failed_index;
        karst_queue_drop(terrain, failed_index, failed_index + (failed_index != SIZE_MAX));
    }
    karst_draft_release(draft);
    // After the first failure, the host may still free some memory and try again.
    if (status == KARST_OUT_OF_MEMORY && terrain->queue->lacked_memory && due.count > 1) {
        drop_oversized_edit(terrain, due.count, error);
    }
    terrain->queue->lacked_memory = status == KARST_OUT_OF_MEMORY && due.count > 0;
    if (terrain->world) {
        terrain->world->commit_waits = status == KARST_PENDING;
    }
    for (size_t i = 0; i < change_count; i++) {
        karst_journal_announce(terrain, &changes[i]);
    }
    karst_release(&terrain->host, changes);
    return status;
}

karst_status karst_terrain_commit(karst_terrain *terrain, karst_error *error) {
    karst_editor editor = editor_of(terrain);
    return terrain->queue->count > 0 ? karst_commit_draft(terrain, &editor, error) : KARST_OK;
}

karst_status karst_commit_originals(karst_terrain *terrain, karst_error *error) {
    karst_editor editor = editor_of(terrain);
    editor.is_creating = true;
    size_t failed_index;
    karst_status status = karst_apply_queue(&editor, terrain->queue, &failed_index, error);
    status = status == KARST_OK && !karst_draft_reserve(&editor.draft) ? KARST_FAIL_MEMORY(error) : status;
    if (status == KARST_OK) {
        adopt(terrain, &editor);
        status = karst_edits_make_original(terrain->edits) ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    karst_draft_release(&editor.draft);
    return status;
}
