#include "cli/view/scene.h"

#include "cli/terminal.h"

#include <stdio.h>

/** Files that an earlier save named stay watched, so that no change can slip in between two loads. */
static void watch(void *user, const char *path) {
    karst_error warning;
    if (karst_watcher_add_file(user, path, &warning) != KARST_OK) {
        cli_print_warning(&warning);
    }
}

static karst_status load(view_scene *scene, karst_error *error) {
    karst_load_options options = karst_load_options_default();
    options.host = scene->host;
    options.user = scene->watcher;
    options.depends_on = watch;
    karst_status status = karst_document_load(scene->path, &options, &scene->document, error);
    if (status == KARST_OK) {
        status = karst_document_build(scene->document, &scene->terrain, error);
    }
    cli_end_progress();
    return status;
}

static void unload(view_scene *scene) {
    karst_terrain_destroy(scene->terrain);
    karst_document_destroy(scene->document);
}

karst_status view_scene_open(view_scene *scene, const char *path, const karst_host *host, karst_error *error) {
    *scene = (view_scene){.path = path, .host = host};
    const karst_status status = karst_watcher_create(host, &scene->watcher, error);
    return status == KARST_OK ? load(scene, error) : status;
}

void view_scene_close(view_scene *scene) {
    unload(scene);
    if (scene->watcher) {
        karst_watcher_destroy(scene->watcher);
    }
}

karst_status view_scene_show(const view_scene *scene, karst_renderer *renderer, karst_error *error) {
    const karst_document_info *about = karst_document_get_info(scene->document);
    const karst_status status =
        karst_renderer_set_scene(renderer, scene->terrain, about->material, about->environment, error);
    if (status != KARST_OK) {
        karst_document_locate(scene->document, error);
        return status;
    }
    // The renderer has the new terrain by now, so the scene stands even without its scatter.
    karst_error problem;
    if (karst_renderer_set_scatter(renderer, about->scatter, &problem) != KARST_OK) {
        karst_document_locate(scene->document, &problem);
        cli_print_error(&problem);
    }
    const karst_range heights = karst_terrain_get_info(scene->terrain)->heights;
    printf("Showing %s, with heights from %.6g to %.6g m\n", scene->path, heights.low, heights.high);
    fflush(stdout);
    return KARST_OK;
}

bool view_scene_reload(view_scene *scene, karst_renderer *renderer) {
    view_scene next = {.path = scene->path, .host = scene->host, .watcher = scene->watcher};
    karst_error error;
    if (load(&next, &error) != KARST_OK || view_scene_show(&next, renderer, &error) != KARST_OK) {
        unload(&next);
        cli_print_error(&error);
        karst_error_format(&error, scene->problem, sizeof scene->problem);
        return false;
    }
    unload(scene);
    *scene = next;
    return true;
}
