/** One document being loaded. */
#ifndef KARST_FILES_LOAD_LOADER_H
#define KARST_FILES_LOAD_LOADER_H

#include "karst/files.h"

typedef struct karst_loader {
    karst_load_options options;
    karst_host host;
    bool (*can_read)(void *unused,
                     const karst_document_file *file); /**< Turns down more than `options.wants`, or NULL. */
} karst_loader;

/** As karst_document_load(), but leaves out the files that `can_read` turns down. */
karst_status karst_document_load_some(const char *path, const karst_load_options *options,
                                      bool (*can_read)(void *unused, const karst_document_file *file),
                                      karst_document **document, karst_error *error);

/** From the disk, or through the host's callback. */
karst_status karst_loader_read(const karst_loader *loader, const char *path, size_t max_size, karst_bytes *bytes,
                               karst_error *error);

/** Reads and decodes the files that a document names, and gives them to it. */
karst_status karst_loader_give_files(const karst_loader *loader, karst_document *document, karst_error *error);

/** The same for its sculpt file, if it has one. */
karst_status karst_loader_give_sculpt(const karst_loader *loader, karst_document *document, karst_error *error);

#endif
