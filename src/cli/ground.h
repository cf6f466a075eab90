/** What a command's DOC names: a document, built whole, or a baked world. */
#ifndef KARST_CLI_GROUND_H
#define KARST_CLI_GROUND_H

#include "cli/command.h"
#include "karst/files.h"

/** For the options of each command that takes a world. */
#define CLI_BUDGET_OPTION                                                                                              \
    {                                                                                                                  \
        "budget", CLI_NUMBER, "MIB", "Memory for a baked world's tiles (default 256)", .range = { 1, 1 << 20 }         \
    }

typedef struct cli_ground {
    karst_document *document;
    karst_terrain *terrain;
    karst_world *world; /**< NULL for a document. */
} cli_ground;

/** `budget` is in bytes, and 0 for the default. Close the ground even when this fails. */
karst_status cli_ground_load(const char *path, size_t budget, const karst_load_options *options, cli_ground *ground,
                             karst_error *error);

/** In bytes, or 0. The command has CLI_BUDGET_OPTION. */
size_t cli_budget(const cli_call *call);

/** Opens the first operand. The command has CLI_BUDGET_OPTION. Close the ground even when this fails. */
karst_status cli_ground_open(const cli_call *call, const karst_load_options *given, cli_ground *ground,
                             karst_error *error);
void cli_ground_close(cli_ground *ground);

#endif
