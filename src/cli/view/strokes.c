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
    return karst_document_get_sculpt(scene->ground.document)->path;
}

static bool are_the_same(const view_stamp *a, const view_stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static bool is_unchanged(const view_strokes *strokes, const view_scene *scene) {
    const view_stamp now = view_stamp_of(path_of(scene));
    return are_the_same(&now, &strokes->file);
}

bool view_strokes_loaded(view_strokes *strokes, const view_scene *scene) {
    strokes->are_temporary = cli_ground_is_baked(&scene->ground) && !scene->save_path;
    const bool is_another = strokes->are_temporary || strokes->is_unsaved || strokes->problem[0] ||
                            !are_the_same(&scene->sculpt_file, &strokes->file);
    strokes->file = scene->sculpt_file;
    strokes->is_unsaved = false;
    return is_another;
}

void view_strokes_touch(view_strokes *strokes) {
    if (strokes->are_temporary && !strokes->has_warned) {
        karst_error warning;
        cli_fail(&warning, CLI_CODE_USAGE,
                 "strokes on a baked world last only until it closes; --save FILE keeps them");
        cli_print_warning(&warning);
        strokes->has_warned = true;
    }
    strokes->changed_at = cli_seconds();
    strokes->unsaved_since = strokes->is_unsaved ? strokes->unsaved_since : strokes->changed_at;
    strokes->is_unsaved = !strokes->are_temporary;
}

bool view_strokes_wrote(const view_strokes *strokes, const view_scene *scene, const char *path) {
    return strcmp(path, path_of(scene)) == 0 && is_unchanged(strokes, scene);
}

typedef struct stroke_save {
    const view_strokes *strokes;
    const view_scene *scene;
} stroke_save;

/** As a progress callback, this is asked last just before the new file takes its name. Ctrl-C must not cancel a save.
 */
static bool may_overwrite(void *user, const char *step, double fraction) {
    (void)step, (void)fraction;
    const stroke_save *state = user;
    return is_unchanged(state->strokes, state->scene);
}

static karst_status save_sculpt_file(view_strokes *strokes, const view_scene *scene, karst_error *error) {
    karst_host host = karst_host_default();
    host.user = &(stroke_save){strokes, scene};
    host.progress = may_overwrite;
    const karst_status status = is_unchanged(strokes, scene)
                                    ? karst_sculpt_save(scene->ground.terrain, path_of(scene), &host, error)
                                    : KARST_CANCELLED;
    if (status == KARST_CANCELLED) {
        *error = (karst_error){.status = KARST_IO_FAILED,
                               .code = "KST-0706",
                               .message = "another program has changed it, so it is not overwritten"};
        snprintf(error->file, sizeof error->file, "%s", path_of(scene));
        return error->status;
    }
    strokes->file = status == KARST_OK ? view_stamp_of(path_of(scene)) : strokes->file;
    return status;
}

static karst_status save(view_strokes *strokes, const view_scene *scene, karst_error *error) {
    const karst_status status =
        scene->save_path ? karst_save_write(scene->ground.terrain, error) : save_sculpt_file(strokes, scene, error);
    if (status == KARST_OK) {
        *strokes = (view_strokes){.file = strokes->file};
        printf("Saved %s\n", scene->save_path ? scene->save_path : path_of(scene));
        fflush(stdout);
    }
    return status;
}

void view_strokes_save_when_due(view_strokes *strokes, const view_scene *scene, bool is_stroking) {
    const bool failed_before = strokes->problem[0];
    const double waited = cli_seconds() - (scene->save_path ? strokes->unsaved_since : strokes->changed_at);
    karst_error error;
    if (strokes->is_unsaved && (scene->save_path || !is_stroking) &&
        waited > (failed_before ? RETRY_SECONDS : IDLE_SECONDS) && save(strokes, scene, &error) != KARST_OK) {
        strokes->changed_at = strokes->unsaved_since = cli_seconds();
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
static bool save_elsewhere(const view_scene *scene, char *path, size_t path_size) {
    const size_t size = karst_sculpt_encode(scene->ground.terrain, NULL, 0);
    void *bytes = malloc(size);
    if (!bytes) {
        return false;
    }
    karst_sculpt_encode(scene->ground.terrain, bytes, size);
    snprintf(path, path_size, "%s.unsaved-XXXXXX", path_of(scene));
    bool written = write_new_file(path, bytes, size);
    size_t length = path_size;
    if (!written && uv_os_tmpdir(path, &length) == 0) {
        snprintf(path + length, path_size - length, "/%s.unsaved-XXXXXX",
                 karst_document_get_sculpt(scene->ground.document)->address);
        written = write_new_file(path, bytes, size);
    }
    free(bytes);
    return written;
}

karst_status view_strokes_save_now(view_strokes *strokes, const view_scene *scene, karst_error *error) {
    if (!strokes->is_unsaved || save(strokes, scene, error) == KARST_OK) {
        return KARST_OK;
    }
    char path[sizeof error->file];
    const size_t length = strlen(error->message);
    if (!scene->save_path && save_elsewhere(scene, path, sizeof path)) {
        snprintf(error->message + length, sizeof error->message - length,
                 "; your strokes are in %.600s, so give that file this name to use them", path);
        strokes->is_unsaved = false;
    }
    karst_error_format(error, strokes->problem, sizeof strokes->problem);
    return error->status;
}
