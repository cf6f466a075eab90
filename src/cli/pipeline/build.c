#include "cli/pipeline/project_options.h"

static karst_status run(const cli_call *call, karst_error *error) {
    const karst_project_desc desc = cli_project_desc(call);
    karst_project *project;
    karst_status status = karst_project_open(&desc, &project, error);
    if (status != KARST_OK) {
        return status;
    }
    status = karst_project_build(project, cli_text(call, "out", NULL), error);
    if (status == KARST_OUT_OF_MEMORY) { // Any other failure is among the project's problems.
        karst_project_close(project);
        return status;
    }
    return cli_finish_project(call, project, error);
}

const cli_command cli_build = {
    .summary = "Validate a project, then write its hashed assets and manifest",
    .operands = "[PROJECT]",
    .max_operands = 1,
    .options = (const cli_option[]){{"out", CLI_TEXT, "DIR", "The output folder, from the current one",
                                     .required = true, .letter = 'o'},
                                    CLI_REPORT_OPTIONS,
                                    CLI_PROJECT_OPTIONS,
                                    {0}},
    .details =
        "A build that fails leaves the previous output usable. Files that earlier builds wrote and this one does\n"
        "not need are removed, and no others.\n\n" CLI_PROJECT_DETAILS,
    .example = "karst build island --out dist --base /my-game/",
    .run = run,
};
