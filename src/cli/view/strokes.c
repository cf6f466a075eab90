#include "cli/view/strokes.h"

#include "cli/terminal.h"
#include "karst/sculpt.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const double IDLE_SECONDS = 0.5;
static const double RETRY_SECONDS = 5;

static const char *path_of(const view_scene *scene) {
    return karst_document_get_sculpt(scene->document)->path;
}

static bool are_the_same(const view_stamp *a, const view_stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static bool is_unchanged(const view_strokes *strokes, const view_scene *scene) {
    const view_stamp now = view_identify(path_of(scene));
    return are_the_same(&now, &strokes->file);
}

bool view_strokes_loaded(view_strokes *strokes, const view_scene *scene) {
    const bool is_another =
        strokes->is_unsaved || strokes->problem[0] || !are_the_same(&scene->sculpt_file, &strokes->file);
    strokes->file = scene->sculpt_file;
    strokes->is_unsaved = false;
    return is_another;
}

void view_strokes_touch(view_strokes *strokes) {
    strokes->is_unsaved = true;
    strokes->changed_at = cli_seconds();
}

bool view_strokes_wrote(const view_strokes *strokes, const view_scene *scene, const char *path) {
    return strcmp(path, path_of(scene)) == 0 && is_unchanged(strokes, scene);
}

typedef struct saving {
    const view_strokes *strokes;
    const view_scene *scene;
} saving;

/** As a progress callback, this is asked last just before the new file takes its name. Ctrl-C must not cancel a save.
 */
static bool may_overwrite(void *user, const char *step, double fraction) {
    (void)step, (void)fraction;
    const saving *state = user;
    return is_unchanged(state->strokes, state->scene);
}

static karst_status save(view_strokes *strokes, const view_scene *scene, karst_error *error) {
    karst_host host = karst_host_default();
    host.user = &(saving){strokes, scene};
    host.progress = may_overwrite;
    const karst_status status = is_unchanged(strokes, scene)
                                    ? karst_sculpt_save(scene->terrain, path_of(scene), &host, error)
                                    : KARST_CANCELLED;
    if (status == KARST_CANCELLED) {
        *error = (karst_error){.status = KARST_IO_FAILED,
                               .code = "KST-0706",
                               .message = "another program has changed it, so it is not overwritten"};
        snprintf(error->file, sizeof error->file, "%s", path_of(scene));
        return error->status;
    }
    if (status == KARST_OK) {
        *strokes = (view_strokes){.file = view_identify(path_of(scene))};
        printf("Saved %s\n", path_of(scene));
        fflush(stdout);
    }
    return status;
}

void view_strokes_save_when_idle(view_strokes *strokes, const view_scene *scene) {
    const bool failed_before = strokes->problem[0];
    karst_error error;
    if (strokes->is_unsaved && cli_seconds() - strokes->changed_at > (failed_before ? RETRY_SECONDS : IDLE_SECONDS) &&
        save(strokes, scene, &error) != KARST_OK) {
        view_strokes_touch(strokes);
        karst_error_format(&error, strokes->problem, sizeof strokes->problem);
        if (!failed_before) {
            cli_print_error(&error);
        }
    }
}

/** `path` ends in XXXXXX, which becomes a new name. */
static bool write_new_file(char *path, const void *bytes, size_t size) {
    uv_fs_t request;
    const int file = uv_fs_mkstemp(NULL, &request, path, NULL);
    if (file >= 0) {
        memcpy(path, request.path, strlen(path));
    }
    uv_fs_req_cleanup(&request);
    if (file < 0) {
        return false;
    }
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
    const bool written = karst_file_write(path, bytes, size, NULL, NULL) == KARST_OK;
    if (!written) {
        uv_fs_unlink(NULL, &request, path, NULL);
        uv_fs_req_cleanup(&request);
    }
    return written;
}

/** Beside the sculpt file, or else in the folder for temporary files. */
static bool rescue(const view_scene *scene, char *path, size_t path_size) {
    const size_t size = karst_sculpt_encode(scene->terrain, NULL, 0);
    void *bytes = malloc(size);
    if (!bytes) {
        return false;
    }
    karst_sculpt_encode(scene->terrain, bytes, size);
    snprintf(path, path_size, "%s.unsaved-XXXXXX", path_of(scene));
    bool written = write_new_file(path, bytes, size);
    size_t length = path_size;
    if (!written && uv_os_tmpdir(path, &length) == 0) {
        snprintf(path + length, path_size - length, "/%s.unsaved-XXXXXX",
                 karst_document_get_sculpt(scene->document)->address);
        written = write_new_file(path, bytes, size);
    }
    free(bytes);
    return written;
}

karst_status view_strokes_secure(view_strokes *strokes, const view_scene *scene, karst_error *error) {
    if (!strokes->is_unsaved || save(strokes, scene, error) == KARST_OK) {
        return KARST_OK;
    }
    char path[sizeof error->file];
    const size_t length = strlen(error->message);
    if (rescue(scene, path, sizeof path)) {
        snprintf(error->message + length, sizeof error->message - length,
                 "; your strokes are in %.600s, so give that file this name to use them", path);
        strokes->is_unsaved = false;
    }
    karst_error_format(error, strokes->problem, sizeof strokes->problem);
    return error->status;
}
