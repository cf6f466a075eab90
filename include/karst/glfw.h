/**
 * Gives the renderer a GLFW window: on Win32, Cocoa, Wayland or X11. It is all in this header, so the library does not
 * depend on GLFW.
 *
 *     glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
 *     GLFWwindow *window = glfwCreateWindow(1280, 720, "Game", NULL, NULL);
 *     karst_glfw_surface surface;
 *     desc.window = karst_glfw_describe(window, &surface);
 *
 * It declares what it needs of glfw3native.h, to do without each system's headers: do not include both in one file. On
 * macOS, link libobjc and the QuartzCore framework.
 */
#ifndef KARST_GLFW_H
#define KARST_GLFW_H

#include "karst/render.h"

struct GLFWwindow;

/** It must last until karst_renderer_create() returns. */
typedef union karst_glfw_surface {
    WGPUSurfaceSourceWindowsHWND win32;
    WGPUSurfaceSourceMetalLayer cocoa;
    WGPUSurfaceSourceWaylandSurface wayland;
    WGPUSurfaceSourceXlibWindow x11;
    WGPUChainedStruct chain;
} karst_glfw_surface;

#if defined(_WIN32)
KARST_EXTERN struct HWND__ *glfwGetWin32Window(struct GLFWwindow *window);
KARST_EXTERN __declspec(dllimport) struct HINSTANCE__ *__stdcall GetModuleHandleW(const wchar_t *name);
#elif defined(__APPLE__)
#include <objc/message.h>
#include <objc/runtime.h>
KARST_EXTERN id glfwGetCocoaWindow(struct GLFWwindow *window);
#else
// GLFW 3.3 is built for one of the two, and a system may swap it for the other. Later versions have both.
KARST_EXTERN __attribute__((weak)) void *glfwGetWaylandDisplay(void);
KARST_EXTERN __attribute__((weak)) void *glfwGetWaylandWindow(struct GLFWwindow *window);
KARST_EXTERN __attribute__((weak)) void *glfwGetX11Display(void);
KARST_EXTERN __attribute__((weak)) unsigned long glfwGetX11Window(struct GLFWwindow *window);
#endif

/** Fills `surface`, and returns the value for karst_renderer_desc.window. Call it once, on the main thread. */
static inline const WGPUChainedStruct *karst_glfw_describe(struct GLFWwindow *window, karst_glfw_surface *surface) {
#if defined(_WIN32)
    const WGPUSurfaceSourceWindowsHWND win32 = {
        {NULL, WGPUSType_SurfaceSourceWindowsHWND}, GetModuleHandleW(NULL), glfwGetWin32Window(window)};
    surface->win32 = win32;
#elif defined(__APPLE__)
    // objc_msgSend() has to be called as the type of each method.
    id (*const get)(id, SEL) = (id(*)(id, SEL))objc_msgSend;
    id cocoa_window = glfwGetCocoaWindow(window), view = get(cocoa_window, sel_registerName("contentView"));
    id layer = get((id)objc_getClass("CAMetalLayer"), sel_registerName("layer"));
    const double scale = ((double (*)(id, SEL))objc_msgSend)(cocoa_window, sel_registerName("backingScaleFactor"));
    ((void (*)(id, SEL, double))objc_msgSend)(layer, sel_registerName("setContentsScale:"), scale);
    ((void (*)(id, SEL, id))objc_msgSend)(view, sel_registerName("setLayer:"), layer);
    ((void (*)(id, SEL, BOOL))objc_msgSend)(view, sel_registerName("setWantsLayer:"), YES);
    const WGPUSurfaceSourceMetalLayer cocoa = {{NULL, WGPUSType_SurfaceSourceMetalLayer}, layer};
    surface->cocoa = cocoa;
#else
    void *display = glfwGetWaylandDisplay ? glfwGetWaylandDisplay() : NULL;
    if (display) {
        const WGPUSurfaceSourceWaylandSurface wayland = {
            {NULL, WGPUSType_SurfaceSourceWaylandSurface}, display, glfwGetWaylandWindow(window)};
        surface->wayland = wayland;
    } else {
        const WGPUSurfaceSourceXlibWindow x11 = {
            {NULL, WGPUSType_SurfaceSourceXlibWindow}, glfwGetX11Display(), glfwGetX11Window(window)};
        surface->x11 = x11;
    }
#endif
    return &surface->chain;
}

#endif
