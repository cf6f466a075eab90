/**
 * The grid says what a sculpt file, records or a saved game were made on:
 *
 *     2 f64           The terrain's width and depth, in metres
 *     4 u32           Samples along X and Z; weight texels along X and Z
 *     texts           The layers' names
 *     u16, pairs      From version 2, two u64 for each volume, or each group that tiles: a hash of its place and
 *                     size, and one of its size alone
 *
 * A brush record says how one brush differs from the document's:
 *
 *     u64             The id
 *     u64             The hash of the document's brush that it changes or removes, as if that painted layer 0; or 0
 *     u8              1 if a brush follows (brush/brush_bytes.c), and 0 for a removal
 *
 * If the document has changed since, a record finds its brush by that hash, and its paint layer by name. A player's
 * version of a brush that the author has changed or deleted stays as a new one, and a new brush whose id the document
 * now uses gets the next free id.
 */
#include "core/commit/records.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/brush.h"

void karst_put_region(karst_writer *writer, karst_region region) {
    const int32_t numbers[] = {region.x, region.z, region.width, region.depth};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        karst_put(writer, (uint32_t)numbers[i], 4);
    }
}

karst_region karst_take_region(karst_reader *reader) {
    karst_region region;
    int32_t *const numbers[] = {&region.x, &region.z, &region.width, &region.depth};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = (int32_t)karst_take_below(reader, reader->version < 2 ? 2 : 4, KARST_MAX_WORLD_SAMPLES + 1);
    }
    return region;
}

karst_status karst_queue_next_block(karst_terrain *terrain, karst_block_reader *reader, const karst_map *bases,
                                    karst_error *error) {
    karst_edit_block *block;
    if (!karst_take_block(reader, bases, &block)) {
        return KARST_FAIL_MEMORY(error);
    }
    reader->bytes.failed |= block && !place_is_primary(place_of_key(block->key));
    return block ? karst_queue_block(terrain, block, error) : KARST_OK;
}

karst_status karst_queue_revert(karst_terrain *terrain, karst_reader *reader, karst_error *error) {
    const karst_region cells = karst_take_region(reader);
    reader->failed |= !region_holds(field_cells(&terrain->field), cells);
    return karst_queue_add(terrain, (karst_edit){.kind = EDIT_REVERT, .region = cells}, 0, error);
}

karst_status karst_decoding_status(karst_status status, const karst_error *cause, const karst_reader *reader,
                                   const karst_envelope *envelope, karst_error *error) {
    const bool is_refused = status == KARST_INVALID && strcmp(cause->code, KARST_CODE_WORLD_BAKED) != 0;
    if (status != KARST_OUT_OF_MEMORY && (reader->failed || is_refused)) {
        return karst_reader_refuse(envelope, error);
    }
    if (status != KARST_OK && error) {
        *error = *cause;
    }
    return status;
}

karst_status karst_put_blocks(karst_writer *writer, const karst_draft *draft, const karst_key_list *keys,
                              bool as_changes, karst_error *error) {
    const karst_edits *edits = draft->edits;
    for (size_t i = 0; i < keys->count; i++) {
        karst_found_block found;
        KARST_TRY(karst_draft_peek(draft, keys->keys[i], &found, error));
        const karst_edit_block *base = as_changes ? karst_map_get(&edits->original_blocks, keys->keys[i]) : NULL;
        if (!karst_blocks_are_equal(found.block, base)) {
            karst_put_block(writer, edits->grid, found.block ? found.block : &(karst_edit_block){.key = keys->keys[i]},
                            base);
        }
        karst_block_release(found.loaded, edits->host);
    }
    return KARST_OK;
}

void karst_put_brush_record(karst_writer *writer, const karst_edits *edits, karst_brush_id id) {
    const karst_brush *original = karst_brush_set_find(&edits->original_brushes, id);
    const karst_brush *brush = karst_brush_set_find(&edits->brushes, id);
    karst_put(writer, id, 8);
    karst_put(writer, original ? original->hash_without_layer : 0, 8);
    karst_put(writer, brush != NULL, 1);
    if (brush) {
        karst_put_brush(writer, &brush->desc);
    }
}

bool karst_take_brush_record(karst_block_reader *reader, karst_arena *arena, karst_brush_record *record) {
    karst_reader *bytes = &reader->bytes;
    record->id = karst_take(bytes, 8);
    record->original_hash = karst_take(bytes, 8);
    record->is_present = karst_take_below(bytes, 1, 2);
    bytes->failed |= record->id == 0;
    if (!record->is_present) {
        return true;
    }
    const bool has_memory = karst_take_brush(bytes, arena, &record->desc);
    karst_brush_paint *paint = &record->desc.paint;
    bytes->failed |= paint->layer >= reader->layer_count;
    // A brush that does not paint has layer 0 whatever that is called.
    const bool has_layer = !bytes->failed && (paint->strength > 0 || paint->layer > 0);
    const int32_t layer = has_layer ? reader->layers[paint->layer] : 0;
    if (layer < 0 && paint->strength > 0) {
        reader->lost_layer = reader->names[paint->layer];
        paint->strength = 0;
    }
    paint->layer = (uint32_t)max_int(layer, 0);
    return has_memory;
}

/** The id that the document's brush of a record has now, or 0. Of brushes that are alike, it is the first after `last`.
 */
static karst_brush_id find_original(const karst_brush_set *originals, const karst_brush_record *record,
                                    karst_brush_id last) {
    const karst_brush *in_place = karst_brush_set_find(originals, record->id);
    if (in_place && in_place->hash_without_layer == record->original_hash && record->id != last) {
        return record->id;
    }
    const size_t first = karst_brush_set_search(originals, last + 1);
    for (size_t i = 0; record->original_hash != 0 && i < originals->count; i++) {
        const karst_brush *original = originals->by_id[(first + i) % originals->count];
        if (original->hash_without_layer == record->original_hash && original->id != last) {
            return original->id;
        }
    }
    return 0;
}

karst_status karst_queue_brush_records(karst_terrain *terrain, const karst_brush_record *records, size_t count,
                                       bool *moved, karst_error *error) {
    const karst_edits *edits = terrain->edits;
    karst_brush_id last_original = 0;
    karst_brush_id last_new = edits->original_brush_count;
    for (const karst_brush_record *record = records; record < records + count; record++) {
        // A player's version of a brush that the author has since changed or deleted stays, as a new one.
        karst_brush_id id = find_original(&edits->original_brushes, record, last_original);
        last_original = id > 0 ? id : last_original;
        if (id == 0 && record->is_present) {
            id = last_new = record->id > last_new ? record->id : last_new + 1;
        }
        *moved |= id != record->id;
        if (id > 0) {
            KARST_TRY(record->is_present
                          ? karst_queue_brush(terrain, EDIT_RESTORE_BRUSH, id, &record->desc, NULL, error)
                          : karst_queue_add(terrain, (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = id}, 0, error));
        }
    }
    return KARST_OK;
}
