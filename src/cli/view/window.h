/** The window: its keys and mouse, and the renderer that draws in it. */
#ifndef KARST_CLI_VIEW_WINDOW_H
#define KARST_CLI_VIEW_WINDOW_H

#include "karst/render.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { VIEW_MOST_PRESSES = 32, VIEW_MOST_TOUCHES = 256 };

typedef struct view_press {
    int key, modifiers; /**< GLFW's. */
} view_press;

/** A place where the left button went down, or to which it was dragged. */
typedef struct view_touch {
    double pointer[2]; /**< As view_input's. */
    bool begins;
    int presses_before; /**< In this frame. */
} view_touch;

/** What happened since the frame before. */
typedef struct view_input {
    view_press presses[VIEW_MOST_PRESSES];
    int press_count;
    view_touch touches[VIEW_MOST_TOUCHES];
    int touch_count;
    double drag[2]; /**< Pixels right and down, with the right button held. */
    double scroll;
    double pointer[2]; /**< From (0, 0) at the window's top left to (1, 1). */
} view_input;

typedef struct view_window {
    GLFWwindow *handle;
    karst_renderer *renderer;
    karst_target target; /**< Its size is that of the last frame. */
    view_input input;
    double cursor[2]; /**< Pixels. */
} view_window;

/** `window` starts zeroed, stays where it is, and is closed whatever the result. */
karst_status view_window_open(view_window *window, int width, int height, const karst_host *host, karst_error *error);
void view_window_close(view_window *window);

/** Renews `input`. */
void view_window_poll(view_window *window);

bool view_window_holds(const view_window *window, int key);

/** Shows one frame, or nothing while the window is hidden or changing size. */
karst_status view_window_draw(view_window *window, const karst_camera *camera, const karst_frame_desc *frame,
                              karst_error *error);

#endif
