/** JSON values on standard output. */
#ifndef KARST_CLI_JSON_OUTPUT_H
#define KARST_CLI_JSON_OUTPUT_H

#include "karst/base.h"

/** Reads back exactly. What is not finite becomes null. */
void cli_print_json_number(double number);
void cli_print_json_numbers(const double *numbers, size_t count);
void cli_print_json_vector(karst_vec3 vector);
void cli_print_json_string(const char *text);

#endif
