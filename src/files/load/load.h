/** The steps of loading a document. */
#ifndef KARST_FILES_LOAD_LOAD_H
#define KARST_FILES_LOAD_LOAD_H

#include "files/disk/loader.h"

/** As karst_document_load(), but leaves out the files that `can_read` turns down. */
karst_status karst_document_load_some(const char *path, const karst_load_options *options,
                                      bool (*can_read)(void *unused, const karst_document_file *file),
                                      karst_document **document, karst_error *error);

/** Reads and decodes the files that a document names, and gives them to it. */
karst_status karst_loader_give_files(const karst_loader *loader, karst_document *document, karst_error *error);

/** The same for its sculpt file, if it has one. */
karst_status karst_loader_give_sculpt(const karst_loader *loader, karst_document *document, karst_error *error);

#endif
