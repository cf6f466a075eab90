#ifndef KARST_TESTS_CLI_SUPPORT_SPAWN_H
#define KARST_TESTS_CLI_SUPPORT_SPAWN_H

#include <sys/types.h>

/** Starts a program that prints to two open files, and sets `input` to a pipe that writes to its standard input. */
pid_t spawn(const char *const *arguments, int *input, int output, int errors);

#endif
