/** Standard error: problems, progress, and Ctrl-C. */
#ifndef KARST_CLI_TERMINAL_H
#define KARST_CLI_TERMINAL_H

#include "cli/console.h"
#include "karst/host.h"

/** Starts to listen for Ctrl-C, and returns the host that commands work with. */
karst_host cli_terminal_open(void);

/** Takes the progress line away. Call it between slow work and printing its result. */
void cli_end_progress(void);

void cli_print_error(const karst_error *error);
void cli_print_warning(const karst_error *warning);

#endif
