/** What render.wasm can export, besides what core.h declares. */
#ifndef KARST_WEB_RENDER_H
#define KARST_WEB_RENDER_H

#include "karst/files.h"
#include "karst/render.h"

/** Fails with whatever the device has refused since the last call. */
karst_status web_renderer_check(karst_renderer *renderer, karst_error *error);

/** The address of a function for `draw` in a karst_frame_desc, which hands each step to TypeScript. */
uintptr_t web_step_callback(void);

/** `text` is a glTF file's JSON. The arrays have an item for each of its buffers and images. */
karst_status web_actor_model_read(const void *text, size_t size, const karst_bytes *buffers, const karst_image *images,
                                  karst_actor_model **model, karst_error *error);

/* Declared again, which moves them here from core.wasm. */
// NOLINTBEGIN(readability-redundant-declaration)
void karst_actor_model_init(void *desc, size_t size);
void karst_actor_model_animate(const karst_actor_model *model, int32_t animation, double seconds, bool loop,
                               double weight, karst_joint *pose);
void karst_actor_model_destroy(karst_actor_model *model);
// NOLINTEND(readability-redundant-declaration)

#endif
