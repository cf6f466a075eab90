#include "cli/pipeline/project_options.h"

static karst_status run(const cli_call *call, karst_error *error) {
    const karst_project_desc desc = cli_project_desc(call);
    karst_project *project;
    const karst_status status = karst_project_open(&desc, &project, error);
    return status == KARST_OK ? cli_finish_project(call, project, error) : status;
}

const cli_command cli_check = {
    .summary = "Validate a project's assets and settings",
    .operands = "[PROJECT]",
    .max_operands = 1,
    .options = (const cli_option[]){CLI_REPORT_OPTIONS, CLI_PROJECT_OPTIONS, {0}},
    .details = "Checks sidecars, JSON, shaders, terrains and the files that they name, and lists every problem.\n"
               "Any error makes the status 1.\n\n" CLI_PROJECT_DETAILS,
    .example = "karst check island --json",
    .run = run,
};
