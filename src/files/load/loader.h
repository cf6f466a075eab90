/** One document being loaded. */
#ifndef KARST_FILES_LOAD_LOADER_H
#define KARST_FILES_LOAD_LOADER_H

#include "karst/files.h"

typedef struct karst_loader {
    karst_load_options options;
    karst_host host;
} karst_loader;

/** From the disk, or through the host's callback. */
karst_status karst_loader_read(const karst_loader *loader, const char *path, size_t max_size, karst_bytes *bytes,
                               karst_error *error);

/** Reads and decodes the files that a document names, and gives them to it. */
karst_status karst_loader_give_files(const karst_loader *loader, karst_document *document, karst_error *error);

/** The same for its sculpt file, if it has one. */
karst_status karst_loader_give_sculpt(const karst_loader *loader, karst_document *document, karst_error *error);

#endif
