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

/**
 * Makes the prototypes of some entries side by side, as much of each is work for one thread. One stays NULL if it
 * fails, or if the host's threads are better spent on each in turn. The caller destroys the others.
 */
void karst_prototypes_prepare(const karst_scatter_entry *const *entries, uint32_t count, const karst_host *host,
                              karst_prototype **prepared);

/**
 * For an entry that has a model or names a built-in one. `prepared` may be NULL. Destroy the result even after a
 * failure.
 */
karst_status karst_gpu_prototype_create(karst_gpu_prototype *prototype, karst_gpu *gpu,
                                        const karst_scatter_entry *entry, const karst_prototype *prepared,
                                        karst_error *error);
void karst_gpu_prototype_destroy(karst_gpu_prototype *prototype, karst_gpu *gpu);

#endif
