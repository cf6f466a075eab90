/** The command, its keys, and the loop of frames. */
#include "cli/command.h"
#include "cli/terminal.h"
#include "cli/view/navigation.h"
#include "cli/view/sculptor.h"
#include "karst/query.h"
#include "karst/ray.h"

#include <math.h>
#include <stdio.h>

#define KEYS                                                                                                           \
    "W A S D  move        Q E    down, up     Shift  hurry\n"                                                          \
    "Arrows, right drag   look                Wheel  speed\n"                                                          \
    "F        walk, fly   Home   see it all   P      print the camera\n"                                               \
    "1 2 3 4  shaded, layers, LOD, wireframe   T      lamp off, on\n"                                                  \
    "R        reload      H      help         Esc    quit\n" VIEW_SCULPT_KEYS

/** The most seconds of movement in one frame, so that the camera does not jump after a slow one. */
static const double LONGEST_STEP = 0.25;

static const double LAMP_METRES = 25, LAMP_SECONDS = 0.5;

typedef struct viewer {
    view_scene scene;
    view_window window;
    view_navigation navigation;
    view_sculptor sculptor;
    karst_frame_desc frame;
    double frame_seconds; /**< Smoothed. */
    bool lamp_is_off, shows_keys, wants_reload;
    char overlay[2 * KARST_ERROR_TEXT_SIZE + 2048];
} viewer;

static karst_camera whole_view(const viewer *view) {
    karst_camera camera = karst_camera_default();
    karst_camera_frame(&camera, view->scene.ground.terrain,
                       karst_document_get_info(view->scene.ground.document)->environment,
                       (double)view->window.target.width / view->window.target.height);
    return camera;
}

/** From beyond the edge there is no ground below to land on, so the walk starts at what is in view. */
static void toggle_walking(viewer *view) {
    view_navigation *navigation = &view->navigation;
    navigation->is_walking = !navigation->is_walking;
    if (!navigation->is_walking) {
        return;
    }
    const karst_camera camera = view_navigation_camera(navigation);
    const karst_box bounds = karst_terrain_bounds(view->scene.ground.terrain);
    const karst_vec3 eye = camera.eye;
    const karst_ray sight = {eye, karst_camera_direction(&camera, 1, 0.5, 0.5), INFINITY};
    karst_hit hit;
    if ((eye.x < bounds.min.x || eye.x > bounds.max.x || eye.z < bounds.min.z || eye.z > bounds.max.z) &&
        karst_raycast(view->scene.ground.terrain, &sight, &hit)) {
        navigation->eye = hit.point;
    }
    navigation->pitch = 0;
}

static void print_camera(const viewer *view) {
    const karst_camera camera = view_navigation_camera(&view->navigation);
    printf("--eye %.3f,%.3f,%.3f --target %.3f,%.3f,%.3f\n", camera.eye.x, camera.eye.y, camera.eye.z, camera.target.x,
           camera.target.y, camera.target.z);
    fflush(stdout);
}

static bool files_have_changed(viewer *view) {
    bool changed = false;
    for (size_t i = karst_watcher_poll(view->scene.watcher, 0); i-- > 0;) {
        const char *path = karst_watcher_changed(view->scene.watcher, i);
        changed |= !view_strokes_wrote(&view->sculptor.strokes, &view->scene, path);
    }
    return changed;
}

/** There is no reload while strokes could not be saved anywhere, since it would lose them. */
static void start_reload(viewer *view) {
    karst_error error;
    view->wants_reload = false;
    if (view_strokes_save_now(&view->sculptor.strokes, &view->scene, &error) != KARST_OK) {
        cli_print_error(&error);
    }
    if (!view->sculptor.strokes.is_unsaved) {
        view_scene_start_reload(&view->scene);
    }
}

/** Saves that come during a reload wait in the watcher, and start the next. */
static void follow_files(viewer *view) {
    if (view_scene_finish_reload(&view->scene, view->window.renderer)) {
        view_sculptor_loaded(&view->sculptor, &view->scene);
    }
    if (!view->scene.reload && (files_have_changed(view) || view->wants_reload)) {
        start_reload(view);
    }
}

static void handle_keys(viewer *view, view_press press) {
    if (press.key >= GLFW_KEY_1 && press.key <= GLFW_KEY_4) {
        view->frame.view = (karst_view)(press.key - GLFW_KEY_1);
    } else if (press.key == GLFW_KEY_F) {
        toggle_walking(view);
    } else if (press.key == GLFW_KEY_HOME) {
        const karst_camera camera = whole_view(view);
        view->navigation = view_navigation_from(&camera);
    } else if (press.key == GLFW_KEY_P) {
        print_camera(view);
    } else if (press.key == GLFW_KEY_R) {
        view->wants_reload = true;
    } else if (press.key == GLFW_KEY_T) {
        view->lamp_is_off = !view->lamp_is_off;
    } else if (press.key == GLFW_KEY_H) {
        view->shows_keys = !view->shows_keys;
    } else if (press.key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(view->window.handle, GLFW_TRUE);
    }
}

/** The lamp comes on by itself under a roof. */
static void update_lamp(viewer *view, double seconds) {
    const karst_ray upward = {view->navigation.eye, {0, 1, 0}, LAMP_METRES};
    const bool wanted = !view->lamp_is_off && karst_raycast(view->scene.ground.terrain, &upward, NULL);
    const double change = (wanted ? 1 : -1) * LAMP_METRES * seconds / LAMP_SECONDS;
    view->frame.lamp_reach = fmin(fmax(view->frame.lamp_reach + change, 0), LAMP_METRES);
}

static void write_overlay(viewer *view) {
    static const char *const view_names[] = {"shaded", "layers", "LOD", "wireframe"};
    const karst_render_stats *stats = karst_renderer_get_stats(view->window.renderer);
    const karst_vec3 eye = view->navigation.eye;
    const char *problem = view->scene.problem;
    char tool[KARST_ERROR_TEXT_SIZE + 256];
    view_sculptor_describe(&view->sculptor, &view->scene, tool, sizeof tool);
    char tiles[128] = "";
    if (view->scene.ground.world) {
        const karst_world_info *world = karst_world_get_info(view->scene.ground.world);
        snprintf(tiles, sizeof tiles, "%u tiles in %.0f MiB  %u to come%s\n", world->tile_count,
                 (double)world->memory / (1 << 20), world->missing_count,
                 world->short_of_memory ? "  a larger --budget would show more" : "");
    }
    snprintf(view->overlay, sizeof view->overlay,
             "%.1f ms  %u patches  %llu triangles  %u draws  %.0f MiB\n%s%s at %.1f, %.1f, %.1f  %s%s\n%s%s%s%s",
             1000 * view->frame_seconds, stats->visible_patches, (unsigned long long)stats->triangles,
             stats->draw_calls, (double)stats->total_bytes / (1 << 20), tiles,
             view->navigation.is_walking ? "walking" : "flying", eye.x, eye.y, eye.z, view_names[view->frame.view],
             view->scene.reload ? "  reloading" : "", tool, view->shows_keys ? KEYS : "H for keys",
             problem[0] ? "\n\nThe last save did not load:\n" : "", problem);
    view->frame.text = view->overlay;
}

static karst_status show_frame(viewer *view, double seconds, karst_error *error) {
    view_window_poll(&view->window);
    follow_files(view);
    view_navigate(&view->navigation, &view->window, view->scene.ground.terrain, fmin(seconds, LONGEST_STEP));
    for (int i = 0; i < view->window.input.press_count; i++) {
        handle_keys(view, view->window.input.presses[i]);
        view_keep_to_ground(&view->navigation, view->scene.ground.terrain);
    }
    update_lamp(view, seconds);
    view->frame.time += seconds;
    view->frame_seconds += (seconds - view->frame_seconds) * fmin(4 * seconds, 1);
    const karst_camera camera = view_navigation_camera(&view->navigation);
    if (view->scene.reload) {
        view->frame.cursor_radius = 0; // A stroke would be lost with the terrain that is being replaced.
    } else {
        view_sculpt(&view->sculptor, &view->scene, &view->window, &camera, &view->frame);
    }
    write_overlay(view);
    const karst_status status = view_scene_follow(&view->scene, &camera, view->window.target.height, error);
    return status == KARST_OK ? view_window_draw(&view->window, &camera, &view->frame, error) : status;
}

static void place_camera(viewer *view, const cli_call *call) {
    karst_camera camera = whole_view(view);
    const double *eye = cli_numbers(call, "eye"), *target = cli_numbers(call, "target");
    camera.eye = eye ? (karst_vec3){eye[0], eye[1], eye[2]} : camera.eye;
    camera.target = target ? (karst_vec3){target[0], target[1], target[2]} : camera.target;
    view->navigation = view_navigation_from(&camera);
    if (cli_given(call, "walk")) {
        toggle_walking(view);
    }
}

static karst_status show(viewer *view, const cli_call *call, karst_error *error) {
    const double *size = cli_numbers(call, "size");
    karst_status status =
        view_window_open(&view->window, size ? (int)size[0] : 1280, size ? (int)size[1] : 720, call->host, error);
    if (status == KARST_OK) {
        char title[256];
        snprintf(title, sizeof title, "%.200s - Karst", karst_document_get_info(view->scene.ground.document)->name);
        glfwSetWindowTitle(view->window.handle, title);
        place_camera(view, call);
        // A software device draws too few frames to catch up a little at a time.
        view->frame.page_budget = karst_renderer_get_gpu(view->window.renderer)->software ? 0 : 8;
        status = view_scene_show(&view->scene, view->window.renderer, error);
    }
    double before = cli_seconds();
    while (status == KARST_OK && !glfwWindowShouldClose(view->window.handle) && !cli_interrupted()) {
        const double now = cli_seconds();
        status = show_frame(view, now - before, error);
        before = now;
    }
    view_window_close(&view->window);
    return status;
}

static karst_status run(const cli_call *call, karst_error *error) {
    viewer view = {.frame = karst_frame_desc_default()};
    karst_status status = view_scene_open(&view.scene, call, error);
    if (status == KARST_OK) {
        view_sculptor_loaded(&view.sculptor, &view.scene);
        status = show(&view, call, error);
    }
    karst_error unsaved;
    if (view_sculptor_close(&view.sculptor, &view.scene, &unsaved) != KARST_OK) {
        if (status != KARST_OK) {
            cli_print_error(error);
        }
        *error = unsaved;
        status = unsaved.status;
    }
    view_scene_close(&view.scene);
    return status;
}

static const cli_option options[] = {
    {"size", CLI_INTEGER, "WxH", "Of the window; default 1280x720", .range = {1, KARST_MAX_PICTURE_SIDE}},
    {"eye", CLI_NUMBER, "X,Y,Z", "Where to start, in metres east, up and north",
     .range = {-KARST_MAX_METRES, KARST_MAX_METRES}},
    {"target", CLI_NUMBER, "X,Y,Z", "What to look at", .range = {-KARST_MAX_METRES, KARST_MAX_METRES}},
    {"walk", CLI_FLAG, .help = "Start on the ground"},
    CLI_WRITE_SAVE_OPTION,
    CLI_BUDGET_OPTION,
    {0},
};

const cli_command cli_view = {
    .summary = "Fly over, walk on and sculpt a terrain, which reloads when its files are saved",
    .operands = "DOC",
    .min_operands = 1,
    .max_operands = 1,
    .options = options,
    .details = KEYS,
    .example = "karst view island.terrain.json --walk",
    .run = run,
};
