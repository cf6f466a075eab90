/** Hashing and copying files of any size, through a small buffer. Each int result is 0 or an errno. */
#ifndef KARST_PIPELINE_BASE_STREAM_H
#define KARST_PIPELINE_BASE_STREAM_H

#include "files/disk/paths.h"
#include "pipeline/base/entries.h"

enum { STREAM_BUFFER_BYTES = 65536, DIGEST_DIGITS = 64 };

/** A replacement for the bytes from `start` up to `end`. */
typedef struct karst_splice {
    uint64_t start, end;
    char *bytes;
    size_t size;
} karst_splice;

/** In order of position. Start from `{0}`. */
typedef struct karst_splices {
    karst_splice *items;
    size_t count, capacity;
} karst_splices;

void karst_splices_add(const karst_host *host, karst_splices *splices, uint64_t start, uint64_t end, const void *bytes,
                       size_t size);
void karst_splices_release(const karst_host *host, karst_splices *splices);

typedef struct karst_digest {
    char hex[DIGEST_DIGITS + 1]; /**< SHA-256. */
    uint64_t bytes;
} karst_digest;

/** Hashes an open file with `splices` (or NULL) applied, and writes the same bytes to `copy` unless that is -1. */
int karst_stream_digest(int file, const karst_splices *splices, int copy, karst_digest *digest);
int karst_path_digest(const char *path, const karst_splices *splices, karst_digest *digest, karst_stamp *stamp);
int karst_bytes_digest(const void *bytes, size_t size, karst_digest *digest);

/** Reads up to `size` bytes from the start of a file. What it cannot read is left as it was. */
void karst_path_read_start(const char *path, void *buffer, size_t size);

#endif
