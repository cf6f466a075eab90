/** The settings file, with the config laid over it a whole section at a time. */
#include "pipeline/json/writer.h"
#include "pipeline/project/project.h"

#include <stdlib.h>
#include <string.h>

#define GIVE_IT_AS_JSON "running it takes the Vite plugin, or give its value as JSON with --config"

const char *const karst_config_names[] = {"ignifx.config.ts", "ignifx.config.mts", "ignifx.config.js",
                                          "ignifx.config.mjs", NULL};

/** The settings file, or the config. */
typedef struct settings_source {
    const karst_node *root; /**< NULL when it is absent or broken. */
    karst_reporter reporter;
    karst_file_path name;
} settings_source;

static void mention_code_config(karst_project *project) {
    for (const char *const *name = karst_config_names; *name; name++) {
        karst_file_path path, shown;
        if (karst_entry_behind(karst_path_join(&path, project->options.root, *name), NULL) == ENTRY_FILE) {
            const karst_reporter reporter =
                karst_project_reporter(project, &project->settings_problems, path.text, &shown);
            karst_report_warning(&reporter, CODE_CONFIG_IS_CODE, 0, "",
                                 "is left out of the settings: " GIVE_IT_AS_JSON);
            return;
        }
    }
}

static bool is_code(const char *path) {
    for (const char *const *name = karst_config_names; *name; name++) {
        if (karst_path_ends_with(path, strrchr(*name, '.'))) {
            return true;
        }
    }
    return false;
}

static void read_source(karst_project *project, const karst_json_input *input, karst_arena *arena,
                        settings_source *read) {
    read->reporter = karst_project_reporter(project, &project->settings_problems, input->path, &read->name);
    read->root = NULL;
    if (input->path && is_code(input->path)) {
        karst_report_error(&read->reporter, CODE_SETTINGS, 0, "", "is code: " GIVE_IT_AS_JSON);
    } else {
        read->root = karst_json_input_read(input, CODE_SETTINGS, arena, &read->reporter);
    }
}

static void warn_of_section(const settings_source *in, const karst_node *section, const char *complaint) {
    karst_pointer pointer;
    karst_trail_pointer(&(karst_trail){&(karst_trail){.node = in->root}, section}, &pointer);
    karst_report_warning(&in->reporter, CODE_SETTINGS, section->line, pointer.text, "the section \"%s\" %s",
                         section->key, complaint);
}

static int compare_sections(const void *a, const void *b) {
    return strcmp(((const karst_node *)a)->key, ((const karst_node *)b)->key);
}

/** `scratch` has room for the config's sections. */
static void warn_of_overridden(const settings_source *data, const karst_node *config, karst_node *scratch) {
    memcpy(scratch, config->items, config->count * sizeof *scratch);
    qsort(scratch, config->count, sizeof *scratch, compare_sections);
    for (uint32_t i = 0; i < data->root->count; i++) {
        const karst_node *section = &data->root->items[i];
        const karst_node *other = bsearch(section, scratch, config->count, sizeof *scratch, compare_sections);
        if (other && !karst_nodes_equal(other, section)) {
            warn_of_section(data, section, "has no effect, as the config has one too; remove one of them");
        }
    }
}

static karst_node merge(const settings_source *data, const settings_source *config, karst_arena *arena) {
    const uint32_t counts[] = {data->root ? data->root->count : 0, config->root ? config->root->count : 0};
    karst_node *sections = karst_arena_allocate(arena, (size_t)counts[0] + counts[1], sizeof *sections);
    if (!sections) {
        return (karst_node){.type = KARST_JSON_OBJECT};
    }
    if (counts[0] > 0 && counts[1] > 0) {
        warn_of_overridden(data, config->root, sections);
    }
    for (uint32_t i = 0; i < counts[0]; i++) {
        sections[i] = data->root->items[i];
    }
    for (uint32_t i = 0; i < counts[1]; i++) {
        sections[counts[0] + i] = config->root->items[i];
    }
    const uint32_t count = karst_node_order_members(sections, counts[0] + counts[1]);
    return (karst_node){.type = KARST_JSON_OBJECT, .count = count, .items = sections};
}

/** The source of the value at a JSON pointer into the merged settings. */
static const settings_source *origin_of(const char *pointer, const settings_source *data,
                                        const settings_source *config) {
    for (uint32_t i = 0; config->root && i < config->root->count; i++) {
        karst_pointer section;
        karst_trail_pointer(&(karst_trail){&(karst_trail){.node = config->root}, &config->root->items[i]}, &section);
        if (karst_path_within(pointer, section.text)) {
            return config;
        }
    }
    return data->root || !config->root ? data : config;
}

static void validate(const karst_project *project, const karst_node *merged, const settings_source *data,
                     const settings_source *config) {
    const karst_schema *schema = project->options.settings_schema;
    karst_problems violations = {0};
    karst_schema_validate(schema, merged, CODE_SETTINGS, &(karst_reporter){&project->host, &violations, ""});
    for (size_t i = 0; i < violations.count; i++) {
        const karst_error *violation = &violations.items[i].error;
        karst_report(&origin_of(violation->pointer, data, config)->reporter, KARST_SEVERITY_ERROR, violation);
    }
    karst_problems_release(&project->host, &violations);

    const bool refuses_unlisted = schema->additional && schema->additional->never;
    for (uint32_t i = 0; schema->property_names && !refuses_unlisted && i < merged->count; i++) {
        const karst_node *section = &merged->items[i];
        if (!karst_node_member(schema->property_names, section->key)) {
            warn_of_section(karst_node_member(config->root, section->key) ? config : data, section,
                            "is not in the schema; check its spelling, or generate the schema again");
        }
    }
}

static bool adopt(karst_project *project, const karst_node *merged) {
    karst_text text = {.host = &project->host};
    karst_write_node(&text, merged, ON_ONE_LINE);
    const bool changed = strcmp(karst_text_string(&text), project->settings ? project->settings : "{}") != 0;
    karst_release(&project->host, project->settings);
    project->settings = karst_text_take(&text);
    return changed;
}

bool karst_project_load_settings(karst_project *project) {
    const karst_options *options = &project->options;
    karst_problems_release(&project->host, &project->settings_problems);
    if (!options->config_mentioned) {
        mention_code_config(project);
    }
    const bool has_file = options->settings_file && (options->settings_file_named ||
                                                     karst_entry_at(options->settings_file, NULL) != ENTRY_MISSING);
    karst_arena arena = {.host = &project->host};
    settings_source data, config;
    read_source(project, &(karst_json_input){.path = has_file ? options->settings_file : NULL}, &arena, &data);
    read_source(project, &options->config, &arena, &config);
    const karst_node merged = merge(&data, &config, &arena);
    if (options->settings_schema && !karst_problems_have_error(&project->settings_problems)) {
        validate(project, &merged, &data, &config);
    }
    const bool changed = !karst_problems_have_error(&project->settings_problems) && adopt(project, &merged);
    karst_arena_release(&arena);
    return changed;
}
