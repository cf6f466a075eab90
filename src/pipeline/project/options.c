#include "core/base/desc.h"
#include "files/disk/privacy.h"
#include "pipeline/json/reader.h"
#include "pipeline/project/project.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_project_desc, .hash_length = 8, .root = ".", .asset_root = "assets",
                     .public_path = "assets/", .manifest_file_name = "assets.manifest.json", .base = "/",
                     .validate = true)

typedef struct options_reader {
    karst_project *project;
    karst_options *options;
    karst_reporter reporter;
    const karst_node *given; /**< The options that came as JSON. */
} options_reader;

static const char *keep(options_reader *state, const char *text) {
    const char *kept = karst_arena_text(&state->project->arena, text, strlen(text));
    return kept ? kept : "";
}

static const char *keep_absolute(options_reader *state, const char *relative) {
    karst_file_path path;
    return keep(state, karst_path_tidy(&path, karst_path_join(&path, state->options->root, relative)));
}

static void refuse(options_reader *state, const char *option, const char *rule) {
    karst_report_error(&state->reporter, CODE_OPTION, 0, "", "the option %s must %s", option, rule);
}

/** NULL when the option is absent, or refused for its type. */
static const karst_node *given_as(options_reader *state, const karst_node *object, const char *option,
                                  karst_json_type type) {
    const karst_node *value = karst_node_member(object, option);
    if (value && value->type != type && value->type != KARST_JSON_NULL) {
        karst_report_error(&state->reporter, CODE_OPTION, 0, "", "the option %s must be of type %s", option,
                           karst_node_type_name(type));
    }
    return karst_node_is(value, type) ? value : NULL;
}

static const char *string_option(options_reader *state, const char *option, const char *otherwise) {
    const karst_node *value = given_as(state, state->given, option, KARST_JSON_STRING);
    return value ? value->string : otherwise ? otherwise : "";
}

static bool boolean_option(options_reader *state, const karst_node *object, const char *option, bool otherwise) {
    const karst_node *value = given_as(state, object, option, KARST_JSON_BOOLEAN);
    return value ? value->boolean : otherwise;
}

/** A path, or false, which gives "". NULL when it was not mentioned. */
static const char *file_option(options_reader *state, const char *option, const char *otherwise) {
    const karst_node *value = karst_node_member(state->given, option);
    if (karst_node_is(value, KARST_JSON_BOOLEAN) && !value->boolean) {
        return "";
    }
    value = given_as(state, state->given, option, KARST_JSON_STRING);
    return value ? value->string : otherwise;
}

static karst_json_input json_option(options_reader *state, const char *option, const char *otherwise,
                                    const char *code) {
    const karst_node *value = karst_node_member(state->given, option);
    if (karst_node_is(value, KARST_JSON_OBJECT)) {
        return (karst_json_input){.node = value};
    }
    const char *text = file_option(state, option, otherwise);
    if (!text || text[strspn(text, " \t\r\n")] != '{') {
        return (karst_json_input){.path = text && text[0] ? keep_absolute(state, text) : NULL};
    }
    karst_error error;
    if (karst_node_read(&(karst_node_source){.text = text}, code, &state->project->arena, &value, &error) != KARST_OK) {
        karst_report_error(&state->reporter, code, 0, "", "the option %s %s", option, error.message);
    }
    return (karst_json_input){.node = value};
}

const karst_node *karst_json_input_read(const karst_json_input *input, const char *code, karst_arena *arena,
                                        const karst_reporter *reporter) {
    const karst_node *root = input->node;
    const karst_node_source source = {.path = input->path, .allow_byte_order_mark = true};
    karst_error error;
    if (input->path && karst_node_read(&source, code, arena, &root, &error) != KARST_OK) {
        karst_report_error(reporter, code, error.line, "", "%s", error.message);
    } else if (root && root->type != KARST_JSON_OBJECT) {
        karst_report_error(reporter, code, root->line, "", "must hold a JSON object, but its type is %s",
                           karst_node_type_name(root->type));
        return NULL;
    }
    return root;
}

static bool has_parent_step(const char *path) {
    return strcmp(path, "..") == 0 || karst_starts_with(path, "../") || karst_ends_with(path, "/..") ||
           strstr(path, "/../");
}

static const char *with_final_slash(options_reader *state, const char *text) {
    karst_file_path path;
    return keep(state, karst_path_suffixed(&path, text, karst_ends_with(text, "/") ? "" : "/"));
}

static const char *output_path_option(options_reader *state, const char *option, const char *otherwise) {
    karst_file_path path;
    karst_path_copy(&path, string_option(state, option, otherwise));
    for (char *slash = path.text; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const char *inside = path.text + strspn(path.text, "/");
    if (!inside[0] || has_parent_step(inside)) {
        refuse(state, option, "be a path inside the output folder: not empty, and without \"..\"");
    } else if (karst_privacy_of_name(inside) == PRIVACY_EDITOR) {
        refuse(state, option, "not name the editor's private folder, .ignifx");
    }
    return keep(state, inside);
}

static void read_output_options(options_reader *state, const karst_project_desc *desc) {
    karst_options *options = state->options;
    const karst_node *length = given_as(state, state->given, "hashLength", KARST_JSON_NUMBER);
    const double digits = length ? length->number : desc->hash_length;
    if (digits < 4 || digits > DIGEST_DIGITS || (length && !karst_node_is_integer(length))) {
        refuse(state, "hashLength", "be a whole number from 4 to 64");
    } else {
        options->hash_length = (uint32_t)digits;
    }
    options->public_path = with_final_slash(state, output_path_option(state, "publicPath", desc->public_path));
    options->manifest_file_name = output_path_option(state, "manifestFileName", desc->manifest_file_name);
    options->base = with_final_slash(state, string_option(state, "base", desc->base));

    const char *scheme_end = strstr(options->base, "//");
    const char *path = scheme_end ? strchr(scheme_end + 2, '/') : options->base;
    karst_file_path served;
    karst_path_tidy(&served, karst_path_suffixed(&served, "/", path ? path + strspn(path, "/") : ""));
    karst_percent_decode(served.text);
    options->served_base = with_final_slash(state, served.text);
}

static void read_asset_root(options_reader *state, const karst_project_desc *desc) {
    karst_options *options = state->options;
    options->asset_root_as_given = keep(state, string_option(state, "assetRoot", desc->asset_root));
    if (!options->asset_root_as_given[0]) {
        refuse(state, "assetRoot", "not be empty");
    }
    options->asset_root = keep_absolute(state, options->asset_root_as_given);
    const char *inside = karst_path_within(options->asset_root, options->root);
    karst_file_path outside;
    karst_path_suffixed(&outside, options->asset_root[0] == '/' ? "@fs" : "@fs/", options->asset_root);
    options->served_root = inside && !inside[0] ? "" : with_final_slash(state, inside ? inside : outside.text);
}

/** These mean nothing without a bundler or ignifx's core, so only the JSON form has them. */
static void read_plugin_options(options_reader *state) {
    const char *scripts = string_option(state, "scripts", "src/scripts/**/*.ts");
    scripts += karst_starts_with(scripts, "./") ? 2 : 0;
    if (!scripts[0] || strcmp(scripts, "/") == 0 || has_parent_step(scripts)) {
        refuse(state, "scripts", "be a pattern inside the project: not empty, and without \"..\"");
    }
    karst_file_path path;
    state->options->scripts = keep(state, karst_path_join(&path, "/", scripts));
    state->options->allow_missing_asset_root = boolean_option(state, state->given, "allowMissingAssetRoot", false);
    const karst_node *decoders = given_as(state, state->given, "decoders", KARST_JSON_OBJECT);
    state->options->draco = boolean_option(state, decoders, "draco", true);
    state->options->meshopt = boolean_option(state, decoders, "meshopt", true);
    state->options->ktx2 = boolean_option(state, decoders, "ktx2", true);
}

static void read_settings_options(options_reader *state, const karst_project_desc *desc) {
    karst_options *options = state->options;
    const char *file = file_option(state, "settingsFile", desc->settings_file);
    options->settings_file_named = file != NULL;
    options->settings_file = file && !file[0] ? NULL : keep_absolute(state, file ? file : "ignifx.settings.json");
    options->config = json_option(state, "config", desc->config, CODE_SETTINGS);
    const karst_node *config = karst_node_member(state->given, "config");
    options->config_mentioned = desc->config || (config && config->type != KARST_JSON_NULL);
}

void karst_options_read(karst_project *project, const karst_project_desc *desc) {
    karst_options *options = &project->options;
    options_reader state = {project, options, {&project->host, &project->option_problems, ""}, NULL};
    karst_file_path path;
    options->root_as_given = keep(&state, desc->root ? desc->root : ".");
    if (karst_path_real(&path, options->root_as_given) != 0 || karst_entry_at(path.text, NULL) != ENTRY_FOLDER) {
        state.reporter.file = options->root_as_given;
        karst_report_error(&state.reporter, CODE_ASSET_ROOT, 0, "",
                           "is not a folder; name the project, which is the folder that holds assets/");
        return;
    }
    options->root = keep(&state, path.text);

    const karst_json_input given = json_option(&state, "options", desc->options, CODE_OPTION);
    const karst_reporter in_file = karst_project_reporter(project, &project->option_problems, given.path, &path);
    state.given = karst_json_input_read(&given, CODE_OPTION, &project->arena, &in_file);
    options->validate = boolean_option(&state, state.given, "validate", desc->validate);
    read_asset_root(&state, desc);
    read_output_options(&state, desc);
    read_plugin_options(&state);
    read_settings_options(&state, desc);
    const karst_json_input schemas = json_option(&state, "schemas", desc->schemas, CODE_OPTION);
    project->usable = project->option_problems.count == 0 && !project->out_of_memory;
    options->schemas = options->validate ? schemas : (karst_json_input){0};
}

/* The schemas that a project supplies: `{"scene": S, "formats": {FORMAT: S}, "settings": S}`. */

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
