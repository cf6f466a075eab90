/** From a map's lines to a document's roads and rivers. */
#include "core/base/desc.h"
#include "core/base/digest.h"
#include "core/base/host.h"
#include "core/base/map.h"
#include "core/base/maths.h"
#include "core/detail/settings.h"
#include "files/disk/loader.h"
#include "geo/import/job.h"
#include "geo/paths/brush_keys.h"
#include "geo/paths/insertion.h"
#include "geo/paths/lines.h"
#include "karst/files.h"
#include "karst/karst.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DOCUMENT_BYTES = 1 << 30, POINTS_A_LINE = 5 };
#define DEFAULT_WIDTH 6.0
/** Metres by which a river's end must be above its start before it is taken to be drawn upstream. */
#define CLEAR_CLIMB 1.0

KARST_DEFINE_DEFAULT(karst_import_paths_desc, .kind = KARST_PATHS_BY_FIELDS)
KARST_DEFINE_DEFAULT(karst_import_paths_result, .road_count = 0)

typedef struct importer {
    const karst_import_paths_desc *desc;
    const karst_document_info *document;
    karst_map known;    /**< The paths that the document has, by hash_path(). */
    karst_world *world; /**< Opened for the first river. */
    FILE *brushes;
    karst_import_paths_result result;
} importer;

/** A path has the same hash in either direction. */
static uint64_t hash_path(karst_vec2 first, karst_vec2 last, karst_vec2 sum, size_t count) {
    const uint64_t ends = HASH_NUMBERS(0, first.x + 0.0, first.z + 0.0) + HASH_NUMBERS(0, last.x + 0.0, last.z + 0.0);
    return HASH_NUMBERS(ends, round(10 * sum.x) + 0.0, round(10 * sum.z) + 0.0, (double)count) >> 1;
}

static karst_status remember_paths(importer *work, karst_error *error) {
    const karst_terrain_desc *terrain = work->document->terrain;
    KARST_TRY(karst_map_reserve(&work->known, work->desc->host, terrain->brush_count) ? KARST_OK
                                                                                      : KARST_FAIL_MEMORY(error));
    for (const karst_brush_desc *brush = terrain->brushes; brush < terrain->brushes + terrain->brush_count; brush++) {
        karst_vec2 first = {0}, last = {0}, sum = {0};
        for (uint32_t i = 0; i < brush->point_count; i++) {
            last = (karst_vec2){brush->points[i].position.x, brush->points[i].position.z};
            first = i == 0 ? last : first;
            sum = (karst_vec2){sum.x + last.x, sum.z + last.z};
        }
        karst_map_put(&work->known, hash_path(first, last, sum, brush->point_count), work);
    }
    return KARST_OK;
}

static bool is_known(const importer *work, const karst_map_line *line) {
    karst_vec2 sum = {0};
    for (size_t i = 0; i < line->point_count; i++) {
        sum = (karst_vec2){sum.x + line->points[i].x, sum.z + line->points[i].z};
    }
    return karst_map_get(&work->known,
                         hash_path(line->points[0], line->points[line->point_count - 1], sum, line->point_count));
}

static karst_status find_height(importer *work, karst_vec2 at, double *height, karst_error *error) {
    karst_world_desc desc = karst_world_desc_default();
    desc.host = work->desc->host;
    KARST_TRY(work->world ? KARST_OK : karst_world_load(work->desc->document, &desc, &work->world, error));
    KARST_TRY(karst_world_wait_for_area(work->world, at, at, error));
    *height = karst_height_at(karst_world_get_terrain(work->world), at.x, at.z);
    return KARST_OK;
}

static void put_metres(FILE *out, const char *before, double metres) {
    fprintf(out, "%s%s", before, karst_print_metres(metres).digits);
}

static karst_status add_line(void *user, const karst_map_line *line, karst_error *error) {
    importer *work = user;
    if (line->is_neither && work->desc->kind == KARST_PATHS_BY_FIELDS) {
        work->result.other_count++;
        return KARST_OK;
    }
    if (is_known(work, line)) {
        work->result.known_count++;
        return KARST_OK;
    }
    const uint32_t count = work->result.road_count + work->result.river_count;
    if (work->document->terrain->brush_count + count >= KARST_MAX_BRUSHES) {
        return KARST_FAIL_LIMIT(error, "its lines are past the limit of %d brushes; choose some with --where",
                                KARST_MAX_BRUSHES);
    }
    const karst_import_paths_desc *desc = work->desc;
    const bool is_river = desc->kind == KARST_PATHS_BY_FIELDS ? line->is_waterway : desc->kind == KARST_PATHS_AS_RIVERS;
    // A brush that is narrower than the samples are apart would break up.
    const karst_grid grid = karst_terrain_desc_grid(work->document->terrain);
    const double width = desc->width > 0 ? desc->width : line->width > 0 ? line->width : DEFAULT_WIDTH;
    const double radius = max_double(width / 2, ceil(7.5 * grid_widest_spacing(grid)) / 10);
    work->result.widened_count += radius > width / 2;
    double heights[2] = {0};
    for (size_t end = 0; is_river && end < 2; end++) {
        KARST_TRY(find_height(work, line->points[end * (line->point_count - 1)], &heights[end], error));
    }
    FILE *out = work->brushes;
    fputs(count > 0 ? ",\n\t\t" : "\n\t\t", out);
    const karst_brush_keys keys = is_river ? karst_river_keys(radius) : karst_road_keys(work->document, radius);
    // A map's points are corners, which a smooth road would swing wide of.
    fprintf(out, "{ %s,%s", keys.json, is_river ? "" : " \"curve\": \"straight\",");
    for (size_t i = 0; i < line->point_count; i++) {
        const karst_vec2 point = line->points[heights[1] > heights[0] + CLEAR_CLIMB ? line->point_count - 1 - i : i];
        put_metres(out, i == 0 ? "\n\t\t\t\"path\": [[" : i % POINTS_A_LINE == 0 ? "],\n\t\t\t\t[" : "], [", point.x);
        put_metres(out, ", ", point.z);
    }
    fputs("]] }", out);
    ++*(is_river ? &work->result.river_count : &work->result.road_count);
    return KARST_OK;
}

/** It reads none of the files that the document names, and passes no warnings on. */
static karst_status read_document(const karst_import_paths_desc *desc, const char *text, size_t size,
                                  karst_document **document, karst_error *error) {
    karst_host host = *desc->host;
    host.warn = NULL;
    karst_load_options options = karst_load_options_default();
    options.host = &host;
    options.wants = karst_wants_no_file;
    options.for_streaming = true;
    return karst_document_load_text(desc->document, text, size, &options, document, error);
}

/** The new text is checked, and replaces the file only if that is still as it was read. */
static karst_status save(const karst_import_paths_desc *desc, const karst_bytes *old, const char *brushes,
                         karst_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const bool is_written =
        out && karst_write_with_brushes(out, (const char *)old->data, old->size, brushes, desc->host) && !ferror(out);
    karst_status status = (out ? fclose(out) : EOF) == 0 && is_written ? KARST_OK : KARST_FAIL_MEMORY(error);
    karst_document *checked = NULL;
    karst_bytes now = {0};
    status = status == KARST_OK ? read_document(desc, text, size, &checked, error) : status;
    status =
        status == KARST_OK ? karst_file_read(desc->document, MOST_DOCUMENT_BYTES, desc->host, &now, error) : status;
    if (status == KARST_OK && (now.size != old->size || memcmp(now.data, old->data, now.size) != 0)) {
        status = KARST_FAIL(error, KARST_IO_FAILED, CODE_OUTPUT, "another program changed %s meanwhile; import again",
                            desc->document);
    }
    status = status == KARST_OK ? karst_file_write(desc->document, text, size, desc->host, error) : status;
    karst_bytes_release(&now, desc->host);
    karst_document_destroy(checked);
    free(text);
    return status;
}

static karst_status import(importer *work, const karst_bytes *old, karst_error *error) {
    if (!work->document->georeference) {
        return KARST_FAIL_IN_FILE(
            error, work->desc->document, 0, KARST_INVALID, CODE_PLACEMENT,
            "it has no \"georeference\", so no map fits it; make it with karst import terrain, or add that key");
    }
    KARST_TRY(remember_paths(work, error));
    char *brushes = NULL;
    size_t size = 0;
    work->brushes = open_memstream(&brushes, &size);
    KARST_TRY(work->brushes ? KARST_OK : KARST_FAIL_MEMORY(error));
    karst_status status = karst_read_map_lines(work->desc, work->document, add_line, work, error);
    const bool is_whole = !ferror(work->brushes);
    status = (fclose(work->brushes) == 0 && is_whole) || status != KARST_OK ? status : KARST_FAIL_MEMORY(error);
    status = status == KARST_OK && size > 0 ? save(work->desc, old, brushes, error) : status;
    free(brushes);
    return status;
}

karst_status karst_import_paths(const karst_import_paths_desc *given, karst_import_paths_result *result,
                                karst_error *error) {
    karst_import_paths_desc desc;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_import_paths_desc, &desc, given, error));
    KARST_TRY(KARST_READ_DESC(karst_import_paths_result, &(karst_import_paths_result){0}, result, error));
    KARST_TRY(karst_host_read(&host, desc.host, error));
    desc.host = &host;
    if (!desc.input || !desc.document || !(desc.width >= 0 && desc.width <= KARST_MAX_PATH_WIDTH) ||
        (unsigned)desc.kind > KARST_PATHS_AS_RIVERS) {
        return KARST_FAIL_ARGUMENT(error, "it needs an input, a document, a kind, and a width from 0 to %d",
                                   KARST_MAX_PATH_WIDTH);
    }
    karst_bytes old;
    KARST_TRY(karst_file_read(desc.document, MOST_DOCUMENT_BYTES, &host, &old, error));
    karst_document *document = NULL;
    importer work = {.desc = &desc, .result = karst_import_paths_result_default()};
    karst_status status = read_document(&desc, (const char *)old.data, old.size, &document, error);
    if (status == KARST_OK) {
        work.document = karst_document_get_info(document);
        status = import(&work, &old, error);
    }
    if (status == KARST_OK && result) {
        karst_desc_write(result, &work.result, sizeof work.result);
    }
    karst_world_close(work.world);
    karst_map_release(&work.known, &host);
    karst_document_destroy(document);
    karst_bytes_release(&old, &host);
    return status;
}
