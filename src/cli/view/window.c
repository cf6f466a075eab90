#include "cli/view/window.h"

#include "cli/command.h"
#include "cli/render/driver.h"
#include "karst/glfw.h"

#include <math.h>

#define CODE_NO_WINDOW "KST-0905"

static void on_key(GLFWwindow *handle, int key, int scan_code, int action, int modifiers) {
    (void)scan_code;
    view_input *input = &((view_window *)glfwGetWindowUserPointer(handle))->input;
    if (action == GLFW_PRESS && input->press_count < VIEW_MOST_PRESSES) {
        input->presses[input->press_count++] = (view_press){key, modifiers};
    }
}

/** In pixels, until the poll ends. When there are too many, the last one moves. */
static void add_touch(view_window *window, bool begins) {
    view_input *input = &window->input;
    const bool is_full = input->touch_count == VIEW_MOST_TOUCHES;
    view_touch *touch = &input->touches[is_full ? VIEW_MOST_TOUCHES - 1 : input->touch_count++];
    *touch = (view_touch){{window->cursor[0], window->cursor[1]}, begins || touch->begins, input->press_count};
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS) {
        add_touch(glfwGetWindowUserPointer(handle), true);
    }
}

static void on_move(GLFWwindow *handle, double x, double y) {
    view_window *window = glfwGetWindowUserPointer(handle);
    if (glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) {
        window->input.drag[0] += x - window->cursor[0];
        window->input.drag[1] += y - window->cursor[1];
    }
    window->cursor[0] = x;
    window->cursor[1] = y;
    if (glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        add_touch(window, false);
    }
}

static void on_scroll(GLFWwindow *handle, double sideways, double up) {
    (void)sideways;
    ((view_window *)glfwGetWindowUserPointer(handle))->input.scroll += up;
}

static karst_status fail_without_window(karst_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return cli_fail(error, CODE_NO_WINDOW, "cannot open a window (%s); use a desktop, or karst render",
                    cause ? cause : "unknown cause");
}

karst_status view_window_open(view_window *window, int width, int height, const karst_host *host, karst_error *error) {
    if (!glfwInit()) {
        return fail_without_window(error);
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window->handle = glfwCreateWindow(width, height, "Karst", NULL, NULL);
    if (!window->handle) {
        return fail_without_window(error);
    }
    glfwSetWindowSizeLimits(window->handle, 1, 1, KARST_MAX_PICTURE_SIDE, KARST_MAX_PICTURE_SIDE);
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetCursorPosCallback(window->handle, on_move);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetScrollCallback(window->handle, on_scroll);
    glfwGetCursorPos(window->handle, &window->cursor[0], &window->cursor[1]);

    cli_quieten_driver();
    karst_glfw_surface surface;
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.host = host;
    desc.window = karst_glfw_describe(window->handle, &surface);
    window->target = karst_target_default();
    window->target.width = (uint32_t)width;
    window->target.height = (uint32_t)height;
    return karst_renderer_create(&desc, &window->renderer, error);
}

void view_window_close(view_window *window) {
    karst_renderer_destroy(window->renderer);
    glfwTerminate();
}

void view_window_poll(view_window *window) {
    window->input = (view_input){0};
    glfwPollEvents();
    int size[2];
    glfwGetWindowSize(window->handle, &size[0], &size[1]);
    for (int axis = 0; axis < 2; axis++) {
        window->input.pointer[axis] = window->cursor[axis] / fmax(size[axis], 1);
        for (int i = 0; i < window->input.touch_count; i++) {
            window->input.touches[i].pointer[axis] /= fmax(size[axis], 1);
        }
    }
}

bool view_window_holds(const view_window *window, int key) {
    return glfwGetKey(window->handle, key) == GLFW_PRESS;
}

karst_status view_window_draw(view_window *window, const karst_camera *camera, const karst_frame_desc *frame,
                              karst_error *error) {
    int width, height;
    glfwGetFramebufferSize(window->handle, &width, &height);
    karst_target *target = &window->target;
    karst_status status = KARST_OK;
    target->color = NULL;
    if (width > 0 && height > 0 && width <= KARST_MAX_PICTURE_SIDE && height <= KARST_MAX_PICTURE_SIDE &&
        !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED)) {
        target->width = (uint32_t)width;
        target->height = (uint32_t)height;
        status = karst_renderer_acquire(window->renderer, target, error);
    }
    if (!target->color) {
        glfwWaitEventsTimeout(0.05);
        return status;
    }
    status = karst_renderer_draw(window->renderer, camera, target, frame, error);
    return status == KARST_OK ? karst_renderer_present(window->renderer, error) : status;
}
