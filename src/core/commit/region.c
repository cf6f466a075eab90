/**
 * The records over a region, for a player who joins late. They have the magic KARSTREC, and are new in version 2.
 *
 *     the grid        See records.c. Its size and resolution must be the receiver's
 *     4 u32           The region of cells that is covered, widened to squares of 32
 *     u8              1 if every changed brush follows, and 0 if only those that reach the region
 *     u64             The highest brush id that the sender has seen
 *     u32, records    Brush records (records.c), by ascending id
 *     blocks          Up to the checksum: those within 3 cells of the region, and those of the volumes over it, as
 *                     they differ from the sculpt file's (edit/block_bytes.c)
 *
 * The receiver first takes those brushes and blocks back to its document's and its sculpt file's.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/apply.h"
#include "core/commit/records.h"

static const karst_envelope RECORDS = {"KARSTREC", BLOCK_FORMAT_VERSION, KARST_CODE_PACKET, "packet of records"};

/** The brushes that a region brings. */
typedef struct brush_scope {
    karst_area area;
    bool is_everywhere;
} brush_scope;

/** With the samples around that its normals and caves read. */
static karst_area area_of_cells(const karst_edits *edits, karst_region cells) {
    const karst_lattice *samples = &edits->context.lattices[CHANNEL_HEIGHTS];
    const karst_vec2 low = lattice_point(samples, cells.x - 3, cells.z - 3);
    const karst_vec2 high = lattice_point(samples, cells.x + cells.width + 3, cells.z + cells.depth + 3);
    return (karst_area){low.x, low.z, high.x, high.z};
}

static bool is_in_scope(const karst_edits *edits, brush_scope scope, const karst_brush *brush) {
    if (!brush || scope.is_everywhere) {
        return brush != NULL;
    }
    const karst_region columns = lattice_within(&edits->context.lattices[CHANNEL_HEIGHTS], scope.area);
    return areas_meet(brush->shape.area, scope.area) || karst_solid_meets(&brush->solid, voxel_box_over(columns));
}

/** Ground depends on brushes far away where one smooths or follows the others, and so may a free-standing volume. */
static brush_scope scope_of(const karst_edits *edits, karst_region cells) {
    brush_scope scope = {area_of_cells(edits, cells), region_holds(cells, edits->context.lattices[CHANNEL_HOLES].grid)};
    for (size_t i = 0; i < edits->grid->body_count; i++) {
        scope.is_everywhere |= regions_meet(edits->grid->bodies[i].cells, cells);
    }
    for (size_t i = 0; i < edits->brushes.count; i++) {
        const karst_brush *brush = edits->brushes.ordered[i];
        const bool reads_others =
            brush->blur.x > 0 || (brush->desc.follow.enabled && brush->desc.follow_ground == KARST_FOLLOW_BRUSHED);
        scope.is_everywhere |= reads_others && areas_meet(edits->brushes.areas[i], scope.area);
    }
    return scope;
}

static karst_status put_records(karst_writer *writer, const karst_terrain *terrain, karst_region cells,
                                karst_key_list *keys, karst_error *error) {
    const karst_edits *edits = terrain->edits;
    const brush_scope scope = scope_of(edits, cells);
    karst_put_grid(writer, edits->grid);
    karst_put_region(writer, cells);
    karst_put(writer, scope.is_everywhere, 1);
    karst_put(writer, edits->highest_id, 8);
    const karst_brush_set *const sets[] = {&edits->brushes, &edits->original_brushes};
    for (size_t set = 0; set < 2; set++) {
        for (size_t i = 0; i < sets[set]->count; i++) {
            const karst_brush *brush = sets[set]->by_id[i];
            if (is_in_scope(edits, scope, brush) && brush_has_changed(edits, brush->id) &&
                !karst_key_list_append(keys, brush->id)) {
                return KARST_FAIL_MEMORY(error);
            }
        }
    }
    karst_key_list_sort(keys);
    karst_put(writer, keys->count, 4);
    for (size_t i = 0; i < keys->count; i++) {
        karst_put_brush_record(writer, edits, keys->keys[i]);
    }
    keys->count = 0;
    const karst_draft committed = {.edits = terrain->edits};
    KARST_TRY(karst_list_blocks_over(&committed, cells, false, keys, error));
    return karst_put_blocks(writer, &committed, keys, true, error);
}

karst_status karst_terrain_encode_region(const karst_terrain *terrain, karst_region given, void *bytes, size_t capacity,
                                         size_t *size, karst_error *error) {
    if (!terrain || !size) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_encode_region needs a terrain, and a place for the size");
    }
    const karst_region all = field_cells(&terrain->field);
    const karst_region cells = region_intersect(region_round_out(region_clip(given, all), BLOCK_SHIFT), all);
    karst_writer writer = karst_writer_open(&RECORDS, bytes, capacity);
    karst_key_list keys = {.host = &terrain->host};
    const karst_status status = put_records(&writer, terrain, cells, &keys, error);
    karst_release(keys.host, keys.keys);
    *size = status == KARST_OK ? karst_writer_close(&writer) : 0;
    return status;
}

size_t karst_terrain_encode_state(const karst_terrain *terrain, void *bytes, size_t capacity) {
    size_t size = 0;
    karst_terrain_encode_region(terrain, field_cells(&terrain->field), bytes, capacity, &size, NULL);
    return size;
}

bool karst_bytes_are_records(const void *bytes, size_t size) {
    return bytes && size >= MAGIC_BYTES && memcmp(bytes, RECORDS.magic, MAGIC_BYTES) == 0;
}

/** Queues the document's own brushes in place of those that were changed. The records then change them again. */
static karst_status revert_brushes(karst_terrain *terrain, brush_scope scope, karst_error *error) {
    const karst_edits *edits = terrain->edits;
    karst_key_list ids = {.host = &terrain->host};
    karst_status status = karst_list_brush_ids(terrain, &ids) ? KARST_OK : KARST_FAIL_MEMORY(error);
    // From the highest id down, so that removals make room for the document's brushes that come back.
    for (size_t i = ids.count; status == KARST_OK && i-- > 0;) {
        karst_brush *original = karst_brush_set_find(&edits->original_brushes, ids.keys[i]);
        const karst_brush *brush = karst_queue_find_brush(terrain, ids.keys[i]);
        if (brush_state_hash(brush) != brush_state_hash(original) &&
            (is_in_scope(edits, scope, brush) || is_in_scope(edits, scope, original))) {
            const karst_edit edit = {.kind = original ? EDIT_RESTORE_BRUSH : EDIT_REMOVE_BRUSH,
                                     .id = ids.keys[i],
                                     .brush = brush_retain(original)};
            status = karst_queue_add(terrain, edit, 0, error);
        }
    }
    karst_release(ids.host, ids.keys);
    return status;
}

static karst_status take_records(karst_terrain *terrain, karst_block_reader *reader, karst_arena *arena,
                                 karst_error *error) {
    karst_edits *edits = terrain->edits;
    karst_reader *bytes = &reader->bytes;
    KARST_TRY(karst_queue_revert(terrain, bytes, error));
    const karst_region cells = terrain->queue->edits[terrain->queue->count - 1].region;
    const brush_scope scope = {area_of_cells(edits, cells), karst_take_below(bytes, 1, 2)};
    edits_reserve_id(edits, karst_take(bytes, 8));
    const uint32_t count = karst_take_below(bytes, 4, 2 * KARST_MAX_BRUSHES + 1);
    karst_brush_record *records =
        karst_arena_allocate(arena, karst_reader_has(bytes, count, 17) ? count : 0, sizeof *records);
    for (uint32_t i = 0; records && i < count && !bytes->failed; i++) {
        KARST_TRY(karst_take_brush_record(reader, arena, &records[i]) ? KARST_OK : KARST_FAIL_MEMORY(error));
        bytes->failed |= i > 0 && records[i].id <= records[i - 1].id;
    }
    if (!records || bytes->failed) {
        return records ? KARST_OK : KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(revert_brushes(terrain, scope, error));
    KARST_TRY(karst_queue_brush_records(terrain, records, count, &(bool){false}, error));
    while (!bytes->failed && bytes->next < bytes->end) {
        KARST_TRY(karst_queue_next_block(terrain, reader, &edits->original_blocks, error));
    }
    return KARST_OK;
}

karst_status karst_queue_records(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    karst_block_reader reader;
    karst_block_reader_start(&reader, terrain->edits->grid, &terrain->host);
    KARST_TRY(karst_reader_open(&reader.bytes, &RECORDS, bytes, size, error));
    karst_take_grid(&reader);
    if (!reader.bytes.failed &&
        !(karst_reader_has_own_grid(&reader, BLOCK_HEIGHTS) && karst_reader_has_own_grid(&reader, BLOCK_PAINT))) {
        return KARST_FAIL(error, KARST_INVALID, RECORDS.code,
                          "the records are for a terrain with another size or resolution");
    }
    karst_arena arena = {.host = &terrain->host};
    karst_error cause;
    const karst_status status =
        karst_decoding_status(take_records(terrain, &reader, &arena, &cause), &cause, &reader.bytes, &RECORDS, error);
    if (status == KARST_OK) {
        karst_warn_of_losses(&reader, "");
    }
    karst_arena_release(&arena);
    return status;
}
