/**
 * A packet of edits has the magic KARSTEDI. Its body is a u32 signature, and then edits up to the checksum. The
 * signature is a hash of the grid (records.c), and with more than 8 layers of the fallback layer. It must equal the
 * receiver's. Each edit is a u8 for its kind, and what that kind needs:
 *
 *     0    Set heights: a region of samples, a u8 0, and an f32 for each
 *     1    Set weights: a region of texels, a u8 layer, and a u8 for each
 *     2    Set holes: a region of cells, a u8 0, and a u8 for each
 *     3    A dab: u8 tool, u8 layer, and 6 f64 for position (3), radius, softness and strength
 *     4    Replace a block, as undo does: a whole block (edit/block_bytes.c)
 *     5    Clear all sculpting
 *     6    Set a brush, and leave digs alone: u64 id, and a brush (brush/brush_bytes.c)
 *     7    Remove a brush, if it is there: u64 id
 *     8    Remove all brushes. Only version 1 writes it
 *     9    From version 2, set a brush over digs: u64 id, and a brush
 *     10   From version 2, take blocks back to the sculpt file's: a region of cells
 *     11   From version 2, remove, restore or place an instance: its record (edit/block_bytes.c)
 *
 * A region is X, Z, width and depth, as four u32, or in version 1 as four u16. Version 1 has each dig as a brush;
 * dab.h says what becomes of those.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/brush.h"
#include "core/commit/dab.h"
#include "core/commit/records.h"

static const karst_envelope PACKET = {"KARSTEDI", BLOCK_FORMAT_VERSION, KARST_CODE_PACKET, "packet of edits"};

static void put_values(karst_writer *writer, const karst_edit *edit) {
    karst_put_region(writer, edit->region);
    karst_put(writer, edit->layer, 1);
    for (size_t i = 0; i < region_area(edit->region); i++) {
        if (edit->kind == EDIT_HEIGHTS) {
            karst_put_float(writer, ((const float *)edit->values)[i]);
        } else {
            karst_put(writer, ((const uint8_t *)edit->values)[i], 1);
        }
    }
}

static void put_dab(karst_writer *writer, const karst_dab_desc *dab) {
    karst_put(writer, dab->tool, 1);
    karst_put(writer, dab->layer, 1);
    const double numbers[] = {dab->position.x, dab->position.y, dab->position.z,
                              dab->radius,     dab->softness,   dab->strength};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        karst_put_double(writer, numbers[i]);
    }
}

static void put_edit(karst_writer *writer, const karst_edit_grid *grid, const karst_edit *edit) {
    karst_put(writer, edit->kind, 1);
    if (edit_is_of_brushes(edit)) {
        karst_put(writer, edit->id, 8);
    }
    if (edit->brush) {
        karst_put_brush(writer, &edit->brush->desc);
    } else if (edit->block) {
        karst_put_block(writer, grid, edit->block, NULL);
    } else if (edit->kind == EDIT_DAB) {
        put_dab(writer, edit->values);
    } else if (edit->kind == EDIT_INSTANCE) {
        karst_put_record(writer, edit->values);
    } else if (edit->kind == EDIT_REVERT) {
        karst_put_region(writer, edit->region);
    } else if (edit->values) {
        put_values(writer, edit);
    }
}

size_t karst_terrain_encode_edits(const karst_terrain *terrain, void *bytes, size_t capacity) {
    karst_writer writer = karst_writer_open(&PACKET, bytes, capacity);
    karst_put(&writer, karst_grid_signature(terrain->edits->grid, PACKET.version), 4);
    for (size_t i = 0; i < terrain->queue->count; i++) {
        put_edit(&writer, terrain->edits->grid, &terrain->queue->edits[i]);
    }
    return karst_writer_close(&writer);
}

/** Edits go through the public calls, and so through all their checks. */
typedef struct packet_reader {
    karst_terrain *terrain;
    karst_block_reader reader;
    karst_arena arena; /**< For one edit. */
} packet_reader;

static karst_status take_values(packet_reader *packet, karst_edit_kind kind, karst_error *error) {
    karst_reader *reader = &packet->reader.bytes;
    const karst_region region = karst_take_region(reader);
    const uint32_t layer = (uint32_t)karst_take(reader, 1);
    const size_t count = region_area(region);
    if (!karst_reader_has(reader, count, kind == EDIT_HEIGHTS ? sizeof(float) : 1)) {
        return KARST_OK;
    }
    if (kind != EDIT_HEIGHTS) {
        const uint8_t *bytes = karst_take_bytes(reader, count);
        return kind == EDIT_HOLES ? karst_terrain_set_holes(packet->terrain, region, bytes, error)
                                  : karst_terrain_set_weights(packet->terrain, layer, region, bytes, error);
    }
    float *heights = karst_arena_allocate(&packet->arena, count, sizeof *heights);
    for (size_t i = 0; heights && i < count; i++) {
        heights[i] = karst_take_float(reader);
    }
    return heights ? karst_terrain_set_heights(packet->terrain, region, heights, error) : KARST_FAIL_MEMORY(error);
}

static karst_status take_dab(packet_reader *packet, karst_error *error) {
    karst_reader *reader = &packet->reader.bytes;
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = (karst_tool)karst_take(reader, 1);
    dab.layer = (uint32_t)karst_take(reader, 1);
    double *const numbers[] = {&dab.position.x, &dab.position.y, &dab.position.z,
                               &dab.radius,     &dab.softness,   &dab.strength};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = karst_take_double(reader);
    }
    return karst_queue_dab(packet->terrain, &dab, error);
}

/** Removing a brush that is gone is no error, since two players may remove the same one. */
static karst_status take_brush_edit(packet_reader *packet, karst_edit_kind kind, karst_error *error) {
    karst_reader *reader = &packet->reader.bytes;
    const karst_brush_id id = karst_take(reader, 8);
    reader->failed |= id == 0;
    if (kind == EDIT_REMOVE_BRUSH) {
        return karst_queue_add(packet->terrain, (karst_edit){.kind = kind, .id = id}, 0, error);
    }
    karst_brush_desc desc;
    if (!karst_take_brush(reader, &packet->arena, &desc)) {
        return KARST_FAIL_MEMORY(error);
    }
    return reader->failed ? KARST_OK : karst_queue_brush(packet->terrain, kind, id, &desc, NULL, error);
}

static karst_status clear_brushes(karst_terrain *terrain, karst_error *error) {
    karst_key_list ids = {.host = &terrain->host};
    karst_status status = karst_list_brush_ids(terrain, &ids) ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < ids.count; i++) {
        status = karst_queue_add(terrain, (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = ids.keys[i]}, 0, error);
    }
    karst_release(ids.host, ids.keys);
    return status;
}

static karst_status take_edit(packet_reader *packet, karst_error *error) {
    karst_reader *reader = &packet->reader.bytes;
    const karst_edit_kind kind =
        (karst_edit_kind)karst_take_below(reader, 1, reader->version < 2 ? EDIT_SET_BRUSH : EDIT_KIND_COUNT);
    switch (kind) {
    case EDIT_HEIGHTS:
    case EDIT_WEIGHTS:
    case EDIT_HOLES:
        return take_values(packet, kind, error);
    case EDIT_DAB:
        return take_dab(packet, error);
    case EDIT_BLOCK:
        return karst_queue_next_block(packet->terrain, &packet->reader, NULL, error);
    case EDIT_CLEAR_SCULPTED:
        return karst_queue_add(packet->terrain, (karst_edit){.kind = kind}, 0, error);
    case EDIT_CLEAR_BRUSHES:
        return clear_brushes(packet->terrain, error);
    case EDIT_INSTANCE: {
        const karst_instance_record record = karst_take_record(reader, &packet->terrain->info);
        return karst_queue_instance(packet->terrain, NULL, &record, error);
    }
    case EDIT_REVERT:
        return karst_queue_revert(packet->terrain, reader, error);
    default:
        return take_brush_edit(packet, kind, error);
    }
}

static karst_status queue_packet(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    packet_reader packet = {.terrain = terrain, .arena = {.host = &terrain->host}};
    karst_reader *reader = &packet.reader.bytes;
    karst_block_reader_start(&packet.reader, terrain->edits->grid, &terrain->host);
    KARST_TRY(karst_reader_open(reader, &PACKET, bytes, size, error));
    if (karst_take(reader, 4) != karst_grid_signature(terrain->edits->grid, reader->version)) {
        return KARST_FAIL(error, KARST_INVALID, PACKET.code,
                          "the edits are for a terrain with another size, resolution or layers, or other volumes");
    }
    karst_status status = KARST_OK;
    while (status == KARST_OK && reader->next < reader->end) {
        karst_error cause;
        status = karst_decoding_status(take_edit(&packet, &cause), &cause, reader, &PACKET, error);
        karst_arena_release(&packet.arena);
    }
    return status;
}

karst_status karst_terrain_decode_edits(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    if (!terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_decode_edits needs a terrain");
    }
    const size_t queued = terrain->queue->count;
    const karst_brush_id highest_id = terrain->edits->highest_id;
    const karst_status status =
        (karst_bytes_are_records(bytes, size) ? karst_queue_records : queue_packet)(terrain, bytes, size, error);
    if (status != KARST_OK) {
        terrain->edits->highest_id = highest_id;
    }
    return karst_queue_undo_if_failed(terrain, queued, status);
}
