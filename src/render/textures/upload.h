/** From slices to a texture on the GPU. */
#ifndef KARST_RENDER_TEXTURES_UPLOAD_H
#define KARST_RENDER_TEXTURES_UPLOAD_H

#include "render/gpu/resources.h"
#include "render/textures/slice.h"

/** Makes an array, or for a `count` of 0 a plain texture from one slice. Destroy it even after a failure. */
karst_status karst_slices_upload(karst_gpu *gpu, const karst_slice_format *format, karst_slice *slices, uint32_t count,
                                 karst_texture *texture, karst_error *error);

/** Halves the formats' longest sides until `counts[i]` slices of each fit in `budget` bytes, or are single texels. */
void karst_slices_fit(karst_slice_format *formats, const uint32_t *counts, size_t format_count, uint64_t budget);

#endif
