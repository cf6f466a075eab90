/** The gzip that a world's files are packed in. */
#ifndef KARST_FILES_WORLD_GZIP_H
#define KARST_FILES_WORLD_GZIP_H

#include "karst/files.h"

/** The same bytes always give the same result. */
karst_status karst_gzip(const void *data, size_t size, const karst_host *host, karst_bytes *packed, karst_error *error);

/** Reads a file that unpacks to `max_size` bytes at most. A damaged one has the error `code`. */
karst_status karst_gunzip_file(const char *path, size_t max_size, const char *code, const karst_host *host,
                               karst_bytes *bytes, karst_error *error);

/** The same for one that must fill `bytes` exactly. It needs no `user`. */
karst_tile_reader karst_gunzip_tile;

#endif
