#include "core/base/host.h"
#include "files/disk/failure.h"
#include "files/disk/system.h"
#include "karst/files.h"

void karst_bytes_release(karst_bytes *bytes, const karst_host *given_host) {
    karst_host host;
    if (bytes && karst_host_read(&host, given_host, NULL) == KARST_OK) {
        karst_release(&host, bytes->data);
        *bytes = (karst_bytes){0};
    }
}

static karst_status read_open_file(int file, uint64_t file_size, const char *path, size_t max_size,
                                   const karst_host *host, karst_bytes *bytes, karst_error *error) {
    if (file_size > max_size) {
        return KARST_FAIL_IN_FILE(error, path, 0, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                                  "it has %llu bytes, and the limit is %zu (%.4g MiB)", (unsigned long long)file_size,
                                  max_size, (double)max_size / (1 << 20));
    }
    const size_t size = (size_t)file_size;
    bytes->data = karst_allocate(host, size + 1, 1);
    if (!bytes->data) {
        return KARST_FAIL_MEMORY(error);
    }
    while (bytes->size < size) {
        const int count = karst_stream_read(file, bytes->size, bytes->data + bytes->size, size - bytes->size);
        if (count > 0) {
            bytes->size += (size_t)count;
        } else if (count == 0) {
            break; // It shrank while being read; whoever decodes it will say so.
        } else {
            return KARST_FAIL_READ(error, path, -count);
        }
    }
    bytes->data[bytes->size] = 0;
    return KARST_OK;
}

karst_status karst_file_read(const char *path, size_t max_size, const karst_host *given_host, karst_bytes *bytes,
                             karst_error *error) {
    if (!path || !bytes) {
        return KARST_FAIL_ARGUMENT(error, "karst_file_read needs a path, and a place for the bytes");
    }
    *bytes = (karst_bytes){0};
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    karst_stamp stamp;
    const int file = karst_stream_open(path, &stamp);
    if (file < 0) {
        return KARST_FAIL_READ(error, path, -file);
    }
    const karst_status status = read_open_file(file, stamp.bytes, path, max_size, &host, bytes, error);
    karst_stream_close(file);
    if (status != KARST_OK) {
        karst_bytes_release(bytes, &host);
    }
    return status;
}
