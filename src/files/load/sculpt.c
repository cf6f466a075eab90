/** The sculpt file on disk. */
#include "karst/sculpt.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/records.h"
#include "files/disk/sculpt_files.h"
#include "files/disk/system.h"
#include "files/disk/write.h"
#include "files/load/load.h"

karst_status karst_loader_give_sculpt(const karst_loader *loader, karst_document *document, karst_error *error) {
    const karst_load_options *options = &loader->options;
    const karst_document_file *file = karst_document_get_sculpt(document);
    if (options->depends_on) {
        options->depends_on(options->user, file->path);
    }
    if ((options->wants && !options->wants(options->user, file)) ||
        (!options->read && (karst_path_is_url(file->path) || !karst_sculpt_is_on_disk(document, &loader->host)))) {
        return KARST_OK;
    }
    karst_bytes bytes;
    karst_error failure;
    const karst_status status = karst_loader_read(loader, file->path, KARST_MAX_SCULPT_BYTES, &bytes, &failure);
    if (status == KARST_OK) {
        return karst_document_give_sculpt(document, bytes.data, bytes.size, KARST_ADOPTED, error);
    }
    if (status == KARST_IO_FAILED && options->read) {
        return KARST_OK;
    }
    if (error) {
        *error = failure;
    }
    return status;
}

/** The terrain holds only a resampled or partial form of a file that does not fit it, so that file is kept. */
static karst_status keep_if_lossy(const karst_terrain *terrain, const char *path, const karst_host *host,
                                  karst_error *error) {
    if (karst_path_is_absent(path)) {
        return KARST_OK;
    }
    karst_bytes old;
    KARST_TRY(karst_file_read(path, KARST_MAX_SCULPT_BYTES, host, &old, error));
    karst_status status = KARST_OK;
    if (!karst_sculpt_fits(terrain, old.data, old.size)) {
        karst_file_path backup;
        status = karst_file_write(karst_path_for_backup(&backup, path), old.data, old.size, host, error);
    }
    karst_bytes_release(&old, host);
    return status;
}

karst_status karst_sculpt_save(const karst_terrain *terrain, const char *path, const karst_host *given_host,
                               karst_error *error) {
    if (!terrain || !path) {
        return KARST_FAIL_ARGUMENT(error, "karst_sculpt_save needs a terrain and a path");
    }
    karst_host host;
    KARST_TRY(karst_host_read(&host, given_host, error));
    const size_t size = karst_sculpt_encode(terrain, NULL, 0);
    if (size > KARST_MAX_SCULPT_BYTES) {
        return KARST_FAIL_LIMIT(error, "the sculpt file would have %zu bytes, and the limit is 2 GiB", size);
    }
    KARST_TRY(keep_if_lossy(terrain, path, &host, error));
    void *bytes = karst_allocate(&host, size, 1);
    if (!bytes) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_sculpt_encode(terrain, bytes, size);
    const karst_status status = karst_file_write(path, bytes, size, &host, error);
    karst_release(&host, bytes);
    return status;
}
