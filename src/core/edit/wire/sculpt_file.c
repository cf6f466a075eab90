#include "core/edit/wire/sculpt_file.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/edit/digs.h"
#include "core/edit/wire/sculpted.h"
#include "core/terrain/terrain.h"

#define CODE_REFITTED "KST-0705"

static const karst_envelope SCULPT_FILE = {"KARSTSCU", 1, "KST-0704", "sculpt file"};

/** Where a block has its channel. */
enum { RECORD_DIG = 3, RECORD_BUILD = 4 };

static void put_digs(karst_writer *writer, const karst_terrain *terrain) {
    for (size_t i = 0; i < terrain->stages.brushes.count; i++) {
        karst_dab_desc dig;
        if (karst_dig_of(terrain->stages.brushes.items[i], &dig)) {
            karst_put(writer, dig.tool == KARST_TOOL_DIG ? RECORD_DIG : RECORD_BUILD, 1);
            karst_put_double(writer, dig.position.x);
            karst_put_double(writer, dig.position.y);
            karst_put_double(writer, dig.position.z);
            karst_put_double(writer, dig.radius);
        }
    }
}

/** With no terrain it only checks. */
static karst_status take_dig(karst_reader *reader, karst_terrain *terrain, karst_error *error) {
    karst_dab_desc dig = karst_dab_desc_default();
    dig.tool = karst_take(reader, 1) == RECORD_DIG ? KARST_TOOL_DIG : KARST_TOOL_BUILD;
    dig.position.x = karst_take_double(reader);
    dig.position.y = karst_take_double(reader);
    dig.position.z = karst_take_double(reader);
    dig.radius = karst_take_double(reader);
    reader->failed |=
        !(vec3_length(dig.position) <= KARST_MAX_METRES && dig.radius > 0 && dig.radius <= KARST_MAX_METRES);
    return terrain && !reader->failed ? karst_dig_queue(terrain, &dig, error) : KARST_OK;
}

size_t karst_sculpt_encode(const karst_terrain *terrain, void *bytes, size_t capacity) {
    karst_writer writer = karst_writer_open(&SCULPT_FILE, bytes, capacity);
    karst_put_sheet(&writer, terrain);
    karst_put_all_blocks(&writer, terrain, -1);
    put_digs(&writer, terrain);
    return karst_writer_close(&writer);
}

uint32_t karst_grid_signature(const karst_terrain *terrain) {
    karst_writer writer = {0};
    karst_put_sheet(&writer, terrain);
    // Texels of many layers leave the fallback unsaid.
    karst_put(&writer, weights_are_dense(&terrain->weights) ? 0 : terrain->weights.fallback, 1);
    return (uint32_t)writer.hash;
}

typedef struct reading {
    karst_sheet sheet;
    bool has[CHANNEL_COUNT];
    karst_terrain *terrain;              /**< NULL to check and no more. */
    karst_blocks foreign[CHANNEL_COUNT]; /**< What must be resampled. */
} reading;

static karst_status take_in(reading *file, const karst_sheet_block *block, karst_error *error) {
    karst_terrain *terrain = file->terrain;
    if (karst_sheet_has_grid(&file->sheet, &terrain->info, block->channel)) {
        return karst_queue_add_sculpted(terrain, block->channel, block->region, &block->items, error);
    }
    karst_blocks *foreign = &file->foreign[block->channel];
    foreign->grid = lattice_of(&file->sheet.info, block->channel).grid;
    foreign->item_bytes = terrain->stages.sculpted[block->channel].item_bytes;
    if (!karst_blocks_reserve(foreign, &terrain->host, block->region)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_blocks_write(foreign, block->region, &block->items);
    return KARST_OK;
}

static karst_status read_file(reading *file, const karst_weights *layout, const char *const *names, const void *bytes,
                              size_t size, karst_error *error) {
    karst_reader reader;
    KARST_TRY(karst_reader_open(&reader, &SCULPT_FILE, bytes, size, error));
    karst_take_sheet(&reader, layout, names, &file->sheet);
    while (!reader.failed && reader.next < reader.end) {
        if (*reader.next == RECORD_DIG || *reader.next == RECORD_BUILD) {
            KARST_TRY(take_dig(&reader, file->terrain, error));
            continue;
        }
        karst_sheet_block block;
        karst_take_block(&reader, &file->sheet, &block);
        file->has[block.channel] = true;
        if (file->terrain && !reader.failed) {
            KARST_TRY(take_in(file, &block, error));
        }
    }
    return reader.failed ? karst_reader_refuse(&SCULPT_FILE, error) : KARST_OK;
}

static void warn_of_changes(const reading *file, const karst_terrain_info *now, const char *path,
                            const karst_host *host) {
    const karst_terrain_info *then = &file->sheet.info;
    const bool has_any = file->has[CHANNEL_HEIGHTS] || file->has[CHANNEL_PAINT] || file->has[CHANNEL_HOLES];
    karst_error warning;
    if (has_any && !karst_sheet_has_grid(&file->sheet, now, CHANNEL_HEIGHTS)) {
        karst_error_set(&warning, KARST_OK, CODE_REFITTED,
                        "it was sculpted on %d x %d samples over %g x %g m, and the terrain now has %d x %d over %g x "
                        "%g m; the strokes keep their places in metres, and are resampled",
                        then->samples_x, then->samples_z, then->width, then->depth, now->samples_x, now->samples_z,
                        now->width, now->depth);
        karst_error_set_file(&warning, path, 0);
        karst_warn(host, &warning);
    }
    if (file->sheet.lost_layer) {
        karst_error_set(&warning, KARST_OK, CODE_REFITTED,
                        "paint of the layer \"%.200s\" is left out, as the terrain has no layer of that name",
                        file->sheet.lost_layer);
        karst_error_set_file(&warning, path, 0);
        karst_warn(host, &warning);
    }
}

karst_status karst_sculpt_file_queue(karst_terrain *terrain, const void *bytes, size_t size, bool warn,
                                     karst_error *error) {
    const size_t queued = terrain->queue.count;
    reading file = {.terrain = terrain};
    KARST_TRY(karst_queue_add(terrain, (karst_edit){.kind = EDIT_CLEAR_SCULPTED}, 0, error));
    karst_status status = karst_digs_clear(terrain, error);
    if (status == KARST_OK) {
        status = read_file(&file, &terrain->weights, terrain->layer_names, bytes, size, error);
    }
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (status == KARST_OK && file.foreign[channel].count > 0) {
            const karst_lattice lattice = lattice_of(&file.sheet.info, channel);
            status = karst_sculpt_resample(terrain, channel, &file.foreign[channel], &lattice, error);
        }
        karst_blocks_release(&file.foreign[channel], &terrain->host);
    }
    if (status == KARST_OK && warn) {
        warn_of_changes(&file, &terrain->info, "", &terrain->host);
    }
    return karst_queue_settle(terrain, queued, status);
}

karst_status karst_sculpt_decode(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    return terrain ? karst_sculpt_file_queue(terrain, bytes, size, true, error)
                   : KARST_FAIL_ARGUMENT(error, "karst_sculpt_decode needs a terrain");
}

karst_status karst_sculpt_file_check(const karst_terrain_desc *desc, const void *bytes, size_t size, const char *path,
                                     const karst_host *host, karst_error *error) {
    const karst_weights layout = {.layer_count = desc->layer_count, .texel_bytes = TEXEL_MAX_BYTES};
    const karst_terrain_info info = {.samples_x = (int32_t)desc->samples_x,
                                     .samples_z = (int32_t)desc->samples_z,
                                     .width = desc->width,
                                     .depth = desc->depth};
    reading file = {0};
    KARST_TRY(read_file(&file, &layout, desc->layer_names, bytes, size, error));
    warn_of_changes(&file, &info, path, host);
    return KARST_OK;
}

bool karst_sculpt_fits(const karst_terrain *terrain, const void *bytes, size_t size) {
    reading file = {0};
    bool fits = read_file(&file, &terrain->weights, terrain->layer_names, bytes, size, NULL) == KARST_OK;
    for (karst_channel channel = 0; fits && channel < CHANNEL_COUNT; channel++) {
        fits = !file.has[channel] || karst_sheet_has_grid(&file.sheet, &terrain->info, channel);
    }
    return fits && !file.sheet.lost_layer;
}
