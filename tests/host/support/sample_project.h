/** One small project that uses every kind of key and file, in a scratch_test()'s folder. */
#ifndef KARST_TESTS_HOST_SUPPORT_SAMPLE_PROJECT_H
#define KARST_TESTS_HOST_SUPPORT_SAMPLE_PROJECT_H

#include "cli/support/run.h"
#include "karst/export.h"
#include "karst/files.h"

#define SAMPLE_PROJECT "assets/sample_project.terrain.json"

/** The document, with its images, its shader and its sculpt file. Most of its numbers have decimals. */
void write_sample_project(void);

typedef struct sample_project {
    karst_document *document;
    karst_terrain *terrain;
} sample_project;

/** Close it even when this fails. */
karst_status open_sample_project(const karst_host *host, sample_project *opened, karst_error *error);
void close_sample_project(sample_project *opened);

/** With textures and scatter small enough to make many times. */
karst_export_desc small_export(const sample_project *opened, const char *path);

#endif
