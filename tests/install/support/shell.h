/** Commands as a user types them. In each, $SOURCE is the checkout and $BUILD its build folder. */
#ifndef KARST_TESTS_INSTALL_SUPPORT_SHELL_H
#define KARST_TESTS_INSTALL_SUPPORT_SHELL_H

#include "cli/support/run.h"

run_result run_shell(const char *command);

/** What the command prints. Fails the test unless it succeeds. */
#define output_of(command) assert_succeeds(run_shell(command)).output

#endif
