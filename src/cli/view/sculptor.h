/** Sculpting under the mouse: the tools, their keys, and the ring that shows where they will act. */
#ifndef KARST_CLI_VIEW_SCULPTOR_H
#define KARST_CLI_VIEW_SCULPTOR_H

#include "cli/view/strokes.h"
#include "cli/view/window.h"
#include "karst/sculpt.h"

#define VIEW_SCULPT_KEYS                                                                                               \
    "5 6 7 8 9 0  raise, lower, flatten, smooth, paint, erase\n"                                                       \
    "G B          dig, build\n"                                                                                        \
    "Left drag    sculpt    [ ]  size    - =  strength    L  layer\n"                                                  \
    "Ctrl-Z       undo      Ctrl-Y, Ctrl-Shift-Z  redo"

typedef struct view_sculptor {
    bool has_tool;
    karst_tool tool;
    double radius;       /**< Metres; 0 until a tool is first taken up. */
    double other_radius; /**< Digging has a radius of its own; this is the one that is not in use. */
    double strength;     /**< From 0.1 to 1. */
    uint32_t layer;
    karst_history *history;
    view_strokes strokes;

    bool is_stroking; /**< The stroke has met the ground. */
    double level;     /**< The height where it did, for flattening. */
    double pointer[2];
    karst_vec3 last_dab;
    double last_dab_at; /**< By cli_seconds(). */
} view_sculptor;

/** Call it after each load of the scene. `sculptor` starts zeroed. */
void view_sculptor_loaded(view_sculptor *sculptor, const view_scene *scene);

/** Saves what is unsaved. */
karst_status view_sculptor_close(view_sculptor *sculptor, const view_scene *scene, karst_error *error);

/** Acts on a frame's keys and mouse, and places the ring in `frame`. */
void view_sculpt(view_sculptor *sculptor, const view_scene *scene, const view_window *window,
                 const karst_camera *camera, karst_frame_desc *frame);

/** Whole lines for the overlay, or none. */
void view_sculptor_describe(const view_sculptor *sculptor, const view_scene *scene, char *text, size_t size);

#endif
