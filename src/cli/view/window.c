#include "cli/view/window.h"

#include "cli/command.h"
#include "cli/render/driver.h"

#include <math.h>
#include <wgpu.h>

// As in glfw3native.h, which would need the headers of Xlib and XRandR for these two alone.
void *glfwGetX11Display(void);
unsigned long glfwGetX11Window(GLFWwindow *window);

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
    return cli_fail(error, CODE_NO_WINDOW,
                    "cannot open a window (%s); use a desktop with X11 or XWayland, or karst render",
                    cause ? cause : "unknown cause");
}

/** Eight bits a channel where there is the choice, as any desktop shows those as sRGB. */
static karst_status choose_format(view_window *window, karst_error *error) {
    WGPUSurfaceCapabilities offer = {0};
    wgpuSurfaceGetCapabilities(window->surface, karst_renderer_get_gpu(window->renderer)->adapter, &offer);
    for (size_t i = 0; i < offer.formatCount; i++) {
        if (i == 0 || offer.formats[i] == WGPUTextureFormat_BGRA8Unorm ||
            offer.formats[i] == WGPUTextureFormat_RGBA8Unorm) {
            window->target.color_format = offer.formats[i];
        }
    }
    const bool has_format = offer.formatCount > 0;
    wgpuSurfaceCapabilitiesFreeMembers(offer);
    return has_format ? KARST_OK
                      : cli_fail(error, CODE_NO_WINDOW, "the GPU cannot draw to this display; use karst render");
}

karst_status view_window_open(view_window *window, int width, int height, const karst_host *host, karst_error *error) {
#ifdef GLFW_PLATFORM_X11
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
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
    // wgpu aborts when no backend can make a surface, so a missing driver has to be found first.
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.host = host;
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    desc.instance = window->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    if (wgpuInstanceEnumerateAdapters(window->instance, NULL, NULL) > 0) {
        const WGPUSurfaceSourceXlibWindow source = {.chain.sType = WGPUSType_SurfaceSourceXlibWindow,
                                                    .display = glfwGetX11Display(),
                                                    .window = glfwGetX11Window(window->handle)};
        desc.surface = window->surface =
            wgpuInstanceCreateSurface(window->instance, &(WGPUSurfaceDescriptor){.nextInChain = &source.chain});
    }
    window->target = karst_target_default();
    window->target.width = (uint32_t)width;
    window->target.height = (uint32_t)height;
    const karst_status status = karst_renderer_create(&desc, &window->renderer, error);
    return status == KARST_OK ? choose_format(window, error) : status;
}

void view_window_close(view_window *window) {
    if (window->renderer) {
        karst_renderer_wait(window->renderer, NULL);
    }
    if (window->surface) {
        wgpuSurfaceRelease(window->surface);
    }
    karst_renderer_destroy(window->renderer);
    if (window->instance) {
        wgpuInstanceRelease(window->instance);
    }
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

/** Returns whether there is anything to draw to. */
static bool fit_surface(view_window *window) {
    int width, height;
    glfwGetFramebufferSize(window->handle, &width, &height);
    if (width < 1 || height < 1 || width > KARST_MAX_PICTURE_SIDE || height > KARST_MAX_PICTURE_SIDE ||
        glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED)) {
        return false;
    }
    karst_target *target = &window->target;
    if (!window->is_configured || target->width != (uint32_t)width || target->height != (uint32_t)height) {
        target->width = (uint32_t)width;
        target->height = (uint32_t)height;
        const WGPUSurfaceConfiguration configuration = {.device = karst_renderer_get_gpu(window->renderer)->device,
                                                        .format = target->color_format,
                                                        .usage = WGPUTextureUsage_RenderAttachment,
                                                        .width = target->width,
                                                        .height = target->height,
                                                        .presentMode = WGPUPresentMode_Fifo};
        wgpuSurfaceConfigure(window->surface, &configuration);
        window->is_configured = true;
    }
    return true;
}

karst_status view_window_draw(view_window *window, const karst_camera *camera, const karst_frame_desc *frame,
                              karst_error *error) {
    WGPUSurfaceTexture next = {0};
    if (fit_surface(window)) {
        wgpuSurfaceGetCurrentTexture(window->surface, &next);
    }
    window->is_configured = next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal;
    karst_status status = KARST_OK;
    if (window->is_configured || next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        window->target.color = wgpuTextureCreateView(next.texture, NULL);
        status = karst_renderer_draw(window->renderer, camera, &window->target, frame, error);
        if (status == KARST_OK) {
            wgpuSurfacePresent(window->surface);
        }
        wgpuTextureViewRelease(window->target.color);
    } else {
        glfwWaitEventsTimeout(0.05);
    }
    if (next.texture) {
        wgpuTextureRelease(next.texture);
    }
    return status;
}
