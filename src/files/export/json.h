/** JSON that an export writes. json_pack() fails when a part is NULL, so only the root needs checking. */
#ifndef KARST_FILES_EXPORT_JSON_H
#define KARST_FILES_EXPORT_JSON_H

#include "files/export/job.h"

#include <jansson.h>

/** Text that lives as long as the job. Takes `root`, which may be NULL. */
karst_status karst_export_json_text(karst_export_job *job, json_t *root, size_t flags, karst_bytes *text);

/** A file of indented JSON. Takes `root`, which may be NULL. */
karst_status karst_export_json(karst_export_job *job, const char *path, json_t *root);

/** Adds `item` to a list and returns its index. A failure releases the list and leaves NULL in its place. */
int karst_export_json_append(json_t **list, json_t *item);

#endif
