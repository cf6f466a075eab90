#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/detail/settings.h"
#include "core/document/format/migrate.h"
#include "core/document/json/text.h"
#include "core/document/reader.h"
#include "core/document/sections/sections.h"
#include "core/layers/rules.h"
#include "core/noise/noise.h"
#include "core/scatter/scatter.h"
#include "core/terrain/start.h"
#include "core/tile/check.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_document_source, 0)

static karst_status read_format(karst_document *document, const document_value *root, karst_error *error) {
    static const char *const formats[] = {"karst.terrain", "ignifx.terrain", NULL};
    static const document_key format_key = {.name = "format", .kind = KEY_CHOICE, .choices = formats};
    if (root->json->type != KARST_JSON_OBJECT) {
        return KARST_FAIL_EXPECTED(error, root, "a JSON object, in { }");
    }
    const document_value format = document_member(root, "format"), version = document_member(root, "formatVersion");
    document->info.format = KARST_FORMAT_IGNIFX;
    if (format.json) {
        KARST_TRY(karst_read_plain(document, &format, &format_key, &document->info.format, error));
    }
    const double number = !version.json ? 1 : version.json->type == KARST_JSON_NUMBER ? version.json->number : 0;
    if (number != 1 && (number != 2 || document_is_ignifx(document))) {
        return KARST_FAIL_EXPECTED(error, &version,
                                   document_is_ignifx(document)
                                       ? "1 in an ignifx.terrain (version 2 needs \"format\": \"karst.terrain\")"
                                       : "1 or 2, the versions that Karst " KARST_VERSION " reads");
    }
    document->info.format_version = (uint32_t)number;
    document->flip_heightmap = document_starts_north(document);
    if (document_is_ignifx(document)) {
        document->terrain.ignifx_edges = true;
        document->terrain.surface = KARST_SURFACE_BILINEAR;
    }
    return KARST_OK;
}

static void warn_of_extra(const karst_document *document, uint32_t line, const char *what) {
    if (line > 0 && document_is_ignifx(document)) {
        karst_error warning;
        KARST_SET_IN_FILE(&warning, document->info.path, line, KARST_OK, KARST_CODE_IGNORED,
                          "ignifx itself refuses %s; remove them, or set \"format\": \"karst.terrain\"", what);
        karst_warn(&document->host, &warning);
    }
}

/** Version 1 and ignifx keep the last value, so there it is only a warning. */
static karst_status check_repeated_keys(const karst_document *document, karst_error *error) {
    json_key key;
    if (!document->text || !karst_json_find_repeated_key(document->text, document->text_size, &key)) {
        return KARST_OK;
    }
    const bool is_refused = document->info.format_version > 1;
    karst_error warning, *problem = is_refused ? error : &warning;
    KARST_SET_IN_FILE(problem, document->info.path, json_line_at(document->text, key.start),
                      is_refused ? KARST_INVALID : KARST_OK, is_refused ? KARST_CODE_DOCUMENT : KARST_CODE_IGNORED,
                      "this object has %.*s twice, and the first is lost; join the two, or remove one", (int)key.length,
                      document->text + key.start);
    if (is_refused) {
        return KARST_INVALID;
    }
    karst_warn(&document->host, &warning);
    return KARST_OK;
}

static const char *name_from_path(karst_document *document, const char *path) {
    const char *name = karst_path_name(path);
    size_t length = strlen(name);
    if (karst_path_ends_with(name, ".terrain.json")) {
        length -= strlen(".terrain.json");
    }
    return karst_arena_text(&document->arena, name, length);
}

static karst_status read_keys(karst_document *document, const karst_document_source *source, karst_error *error) {
    karst_arena migrated = {.host = &document->host};
    karst_json json = *source->root;
    const document_value root = {.json = &json};
    const bool is_old = !document_is_ignifx(document) && document->info.format_version == 1;
    karst_status status = is_old ? karst_migrate_version1(document, &json, &migrated, error) : KARST_OK;
    if (status == KARST_OK) {
        status = karst_read_section(document, &root, &karst_root_section, document, error);
    }
    if (status == KARST_INVALID && error && source->on_error) {
        karst_document_locate(document, error);
        source->on_error(source->user, error);
        karst_report_other_errors(document, &root, source, error);
    }
    karst_arena_release(&migrated);
    return status;
}

static karst_status read_source(karst_document *document, const karst_document_source *source, karst_error *error) {
    const char *path = source->path ? source->path : "";
    document->info.path = karst_arena_text(&document->arena, path, strlen(path));
    document->info.name = name_from_path(document, path);
    document->text = source->text ? karst_arena_text(&document->arena, source->text, source->text_size) : NULL;
    document->text_size = source->text_size;
    if (!document->info.path || !document->info.name || (source->text && !document->text) ||
        !karst_document_place_sculpt(document)) {
        return KARST_FAIL_MEMORY(error);
    }
    const document_value root = {.json = source->root};
    KARST_TRY(read_format(document, &root, error));
    warn_of_extra(document, source->extras.comment_line, "comments");
    warn_of_extra(document, source->extras.trailing_comma_line, "trailing commas");
    KARST_TRY(check_repeated_keys(document, error));
    return read_keys(document, source, error);
}

karst_status karst_document_read(const karst_document_source *given, karst_document **result, karst_error *error) {
    karst_document_source source;
    KARST_TRY(KARST_READ_DESC(karst_document_source, &source, given, error));
    if (!result || !source.root) {
        return KARST_FAIL_ARGUMENT(error, "karst_document_read needs a root value, and a place for the document");
    }
    *result = NULL;
    karst_host host;
    KARST_TRY(karst_host_read(&host, source.host, error));
    karst_document *document = karst_allocate_zeroed(&host, 1, sizeof *document);
    if (!document) {
        return KARST_FAIL_MEMORY(error);
    }
    document->host = host;
    document->arena.host = &document->host;
    karst_document_set_defaults(document);
    document->for_streaming = source.for_streaming;
    const karst_status status = read_source(document, &source, error);
    if (status == KARST_OK) {
        *result = document;
    } else {
        karst_document_locate(document, error);
        karst_document_destroy(document);
    }
    return status;
}

void karst_document_destroy(karst_document *document) {
    if (document) {
        const karst_host host = document->host;
        for (uint32_t i = 0; i < document->info.file_count; i++) {
            karst_document_empty_slot(document, document->slots[i]);
        }
        karst_release(&host, (const void *)document->slots);
        karst_release(&host, document->terrain.heights);
        karst_release(&host, document->adopted_sculpt);
        karst_arena_release(&document->arena);
        karst_release(&host, document);
    }
}

const karst_document_info *karst_document_get_info(const karst_document *document) {
    return &document->info;
}

uint32_t karst_document_line(const karst_document *document, const char *pointer) {
    return document->text ? karst_json_line(document->text, document->text_size, pointer) : 0;
}

void karst_document_locate(const karst_document *document, karst_error *error) {
    if (error && !error->file[0]) {
        const bool has_place = error->pointer[0] || error->status == KARST_INVALID;
        karst_error_set_file(error, document->info.path, has_place ? karst_document_line(document, error->pointer) : 0);
    }
}

static karst_status check_files_are_given(const karst_document *document, karst_error *error) {
    for (uint32_t i = 0; i < document->info.file_count; i++) {
        const karst_document_file *file = &document->slots[i]->file;
        const bool has_reader = file->role == KARST_FILE_HEIGHTMAP && document->terrain.read_heights;
        if (!file->given && !has_reader && !karst_file_is_for_drawing(file)) {
            const karst_status status = KARST_FAIL_ARGUMENT(error, "%s has not been given to the document", file->path);
            karst_error_set_pointer(error, "%s", file->pointer);
            return status;
        }
    }
    return KARST_OK;
}

static karst_status check_recipe(const karst_document *document, karst_arena *arena, karst_error *error) {
    const karst_terrain_desc *desc = &document->terrain;
    KARST_TRY(karst_terrain_check(desc, document_max_samples(document), error));
    karst_rules rules = {0};
    KARST_TRY(karst_rules_compile(&rules, desc, false, arena, error));
    karst_terrain_info grid = karst_terrain_describe(desc);
    grid.streamed = document->for_streaming;
    KARST_TRY(karst_scatter_check(&document->scatter, &grid, error));
    karst_noise_desc noise;
    return karst_noise_read(&noise, desc->noise, karst_detail_of(desc).source, error);
}

karst_status karst_document_check_recipe(const karst_document *document, karst_error *error) {
    karst_arena arena = {.host = &document->host};
    const karst_status status = check_recipe(document, &arena, error);
    karst_arena_release(&arena);
    if (status != KARST_OK) {
        karst_document_locate(document, error);
    }
    return status;
}

karst_status karst_document_check(const karst_document *document, karst_error *error) {
    const karst_status status = check_files_are_given(document, error);
    if (status != KARST_OK) {
        karst_document_locate(document, error);
        return status;
    }
    return karst_document_check_recipe(document, error);
}

karst_status karst_document_build(const karst_document *document, karst_terrain **terrain, karst_error *error) {
    if (!document || !terrain) {
        return KARST_FAIL_ARGUMENT(error, "karst_document_build needs a document, and a place for the terrain");
    }
    *terrain = NULL;
    karst_status status = check_files_are_given(document, error);
    if (status == KARST_OK) {
        status = karst_terrain_open_whole(&document->terrain, DESC_WARNINGS_GIVEN, terrain, error);
    }
    if (status != KARST_OK) {
        karst_document_locate(document, error);
    }
    return status;
}

karst_status karst_document_stream(const karst_document *document, const karst_world_desc *given, karst_world **world,
                                   karst_error *error) {
    if (!document || !world) {
        return KARST_FAIL_ARGUMENT(error, "karst_document_stream needs a document, and a place for the world");
    }
    *world = NULL;
    karst_world_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_world_desc, &desc, given, error));
    desc.terrain = &document->terrain;
    karst_status status = check_files_are_given(document, error);
    if (status == KARST_OK) {
        status = karst_terrain_open_streamed(&desc, DESC_WARNINGS_GIVEN, world, error);
    } else if (desc.close) {
        desc.close(desc.user);
    }
    if (status != KARST_OK) {
        karst_document_locate(document, error);
    }
    return status;
}
