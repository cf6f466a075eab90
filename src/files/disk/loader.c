#include "files/disk/loader.h"

#include "core/base/path.h"
#include "files/disk/failure.h"

karst_status karst_loader_read(const karst_loader *loader, const char *path, size_t max_size, karst_bytes *bytes,
                               karst_error *error) {
    *bytes = (karst_bytes){0};
    if (!loader->options.read && !karst_path_is_url(path)) {
        return karst_file_read(path, max_size, &loader->host, bytes, error);
    }
    // This error is reported if the callback fails and sets none of its own.
    karst_error failure;
    karst_error_set(&failure, KARST_IO_FAILED, KARST_CODE_READ, "cannot read it%s",
                    loader->options.read ? "" : ": Karst fetches no URL, so download the file and give its path");
    karst_status status =
        loader->options.read ? loader->options.read(loader->options.user, path, bytes, &failure) : KARST_IO_FAILED;
    if (status == KARST_OK && bytes->size > max_size) {
        status = KARST_FAIL_LIMIT(&failure, "it has %zu bytes, and the limit is %zu", bytes->size, max_size);
    }
    if (status != KARST_OK) {
        karst_bytes_release(bytes, &loader->host);
        if (error) {
            *error = failure;
            error->status = status;
            karst_error_set_file(error, path, 0);
        }
    }
    return status;
}
