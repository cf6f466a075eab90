/** One small project that uses every kind of key and file, in a scratch_test()'s folder. */
#ifndef KARST_TESTS_HOST_SUPPORT_WORKSHOP_H
#define KARST_TESTS_HOST_SUPPORT_WORKSHOP_H

#include "cli/support/run.h"
#include "karst/export.h"
#include "karst/files.h"

#define WORKSHOP "assets/workshop.terrain.json"

/** The document, with its images, its shader and its sculpt file. Most of its numbers have decimals. */
void write_workshop(void);

typedef struct workshop {
    karst_document *document;
    karst_terrain *terrain;
} workshop;

/** Close it even when this fails. */
karst_status open_workshop(const karst_host *host, workshop *opened, karst_error *error);
void close_workshop(workshop *opened);

/** With textures and scatter small enough to make many times. */
karst_export_desc small_export(const workshop *opened, const char *path);

#endif
