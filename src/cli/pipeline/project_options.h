/** What check, build and dev share: the project's options, and printing its problems. */
#ifndef KARST_CLI_PIPELINE_PROJECT_OPTIONS_H
#define KARST_CLI_PIPELINE_PROJECT_OPTIONS_H

#include "cli/command.h"
#include "karst/project.h"

// clang-format off
#define CLI_PROJECT_OPTIONS \
    {"asset-root", CLI_TEXT, "DIR", .help = "The folder to scan (default assets)"}, \
    {"base", CLI_TEXT, "URL", .help = "What every URL starts with (default /)"}, \
    {"public-path", CLI_TEXT, "DIR", .help = "Where assets go in the output (default assets/)"}, \
    {"manifest-file-name", CLI_TEXT, "NAME", .help = "Default assets.manifest.json"}, \
    {"hash-length", CLI_NUMBER, "N", .help = "Digits of SHA-256 in a built name, 4 to 64 (default 8)"}, \
    {"settings-file", CLI_TEXT, "FILE", .help = "Default ignifx.settings.json, if it exists"}, \
    {"no-settings", CLI_FLAG, .help = "Read no settings file"}, \
    {"config", CLI_TEXT, "JSON", .help = "Sections that replace those of the settings"}, \
    {"no-config", CLI_FLAG, .help = "Say nothing of ignifx.config.ts"}, \
    {"schemas", CLI_TEXT, "JSON", .help = "JSON Schemas, under \"scene\", \"formats\" and \"settings\""}, \
    {"no-validate", CLI_FLAG, .help = "Do not check the contents of assets"}, \
    {"options", CLI_TEXT, "JSON", .help = "The Vite plugin's options, in place of these flags"}

#define CLI_REPORT_OPTIONS \
    {"json", CLI_FLAG, .help = "Print the problems as JSON"}, \
    {"report", CLI_FLAG, .help = "The same, with the options, settings, assets and manifest"}
// clang-format on

#define CLI_PROJECT_DETAILS                                                                                            \
    "PROJECT is the folder that holds assets/, by default the current one. Paths in options count from it.\n"          \
    "JSON is a file, or the text of an object."

karst_project_desc cli_project_desc(const cli_call *call);

/** To standard error, and then their count. */
void cli_print_problems(const karst_project *project);

/** To standard output, with nothing after it. */
karst_status cli_print_project_json(const cli_call *call, karst_project *project, karst_project_json what,
                                    karst_error *error);

/**
 * Prints the outcome as --json and --report ask, and closes the project. When there are errors it fails, with
 * nothing more to say.
 */
karst_status cli_finish_project(const cli_call *call, karst_project *project, karst_error *error);

#endif
