/** The lines that change the ground. */
#include "cli/json_output.h"
#include "cli/query/lines.h"
#include "karst/brush.h"
#include "karst/edit.h"
#include "karst/sculpt.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

karst_status query_commit(const query_ground *ground, karst_error *error) {
    karst_terrain *terrain = ground->loaded.terrain;
    const karst_status status = karst_terrain_commit(terrain, error);
    karst_terrain_discard(terrain); // After a failure the edit is still queued, and would fail every later line.
    return status;
}

/* Dabs */

static karst_status read_tool(const karst_json *dab, karst_tool *tool, karst_error *error) {
    static const char *const NAMES[] = {"raise", "lower", "flatten", "smooth", "paint", "erase", "dig", "build"};
    const karst_json *name = karst_json_member(dab, "tool");
    for (uint32_t i = 0; name && name->type == KARST_JSON_STRING && i < sizeof NAMES / sizeof *NAMES; i++) {
        if (strcmp(name->string, NAMES[i]) == 0) {
            *tool = (karst_tool)i;
            return KARST_OK;
        }
    }
    return cli_fail(error, QUERY_CODE_LINE,
                    "a dab needs a \"tool\": raise, lower, flatten, smooth, paint, erase, dig or build");
}

karst_status query_read_optional_number(const karst_json *object, const char *key, double *number, karst_error *error) {
    const karst_json *value = karst_json_member(object, key);
    if (value && value->type != KARST_JSON_NUMBER) {
        return cli_fail(error, QUERY_CODE_LINE, "\"%s\" must be a number", key);
    }
    *number = value ? value->number : *number;
    return KARST_OK;
}

static karst_status read_layer(const karst_terrain *terrain, const karst_json *dab, uint32_t *layer,
                               karst_error *error) {
    const karst_json *value = karst_json_member(dab, "layer");
    const uint32_t count = karst_terrain_get_info(terrain)->layer_count;
    const double index = !value                             ? 0
                         : value->type == KARST_JSON_STRING ? karst_layer_find(terrain, value->string)
                         : value->type == KARST_JSON_NUMBER ? value->number
                                                            : -1;
    if (index < 0 || index >= count || index != floor(index)) {
        return cli_fail(error, QUERY_CODE_LINE, "\"layer\" must be a layer's name, such as \"%s\", or from 0 to %u",
                        karst_layer_name(terrain, 0), count - 1);
    }
    *layer = (uint32_t)index;
    return KARST_OK;
}

karst_status query_dab(query_ground *ground, const karst_json *line, karst_error *error) {
    static const char *const KEYS[] = {"tool", "position", "radius", "softness", "strength", "layer", NULL};
    const karst_json *dab = karst_json_member(line, "dab");
    karst_dab_desc desc = karst_dab_desc_default();
    double position[3];
    if (read_tool(dab, &desc.tool, error) != KARST_OK || query_check_keys(dab, KEYS, error) != KARST_OK ||
        query_read_numbers(dab, "position", 3, position, error) != KARST_OK ||
        query_read_optional_number(dab, "radius", &desc.radius, error) != KARST_OK ||
        query_read_optional_number(dab, "softness", &desc.softness, error) != KARST_OK ||
        query_read_optional_number(dab, "strength", &desc.strength, error) != KARST_OK ||
        read_layer(ground->loaded.terrain, dab, &desc.layer, error) != KARST_OK) {
        return KARST_INVALID;
    }
    desc.position = (karst_vec3){position[0], position[1], position[2]};
    karst_status status = karst_terrain_dab(ground->loaded.terrain, &desc, error);
    status = status == KARST_OK ? query_commit(ground, error) : status;
    if (status == KARST_OK) {
        cli_print("{\"ok\":true}\n");
    }
    return status;
}

/* Brushes */

static karst_json json_number(const char *key, double number) {
    return (karst_json){.type = KARST_JSON_NUMBER, .key = key, .number = number};
}

static karst_json json_string(const char *key, const char *string) {
    return (karst_json){.type = KARST_JSON_STRING, .key = key, .string = string};
}

static karst_json json_items(karst_json_type type, const char *key, const karst_json *items, uint32_t count) {
    return (karst_json){.type = type, .key = key, .items = items, .count = count};
}

/** Reads a brush as the only one of a document with the terrain's version, grid, layers, scatter names and folder. */
static karst_status read_brush(const query_ground *ground, karst_json brush, karst_document **document,
                               karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(ground->loaded.terrain);
    const karst_document_info *own = karst_document_get_info(ground->loaded.document);
    karst_json names[KARST_MAX_LAYERS], layers[KARST_MAX_LAYERS];
    for (uint32_t i = 0; i < info->layer_count; i++) {
        names[i] = json_string("name", karst_layer_name(ground->loaded.terrain, i));
        layers[i] = json_items(KARST_JSON_OBJECT, NULL, &names[i], 1);
    }
    karst_json entry_keys[KARST_MAX_SCATTER_ENTRIES][2], entries[KARST_MAX_SCATTER_ENTRIES];
    for (uint32_t i = 0; i < own->scatter->entry_count; i++) {
        entry_keys[i][0] = json_string("name", own->scatter->entries[i].name);
        entry_keys[i][1] = json_number("density", 0);
        entries[i] = json_items(KARST_JSON_OBJECT, NULL, entry_keys[i], 2);
    }
    brush.key = NULL;
    const karst_json size[] = {json_number("width", info->width), json_number("depth", info->depth)};
    const karst_json resolution[] = {json_number(NULL, info->samples_x), json_number(NULL, info->samples_z)};
    const karst_json members[] = {json_string("format", "karst.terrain"),
                                  json_number("formatVersion", own->format_version),
                                  json_items(KARST_JSON_OBJECT, "size", size, 2),
                                  json_items(KARST_JSON_ARRAY, "resolution", resolution, 2),
                                  json_items(KARST_JSON_ARRAY, "layers", layers, info->layer_count),
                                  json_items(KARST_JSON_ARRAY, "brushes", &brush, 1),
                                  json_items(KARST_JSON_ARRAY, "scatter", entries, own->scatter->entry_count)};
    const karst_json root = json_items(KARST_JSON_OBJECT, NULL, members, sizeof members / sizeof *members);
    karst_document_source source = karst_document_source_default();
    source.root = &root;
    source.path = own->path;
    source.for_streaming = true;
    return karst_document_read(&source, document, error);
}

/** A brush names a file only if it is a stamp. */
static karst_status load_stamp(karst_document *document, karst_error *error) {
    const karst_document_file *file = karst_document_get_file(document, 0);
    if (!file) {
        return KARST_OK;
    }
    karst_image image;
    karst_bytes bytes;
    const bool is_image = karst_file_is_image(file);
    const karst_status status =
        is_image
            ? karst_image_load(file->path, KARST_MAX_SAMPLES, NULL, &image, error)
            : karst_file_read(file->path, sizeof(float) * KARST_MAX_SAMPLES * KARST_MAX_SAMPLES, NULL, &bytes, error);
    if (status != KARST_OK) {
        const karst_error cause = *error;
        snprintf(error->message, sizeof error->message, "%.400s: %.600s", file->path, cause.message);
        snprintf(error->pointer, sizeof error->pointer, "%s", file->pointer);
        return status;
    }
    return is_image ? karst_document_give_image(document, 0, &image, KARST_ADOPTED, error)
                    : karst_document_give_bytes(document, 0, bytes.data, bytes.size, KARST_ADOPTED, error);
}

/** Puts the key at fault before the message, as the line spells it. */
static void name_key(karst_error *error) {
    static const char BRUSH_POINTER[] = "/brushes/0";
    if (strncmp(error->pointer, BRUSH_POINTER, strlen(BRUSH_POINTER)) == 0) {
        const karst_error cause = *error;
        snprintf(error->message, sizeof error->message, "/addBrush%.200s: %.800s",
                 cause.pointer + strlen(BRUSH_POINTER), cause.message);
    }
}

karst_status query_add_brush(query_ground *ground, const karst_json *line, karst_error *error) {
    karst_document *document = NULL;
    karst_brush_id id = 0;
    karst_status status = read_brush(ground, *karst_json_member(line, "addBrush"), &document, error);
    status = status == KARST_OK ? load_stamp(document, error) : status;
    if (status == KARST_OK) {
        status = karst_terrain_add_brush(ground->loaded.terrain, karst_document_get_info(document)->terrain->brushes,
                                         &id, error);
    }
    karst_document_destroy(document);
    status = status == KARST_OK ? query_commit(ground, error) : status;
    if (status != KARST_OK) {
        name_key(error);
        return status;
    }
    char answer[64];
    snprintf(answer, sizeof answer, "{\"ok\":true,\"id\":%llu}\n", (unsigned long long)id);
    cli_print(answer);
    return KARST_OK;
}
