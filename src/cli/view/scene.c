#include "cli/view/scene.h"

#include "cli/terminal.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

typedef struct view_reload {
    view_scene next;
    uv_thread_t thread;
    atomic_bool is_done;
    karst_status status;
    karst_error error;
} view_reload;

/** This is not a member of view_reload, because a terrain keeps its host's callback after the reload has ended. */
static atomic_bool is_closing;

static bool is_still_wanted(void *user, const char *step, double fraction) {
    (void)user, (void)step, (void)fraction;
    return !is_closing;
}

view_stamp view_stamp_of(const char *path) {
    uv_fs_t request;
    const uv_stat_t file = uv_fs_stat(NULL, &request, path, NULL) == 0 ? request.statbuf : (uv_stat_t){0};
    uv_fs_req_cleanup(&request);
    return (view_stamp){file.st_ino, file.st_size, (uint64_t)file.st_mtim.tv_sec, (uint64_t)file.st_mtim.tv_nsec};
}

/** Files that an earlier save named stay watched, so that no change can slip in between two loads. */
static void watch(void *user, const char *path) {
    view_scene *scene = user;
    karst_error warning;
    if (karst_watcher_add_file(scene->watcher, path, &warning) != KARST_OK) {
        cli_print_warning(&warning);
    }
    // The sculpt file is the last one named. Its stamp is taken before it is read, so that a later save is noticed.
    scene->sculpt_file = view_stamp_of(path);
}

static karst_status load(view_scene *scene, const karst_host *host, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.host = host;
    options.user = scene;
    options.depends_on = watch;
    return cli_ground_load(scene->call, CLI_NEEDS_A_VIEW, &options, &scene->ground, error);
}

karst_status view_scene_open(view_scene *scene, const cli_call *call, karst_error *error) {
    const karst_host *host = call->host;
    *scene = (view_scene){.path = call->operands[0], .save_path = cli_text(call, "save", NULL), .call = call};
    karst_status status = karst_watcher_create(host, &scene->watcher, error);
    status = status == KARST_OK ? load(scene, host, error) : status;
    status = status == KARST_OK ? cli_ground_open_save(call, &scene->ground, KARST_SAVE_WRITE, error) : status;
    cli_end_progress();
    return status;
}

/** Waits for it, and releases what it still holds. */
static void end_reload(view_scene *scene) {
    uv_thread_join(&scene->reload->thread);
    cli_ground_close(&scene->reload->next.ground);
    free(scene->reload);
    scene->reload = NULL;
}

void view_scene_close(view_scene *scene) {
    if (scene->reload) {
        is_closing = true;
        end_reload(scene);
    }
    cli_ground_close(&scene->ground);
    if (scene->watcher) {
        karst_watcher_destroy(scene->watcher);
    }
}

static karst_status give_to_renderer(const view_scene *scene, karst_renderer *renderer, karst_error *error) {
    return karst_renderer_set_document(renderer, scene->ground.terrain, scene->ground.document, error);
}

static void announce(const view_scene *scene) {
    const karst_range heights = karst_terrain_get_info(scene->ground.terrain)->heights;
    printf("Showing %s, with heights from %.6g to %.6g m\n", scene->path, heights.low, heights.high);
    fflush(stdout);
}

karst_status view_scene_show(const view_scene *scene, karst_renderer *renderer, karst_error *error) {
    const karst_status status = give_to_renderer(scene, renderer, error);
    if (status == KARST_OK) {
        announce(scene);
    }
    return status;
}

karst_status view_scene_follow(const view_scene *scene, const karst_camera *camera, uint32_t picture_height,
                               karst_error *error) {
    if (!scene->ground.world) {
        return KARST_OK;
    }
    const karst_focus focus = karst_camera_focus(camera, scene->ground.terrain, picture_height);
    const karst_status status = karst_world_set_focus(scene->ground.world, &focus, 1, error);
    return status == KARST_OK ? karst_world_update(scene->ground.world, error) : status;
}

static void run_reload(void *argument) {
    view_reload *reload = argument;
    karst_host host = *reload->next.call->host;
    host.progress = is_still_wanted;
    reload->status = load(&reload->next, &host, &reload->error);
    reload->is_done = true;
}

void view_scene_start_reload(view_scene *scene) {
    scene->reload = calloc(1, sizeof *scene->reload);
    if (scene->reload) {
        scene->reload->next = (view_scene){
            .path = scene->path, .save_path = scene->save_path, .call = scene->call, .watcher = scene->watcher};
    }
    if (!scene->reload || uv_thread_create(&scene->reload->thread, run_reload, scene->reload) != 0) {
        free(scene->reload);
        scene->reload = NULL;
        snprintf(scene->problem, sizeof scene->problem, "there is no memory for it; R tries again");
    }
}

/** The saved game is handed to the new terrain last, as that step cannot be undone. */
static bool show_next(const view_scene *scene, view_reload *reload, karst_renderer *renderer) {
    if (give_to_renderer(&reload->next, renderer, &reload->error) != KARST_OK) {
        return false;
    }
    if (scene->save_path &&
        karst_save_hand_over(scene->ground.terrain, reload->next.ground.terrain, &reload->error) != KARST_OK) {
        give_to_renderer(scene, renderer, NULL);
        return false;
    }
    announce(&reload->next);
    return true;
}

bool view_scene_finish_reload(view_scene *scene, karst_renderer *renderer) {
    view_reload *reload = scene->reload;
    if (!reload || !reload->is_done) {
        return false;
    }
    const bool is_shown = reload->status == KARST_OK && show_next(scene, reload, renderer);
    if (is_shown) {
        const view_scene previous = *scene;
        *scene = reload->next;
        scene->reload = reload;
        reload->next = previous;
    } else {
        cli_print_error(&reload->error);
        karst_error_format(&reload->error, scene->problem, sizeof scene->problem);
    }
    end_reload(scene);
    return is_shown;
}
