/** JSON values on standard output. */
#ifndef KARST_CLI_JSON_OUTPUT_H
#define KARST_CLI_JSON_OUTPUT_H

#include "karst/base.h"

#include <string.h>

/** Text that grows. Start from all zeros, and free() `text`. */
typedef struct cli_text_buffer {
    char *text;
    size_t size, capacity;
} cli_text_buffer;

/** Makes room for `more` bytes after `size`. False when memory has run out. */
bool cli_text_reserve(cli_text_buffer *buffer, size_t more);

void cli_write(const char *text, size_t length);

static inline void cli_print(const char *text) {
    cli_write(text, strlen(text));
}

/** From now on, what the functions here print waits in memory, which is also much faster. */
void cli_hold_output(void);
/** Prints what has waited, or drops it. False when memory ran out for some of it. */
bool cli_release_output(bool prints);

/** Reads back exactly. What is not finite becomes null. */
void cli_print_json_number(double number);
void cli_print_json_numbers(const double *numbers, size_t count);
void cli_print_json_vector(karst_vec3 vector);
void cli_print_json_string(const char *text);

/** The member `,"id":"..."` of a scatter instance. It is a string, as JSON's numbers cannot hold 64 bits. */
void cli_print_json_id(uint64_t id);

#endif
