#include "cli/view/sculptor.h"

#include "cli/terminal.h"
#include "karst/edit.h"
#include "karst/ray.h"

#include <math.h>
#include <stdio.h>

static const size_t HISTORY_BYTES = (size_t)512 << 20;
static const double DAB_SPACING = 0.25;    /**< Radii between dabs, as the mouse moves. */
static const double DABS_A_SECOND = 20;    /**< While it rests. */
static const double DIGS_A_SECOND = 3;     /**< The same, as each dig goes a radius deeper. */
static const double WIDEST_DIG = 32;       /**< Samples. */
static const double LIFT_A_DAB = 0.1;      /**< Radii, at full strength. */
static const double WIDEST_RADIUS = 256;   /**< Samples. A dab must fit in a frame. */
static const double PICTURE_STEP = 0.0025; /**< A quick move is traced in steps of this share of the window. */

typedef struct sculpting {
    view_sculptor *sculptor;
    karst_terrain *terrain;
    const karst_camera *camera;
    double aspect;
} sculpting;

static bool digs(karst_tool tool) {
    return tool == KARST_TOOL_DIG || tool == KARST_TOOL_BUILD;
}

static void set_radius(view_sculptor *sculptor, const karst_terrain *terrain, double radius) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double spacing = fmin(info->spacing_x, info->spacing_z);
    sculptor->radius = fmin(fmax(radius, spacing), (digs(sculptor->tool) ? WIDEST_DIG : WIDEST_RADIUS) * spacing);
}

void view_sculptor_loaded(view_sculptor *sculptor, const view_scene *scene) {
    // Strokes cannot be undone in a file that came from elsewhere.
    if (view_strokes_loaded(&sculptor->strokes, scene)) {
        karst_history_destroy(sculptor->history);
        sculptor->history = NULL;
    }
    const karst_terrain_info *info = karst_terrain_get_info(scene->ground.terrain);
    if (sculptor->radius == 0) {
        sculptor->radius = fmax(info->width, info->depth) / 25;
        sculptor->other_radius = 4 * fmax(info->spacing_x, info->spacing_z);
        sculptor->strength = 0.5;
        sculptor->layer = info->layer_count - 1;
    }
    set_radius(sculptor, scene->ground.terrain, sculptor->radius);
    sculptor->layer %= info->layer_count;
    sculptor->is_stroking = false;
}

karst_status view_sculptor_close(view_sculptor *sculptor, const view_scene *scene, karst_error *error) {
    karst_history_destroy(sculptor->history);
    return view_strokes_save_now(&sculptor->strokes, scene, error);
}

static bool succeeded(karst_status status, const karst_error *error) {
    if (status != KARST_OK) {
        cli_print_error(error);
    }
    return status == KARST_OK;
}

static void end_stroke(const sculpting *work) {
    karst_error error;
    succeeded(karst_terrain_commit(work->terrain, &error), &error);
    work->sculptor->is_stroking = false;
    if (work->sculptor->history) {
        karst_history_end_stroke(work->sculptor->history);
    }
}

static void step_history(const sculpting *work, bool forward) {
    karst_history *history = work->sculptor->history;
    karst_error error;
    end_stroke(work);
    if (history && (forward ? karst_history_redo_count : karst_history_undo_count)(history) > 0 &&
        succeeded((forward ? karst_history_redo : karst_history_undo)(history, work->terrain, &error), &error)) {
        view_strokes_touch(&work->sculptor->strokes);
        end_stroke(work);
    }
}

/** GLFW names keys by their position, but Ctrl-Z must follow the keyboard's layout. */
static int letter_of(int key) {
    const char *name = key == GLFW_KEY_UNKNOWN ? NULL : glfwGetKeyName(key, 0);
    return name && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
}

/** Choosing the tool that is already chosen puts it away. */
static void choose_tool(const sculpting *work, karst_tool tool) {
    view_sculptor *sculptor = work->sculptor;
    end_stroke(work);
    double radius = sculptor->radius;
    if (digs(tool) != digs(sculptor->tool)) {
        radius = sculptor->other_radius;
        sculptor->other_radius = sculptor->radius;
    }
    sculptor->has_tool = !sculptor->has_tool || tool != sculptor->tool;
    sculptor->tool = tool;
    set_radius(sculptor, work->terrain, radius);
}

static void handle_keys(const sculpting *work, view_press press) {
    view_sculptor *sculptor = work->sculptor;
    const int key = press.key;
    if (press.modifiers & GLFW_MOD_CONTROL) {
        if (letter_of(key) == GLFW_KEY_Z || letter_of(key) == GLFW_KEY_Y) {
            step_history(work, letter_of(key) == GLFW_KEY_Y || press.modifiers & GLFW_MOD_SHIFT);
        }
    } else if (key == GLFW_KEY_0 || (key >= GLFW_KEY_5 && key <= GLFW_KEY_9)) {
        choose_tool(work, key == GLFW_KEY_0 ? KARST_TOOL_ERASE : (karst_tool)(key - GLFW_KEY_5));
    } else if (key == GLFW_KEY_G || key == GLFW_KEY_B) {
        choose_tool(work, key == GLFW_KEY_G ? KARST_TOOL_DIG : KARST_TOOL_BUILD);
    } else if (key == GLFW_KEY_LEFT_BRACKET || key == GLFW_KEY_RIGHT_BRACKET) {
        set_radius(sculptor, work->terrain, sculptor->radius * (key == GLFW_KEY_LEFT_BRACKET ? 0.8 : 1.25));
    } else if (key == GLFW_KEY_MINUS || key == GLFW_KEY_EQUAL) {
        sculptor->strength = fmin(fmax(sculptor->strength + (key == GLFW_KEY_MINUS ? -0.1 : 0.1), 0.1), 1);
    } else if (key == GLFW_KEY_L) {
        const uint32_t count = karst_terrain_get_info(work->terrain)->layer_count;
        sculptor->layer = (sculptor->layer + (press.modifiers & GLFW_MOD_SHIFT ? count - 1 : 1)) % count;
    }
}

static bool find_ground(const sculpting *work, const double pointer[2], karst_vec3 *point) {
    const karst_ray ray = {work->camera->eye,
                           karst_camera_direction(work->camera, work->aspect, pointer[0], pointer[1]), INFINITY};
    karst_hit hit;
    karst_raycast(work->terrain, &ray, &hit);
    *point = hit.point;
    return hit.hit;
}

/** `count` makes it as strong as that many, for frames that come slowly. */
static void dab(const sculpting *work, karst_vec3 point, double count) {
    view_sculptor *sculptor = work->sculptor;
    sculptor->level = sculptor->is_stroking ? sculptor->level : point.y;
    sculptor->is_stroking = true;
    sculptor->last_dab = point;
    sculptor->last_dab_at = cli_seconds();

    const bool lifts = sculptor->tool == KARST_TOOL_RAISE || sculptor->tool == KARST_TOOL_LOWER;
    karst_dab_desc desc = karst_dab_desc_default();
    desc.tool = sculptor->tool;
    desc.position = (karst_vec3){point.x, digs(sculptor->tool) ? point.y : sculptor->level, point.z};
    desc.radius = sculptor->radius;
    desc.softness = lifts ? 1 : 0.6;
    desc.strength = lifts ? count * sculptor->strength * LIFT_A_DAB * sculptor->radius
                          : 1 - pow(1 - 0.9 * sculptor->strength, count);
    desc.layer = sculptor->layer;
    karst_error error;
    if ((sculptor->history ||
         succeeded(karst_history_create(HISTORY_BYTES, NULL, &sculptor->history, &error), &error)) &&
        succeeded(karst_history_dab(sculptor->history, work->terrain, &desc, &error), &error)) {
        view_strokes_touch(&sculptor->strokes);
    }
}

/** Traced over the picture, so that a stroke across a ridge does not dab the valley hidden behind it. */
static void drag_to(const sculpting *work, const view_touch *touch) {
    view_sculptor *sculptor = work->sculptor;
    if (touch->begins) {
        end_stroke(work);
    }
    const double *to = touch->pointer;
    const double *from = touch->begins ? to : sculptor->pointer;
    const int steps = 1 + (int)fmin(hypot(to[0] - from[0], to[1] - from[1]) / PICTURE_STEP, 1000);
    // Each dig changes what the next one is aimed at, so dragging digs no faster than holding the mouse still.
    const bool waits = digs(sculptor->tool) && sculptor->is_stroking;
    for (int step = 1; step <= steps && !waits; step++) {
        const double share = (double)step / steps;
        const double pointer[2] = {from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share};
        karst_vec3 point;
        if (find_ground(work, pointer, &point) &&
            (!sculptor->is_stroking ||
             hypot(point.x - sculptor->last_dab.x, point.z - sculptor->last_dab.z) >= DAB_SPACING * sculptor->radius)) {
            dab(work, point, 1);
        }
    }
    sculptor->pointer[0] = to[0];
    sculptor->pointer[1] = to[1];
}

void view_sculpt(view_sculptor *sculptor, const view_scene *scene, const view_window *window,
                 const karst_camera *camera, karst_frame_desc *frame) {
    const view_input *input = &window->input;
    const sculpting work = {sculptor, scene->ground.terrain, camera,
                            (double)window->target.width / window->target.height};
    // Keys and the mouse are taken in the order in which they came, however slow the frame was.
    int next_press = 0;
    for (int i = 0; i <= input->touch_count; i++) {
        while (next_press < (i < input->touch_count ? input->touches[i].presses_before : input->press_count)) {
            handle_keys(&work, input->presses[next_press++]);
        }
        if (i < input->touch_count && sculptor->has_tool) {
            drag_to(&work, &input->touches[i]);
        }
    }
    const bool is_aimed = sculptor->has_tool && find_ground(&work, input->pointer, &frame->cursor);
    frame->cursor_radius = is_aimed ? sculptor->radius : 0;
    if (glfwGetMouseButton(window->handle, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS) {
        end_stroke(&work);
        view_strokes_save_when_due(&sculptor->strokes, scene, false);
        return;
    }
    const double due = (cli_seconds() - sculptor->last_dab_at) * (digs(sculptor->tool) ? DIGS_A_SECOND : DABS_A_SECOND);
    if (is_aimed && sculptor->is_stroking && due >= 1) {
        dab(&work, frame->cursor, fmin(due, 5));
    }
    karst_error error;
    succeeded(karst_terrain_commit(scene->ground.terrain, &error), &error);
    view_strokes_save_when_due(&sculptor->strokes, scene, true);
}

void view_sculptor_describe(const view_sculptor *sculptor, const view_scene *scene, char *text, size_t size) {
    static const char *const tools[] = {"raise", "lower", "flatten", "smooth", "paint ", "erase", "dig", "build"};
    const view_strokes *strokes = &sculptor->strokes;
    int length = 0;
    if (sculptor->has_tool) {
        length =
            snprintf(text, size, "%s%.40s  radius %.*f m  strength %.0f%%  %zu to undo  %s\n", tools[sculptor->tool],
                     sculptor->tool == KARST_TOOL_PAINT ? karst_layer_name(scene->ground.terrain, sculptor->layer) : "",
                     sculptor->radius < 10 ? 2 : 0, sculptor->radius, 100 * sculptor->strength,
                     sculptor->history ? karst_history_undo_count(sculptor->history) : 0,
                     strokes->are_temporary ? "not kept without --save"
                     : strokes->is_unsaved  ? "not saved yet"
                                            : "saved");
    }
    snprintf(text + length, size - (size_t)length, strokes->problem[0] ? "Sculpting was not saved: %s\n" : "%s",
             strokes->problem);
}
