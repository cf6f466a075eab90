/**
 * A saved game is a set of records by 64-bit key, in a karst_record_store. It is new in version 2.
 *
 *     kind << 59 | tier << 50 | Z << 25 | X    A block (edit/block_bytes.c), as it differs from the sculpt file's
 *     7 << 59 | 59 bits of a hash of the id    A brush record (records.c)
 *     8 << 59                                  The header
 *
 * The game's own values are records too (values.c). Only the header has an envelope, with the magic KARSTSAV:
 *
 *     the grid   See records.c. A terrain of another size refuses the save, and one of another resolution resamples it
 *     u64        A hash of the grid and the sculpt file, which the blocks count from
 *     u64        What the blocks add to the terrain's hash
 *     u64        The highest brush id so far
 *
 * Blocks are read as tiles and edits need them. But when the grid, the sculpt file, the layers or the volumes have
 * changed, or a brush has to take another id, every block is read into memory once, and the next save writes them all.
 */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/apply.h"
#include "core/commit/resample.h"
#include "core/paging/world.h"

#include <stdlib.h>

KARST_DEFINE_DEFAULT(karst_record_store, .user = NULL)

static const karst_envelope HEADER = {"KARSTSAV", BLOCK_FORMAT_VERSION, KARST_CODE_SAVE, "saved game"};

static uint64_t key_of_brush(karst_brush_id id) {
    return FIRST_BRUSH_KEY | karst_hash_finish(id) >> (64 - KEY_KIND_SHIFT);
}

static uint64_t hash_brushes(const karst_brush_set *set) {
    uint64_t hash = 0;
    for (size_t i = 0; i < set->count; i++) {
        hash += brush_state_hash(set->by_id[i]);
    }
    return hash;
}

/** A hash of what the records of blocks are differences from: the grid and the sculpt file. */
static uint64_t hash_base(const karst_edits *edits) {
    return hash_with(edits->original_hash - hash_brushes(&edits->original_brushes),
                     karst_grid_signature(edits->grid, HEADER.version));
}

/* Saving */

static size_t encode_record(const karst_edits *edits, uint64_t key, karst_brush_id id, void *bytes, size_t capacity) {
    karst_writer writer = {.bytes = bytes, .capacity = capacity};
    if (key == HEADER_KEY) {
        writer = karst_writer_open(&HEADER, bytes, capacity);
        karst_put_grid(&writer, edits->grid);
        karst_put(&writer, hash_base(edits), 8);
        karst_put(&writer, edits->hash - hash_brushes(&edits->brushes) + hash_brushes(&edits->original_brushes), 8);
        karst_put(&writer, edits->highest_id, 8);
        return karst_writer_close(&writer);
    }
    const karst_edit_block *block = karst_map_get(&edits->unsaved_blocks, key);
    const karst_edit_block *base = karst_map_get(&edits->original_blocks, key);
    if (id > 0 && brush_has_changed(edits, id)) {
        karst_put_brush_record(&writer, edits, id);
    } else if (!karst_blocks_are_equal(block, base)) {
        karst_put_block(&writer, edits->grid, block, base);
    }
    return writer.size;
}

typedef struct save_writer {
    const karst_edits *edits;
    uint8_t *bytes;
    size_t capacity;
    karst_key_list keys;
} save_writer;

/** `id` is 0 unless it is a brush's. A record that holds no change is removed. */
static karst_status save_record(save_writer *save, uint64_t key, karst_brush_id id, karst_error *error) {
    const karst_edits *edits = save->edits;
    const size_t size = encode_record(edits, key, id, save->bytes, save->capacity);
    if (size > save->capacity) {
        KARST_TRY(karst_reserve(edits->host, &save->bytes, &save->capacity, size, 1) ? KARST_OK
                                                                                     : KARST_FAIL_MEMORY(error));
        encode_record(edits, key, id, save->bytes, save->capacity);
    }
    return edits->store.write(edits->store.user, key, save->bytes, size, error);
}

static karst_status list_store(const karst_record_store *store, uint64_t first, uint64_t last, karst_key_list *keys,
                               karst_error *error) {
    keys->count = 0;
    KARST_TRY(store->list(store->user, first, last, karst_key_list_append, keys, error));
    karst_key_list_sort(keys);
    return keys->lacks_memory ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

static bool list_map(const karst_map *map, karst_key_list *keys) {
    bool done = true;
    KARST_EACH_ENTRY(entry, map) {
        done = done && karst_key_list_append(keys, entry->key);
    }
    karst_key_list_sort(keys);
    return done;
}

static karst_status write_changes(const karst_terrain *terrain, save_writer *save, karst_error *error) {
    const karst_edits *edits = save->edits;
    karst_key_list *keys = &save->keys;
    KARST_TRY(edits->store_is_stale ? list_store(&edits->store, 0, HEADER_KEY - 1, keys, error) : KARST_OK);
    for (size_t i = 0; i < keys->count; i++) {
        KARST_TRY(edits->store.write(edits->store.user, keys->keys[i], NULL, 0, error));
    }
    keys->count = 0;
    if (!(edits->store_is_stale ? karst_list_brush_ids(terrain, keys) : list_map(&edits->unsaved_brushes, keys))) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < keys->count; i++) {
        KARST_TRY(save_record(save, key_of_brush(keys->keys[i]), keys->keys[i], error));
    }
    keys->count = 0;
    KARST_TRY(list_map(&edits->unsaved_blocks, keys) ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (size_t i = 0; i < keys->count; i++) {
        KARST_TRY(save_record(save, keys->keys[i], 0, error));
    }
    KARST_EACH_ENTRY(entry, &edits->unsaved_values) {
        const karst_edit_block *value = entry->value;
        KARST_TRY(edits->store.write(edits->store.user, entry->key, value->data, value->size, error));
    }
    return save_record(save, HEADER_KEY, 0, error);
}

karst_status karst_save_write(karst_terrain *terrain, karst_error *error) {
    if (!terrain || !terrain->edits->store.write) {
        return KARST_FAIL_ARGUMENT(error,
                                   "karst_save_write needs a terrain with a saved game that is open for writing");
    }
    karst_edits *edits = terrain->edits;
    if (!edits->store_is_stale &&
        edits->unsaved_blocks.count + edits->unsaved_brushes.count + edits->unsaved_values.count == 0) {
        return KARST_OK;
    }
    save_writer save = {.edits = edits, .keys = {.host = edits->host}};
    const karst_status status = write_changes(terrain, &save, error);
    karst_release(edits->host, save.bytes);
    karst_release(edits->host, save.keys.keys);
    if (status != KARST_OK) {
        edits->store.finish(edits->store.user, false, NULL);
        return status;
    }
    KARST_TRY(edits->store.finish(edits->store.user, true, error));
    karst_edits_forget_unsaved(edits);
    edits->store_is_stale = edits->store_needs_backup = false;
    return KARST_OK;
}

size_t karst_save_pending_bytes(const karst_terrain *terrain) {
    const karst_edits *edits = terrain->edits;
    return edits->unsaved_block_bytes + map_memory(&edits->unsaved_blocks) + map_memory(&edits->unsaved_brushes);
}

/* Opening */

typedef struct save_loader {
    karst_terrain *terrain;
    const karst_record_store *store;
    karst_editor editor;
    karst_arena arena; /**< Holds the header and the brushes' records. */
    karst_block_reader reader;
    karst_block_resampler resampler;
    karst_key_list keys;
    bool is_stale; /**< The document has changed in a way that its records cannot be read as they are. */
} save_loader;

/** Puts the reader on a record, which is then for the caller to release. A record that is absent has no bytes. */
static karst_status read_record(save_loader *open, uint64_t key, void **bytes, karst_error *error) {
    size_t size = 0;
    *bytes = NULL;
    KARST_TRY(open->store->read(open->store->user, key, open->arena.host, bytes, &size, error));
    open->reader.bytes =
        (karst_reader){.next = *bytes, .end = *bytes ? (uint8_t *)*bytes + size : NULL, .version = HEADER.version};
    return KARST_OK;
}

/** The same into the arena. */
static karst_status keep_record(save_loader *open, uint64_t key, karst_error *error) {
    void *bytes;
    KARST_TRY(read_record(open, key, &bytes, error));
    karst_reader *reader = &open->reader.bytes;
    const size_t size = bytes ? (size_t)(reader->end - reader->next) : 0;
    reader->next = (const uint8_t *)karst_arena_text(&open->arena, bytes ? bytes : "", size);
    reader->end = reader->next ? reader->next + size : NULL;
    karst_release(open->arena.host, bytes);
    return reader->next ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static int compare_records(const void *first, const void *second) {
    const karst_brush_id a = ((const karst_brush_record *)first)->id;
    const karst_brush_id b = ((const karst_brush_record *)second)->id;
    return (a > b) - (a < b);
}

static karst_status queue_brushes(save_loader *open, karst_error *error) {
    KARST_TRY(list_store(open->store, FIRST_BRUSH_KEY, HEADER_KEY - 1, &open->keys, error));
    karst_brush_record *records = karst_arena_allocate(&open->arena, open->keys.count, sizeof *records);
    karst_reader *reader = &open->reader.bytes;
    KARST_TRY(records ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (size_t i = 0; i < open->keys.count; i++) {
        KARST_TRY(keep_record(open, open->keys.keys[i], error));
        KARST_TRY(karst_take_brush_record(&open->reader, &open->arena, &records[i]) ? KARST_OK
                                                                                    : KARST_FAIL_MEMORY(error));
        if (reader->failed || reader->next != reader->end || key_of_brush(records[i].id) != open->keys.keys[i]) {
            return karst_reader_refuse(&HEADER, error);
        }
    }
    qsort(records, open->keys.count, sizeof *records, compare_records);
    return karst_queue_brush_records(open->terrain, records, open->keys.count, &open->is_stale, error);
}

/** Reads a block, to be queued as it lies over today's grid, sculpt file and layers. */
static karst_status queue_block(save_loader *open, uint64_t key, karst_error *error) {
    void *bytes;
    KARST_TRY(read_record(open, key, &bytes, error));
    const karst_status status = karst_block_resampler_take(&open->resampler, error);
    const bool is_valid = !open->reader.bytes.failed && open->reader.bytes.next == open->reader.bytes.end;
    karst_release(open->arena.host, bytes);
    return status == KARST_OK && !is_valid ? karst_reader_refuse(&HEADER, error) : status;
}

/** Notes that the tiles in memory must be built again over some items, whose blocks stay in the store. */
static karst_status note_items(save_loader *open, karst_block_range range, karst_error *error) {
    const karst_region all = karst_whole_range(open->terrain->edits->grid, range.kind, range.tier).items;
    const karst_dirty_region dirty = {(karst_dirty_kind)range.kind, region_intersect(range.items, all), range.tier,
                                      -2 * FARTHEST_LAYER, 2 * FARTHEST_LAYER};
    return karst_draft_add_dirty(&open->editor.draft, dirty, error);
}

static karst_status take_blocks(save_loader *open, karst_error *error) {
    KARST_TRY(list_store(open->store, 0, ((uint64_t)BLOCK_TOPS << KEY_KIND_SHIFT) - 1, &open->keys, error));
    for (size_t i = 0; i < open->keys.count; i++) {
        const karst_block_place place = place_of_key(open->keys.keys[i]);
        if (place_is_primary(place)) {
            KARST_TRY(open->is_stale
                          ? queue_block(open, open->keys.keys[i], error)
                          : note_items(open, (karst_block_range){place.kind, place.tier, place_items(place)}, error));
        }
    }
    return KARST_OK;
}

/** Instances are all read at once. Unless the save is stale they are no edits, and its header has their hash. */
static karst_status take_instances(save_loader *open, karst_error *error) {
    const uint64_t first = (uint64_t)BLOCK_INSTANCES << KEY_KIND_SHIFT;
    KARST_TRY(list_store(open->store, first, FIRST_BRUSH_KEY - 1, &open->keys, error));
    karst_edit_queue *queue = open->terrain->queue;
    const size_t queued = queue->count;
    for (size_t i = 0; i < open->keys.count; i++) {
        KARST_TRY(queue_block(open, open->keys.keys[i], error));
    }
    for (const karst_edit *edit = queue->edits + queued; !open->is_stale && edit < queue->edits + queue->count;
         edit++) {
        const karst_edit_block *base = karst_map_get(&open->terrain->edits->original_blocks, edit->block->key);
        open->editor.draft.hash -= edit->block->hash - (base ? base->hash : 0);
    }
    return KARST_OK;
}

/** Whether a world is as it opens: with nothing in memory or on its way but its coarsest tiles, which lack detail. */
static bool has_only_coarse_roots(const karst_world *world) {
    bool is_coarse = world && world->roots[TILE_OF_HEIGHTS]->tile.page.level > 0;
    for (karst_tile_kind kind = 0; is_coarse && kind < TILE_KIND_COUNT; kind++) {
        const karst_resident *root = world->roots[kind];
        is_coarse = bytes_are_zero((const void *)root->children, sizeof root->children);
    }
    for (size_t i = 0; is_coarse && i < world->terrain->caves.bodies.count; i++) {
        is_coarse = !world->bodies[i].resident;
    }
    return is_coarse;
}

/** `items` are of a coarse level, and each spans 2^shift of full detail. */
static karst_status note_coarse_items(save_loader *open, karst_block_kind kind, karst_region items, int32_t shift,
                                      karst_error *error) {
    // The last samples and columns lie past the last cell.
    const karst_region reach = {items.x << shift, items.z << shift, (items.width << shift) + 1,
                                (items.depth << shift) + 1};
    return note_items(open, (karst_block_range){kind, 0, reach}, error);
}

/** As note_items() for every block, but from the few records of the coarsest level, however long the game has been. */
static karst_status note_coarse_changes(save_loader *open, karst_error *error) {
    const karst_world *world = open->terrain->world;
    const int32_t level = world->roots[TILE_OF_HEIGHTS]->tile.page.level;
    const int32_t paint_level = world->roots[TILE_OF_WEIGHTS]->tile.page.level;
    karst_edits stored = {.host = open->arena.host, .grid = open->terrain->edits->grid, .store = *open->store};
    stored.original_blocks = open->terrain->edits->original_blocks;
    karst_draft draft = {.edits = &stored};
    const karst_block_range squares = karst_whole_range(stored.grid, BLOCK_MARKS, level);
    uint8_t marks[TILE_SQUARES];
    const karst_status status = karst_draft_read(&draft, squares, marks, error);
    karst_draft_release(&draft);
    KARST_TRY(status);
    open->keys.count = 0;
    KARST_TRY(
        karst_edits_list(&stored, karst_whole_range(stored.grid, BLOCK_PAINT, paint_level), false, &open->keys, error));
    for (size_t i = 0; i < open->keys.count; i++) {
        KARST_TRY(
            note_coarse_items(open, BLOCK_PAINT, place_items(place_of_key(open->keys.keys[i])), paint_level, error));
    }
    for (karst_block_kind kind = 0; kind <= BLOCK_VOXELS; kind++) {
        const int mark = kind == BLOCK_VOXELS ? MARK_CAVES : kind == BLOCK_PAINT ? 0 : MARK_RESHAPED;
        for (size_t i = 0; i < region_area(squares.items); i++) {
            if (marks[i] & mark) {
                KARST_TRY(note_coarse_items(open, kind, region_part(squares.items, 0, i), SQUARE_SHIFT + level, error));
            }
        }
    }
    return KARST_OK;
}

static karst_status take_header(save_loader *open, karst_error *error) {
    karst_edits *edits = open->terrain->edits;
    karst_reader *reader = &open->reader.bytes;
    KARST_TRY(keep_record(open, HEADER_KEY, error));
    KARST_TRY(karst_reader_open(reader, &HEADER, reader->next, (size_t)(reader->end - reader->next), error));
    karst_take_grid(&open->reader);
    open->is_stale = karst_take(reader, 8) != hash_base(edits);
    open->editor.draft.hash = karst_take(reader, 8);
    edits_reserve_id(edits, karst_take(reader, 8));
    if (reader->failed) {
        return karst_reader_refuse(&HEADER, error);
    }
    const karst_terrain_info *then = &open->reader.written.info;
    const karst_terrain_info *now = &edits->grid->info;
    // Another size is most likely another map, and a save over that would spoil the game.
    if (then->width != now->width || then->depth != now->depth) {
        return KARST_FAIL(error, KARST_INVALID, HEADER.code,
                          "the game was saved on %d x %d samples over %g x %g m, and this terrain covers %g x %g m; "
                          "open it on its own map",
                          then->samples_x, then->samples_z, then->width, then->depth, now->width, now->depth);
    }
    return KARST_OK;
}

static karst_status load(save_loader *open, karst_error *error) {
    karst_edits *edits = open->terrain->edits;
    // A store with a header is not empty, which spares listing it.
    KARST_TRY(list_store(open->store, HEADER_KEY, HEADER_KEY, &open->keys, error));
    KARST_TRY(open->keys.count > 0 ? KARST_OK : list_store(open->store, 0, INT64_MAX, &open->keys, error));
    if (open->keys.count == 0) {
        open->is_stale = true;
        return KARST_OK;
    }
    if (edits->hash != 0 || open->terrain->queue->count > 0) {
        return KARST_FAIL_ARGUMENT(error, "the terrain has been edited; open a saved game before any edit");
    }
    KARST_TRY(take_header(open, error));
    KARST_TRY(queue_brushes(open, error));
    const bool is_coarse = !open->is_stale && has_only_coarse_roots(open->terrain->world);
    KARST_TRY(is_coarse ? note_coarse_changes(open, error) : take_blocks(open, error));
    KARST_TRY(take_instances(open, error));
    KARST_TRY(karst_block_resampler_finish(&open->resampler, error));
    open->editor.draft.hash = open->is_stale ? 0 : open->editor.draft.hash;
    karst_edits_forget_unsaved(edits);
    edits->store = *open->store;
    edits->store_is_stale = open->is_stale;
    const karst_status status = karst_commit_draft(open->terrain, &open->editor, error);
    open->editor = editor_of(open->terrain);
    if (status == KARST_OK && !open->is_stale) {
        karst_edits_forget_unsaved(edits);
    }
    if (status == KARST_OK) {
        karst_map_release(&edits->unsaved_brushes, edits->host);
        edits->store_needs_backup = open->resampler.is_needed || open->reader.lost_layer || open->reader.lost_volume;
        karst_block_resampler_warn(&open->resampler, "saved", open->store->name ? open->store->name : "");
    }
    return status;
}

karst_status karst_save_attach_store(karst_terrain *terrain, const karst_record_store *given, karst_error *error) {
    karst_record_store store;
    KARST_TRY(KARST_READ_DESC(karst_record_store, &store, given, error));
    karst_status status = KARST_OK;
    if (!terrain || terrain->edits->store.read || !store.list || !store.read || (store.write && !store.finish)) {
        status = KARST_FAIL_ARGUMENT(error,
                                     "a saved game needs a terrain that has none yet, and a store with its callbacks");
    } else {
        karst_edits *edits = terrain->edits;
        const karst_brush_id highest_id = edits->highest_id;
        const size_t queued = terrain->queue->count;
        save_loader open = {terrain, &store, editor_of(terrain), .arena = {.host = &terrain->host},
                            .keys = {.host = &terrain->host}};
        karst_block_reader_start(&open.reader, edits->grid, edits->host);
        open.resampler =
            (karst_block_resampler){.terrain = terrain, .reader = &open.reader, .bases = &edits->original_blocks};
        status = karst_queue_undo_if_failed(terrain, queued, load(&open, error));
        edits->store = status == KARST_OK ? store : (karst_record_store){0};
        edits->store_is_stale = status == KARST_OK && open.is_stale;
        edits->highest_id = status == KARST_OK ? edits->highest_id : highest_id;
        karst_draft_release(&open.editor.draft);
        karst_block_resampler_release(&open.resampler);
        karst_arena_release(&open.arena);
        karst_release(&terrain->host, open.keys.keys);
    }
    if (status != KARST_OK && error && !error->file[0] && store.name) {
        karst_error_set_file(error, store.name, 0);
    }
    if (status != KARST_OK && status != KARST_PENDING && store.close) {
        store.close(store.user);
    }
    return status;
}
