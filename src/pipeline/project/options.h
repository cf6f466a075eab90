/** A project's options, checked and made regular. */
#ifndef KARST_PIPELINE_PROJECT_OPTIONS_H
#define KARST_PIPELINE_PROJECT_OPTIONS_H

#include "pipeline/schema/schema.h"

/** JSON that was given as a file, or in place. With neither it is absent. */
typedef struct karst_json_input {
    const char *path;
    const karst_node *node;
} karst_json_input;

/** Paths on disk are absolute. */
typedef struct karst_options {
    const char *root, *root_as_given; /**< The first has no links in it. */
    const char *asset_root, *asset_root_as_given;
    const char *public_path; /**< Ends with a slash. */
    const char *manifest_file_name;
    const char *base;        /**< Ends with a slash. */
    const char *served_base; /**< The path that `base` has on the dev server, decoded. */
    const char *served_root; /**< What follows `base` in an asset's development URL: empty, or ending with a slash. */
    const char *scripts;
    uint32_t hash_length;
    bool validate;
    bool allow_missing_asset_root; /**< In a build; anything else only warns of it. */
    bool draco, meshopt, ktx2;

    const char *settings_file; /**< NULL for none. */
    bool settings_file_named;
    karst_json_input config;
    bool config_mentioned; /**< It was given, or turned off. */

    karst_json_input schemas; /**< Absent without `validate`. What follows is compiled from it. */
    const karst_node *schema_formats;
    const karst_schema **format_schemas; /**< One for each member of `schema_formats`; NULL where it is broken. */
    const karst_schema *scene_schema, *settings_schema;
} karst_options;

/** Fills the project's options, and says in `usable` whether the assets can be looked at. */
void karst_options_read(karst_project *project, const karst_project_desc *desc);

/** Reads `input` if it is a file, and gives its object. Reports with `code`, and gives NULL, when it is none. */
const karst_node *karst_json_input_read(const karst_json_input *input, const char *code, karst_arena *arena,
                                        const karst_reporter *reporter);

/** In place of any that were compiled before. */
void karst_options_compile_schemas(karst_project *project);
const karst_schema *karst_options_schema_for(const karst_options *options, const char *format);

#endif
