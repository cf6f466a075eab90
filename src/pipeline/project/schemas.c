/** The schemas that a project supplies: `{"scene": S, "formats": {FORMAT: S}, "settings": S}`. */
#include "pipeline/project/project.h"

#include <string.h>

static void compile_formats(karst_project *project, const karst_trail *trail, const karst_reporter *reporter) {
    const karst_node *formats = trail->node;
    if (formats->type != KARST_JSON_OBJECT) {
        karst_report_error(reporter, CODE_OPTION, formats->line, "/formats",
                           "must be an object with a schema for each format");
        return;
    }
    const karst_schema **schemas =
        karst_arena_allocate(&project->schema_arena, formats->count, sizeof(const karst_schema *));
    for (uint32_t i = 0; schemas && i < formats->count; i++) {
        schemas[i] = karst_schema_compile(&(karst_trail){trail, &formats->items[i]}, &project->schema_arena, reporter);
    }
    project->options.format_schemas = schemas;
    project->options.schema_formats = schemas ? formats : NULL;
}

void karst_options_compile_schemas(karst_project *project) {
    karst_options *options = &project->options;
    const karst_json_input *input = &options->schemas;
    options->scene_schema = options->settings_schema = NULL;
    options->schema_formats = NULL;
    karst_arena_release(&project->schema_arena);
    karst_problems_release(&project->host, &project->schema_problems);

    karst_file_path name;
    const karst_reporter reporter = karst_project_reporter(project, &project->schema_problems, input->path, &name);
    const karst_trail root = {.node = karst_json_input_read(input, CODE_OPTION, &project->schema_arena, &reporter)};
    for (uint32_t i = 0; root.node && i < root.node->count; i++) {
        const karst_trail trail = {&root, &root.node->items[i]};
        karst_pointer pointer;
        if (strcmp(trail.node->key, "scene") == 0) {
            options->scene_schema = karst_schema_compile(&trail, &project->schema_arena, &reporter);
        } else if (strcmp(trail.node->key, "settings") == 0) {
            options->settings_schema = karst_schema_compile(&trail, &project->schema_arena, &reporter);
        } else if (strcmp(trail.node->key, "formats") == 0) {
            compile_formats(project, &trail, &reporter);
        } else {
            karst_report_warning(&reporter, CODE_OPTION, trail.node->line, karst_trail_pointer(&trail, &pointer),
                                 "has no effect; schemas go under \"scene\", \"formats\" and \"settings\"");
        }
    }
}

const karst_schema *karst_options_schema_for(const karst_options *options, const char *format) {
    const karst_node *listed = karst_node_member(options->schema_formats, format);
    if (listed) {
        return options->format_schemas[listed - options->schema_formats->items];
    }
    return strcmp(format, "ignifx.scene") == 0 ? options->scene_schema : NULL;
}
