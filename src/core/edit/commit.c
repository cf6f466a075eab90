/** Applies the queued edits. All that can fail is done first, so that a commit happens whole or not at all. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/rebrush.h"
#include "core/edit/sculpt.h"
#include "core/field/tree.h"
#include "core/terrain/terrain.h"

typedef struct commit {
    karst_terrain *terrain;
    karst_rebrush rebrush;
    float *scratch;
    karst_change *changes;
    size_t change_count;
} commit;

/** Brush edits in a row are worked out together. Returns the index after them. */
static size_t end_of_brush_run(const karst_edit_queue *queue, size_t first) {
    size_t end = first + 1;
    while (end < queue->count && edit_is_of_brushes(&queue->edits[end]) &&
           queue->edits[end].kind != EDIT_CLEAR_BRUSHES) {
        end++;
    }
    return end;
}

static karst_status prepare(commit *work, karst_error *error) {
    karst_terrain *terrain = work->terrain;
    size_t scratch_count = 0;
    size_t sculpt_count = 0;
    for (size_t i = 0; i < terrain->queue.count;) {
        const karst_edit *edit = &terrain->queue.edits[i];
        if (edit_is_of_brushes(edit)) {
            const size_t end = end_of_brush_run(&terrain->queue, i);
            KARST_TRY(karst_rebrush_prepare(&work->rebrush, i, end, error));
            i = end;
            continue;
        }
        if (!karst_sculpt_reserve(terrain, edit)) {
            return KARST_FAIL_MEMORY(error);
        }
        const size_t needed = karst_sculpt_scratch(terrain, edit);
        scratch_count = needed > scratch_count ? needed : scratch_count;
        sculpt_count++;
        i++;
    }
    const karst_region cells = field_cells(&terrain->field);
    if (!karst_caves_expect(terrain, &work->rebrush.added, cells) ||
        !karst_caves_expect(terrain, &work->rebrush.dropped, cells)) {
        return KARST_FAIL_MEMORY(error);
    }
    work->scratch = karst_allocate(&terrain->host, scratch_count, sizeof *work->scratch);
    work->changes = karst_allocate(&terrain->host, sculpt_count + work->rebrush.patch_count + 2, sizeof *work->changes);
    return work->scratch && work->changes ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** A terrain that is still being built has no history. */
static void record(commit *work, karst_change change) {
    const bool is_empty = region_is_empty(change.heights) && region_is_empty(change.weights) &&
                          region_is_empty(change.holes) && region_is_empty(change.cleared) &&
                          region_is_empty(change.caves);
    karst_caves_note(work->terrain, &change);
    if (work->terrain->stages.weighed && !is_empty) {
        work->changes[work->change_count++] = karst_journal_record(work->terrain, change);
    }
}

static karst_region cleared_by(const karst_brush_list *brushes) {
    karst_region cells = {0};
    for (size_t i = 0; i < brushes->count; i++) {
        cells = region_union(cells, brushes->items[i]->cleared);
    }
    return cells;
}

static void apply(commit *work) {
    karst_terrain *terrain = work->terrain;
    size_t next_patch = 0;
    for (size_t i = 0; i < terrain->queue.count; i++) {
        const karst_edit *edit = &terrain->queue.edits[i];
        if (!edit_is_of_brushes(edit)) {
            record(work, karst_sculpt_apply(terrain, edit, work->scratch));
        }
        while (next_patch < work->rebrush.patch_count && work->rebrush.patches[next_patch].before == i + 1) {
            const karst_patch *patch = &work->rebrush.patches[next_patch++];
            karst_change change = {0};
            karst_stages_take_brushed(terrain, patch->channel, patch->region, patch->values, &change);
            record(work, change);
        }
    }
    record(work, (karst_change){
                     .cleared = region_union(cleared_by(&work->rebrush.added), cleared_by(&work->rebrush.dropped))});
    karst_rebrush_adopt(&work->rebrush);
    terrain->info.heights = karst_tree_range(&terrain->field, field_samples(&terrain->field));
    // Emptied before any callback, so that one can queue edits for the next commit.
    karst_terrain_discard(terrain);
    terrain->stages.brush_bytes = terrain->stages.easel.brush_bytes + terrain->stages.easel.stamps.bytes;
}

karst_status karst_queue_commit(karst_terrain *terrain, karst_workers *workers, const char *step, karst_error *error) {
    if (terrain->queue.count == 0 && !(terrain->caves && terrain->caves->any_stale)) {
        return KARST_OK;
    }
    commit work = {.terrain = terrain, .rebrush = {.terrain = terrain, .workers = workers, .step = step}};
    karst_status status = prepare(&work, error);
    if (status == KARST_OK) {
        apply(&work);
        karst_change remeshed = {0};
        status = karst_caves_refresh(terrain, workers, step ? "caves" : NULL, &remeshed.caves, error);
        record(&work, remeshed);
    }
    karst_rebrush_release(&work.rebrush);
    karst_release(&terrain->host, work.scratch);
    for (size_t i = 0; i < work.change_count && terrain->journal.callback; i++) {
        terrain->journal.callback(terrain->journal.user, terrain, &work.changes[i]);
    }
    karst_release(&terrain->host, work.changes);
    return status;
}

karst_status karst_terrain_commit(karst_terrain *terrain, karst_error *error) {
    karst_workers workers = {.host = &terrain->host};
    const karst_status status = karst_queue_commit(terrain, &workers, NULL, error);
    karst_workers_stop(&workers);
    return status;
}
