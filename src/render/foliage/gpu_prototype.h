/** An entry's karst_prototype on the GPU. */
#ifndef KARST_RENDER_FOLIAGE_GPU_PROTOTYPE_H
#define KARST_RENDER_FOLIAGE_GPU_PROTOTYPE_H

#include "karst/prototype.h"
#include "render/gpu/resources.h"

typedef struct karst_gpu_prototype {
    karst_prototype info; /**< Only its numbers: the arrays that it pointed to are gone. */
    WGPUBuffer vertices, indices;
    karst_texture images, impostors;
} karst_gpu_prototype;

/** For an entry that has a model or names a built-in one. Destroy it even after a failure. */
karst_status karst_gpu_prototype_create(karst_gpu_prototype *prototype, karst_gpu *gpu,
                                        const karst_scatter_entry *entry, karst_error *error);
void karst_gpu_prototype_destroy(karst_gpu_prototype *prototype, karst_gpu *gpu);

#endif
