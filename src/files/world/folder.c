/** The files in a world's folder. Each is written under a temporary name, so none is ever seen half made. */
#include "core/base/path.h"
#include "core/tile/index.h"
#include "files/disk/failure.h"
#include "files/disk/temporary.h"
#include "files/disk/write.h"
#include "files/world/gzip.h"
#include "files/world/job.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { ID_DIGITS = 16 };

static bool join(char path[PATH_SIZE], const char *folder, const char *name) {
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE;
}

karst_status karst_folder_load(void *user, const char *name, uint8_t **data, size_t *size) {
    const karst_bake_job *job = user;
    char path[PATH_SIZE];
    karst_bytes bytes = {0};
    const karst_status status = join(path, job->desc.folder, name)
                                    ? karst_gunzip_file(path, TILE_PLAIN_BYTES + TILE_MAX_CAVE_BYTES,
                                                        KARST_CODE_WORLD_TILE, &job->host, &bytes, NULL)
                                    : KARST_IO_FAILED;
    *data = bytes.data;
    *size = bytes.size;
    return status;
}

static karst_status make_folders_for(char *path, karst_error *error) {
    char *slash = strrchr(path, '/');
    *slash = '\0';
    const karst_status status =
        karst_entry_behind(path, NULL) != ENTRY_MISSING ? KARST_OK : karst_folder_create(path, error);
    *slash = '/';
    return status;
}

karst_status karst_folder_write(const karst_bake_job *job, const char *name, const karst_bytes *bytes,
                                karst_error *error) {
    char path[PATH_SIZE];
    if (!join(path, job->desc.folder, name)) {
        return KARST_FAIL_WRITE(error, job->desc.folder, ENAMETOOLONG);
    }
    karst_output *output = NULL;
    KARST_TRY(make_folders_for(path, error));
    // After a power cut, baking again mends a damaged tile. A world that is being replaced could not be had back, so
    // only then are tiles synced.
    const bool synced = job->replaces || !karst_path_ends_with(name, ".tile");
    KARST_TRY((synced ? karst_output_open : karst_output_open_unsynced)(path, &job->quiet_host, &output, error));
    karst_output_write(output, bytes->data, bytes->size, NULL); // The commit reports a failure.
    return karst_output_commit(output, error);
}

karst_status karst_folder_store(void *user, const char *name, const void *bytes, size_t size, karst_error *error) {
    const karst_bake_job *job = user;
    karst_bytes packed;
    KARST_TRY(karst_gzip(bytes, size, &job->host, &packed, error));
    const karst_status status = karst_folder_write(job, name, &packed, error);
    karst_bytes_release(&packed, &job->host);
    return status;
}

static karst_name_use judge(const karst_bake_job *job, const char *name) {
    const char *last = karst_path_name(name);
    if (strcmp(name, KARST_WORLD_INDEX) == 0) {
        return NAME_USED;
    }
    if (strncmp(name, WORLD_FILES_FOLDER "/", strlen(WORLD_FILES_FOLDER "/")) != 0) {
        return karst_baker_name_use(job->baker, name);
    }
    for (uint32_t i = 0; i < karst_document_get_info(job->document)->file_count; i++) {
        if (job->file_names[i] && strcmp(job->file_names[i], name) == 0) {
            return NAME_USED;
        }
    }
    const bool is_ours =
        strspn(last, "0123456789abcdef") == ID_DIGITS && strncmp(last + ID_DIGITS, ".karst", strlen(".karst")) == 0;
    return is_ours ? NAME_STALE : NAME_FOREIGN;
}

typedef struct folder_cleanup {
    karst_bake_job *job;
    const char *folder; /**< Within the world's. */
    int depth;
} folder_cleanup;

static void clean_folder(folder_cleanup state, const char *path);

/** A failure to remove a file is ignored, since the file only takes up space. */
static bool clean_entry(void *user, const char *last, bool is_file) {
    (void)is_file;
    const folder_cleanup *state = user;
    karst_bake_job *job = state->job;
    karst_file_path relative, path;
    karst_stamp stamp;
    const char *name = karst_path_join(&relative, state->folder, last);
    const karst_entry_kind kind = karst_entry_at(karst_path_join(&path, job->desc.folder, name), &stamp);
    if (kind == ENTRY_FOLDER) {
        const bool is_ours = state->depth > 0 ? strspn(last, "0123456789") == strlen(last)
                                              : strcmp(name, WORLD_FILES_FOLDER) == 0 ||
                                                    strcmp(name, karst_tile_folder(TILE_OF_HEIGHTS)) == 0 ||
                                                    strcmp(name, karst_tile_folder(TILE_OF_WEIGHTS)) == 0;
        if (is_ours && state->depth < 3) {
            clean_folder((folder_cleanup){job, name, state->depth + 1}, path.text);
            karst_entry_remove(path.text, ENTRY_FOLDER);
        }
    } else if (kind != ENTRY_MISSING) {
        const karst_name_use use = judge(job, name);
        job->result.bytes += use == NAME_USED ? stamp.bytes : 0;
        job->result.removed_count += use == NAME_STALE && karst_entry_remove(path.text, kind) == 0;
    }
    return true;
}

static void clean_folder(folder_cleanup state, const char *path) {
    karst_temporaries_clear(path, SIZE_MAX);
    karst_folder_list(path, clean_entry, &state);
}

void karst_folder_remove_stale(karst_bake_job *job) {
    clean_folder((folder_cleanup){job, "", 0}, job->desc.folder);
}
