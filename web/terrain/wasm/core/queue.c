/**
 * The queue of edits in two parts. On a baked world the first ones may have been committed and still wait for their
 * tiles, while the program queues, encodes and discards later ones as usual.
 */
#include "core/commit/queue.h"
#include "core.h"
#include "core/commit/apply.h"

size_t web_queue_count(const karst_terrain *terrain) {
    return terrain->queue->count;
}

void web_queue_discard_from(karst_terrain *terrain, size_t first) {
    if (first > 0) {
        karst_queue_drop(terrain, first, SIZE_MAX);
    } else {
        karst_terrain_discard(terrain);
    }
}

size_t web_queue_encode_from(const karst_terrain *terrain, size_t first, void *bytes, size_t capacity) {
    karst_edit_queue later = {.edits = terrain->queue->edits + first, .count = terrain->queue->count - first};
    karst_terrain view = *terrain;
    view.queue = &later;
    return karst_terrain_encode_edits(&view, bytes, capacity);
}

karst_status web_queue_commit_first(karst_terrain *terrain, size_t count, karst_error *error) {
    karst_editor editor = editor_of(terrain);
    editor.later_count = terrain->queue->count - count;
    return karst_commit_draft(terrain, &editor, error);
}
