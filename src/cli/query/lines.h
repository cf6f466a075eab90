/** The lines that karst query takes. Each function here prints one line of JSON, or fails and prints nothing. */
#ifndef KARST_CLI_QUERY_LINES_H
#define KARST_CLI_QUERY_LINES_H

#include "cli/ground.h"

#define QUERY_CODE_LINE "KST-0904"

typedef karst_status query_answerer(const cli_ground *ground, const karst_json *line, karst_error *error);

/* questions.c */
query_answerer query_answer_place, query_answer_point, query_answer_ray;

/* edits.c. What succeeds has been committed, and what fails leaves nothing queued. */
query_answerer query_dab, query_add_brush;

/** Reads the array of two or three numbers at `key`. */
karst_status query_read_numbers(const karst_json *object, const char *key, uint32_t count, double *numbers,
                                karst_error *error);

/** Any key that is not among `keys`, which end with NULL, is an error, as it may be a misspelt one. */
karst_status query_check_keys(const karst_json *object, const char *const *keys, karst_error *error);

#endif
