/**
 * The interface between device.c and one implementation of WebGPU: native.c, or web/terrain/wasm/render/browser.c. A
 * port also defines karst_gpu_poll(), karst_gpu_shader() and karst_gpu_map().
 */
#ifndef KARST_RENDER_GPU_PORT_H
#define KARST_RENDER_GPU_PORT_H

#include "render/gpu/device.h"

#if defined(__EMSCRIPTEN__) // Its webgpu.h is an older revision.
#define GPU_TRUE true
#define GPU_FALSE false
#define gpu_text(text) (text)
typedef WGPUImageCopyTexture WGPUTexelCopyTextureInfo;
typedef WGPUImageCopyBuffer WGPUTexelCopyBufferInfo;
typedef WGPUTextureDataLayout WGPUTexelCopyBufferLayout;
#else
#define GPU_TRUE WGPUOptionalBool_True
#define GPU_FALSE WGPUOptionalBool_False
#define gpu_text(text) ((WGPUStringView){text, WGPU_STRLEN})
#endif

/* A port defines these. */

/** Sets `info` and `queue`. */
karst_status karst_gpu_connect(karst_gpu *gpu, const karst_renderer_desc *desc, karst_error *error);

/** Ends the two scopes of karst_gpu_watch(), and holds a reference until each has reported. */
void karst_gpu_pop_scopes(karst_gpu *gpu);

/* A port calls these. */

/** `report` may be NULL. */
void karst_gpu_note_problem(karst_gpu *gpu, WGPUErrorType type, const char *report, int length);
void karst_gpu_drop_reference(karst_gpu *gpu);

#endif
