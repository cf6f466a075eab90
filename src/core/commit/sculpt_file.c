/**
 * Reads sculpt files. The magic is KARSTSCU, and the body is the grid (records.c) and then whole blocks of edits
 * (edit/block_bytes.c) up to the checksum. A file has at most 2 GiB.
 *
 * Version 1 has no voxels, and lists each dig among its blocks: a u8, which is 3 to carve and 4 to fill, and four f64
 * for the centre's X, Y and Z and the radius. They are dug in order, after all blocks, each time that the file loads.
 */
#include "core/commit/records.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/commit/dab.h"
#include "core/commit/resample.h"
#include "core/tile/check.h"

/** Version 1 has each dig as a record, with one of these where a block has its kind. */
enum { RECORD_DIG = 3, RECORD_BUILD = 4 };

typedef struct sculpt_reader {
    karst_block_reader reader;
    karst_block_resampler resampler;
    karst_dab_desc *digs; /**< Of version 1, which come after all its blocks. */
    size_t dig_count, dig_capacity;
} sculpt_reader;

static bool take_dig(sculpt_reader *file) {
    karst_reader *reader = &file->reader.bytes;
    karst_dab_desc dig = karst_dab_desc_default();
    dig.tool = karst_take(reader, 1) == RECORD_DIG ? KARST_TOOL_DIG : KARST_TOOL_BUILD;
    dig.position.x = karst_take_double(reader);
    dig.position.y = karst_take_double(reader);
    dig.position.z = karst_take_double(reader);
    dig.radius = karst_take_double(reader);
    reader->failed |=
        !(vec3_length(dig.position) <= KARST_MAX_METRES && dig.radius > 0 && dig.radius <= KARST_MAX_METRES);
    if (!karst_reserve(file->reader.host, &file->digs, &file->dig_capacity, file->dig_count + 1, sizeof dig)) {
        return false;
    }
    file->digs[file->dig_count++] = dig;
    return true;
}

static karst_status read_records(sculpt_reader *file, const void *bytes, size_t size, karst_error *error) {
    karst_terrain *terrain = file->resampler.terrain;
    karst_reader *reader = &file->reader.bytes;
    KARST_TRY(karst_reader_open(reader, &KARST_SCULPT_FILE, bytes, size, error));
    karst_take_grid(&file->reader);
    while (!reader->failed && reader->next < reader->end) {
        const bool is_dig = reader->version < 2 && (*reader->next == RECORD_DIG || *reader->next == RECORD_BUILD);
        KARST_TRY(!is_dig          ? karst_block_resampler_take(&file->resampler, error)
                  : take_dig(file) ? KARST_OK
                                   : KARST_FAIL_MEMORY(error));
    }
    if (reader->failed || !terrain) {
        return reader->failed ? karst_reader_refuse(&KARST_SCULPT_FILE, error) : KARST_OK;
    }
    KARST_TRY(karst_block_resampler_finish(&file->resampler, error));
    for (size_t i = 0; i < file->dig_count; i++) {
        KARST_TRY(karst_queue_dab(terrain, &file->digs[i], error));
    }
    return KARST_OK;
}

static karst_status read_file(sculpt_reader *file, const karst_edit_grid *grid, const karst_host *host,
                              const void *bytes, size_t size, karst_error *error) {
    karst_block_reader_start(&file->reader, grid, host);
    file->resampler.reader = &file->reader;
    const karst_status status = read_records(file, bytes, size, error);
    karst_block_resampler_release(&file->resampler);
    karst_release(host, file->digs);
    return status;
}

karst_status karst_sculpt_file_queue(karst_terrain *terrain, const void *bytes, size_t size, bool warn,
                                     karst_error *error) {
    sculpt_reader file = {.resampler = {.terrain = terrain}};
    KARST_TRY(read_file(&file, terrain->edits->grid, &terrain->host, bytes, size, error));
    if (warn) {
        karst_block_resampler_warn(&file.resampler, "sculpted", "");
    }
    return KARST_OK;
}

karst_status karst_sculpt_decode(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error) {
    if (!terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_sculpt_decode needs a terrain");
    }
    if (terrain->recipe->baked) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_BAKED,
                          "the sculpt file is baked into this world; bake again, or stream the document");
    }
    const size_t queued = terrain->queue->count;
    karst_status status = karst_queue_old_digs(terrain, false, error);
    status =
        status == KARST_OK ? karst_queue_add(terrain, (karst_edit){.kind = EDIT_CLEAR_SCULPTED}, 0, error) : status;
    status = status == KARST_OK ? karst_sculpt_file_queue(terrain, bytes, size, true, error) : status;
    return karst_queue_undo_if_failed(terrain, queued, status);
}

karst_status karst_sculpt_file_check(const karst_terrain_desc *desc, const void *bytes, size_t size, const char *path,
                                     const karst_host *host, karst_error *error) {
    // The control maps, which set the weights' grid, may be yet to come. Any grid serves to check paint.
    karst_terrain_desc unpainted = *desc;
    unpainted.control_map_count = 0;
    karst_edit_grid grid = {.info = karst_terrain_describe(&unpainted), .layer_names = desc->layer_names};
    grid.layout = karst_weights_layout(&grid.info);
    const karst_lattice samples = lattice_of(&grid.info, CHANNEL_HEIGHTS, 0);
    karst_arena arena = {.host = host};
    grid.bodies = karst_body_shapes_make(desc, &samples, &arena, &grid.body_count);
    sculpt_reader file = {0};
    const karst_status status =
        grid.bodies ? read_file(&file, &grid, host, bytes, size, error) : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        karst_block_resampler_warn(&file.resampler, "sculpted", path);
    }
    karst_arena_release(&arena);
    return status;
}

bool karst_sculpt_fits(const karst_terrain *terrain, const void *bytes, size_t size) {
    sculpt_reader file = {0};
    return read_file(&file, terrain->edits->grid, &terrain->host, bytes, size, NULL) == KARST_OK &&
           !file.resampler.is_needed && !file.reader.lost_layer && !file.reader.lost_volume;
}
