/** The terrain that is shown: the last one that loaded, while its files are watched for the next. */
#ifndef KARST_CLI_VIEW_SCENE_H
#define KARST_CLI_VIEW_SCENE_H

#include "cli/ground.h"
#include "karst/render.h"
#include "karst/watch.h"

/** Differs once a file has been written or replaced. Zero when there is none. */
typedef struct view_stamp {
    uint64_t inode, bytes, seconds, nanoseconds;
} view_stamp;

typedef struct view_scene {
    const char *path;
    const char *save_path; /**< Of the saved game; NULL without one. */
    const cli_call *call;
    karst_watcher *watcher;
    cli_ground ground;
    view_stamp sculpt_file;              /**< As it was just before it was read. */
    char problem[KARST_ERROR_TEXT_SIZE]; /**< Why the latest save did not load; empty when it did. */
    struct view_reload *reload;          /**< NULL unless one is running. Its thread owns the watcher. */
} view_scene;

/** What tells one version of a file from the next; zero when there is none. */
view_stamp view_stamp_of(const char *path);

/** Loads the first terrain, which needs no window. `scene` is closed whatever the result. */
karst_status view_scene_open(view_scene *scene, const cli_call *call, karst_error *error);
void view_scene_close(view_scene *scene);

karst_status view_scene_show(const view_scene *scene, karst_renderer *renderer, karst_error *error);

/** Lets a world load what the camera sees. Never waits. */
karst_status view_scene_follow(const view_scene *scene, const karst_camera *camera, uint32_t picture_height,
                               karst_error *error);

/** Loads the files again on another thread, so that frames go on. */
void view_scene_start_reload(view_scene *scene);

/** Never waits. Returns whether the terrain was replaced. A failure is printed, and kept in `problem`. */
bool view_scene_finish_reload(view_scene *scene, karst_renderer *renderer);

#endif
