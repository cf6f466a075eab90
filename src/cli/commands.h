/** The list of commands, and their help. */
#ifndef KARST_CLI_COMMANDS_H
#define KARST_CLI_COMMANDS_H

#include "cli/command.h"

#include <stdio.h>

typedef struct cli_entry {
    const char *name;           /**< One word or two. */
    const cli_command *command; /**< NULL when it was left out of the build. */
    const char *needs;          /**< What it was left out for want of. */
} cli_entry;

/** Ends with an entry that has no name. */
extern const cli_entry cli_commands[];

void cli_print_overview(FILE *stream);
void cli_print_usage(FILE *stream, const char *name, const cli_command *command);
void cli_print_help(FILE *stream, const char *name, const cli_command *command);

#endif
