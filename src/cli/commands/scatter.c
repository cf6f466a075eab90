#include "karst/scatter.h"
#include "cli/command.h"
#include "cli/json_output.h"
#include "cli/terminal.h"
#include "karst/files.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool print_instance(void *user, const karst_instance *instance) {
    const karst_scatter_entry *entry = user;
    fputs("{\"name\":", stdout);
    cli_print_json_string(entry->name);
    fputs(",\"position\":", stdout);
    cli_print_json_vector(instance->position);
    fputs(",\"yaw\":", stdout);
    cli_print_json_number(instance->yaw);
    fputs(",\"scale\":", stdout);
    cli_print_json_number(instance->scale);
    if (entry->align_to_normal) {
        fputs(",\"up\":", stdout);
        cli_print_json_vector(instance->up);
    }
    fputs("}\n", stdout);
    return !ferror(stdout) && !cli_interrupted();
}

static void print_count(const char *name, uint64_t count) {
    fputs("{\"name\":", stdout);
    cli_print_json_string(name);
    printf(",\"count\":%llu}\n", (unsigned long long)count);
}

static karst_status list(const cli_call *call, const karst_scatter *scatter, karst_error *error) {
    static const double EVERYWHERE[] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const double *region = cli_given(call, "region") ? cli_numbers(call, "region") : EVERYWHERE;
    const char *name = cli_text(call, "name", NULL);
    const bool counts = cli_given(call, "count");
    bool found = !name;
    cli_end_progress();
    for (uint32_t i = 0; karst_scatter_get_info(scatter, i); i++) {
        karst_scatter_entry entry = *karst_scatter_get_info(scatter, i)->entry;
        if (name && strcmp(name, entry.name) != 0) {
            continue;
        }
        found = true;
        const uint64_t count =
            karst_scatter_visit(scatter, i, (karst_vec2){region[0], region[1]}, (karst_vec2){region[2], region[3]},
                                counts ? NULL : print_instance, &entry);
        if (cli_interrupted()) {
            return cli_fail(error, "KST-0004", "cancelled");
        }
        if (counts) {
            print_count(entry.name, count);
        }
    }
    if (!name && !karst_scatter_get_info(scatter, 0) && call->host->warn) {
        karst_error warning;
        cli_fail(&warning, CLI_CODE_USAGE, "the document has no \"scatter\" entries, so there is nothing to list");
        call->host->warn(call->host->user, &warning);
    }
    return found ? KARST_OK : cli_fail(error, CLI_CODE_USAGE, "no entry is called \"%s\"; --count lists them", name);
}

/** Meshes are read too, so that a list is never given for a document that cannot be drawn. */
static bool wants_file(void *user, const karst_document_file *file) {
    (void)user;
    return file->role == KARST_FILE_MODEL || !karst_file_is_for_drawing(file);
}

static karst_status run(const cli_call *call, karst_error *error) {
    karst_load_options loading = karst_load_options_default();
    loading.host = call->host;
    loading.wants = wants_file;
    karst_document *document = NULL;
    karst_terrain *terrain = NULL;
    karst_scatter *scatter = NULL;
    karst_status status = karst_document_load(call->operands[0], &loading, &document, error);
    status = status == KARST_OK ? karst_document_build(document, &terrain, error) : status;
    if (status == KARST_OK) {
        status = karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, error);
        if (status != KARST_OK) {
            karst_document_locate(document, error);
        }
    }
    status = status == KARST_OK ? list(call, scatter, error) : status;
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
    return status;
}

static const cli_option options[] = {
    {"region", CLI_NUMBER, "X0,Z0,X1,Z1", .help = "Only within this rectangle, in metres"},
    {"name", CLI_TEXT, "NAME", .help = "Only this entry"},
    {"count", CLI_FLAG, .help = "One line for each entry, with its name and count"},
    {0}};

const cli_command cli_scatter = {
    .summary = "List every tree, rock and tuft of grass",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = "Each line is JSON: name, position, yaw in degrees clockwise from above, and scale. An entry that is\n"
               "aligned to the ground also has up. Grass can run to millions of lines.",
    .example = "karst scatter island.terrain.json --name pines --region -100,-100,100,100",
    .run = run};
