#include "pipeline/base/stream.h"

#include "core/base/host.h"
#include "pipeline/base/sha256.h"

#include <errno.h>

void karst_splices_add(const karst_host *host, karst_splices *splices, uint64_t start, uint64_t end, const void *bytes,
                       size_t size) {
    if (!karst_reserve(host, &splices->items, &splices->capacity, splices->count + 1, sizeof *splices->items)) {
        return;
    }
    char *copy = karst_duplicate(host, bytes, size, 1);
    if (copy) {
        size_t at = splices->count++;
        for (; at > 0 && splices->items[at - 1].start > start; at--) {
            splices->items[at] = splices->items[at - 1];
        }
        splices->items[at] = (karst_splice){.start = start, .end = end, .bytes = copy, .size = size};
    }
}

void karst_splices_release(const karst_host *host, karst_splices *splices) {
    for (size_t i = 0; i < splices->count; i++) {
        karst_release(host, splices->items[i].bytes);
    }
    karst_release(host, splices->items);
    *splices = (karst_splices){0};
}

typedef struct sink {
    karst_sha256 *hash;
    int copy;
    uint64_t bytes;
} sink;

static int write_to_sink(sink *into, const void *bytes, size_t size) {
    into->bytes += size;
    if (!karst_sha256_add(into->hash, bytes, size)) {
        return EIO;
    }
    return into->copy >= 0 ? karst_stream_write(into->copy, bytes, size) : 0;
}

static int copy_range(sink *into, int file, uint64_t start, uint64_t end) {
    char buffer[STREAM_BUFFER_BYTES];
    while (start < end) {
        const size_t wanted = end - start < sizeof buffer ? (size_t)(end - start) : sizeof buffer;
        const int count = karst_stream_read(file, start, buffer, wanted);
        const int result = count > 0 ? write_to_sink(into, buffer, (size_t)count) : -count;
        if (count == 0 || result != 0) {
            return result;
        }
        start += (uint64_t)count;
    }
    return 0;
}

/** Ends the hash, whether or not there was a `failure`. */
static int finish(const sink *into, int failure, karst_digest *digest) {
    uint8_t sum[SHA256_BYTES] = {0};
    const bool summed = into->hash && karst_sha256_finish(into->hash, sum);
    *digest = (karst_digest){.bytes = into->bytes};
    for (size_t i = 0; i < DIGEST_DIGITS; i++) {
        digest->hex[i] = "0123456789abcdef"[i % 2 ? sum[i / 2] % 16 : sum[i / 2] / 16];
    }
    return failure ? failure : summed ? 0 : EIO;
}

static int digest_up_to(uint64_t end, int file, const karst_splices *splices, int copy, karst_digest *digest) {
    sink into = {.hash = karst_sha256_start(), .copy = copy};
    int failure = into.hash ? 0 : ENOMEM;
    uint64_t position = 0;
    for (size_t i = 0; !failure && splices && i < splices->count; i++) {
        const karst_splice *splice = &splices->items[i];
        failure = copy_range(&into, file, position, splice->start);
        failure = failure ? failure : write_to_sink(&into, splice->bytes, splice->size);
        position = splice->end;
    }
    return finish(&into, failure ? failure : copy_range(&into, file, position, end), digest);
}

int karst_stream_digest(int file, const karst_splices *splices, int copy, karst_digest *digest) {
    return digest_up_to(UINT64_MAX, file, splices, copy, digest);
}

int karst_path_digest(const char *path, const karst_splices *splices, karst_digest *digest, karst_stamp *stamp) {
    karst_stamp own;
    stamp = stamp ? stamp : &own;
    const int file = karst_stream_open(path, stamp);
    if (file < 0) {
        return -file;
    }
    // Stopping at the stamp's size spares a read. A size of 0 may only mean that the file system does not know it.
    const int result = digest_up_to(stamp->bytes > 0 ? stamp->bytes : UINT64_MAX, file, splices, -1, digest);
    karst_stream_close(file);
    return result;
}

void karst_path_read_start(const char *path, void *buffer, size_t size) {
    const int file = karst_stream_open(path, NULL);
    if (file >= 0) {
        karst_stream_read(file, 0, buffer, size);
        karst_stream_close(file);
    }
}

int karst_bytes_digest(const void *bytes, size_t size, karst_digest *digest) {
    sink into = {.hash = karst_sha256_start(), .copy = -1};
    return finish(&into, into.hash ? write_to_sink(&into, bytes, size) : ENOMEM, digest);
}
