/** The lines that karst query takes. Each function here prints one line of JSON, or fails and prints nothing. */
#ifndef KARST_CLI_QUERY_LINES_H
#define KARST_CLI_QUERY_LINES_H

#include "cli/ground.h"
#include "karst/objects.h"

#define QUERY_CODE_LINE "KST-0904"

typedef struct query_ground {
    cli_ground loaded;
    karst_scatter *scatter; /**< Each is NULL until a line needs it. */
    karst_objects *objects;
} query_ground;

typedef karst_status query_answerer(query_ground *ground, const karst_json *line, karst_error *error);

/* questions.c */
query_answerer query_answer_place, query_answer_point, query_answer_ray;

/* edits.c. What succeeds has been committed, and what fails leaves nothing queued. */
query_answerer query_dab, query_add_brush;

karst_status query_commit(const query_ground *ground, karst_error *error);

/* instances.c */
query_answerer query_remove, query_restore, query_place;

/** `hit` comes in as the ground's, and is left with the first of that and the objects. */
karst_status query_cast_at_objects(query_ground *ground, const karst_ray *ray, karst_hit *hit, karst_object *object,
                                   bool *complete, karst_error *error);
void query_print_object(const query_ground *ground, karst_object object);

/** Leaves `number` alone when the key is absent. */
karst_status query_read_optional_number(const karst_json *object, const char *key, double *number, karst_error *error);

/** Reads the array of two or three numbers at `key`. */
karst_status query_read_numbers(const karst_json *object, const char *key, uint32_t count, double *numbers,
                                karst_error *error);

/** Any key that is not among `keys`, which end with NULL, is an error, as it may be a misspelt one. */
karst_status query_check_keys(const karst_json *object, const char *const *keys, karst_error *error);

#endif
