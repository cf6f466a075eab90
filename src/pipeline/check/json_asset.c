/** A JSON asset's syntax, its format header, and its schema. */
#include "pipeline/check/check.h"
#include "pipeline/json/reader.h"
#include "pipeline/project/names.h"

#include <string.h>

enum { MOST_KEPT_BYTES = 256 << 10 };

static bool is_terrain_format(const char *format) {
    return format && (strcmp(format, "ignifx.terrain") == 0 || strcmp(format, "karst.terrain") == 0);
}

/** Gives the format, or NULL when there is no usable header. */
static const char *check_header(const karst_asset *asset, const karst_node *root, const karst_reporter *reporter) {
    const karst_node *format = karst_node_member(root, "format"), *version = karst_node_member(root, "formatVersion");
    const char *conventional = karst_conventional_format(asset->address);
    if (!format && !version) {
        if (conventional && karst_ends_with(asset->address, ".json")) {
            karst_report_error(
                reporter, CODE_HEADER, root->line, "",
                "has no format header; it must be an object with \"format\": \"%s\", \"formatVersion\": 1",
                conventional);
        }
    } else if (!format || format->type != KARST_JSON_STRING || !format->string[0]) {
        karst_report_error(reporter, CODE_HEADER, (format ? format : root)->line, "/format",
                           "\"format\" must be a string that is not empty");
    } else if (!version || !karst_node_is_integer(version) || version->number < 1) {
        karst_report_error(reporter, CODE_HEADER, (version ? version : root)->line, "/formatVersion",
                           "\"formatVersion\" must be a whole number from 1");
    } else {
        return format->string;
    }
    return NULL;
}

/** A misspelt format must not let a file escape the schema that its name calls for. */
static const karst_schema *choose_schema(const karst_project *project, const karst_asset *asset,
                                         const karst_node *format, const karst_reporter *reporter) {
    const karst_schema *schema = karst_options_schema_for(&project->options, format->string);
    const char *conventional = karst_conventional_format(asset->address);
    if (schema || !conventional || asset->is_terrain || strcmp(format->string, conventional) == 0) {
        return schema;
    }
    schema = karst_options_schema_for(&project->options, conventional);
    (schema ? karst_report_error : karst_report_warning)(reporter, CODE_HEADER, format->line, "/format",
                                                         "is \"%s\", but a file of this name should say \"%s\"",
                                                         format->string, conventional);
    return schema;
}

static karst_status check_source(const karst_project *project, karst_asset *asset, karst_node_source *source,
                                 const karst_reporter *reporter, karst_arena *arena, karst_error *error) {
    source->kept_keys = (const char *const[]){"format", "formatVersion", NULL};
    source->kept_depth = 1;
    const karst_node *root;
    const karst_status status = karst_node_read(source, CODE_JSON, arena, &root, error);
    source->kept_keys = NULL;
    KARST_TRY(status);
    const char *format = check_header(asset, root, reporter);
    const bool headless = root->type == KARST_JSON_OBJECT && root->count == 0;
    asset->is_terrain = is_terrain_format(format) || (strcmp(asset->type, "terrain") == 0 && (format || headless));
    const karst_schema *schema =
        format ? choose_schema(project, asset, karst_node_member(root, "format"), reporter) : NULL;
    source->most_kept = MOST_KEPT_BYTES;
    return schema ? karst_schema_validate_source(schema, source, CODE_VIOLATION, reporter, error) : KARST_OK;
}

void karst_check_json(const karst_project *project, karst_asset *asset, const karst_reporter *reporter) {
    karst_node_source source = {.path = asset->path};
    karst_arena arena = {.host = &project->host};
    karst_bytes text = {0};
    karst_error error;
    karst_status status = KARST_OK;
    if (strcmp(asset->type, "terrain") == 0) { // The one kind that may hold comments.
        status = karst_file_read(asset->path, KARST_MAX_DOCUMENT_BYTES, &project->host, &text, &error);
        source = (karst_node_source){.text = (const char *)text.data};
        karst_json_blank((char *)text.data, text.size);
    }
    if (status != KARST_OK || check_source(project, asset, &source, reporter, &arena, &error) != KARST_OK) {
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
    }
    karst_bytes_release(&text, &project->host);
    karst_arena_release(&arena);
}
