#include "cli/pipeline/project_options.h"

#include "cli/terminal.h"

#include <math.h>
#include <stdio.h>

karst_project_desc cli_project_desc(const cli_call *call) {
    karst_project_desc desc = karst_project_desc_default();
    desc.root = call->operand_count > 0 ? call->operands[0] : desc.root;
    desc.asset_root = cli_text(call, "asset-root", desc.asset_root);
    desc.base = cli_text(call, "base", desc.base);
    desc.public_path = cli_text(call, "public-path", desc.public_path);
    desc.manifest_file_name = cli_text(call, "manifest-file-name", desc.manifest_file_name);
    // The library checks the range, so a value that is not valid is passed as 0, which it refuses.
    const double digits = cli_number(call, "hash-length", desc.hash_length);
    desc.hash_length = digits == floor(digits) && digits >= 0 && digits <= UINT32_MAX ? (uint32_t)digits : 0;
    desc.settings_file = cli_given(call, "no-settings") ? "" : cli_text(call, "settings-file", NULL);
    desc.config = cli_given(call, "no-config") ? "" : cli_text(call, "config", NULL);
    desc.schemas = cli_text(call, "schemas", NULL);
    desc.options = cli_text(call, "options", NULL);
    desc.validate = !cli_given(call, "no-validate");
    desc.host = call->host;
    return desc;
}

void cli_print_problems(const karst_project *project) {
    const karst_project_info *info = karst_project_get_info(project);
    cli_end_progress();
    const karst_problem *problem;
    for (size_t i = 0; (problem = karst_project_get_problem(project, i)); i++) {
        (problem->severity == KARST_SEVERITY_ERROR ? cli_print_error : cli_print_warning)(&problem->error);
    }
    if (info->error_count + info->warning_count > 0) {
        fprintf(stderr, "%zu error%s, %zu warning%s\n", info->error_count, info->error_count == 1 ? "" : "s",
                info->warning_count, info->warning_count == 1 ? "" : "s");
    }
}

karst_status cli_print_project_json(const cli_call *call, karst_project *project, karst_project_json what,
                                    karst_error *error) {
    karst_bytes json;
    const karst_status status = karst_project_write_json(project, what, &json, error);
    if (status == KARST_OK) {
        fwrite(json.data, 1, json.size, stdout);
        karst_bytes_release(&json, call->host);
    }
    return status;
}

karst_status cli_finish_project(const cli_call *call, karst_project *project, karst_error *error) {
    const karst_project_info *info = karst_project_get_info(project);
    const bool as_json = cli_given(call, "json") || cli_given(call, "report");
    karst_status status = KARST_OK;
    if (as_json) {
        const karst_project_json what = cli_given(call, "report") ? KARST_PROJECT_REPORT : KARST_PROJECT_PROBLEMS;
        status = cli_print_project_json(call, project, what, error);
        putchar('\n');
    } else {
        cli_print_problems(project);
    }
    if (status == KARST_OK && info->error_count > 0) {
        status = cli_fail(error, "", "%s", "");
    } else if (!as_json) {
        const char *folder = cli_text(call, "out", NULL);
        printf("%s %zu asset%s (%.1f MB)%s%s\n", folder ? "Built" : "Checked", info->asset_count,
               info->asset_count == 1 ? "" : "s", (double)info->bytes / 1e6, folder ? " into " : "",
               folder ? folder : "");
    }
    karst_project_close(project);
    return status;
}
