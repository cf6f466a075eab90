/** The terrain on show: the last one that loaded, while its files are watched for the next. */
#ifndef KARST_CLI_VIEW_SCENE_H
#define KARST_CLI_VIEW_SCENE_H

#include "karst/files.h"
#include "karst/render.h"
#include "karst/watch.h"

typedef struct view_scene {
    const char *path;
    const karst_host *host;
    karst_watcher *watcher;
    karst_document *document;
    karst_terrain *terrain;
    char problem[KARST_ERROR_TEXT_SIZE]; /**< Why the latest save did not load; empty when it did. */
    struct view_reload *reload;          /**< The one under way, which has the watcher until it ends; or NULL. */
} view_scene;

/** Loads the first terrain, which needs no window. `scene` is closed whatever the result. */
karst_status view_scene_open(view_scene *scene, const char *path, const karst_host *host, karst_error *error);
void view_scene_close(view_scene *scene);

karst_status view_scene_show(const view_scene *scene, karst_renderer *renderer, karst_error *error);

/** Loads the files again on another thread, so that frames go on. */
void view_scene_start_reload(view_scene *scene);

/** Never waits. Returns whether the terrain was replaced. A failure is printed, and kept in `problem`. */
bool view_scene_finish_reload(view_scene *scene, karst_renderer *renderer);

#endif
