#include "render/foliage/gpu_prototype.h"

#include "core/base/error.h"
#include "core/base/threads.h"
#include "core/base/workers.h"
#include "core/model/prototype.h"

#include <string.h>

static karst_status upload_images(karst_texture *texture, karst_gpu *gpu, const karst_image_array *images,
                                  karst_error *error) {
    const karst_texture_desc desc = {.width = images->width,
                                     .height = images->height,
                                     .layers = images->layer_count,
                                     .mip_levels = images->level_count,
                                     .format = WGPUTextureFormat_RGBA8Unorm,
                                     .usage = WGPUTextureUsage_CopyDst};
    KARST_TRY(karst_texture_create(gpu, &desc, texture, error));
    for (uint32_t level = 0; level < images->level_count; level++) {
        for (uint32_t layer = 0; layer < images->layer_count; layer++) {
            karst_gpu_write_texture(gpu, texture->texture, level, layer, images->width >> level,
                                    images->height >> level, 4, image_layer(images, level, layer));
        }
    }
    return KARST_OK;
}

static karst_status upload(karst_gpu_prototype *prototype, karst_gpu *gpu, const karst_prototype *data,
                           karst_error *error) {
    const size_t vertex_bytes = sizeof *data->vertices * data->shape_count * data->vertex_count;
    const size_t index_bytes = sizeof *data->indices * (data->index_counts[0] + data->index_counts[1]);
    KARST_TRY(karst_buffer_create(gpu, vertex_bytes, WGPUBufferUsage_Storage, &prototype->vertices, error));
    KARST_TRY(karst_buffer_create(gpu, index_bytes, WGPUBufferUsage_Index | WGPUBufferUsage_Storage,
                                  &prototype->indices, error));
    wgpuQueueWriteBuffer(gpu->queue, prototype->vertices, 0, data->vertices, vertex_bytes);
    wgpuQueueWriteBuffer(gpu->queue, prototype->indices, 0, data->indices, index_bytes);
    KARST_TRY(upload_images(&prototype->images, gpu, &data->images, error));
    return upload_images(&prototype->impostors, gpu, &data->impostors, error);
}

typedef struct preparation {
    const karst_scatter_entry *const *entries;
    const karst_host *host;
    karst_prototype **prepared;
} preparation;

static bool prepare_one(void *user, uint32_t index) {
    const preparation *job = user;
    karst_prototype_create(job->entries[index], job->host, &job->prepared[index], NULL);
    return true;
}

void karst_prototypes_prepare(const karst_scatter_entry *const *entries, uint32_t count, const karst_host *host,
                              karst_prototype **prepared) {
    memset((void *)prepared, 0, count * sizeof(karst_prototype *));
    // Each prototype runs tasks of its own. A host's runner may not allow that in a task, nor its count of threads.
    if (!host->run_tasks && host->thread_count == 0 && core_count() > 1) {
        karst_workers workers = {.host = host};
        karst_workers_run(&workers, NULL, prepare_one, &(preparation){entries, host, prepared}, count, NULL);
        karst_workers_stop(&workers);
    }
}

karst_status karst_gpu_prototype_create(karst_gpu_prototype *prototype, karst_gpu *gpu,
                                        const karst_scatter_entry *entry, const karst_prototype *prepared,
                                        karst_error *error) {
    karst_prototype *made = NULL;
    KARST_TRY(prepared ? KARST_OK : karst_prototype_create(entry, &gpu->host, &made, error));
    const karst_prototype *data = prepared ? prepared : made;
    const karst_status status = upload(prototype, gpu, data, error);
    prototype->info = *data;
    prototype->info.vertices = NULL;
    prototype->info.indices = NULL;
    prototype->info.images = prototype->info.impostors = (karst_image_array){0};
    karst_prototype_destroy(made);
    return status;
}

void karst_gpu_prototype_destroy(karst_gpu_prototype *prototype, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &prototype->vertices);
    karst_buffer_destroy(gpu, &prototype->indices);
    karst_texture_destroy(gpu, &prototype->images);
    karst_texture_destroy(gpu, &prototype->impostors);
}
