#include "core/base/host.h"
#include "files/disk/failure.h"
#include "karst/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void karst_bytes_release(karst_bytes *bytes, const karst_host *given_host) {
    karst_host host;
    if (bytes && karst_host_read(&host, given_host, NULL) == KARST_OK) {
        karst_release(&host, bytes->data);
        *bytes = (karst_bytes){0};
    }
}

static karst_status read_open_file(int file, const char *path, size_t max_size, const karst_host *host,
                                   karst_bytes *bytes, karst_error *error) {
    struct stat facts;
    if (fstat(file, &facts) != 0) {
        return KARST_FAIL_READ(error, path, errno);
    }
    if (!S_ISREG(facts.st_mode)) {
        return KARST_FAIL_READ(error, path, S_ISDIR(facts.st_mode) ? EISDIR : ENODEV);
    }
    if ((uint64_t)facts.st_size > max_size) {
        karst_error_set(error, KARST_OVER_LIMIT, KARST_CODE_LIMIT, "it has %llu bytes, and the limit is %zu (%.4g MiB)",
                        (unsigned long long)facts.st_size, max_size, (double)max_size / (1 << 20));
        karst_error_set_file(error, path, 0);
        return KARST_OVER_LIMIT;
    }
    const size_t size = (size_t)facts.st_size;
    bytes->data = karst_allocate(host, size + 1, 1);
    if (!bytes->data) {
        return KARST_FAIL_MEMORY(error);
    }
    while (bytes->size < size) {
        const ssize_t count = read(file, bytes->data + bytes->size, size - bytes->size);
        if (count > 0) {
            bytes->size += (size_t)count;
        } else if (count == 0) {
            break; // It shrank while being read; whoever decodes it will say so.
        } else if (errno != EINTR) {
            return KARST_FAIL_READ(error, path, errno);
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
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe would otherwise wait.
    if (file < 0) {
        return KARST_FAIL_READ(error, path, errno);
    }
    const karst_status status = read_open_file(file, path, max_size, &host, bytes, error);
    close(file);
    if (status != KARST_OK) {
        karst_bytes_release(bytes, &host);
    }
    return status;
}
