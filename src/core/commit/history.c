/**
 * Undo and redo. A stroke keeps the blocks that it touched as they were, and undoing swaps back the items that its dabs
 * covered, and the records of the instances that it removed or placed. What others have changed beside those stays.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/dab.h"
#include "core/edit/block_bytes.h"

typedef struct kept_block {
    karst_edit_block *block;      /**< The history's own copy. */
    uint32_t covered[BLOCK_SIDE]; /**< A bit for each item or column, row by row. */
} kept_block;

typedef struct stroke {
    karst_map blocks;               /**< Of kept_block. */
    karst_instance_record *records; /**< As they were before each of its edits. */
    size_t record_count, record_capacity;
    size_t bytes;
} stroke;

struct karst_history {
    karst_host host;
    size_t max_bytes;
    uint32_t grid_signature;
    stroke *strokes; /**< Oldest first. Those from `done` on have been undone. */
    size_t count, capacity, done;
    bool is_open; /**< The last stroke is still being made. */
};

karst_status karst_history_create(size_t max_bytes, const karst_host *given, karst_history **history,
                                  karst_error *error) {
    if (!history) {
        return KARST_FAIL_ARGUMENT(error, "karst_history_create needs a place for the history");
    }
    karst_host host;
    KARST_TRY(karst_host_read(&host, given, error));
    *history = karst_allocate(&host, 1, sizeof **history);
    if (!*history) {
        return KARST_FAIL_MEMORY(error);
    }
    **history = (karst_history){.host = host, .max_bytes = max_bytes};
    return KARST_OK;
}

static void release_stroke(const karst_host *host, stroke *old) {
    KARST_EACH_ENTRY(entry, &old->blocks) {
        karst_block_release(((kept_block *)entry->value)->block, host);
        karst_release(host, entry->value);
    }
    karst_map_release(&old->blocks, host);
    karst_release(host, old->records);
}

static void keep_first(karst_history *history, size_t count) {
    while (history->count > count) {
        release_stroke(&history->host, &history->strokes[--history->count]);
    }
    history->done = count;
}

void karst_history_destroy(karst_history *history) {
    if (history) {
        const karst_host host = history->host;
        keep_first(history, 0);
        karst_release(&host, history->strokes);
        karst_release(&host, history);
    }
}

void karst_history_end_stroke(karst_history *history) {
    history->is_open = false;
    size_t bytes = 0;
    size_t forgotten = history->count;
    for (; forgotten > 0; forgotten--) {
        bytes += history->strokes[forgotten - 1].bytes;
        if (bytes > history->max_bytes && forgotten < history->done) {
            break;
        }
    }
    for (size_t i = 0; i < forgotten; i++) {
        release_stroke(&history->host, &history->strokes[i]);
    }
    if (forgotten > 0) {
        history->count -= forgotten;
        history->done -= forgotten;
        memmove(history->strokes, history->strokes + forgotten, history->count * sizeof(stroke));
    }
}

/** Makes sure that the kept blocks suit this terrain, and that its committed sculpting is its latest. */
static karst_status attach(karst_history *history, const karst_terrain *terrain, karst_error *error) {
    const uint32_t signature = karst_grid_signature(terrain->edits->grid, BLOCK_FORMAT_VERSION);
    if (signature != history->grid_signature) {
        keep_first(history, 0);
        history->is_open = false;
        history->grid_signature = signature;
    }
    if (!history->is_open && terrain->queue->count > 0) {
        return KARST_FAIL_ARGUMENT(error, "edits are still queued; commit them before a stroke, an undo or a redo");
    }
    return KARST_OK;
}

/** Copies a block into the history's memory. */
static karst_status copy_block(const karst_host *host, const karst_draft *from, uint64_t key, karst_edit_block **copy,
                               karst_error *error) {
    karst_found_block found;
    KARST_TRY(karst_draft_peek(from, key, &found, error));
    *copy = karst_block_make(host, key, block_data(found.block), found.block ? found.block->size : 0);
    karst_block_release(found.loaded, from->edits->host);
    return *copy ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status keep_block(const karst_host *host, stroke *open, const karst_draft *from, karst_block_place place,
                               karst_region items, size_t new_bytes, karst_error *error) {
    kept_block *kept = karst_map_get(&open->blocks, key_of_place(place));
    if (!kept) {
        karst_edit_block *copy;
        KARST_TRY(copy_block(host, from, key_of_place(place), &copy, error));
        kept = karst_map_reserve(&open->blocks, host, 1) ? karst_allocate(host, 1, sizeof *kept) : NULL;
        if (!kept) {
            karst_block_release(copy, host);
            return KARST_FAIL_MEMORY(error);
        }
        *kept = (kept_block){.block = copy};
        karst_map_put(&open->blocks, copy->key, kept);
        open->bytes += sizeof *kept + (copy->size > new_bytes ? copy->size : new_bytes);
    }
    const karst_region all = place_items(place);
    const karst_region part = region_intersect(items, all);
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        kept->covered[z - all.z] |= (uint32_t)((((uint64_t)1 << part.width) - 1) << (part.x - all.x));
    }
    return KARST_OK;
}

/** A dab turns old digs into voxels. Those belong to the ground before the stroke, or undoing it would fill them in. */
static karst_status keep_old_digs(const karst_host *host, stroke *open, const karst_terrain *terrain,
                                  karst_error *error) {
    karst_editor editor = editor_of(terrain);
    karst_status status = karst_apply_old_digs(terrain, &editor, error);
    KARST_EACH_ENTRY(entry, &editor.draft.blocks) {
        if (status == KARST_OK && place_is_primary(place_of_key(entry->key))) {
            status = keep_block(host, open, &editor.draft, place_of_key(entry->key), (karst_region){0}, 0, error);
        }
    }
    karst_draft_release(&editor.draft);
    return status;
}

/** Keeps what an edit will change, and queues it. */
typedef karst_status stroke_step(const karst_host *host, stroke *open, karst_terrain *terrain, const void *edit,
                                 karst_error *error);

static karst_status add_dab(const karst_host *host, stroke *open, karst_terrain *terrain, const void *edit,
                            karst_error *error) {
    const karst_dab_desc *dab = edit;
    KARST_TRY(open->blocks.count == 0 ? keep_old_digs(host, open, terrain, error) : KARST_OK);
    const karst_edit_grid *grid = terrain->edits->grid;
    for (int32_t i = 0; i <= BLOCK_VOXELS + (int32_t)grid->body_count; i++) {
        const karst_block_range range =
            karst_dab_range(grid, dab, (karst_block_kind)min_int(i, BLOCK_VOXELS), max_int(i - BLOCK_VOXELS, 0));
        // After an undo the history holds the stroke's result instead. For a dig, that is about a block of heights.
        const karst_block_kind like = dab_is_a_dig(dab) ? BLOCK_HEIGHTS : range.kind;
        const size_t new_bytes = like == BLOCK_VOXELS ? 0 : BLOCK_AREA * karst_item_bytes(&grid->layout, like);
        const karst_region blocks = range_blocks(range);
        for (size_t k = 0; k < region_area(blocks); k++) {
            const karst_region at = region_part(blocks, 0, k);
            KARST_TRY(keep_block(host, open, &(karst_draft){.edits = terrain->edits},
                                 (karst_block_place){range.kind, range.tier, at.x, at.z}, range.items, new_bytes,
                                 error));
        }
    }
    return open->blocks.count > 0 ? karst_queue_local_dab(terrain, dab, error) : KARST_OK;
}

/** The committed record of the same instance, or one that says that there is none. */
static karst_instance_record committed_record(const karst_terrain *terrain, karst_instance_record like) {
    const uint64_t key = instance_block_key(karst_cell_under(&terrain->info, like.position.x, like.position.z));
    const karst_instance_record *found =
        karst_block_find_record(karst_instance_index_find(&terrain->edits->instances, key), &like);
    like.state = INSTANCE_UNTOUCHED;
    return found ? *found : like;
}

static karst_status add_record(const karst_host *host, stroke *open, karst_terrain *terrain, const void *edit,
                               karst_error *error) {
    if (!karst_reserve(host, &open->records, &open->record_capacity, open->record_count + 1, sizeof *open->records)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(karst_queue_instance(terrain, NULL, edit, error));
    open->records[open->record_count++] = committed_record(terrain, *(const karst_instance_record *)edit);
    open->bytes += sizeof *open->records;
    return KARST_OK;
}

static karst_status add_to_stroke(karst_history *history, karst_terrain *terrain, stroke_step *step, const void *edit,
                                  karst_error *error) {
    KARST_TRY(attach(history, terrain, error));
    if (history->is_open) {
        return step(&history->host, &history->strokes[history->count - 1], terrain, edit, error);
    }
    if (!karst_reserve(&history->host, &history->strokes, &history->capacity, history->done + 1, sizeof(stroke))) {
        return KARST_FAIL_MEMORY(error);
    }
    stroke fresh = {0};
    const karst_status status = step(&history->host, &fresh, terrain, edit, error);
    if (status != KARST_OK || fresh.blocks.count + fresh.record_count == 0) {
        release_stroke(&history->host, &fresh);
        return status;
    }
    keep_first(history, history->done);
    history->strokes[history->count++] = fresh;
    history->done = history->count;
    history->is_open = true;
    return KARST_OK;
}

karst_status karst_history_dab(karst_history *history, karst_terrain *terrain, const karst_dab_desc *given,
                               karst_error *error) {
    karst_dab_desc dab;
    KARST_TRY(karst_dab_to_local(terrain, given, &dab, error));
    return add_to_stroke(history, terrain, add_dab, &dab, error);
}

karst_status karst_queue_instance(karst_terrain *terrain, karst_history *history, const karst_instance_record *record,
                                  karst_error *error) {
    return history
               ? add_to_stroke(history, terrain, add_record, record, error)
               : karst_queue_add(terrain, (karst_edit){.kind = EDIT_INSTANCE, .values = record}, sizeof *record, error);
}

/** A block with the kept items where the stroke covered it, and those of `now` elsewhere. NULL when memory runs out. */
static karst_edit_block *merge(const karst_terrain *terrain, const kept_block *kept, const karst_edit_block *now) {
    const karst_block_kind kind = place_of_key(now->key).kind;
    if (kind == BLOCK_VOXELS) {
        karst_column_writer writer = {.host = &terrain->host};
        for (int32_t i = 0; i < COLUMN_COUNT; i++) {
            const int32_t x = i % COLUMNS_SIDE;
            const int32_t z = i / COLUMNS_SIDE;
            const karst_voxel_span span = column_span(block_data(kept->covered[z] >> x & 1 ? kept->block : now), x, z);
            karst_write_span(&writer, span, 0, span.count);
            writer.starts[i + 1] = (uint32_t)writer.count;
        }
        karst_edit_block *block = karst_block_make_columns(&writer, now->key);
        karst_release(writer.host, writer.voxels);
        return block;
    }
    const size_t item_bytes = karst_item_bytes(&terrain->weights, kind);
    uint8_t items[BLOCK_AREA * OVERLAY_MAX_BYTES] = {0};
    for (size_t i = 0; i < BLOCK_AREA; i++) {
        const uint8_t *from = block_data(kept->covered[i / BLOCK_SIDE] >> i % BLOCK_SIDE & 1 ? kept->block : now);
        if (from) {
            memcpy(items + i * item_bytes, from + i * item_bytes, item_bytes);
        }
    }
    return karst_block_make(&terrain->host, now->key, items, BLOCK_AREA * item_bytes);
}

/** Queues the kept blocks, and keeps the terrain's in their place. */
static karst_status swap(const karst_host *host, stroke *kept, karst_terrain *terrain, karst_error *error) {
    karst_map present = {0};
    karst_status status = karst_map_reserve(&present, host, kept->blocks.count) ? KARST_OK : KARST_FAIL_MEMORY(error);
    KARST_EACH_ENTRY(entry, &kept->blocks) {
        karst_edit_block *now;
        status = status == KARST_OK ? copy_block(host, &(karst_draft){.edits = terrain->edits}, entry->key, &now, error)
                                    : status;
        if (status == KARST_OK) {
            karst_map_put(&present, entry->key, now);
            status = karst_blocks_are_equal(now, ((kept_block *)entry->value)->block)
                         ? KARST_OK
                         : karst_queue_block(terrain, merge(terrain, entry->value, now), error);
        }
    }
    // Backwards, so that an instance that was edited twice ends as it was before the first edit.
    for (size_t i = kept->record_count; status == KARST_OK && i-- > 0;) {
        status = karst_queue_instance(terrain, NULL, &kept->records[i], error);
    }
    for (size_t i = 0; status == KARST_OK && i < kept->record_count; i++) {
        kept->records[i] = committed_record(terrain, kept->records[i]);
    }
    KARST_EACH_ENTRY(entry, &kept->blocks) {
        kept_block *block = entry->value;
        block->block = status == KARST_OK ? karst_map_put(&present, entry->key, block->block) : block->block;
    }
    karst_block_map_release(&present, host);
    return karst_queue_undo_if_failed(terrain, 0, status);
}

karst_status karst_history_undo(karst_history *history, karst_terrain *terrain, karst_error *error) {
    karst_history_end_stroke(history);
    KARST_TRY(attach(history, terrain, error));
    if (history->done > 0) {
        KARST_TRY(swap(&history->host, &history->strokes[history->done - 1], terrain, error));
        history->done--;
    }
    return KARST_OK;
}

karst_status karst_history_redo(karst_history *history, karst_terrain *terrain, karst_error *error) {
    karst_history_end_stroke(history);
    KARST_TRY(attach(history, terrain, error));
    if (history->done < history->count) {
        KARST_TRY(swap(&history->host, &history->strokes[history->done], terrain, error));
        history->done++;
    }
    return KARST_OK;
}

size_t karst_history_undo_count(const karst_history *history) {
    return history->done;
}

size_t karst_history_redo_count(const karst_history *history) {
    return history->count - history->done;
}
