/** Reading a document's files, from the disk or through the host's callback. */
#ifndef KARST_FILES_DISK_LOADER_H
#define KARST_FILES_DISK_LOADER_H

#include "karst/files.h"

typedef struct karst_loader {
    karst_load_options options;
    karst_host host;
    /** Files that this refuses are left out, as are those that `options.wants` refuses. It may be NULL. */
    bool (*can_read)(void *unused, const karst_document_file *file);
} karst_loader;

/** For karst_load_options.wants, to read a document without any of its files. */
static inline bool karst_wants_no_file(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

karst_status karst_loader_read(const karst_loader *loader, const char *path, size_t max_size, karst_bytes *bytes,
                               karst_error *error);

#endif
