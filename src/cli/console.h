/** What the command asks of the operating system, beyond what the libraries do: console.posix.c, console.windows.c. */
#ifndef KARST_CLI_CONSOLE_H
#define KARST_CLI_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

/** Makes the arguments UTF-8, and the standard streams carry bytes as they are. Call it first. */
void cli_console_open(int *count, char ***arguments);

/** From now on, Ctrl-C and its like set what cli_interrupted() gives. */
void cli_listen_for_interrupts(void);

/** Whether Ctrl-C was pressed. It also breaks a wait for input, and a second one ends the program at once. */
bool cli_interrupted(void);

/** Whether standard error is a terminal that understands escape sequences. */
bool cli_errors_go_to_terminal(void);

/** Whether a read of standard input would return at once, with bytes or with its end. */
bool cli_input_is_ready(void);
/** Reads standard input without a buffer. Returns the count, or 0 at its end. */
size_t cli_read_input(char *buffer, size_t size);

/** A steady clock. */
double cli_seconds(void);

#endif
