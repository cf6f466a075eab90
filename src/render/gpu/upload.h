/** From slices to a texture on the GPU. */
#ifndef KARST_RENDER_GPU_UPLOAD_H
#define KARST_RENDER_GPU_UPLOAD_H

#include "core/material/slice.h"
#include "render/gpu/resources.h"

/** Destroy the texture even after a failure. */
karst_status karst_slices_upload(karst_gpu *gpu, karst_slice_list *list, karst_texture *texture, karst_error *error);

#endif
