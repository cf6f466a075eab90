/** A packet is the signature of the grid, and then edits: each a byte for its kind, and what that kind needs. */
#include "core/edit/wire/packet.h"

#include "core/base/error.h"
#include "core/edit/wire/brush_bytes.h"
#include "core/edit/wire/sculpt_file.h"
#include "core/edit/wire/sculpted.h"
#include "core/terrain/terrain.h"

static const karst_envelope PACKET = {"KARSTEDI", 2, "KST-0703", "packet of edits"};

static void put_values(karst_writer *writer, const karst_edit *edit) {
    const int32_t numbers[] = {edit->region.x, edit->region.z, edit->region.width, edit->region.depth};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        karst_put(writer, (uint32_t)numbers[i], 2);
    }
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

static void put_edit(karst_writer *writer, const karst_terrain *terrain, const karst_edit *edit) {
    karst_put(writer, edit->kind, 1);
    switch (edit->kind) {
    case EDIT_HEIGHTS:
    case EDIT_WEIGHTS:
    case EDIT_HOLES:
        put_values(writer, edit);
        break;
    case EDIT_DAB:
        put_dab(writer, edit->values);
        break;
    case EDIT_SCULPTED:
        karst_put_block(writer, terrain, edit->channel, edit->region, edit->values);
        break;
    case EDIT_SET_BRUSH:
        karst_put(writer, edit->id, 8);
        karst_put_brush(writer, &edit->brush->desc);
        break;
    case EDIT_REMOVE_BRUSH:
        karst_put(writer, edit->id, 8);
        break;
    default:
        break;
    }
}

static karst_writer open_packet(const karst_terrain *terrain, void *bytes, size_t capacity) {
    karst_writer writer = karst_writer_open(&PACKET, bytes, capacity);
    karst_put(&writer, karst_grid_signature(terrain), 4);
    return writer;
}

size_t karst_terrain_encode_edits(const karst_terrain *terrain, void *bytes, size_t capacity) {
    karst_writer writer = open_packet(terrain, bytes, capacity);
    for (size_t i = 0; i < terrain->queue.count; i++) {
        put_edit(&writer, terrain, &terrain->queue.edits[i]);
    }
    return karst_writer_close(&writer);
}

void karst_put_state(karst_writer *writer, const karst_terrain *terrain) {
    const karst_brush_list *brushes = &terrain->stages.brushes;
    karst_put(writer, EDIT_CLEAR_BRUSHES, 1);
    for (size_t i = 0; i < brushes->count; i++) {
        const karst_edit edit = {.kind = EDIT_SET_BRUSH, .id = brushes->items[i]->id, .brush = brushes->items[i]};
        put_edit(writer, terrain, &edit);
    }
    karst_put(writer, EDIT_CLEAR_SCULPTED, 1);
    karst_put_all_blocks(writer, terrain, EDIT_SCULPTED);
}

size_t karst_terrain_encode_state(const karst_terrain *terrain, void *bytes, size_t capacity) {
    karst_writer writer = open_packet(terrain, bytes, capacity);
    karst_put_state(&writer, terrain);
    return karst_writer_close(&writer);
}

/** Edits go through the public calls, and so through all their checks. */
typedef struct unpacking {
    karst_terrain *terrain;
    karst_reader reader;
    karst_sheet sheet;
    karst_arena arena; /**< For one edit. */
} unpacking;

static karst_status take_values(unpacking *packet, karst_edit_kind kind, karst_error *error) {
    karst_reader *reader = &packet->reader;
    karst_region region;
    int32_t *const numbers[] = {&region.x, &region.z, &region.width, &region.depth};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = (int32_t)karst_take(reader, 2);
    }
    const uint32_t layer = (uint32_t)karst_take(reader, 1);
    const size_t count = region_area(region);
    if (!karst_reader_has(reader, count, kind == EDIT_HEIGHTS ? sizeof(float) : 1)) {
        return karst_reader_refuse(&PACKET, error);
    }
    if (kind != EDIT_HEIGHTS) {
        const uint8_t *bytes = reader->next;
        reader->next += count;
        return kind == EDIT_HOLES ? karst_terrain_set_holes(packet->terrain, region, bytes, error)
                                  : karst_terrain_set_weights(packet->terrain, layer, region, bytes, error);
    }
    float *heights = karst_arena_allocate(&packet->arena, count, sizeof *heights);
    for (size_t i = 0; heights && i < count; i++) {
        heights[i] = karst_take_float(reader);
    }
    return heights ? karst_terrain_set_heights(packet->terrain, region, heights, error) : KARST_FAIL_MEMORY(error);
}

static karst_status take_dab(unpacking *packet, karst_error *error) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = (karst_tool)karst_take(&packet->reader, 1);
    dab.layer = (uint32_t)karst_take(&packet->reader, 1);
    double *const numbers[] = {&dab.position.x, &dab.position.y, &dab.position.z,
                               &dab.radius,     &dab.softness,   &dab.strength};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = karst_take_double(&packet->reader);
    }
    return karst_terrain_dab(packet->terrain, &dab, error);
}

static karst_status take_block(unpacking *packet, karst_error *error) {
    karst_sheet_block block;
    karst_take_block(&packet->reader, &packet->sheet, &block);
    return karst_queue_add_sculpted(packet->terrain, block.channel, block.region, &block.items, error);
}

/** Removing a brush that is gone is no error, since two players may remove the same one. */
static karst_status take_brush_edit(unpacking *packet, karst_edit_kind kind, karst_error *error) {
    const karst_brush_id id = karst_take(&packet->reader, 8);
    packet->reader.failed |= id == 0;
    if (kind == EDIT_REMOVE_BRUSH) {
        return karst_queue_add(packet->terrain, (karst_edit){.kind = kind, .id = id}, 0, error);
    }
    karst_brush_desc desc;
    if (!karst_take_brush(&packet->reader, &packet->arena, &desc)) {
        return KARST_FAIL_MEMORY(error);
    }
    return packet->reader.failed ? karst_reader_refuse(&PACKET, error)
                                 : karst_queue_set_brush(packet->terrain, id, &desc, false, -1, error);
}

static karst_status take_edit(unpacking *packet, karst_error *error) {
    const karst_edit_kind kind = (karst_edit_kind)karst_take_below(&packet->reader, 1, EDIT_KIND_COUNT);
    switch (kind) {
    case EDIT_HEIGHTS:
    case EDIT_WEIGHTS:
    case EDIT_HOLES:
        return take_values(packet, kind, error);
    case EDIT_DAB:
        return take_dab(packet, error);
    case EDIT_SCULPTED:
        return take_block(packet, error);
    case EDIT_SET_BRUSH:
    case EDIT_REMOVE_BRUSH:
        return take_brush_edit(packet, kind, error);
    default:
        return karst_queue_add(packet->terrain, (karst_edit){.kind = kind}, 0, error);
    }
}

karst_status karst_terrain_decode_edits(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    if (!terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_decode_edits needs a terrain");
    }
    unpacking packet = {.terrain = terrain,
                        .sheet = {.info = terrain->info, .layout = &terrain->weights},
                        .arena = {.host = &terrain->host}};
    KARST_TRY(karst_reader_open(&packet.reader, &PACKET, bytes, size, error));
    if (karst_take(&packet.reader, 4) != karst_grid_signature(terrain)) {
        return KARST_FAIL(error, KARST_INVALID, PACKET.code,
                          "the edits are for a terrain with another size, resolution or layers");
    }
    for (uint32_t layer = 0; layer < terrain->info.layer_count; layer++) {
        packet.sheet.layers[layer] = (int32_t)layer;
    }
    const size_t queued = terrain->queue.count;
    const karst_brush_id highest_id = terrain->stages.highest_id;
    karst_status status = KARST_OK;
    while (status == KARST_OK && packet.reader.next < packet.reader.end) {
        status = take_edit(&packet, error);
        karst_arena_release(&packet.arena);
        if (status != KARST_OUT_OF_MEMORY && (status != KARST_OK || packet.reader.failed)) {
            status = karst_reader_refuse(&PACKET, error);
        }
    }
    if (status != KARST_OK) {
        terrain->stages.highest_id = highest_id;
    }
    return karst_queue_settle(terrain, queued, status);
}
