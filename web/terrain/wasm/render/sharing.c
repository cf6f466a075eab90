/**
 * Textures and scatter prototypes are slow to make, and never change. A page makes a new renderer for each load of a
 * document, so its renderers share those that are made from the same input. src/render/sharing.ts keeps the table.
 *
 * The linker's --wrap sends the renderer's calls here, and gives the functions themselves the prefix __real_.
 */
#include "core/base/digest.h"
#include "core/base/error.h"
#include "render/foliage/gpu_prototype.h"
#include "render/gpu/upload.h"

#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
__typeof__(karst_slices_upload) __real_karst_slices_upload, __wrap_karst_slices_upload;
__typeof__(karst_gpu_prototype_create) __real_karst_gpu_prototype_create, __wrap_karst_gpu_prototype_create;

/**
 * `data` is plain data that holds the handles. `places` has the addresses in it of `buffer_count` buffers, and then of
 * `texture_count` karst_textures. Finding fills in all of `data`, with handles of the caller's own.
 */
bool script_find_shared(WGPUDevice device, uint64_t key, void *data, size_t size, void *const *places, int buffer_count,
                        int texture_count);
void script_share(WGPUDevice device, uint64_t key, const void *data, size_t size, void *const *places, int buffer_count,
                  int texture_count);

_Static_assert(offsetof(karst_texture, texture) == 0 && offsetof(karst_texture, view) == 4, "sharing.ts reads these");

typedef struct shared_slices {
    karst_texture texture;
    float means[KARST_MAX_TEXTURE_SETS][4];
} shared_slices;

static uint64_t hash_slices(const karst_slice_list *list) {
    const karst_slice_format *format = &list->format;
    uint64_t hash = HASH_NUMBERS(0, format->packing, format->width, format->height, format->wrap, list->is_array);
    for (const karst_slice *slice = list->slices; slice < list->slices + list->count; slice++) {
        hash = karst_hash_image(HASH_NUMBERS(hash, slice->green_down, slice->flip_rows), slice->image);
        hash = karst_hash_image(hash_with(hash, 1), slice->scalar);
    }
    return hash;
}

karst_status __wrap_karst_slices_upload(karst_gpu *gpu, karst_slice_list *list, karst_texture *texture,
                                        karst_error *error) {
    const uint64_t key = hash_slices(list);
    shared_slices shared = {0};
    void *const places[] = {&shared.texture};
    if (script_find_shared(gpu->info.device, key, &shared, sizeof shared, places, 0, 1)) {
        *texture = shared.texture;
        gpu->bytes += texture->bytes;
        for (uint32_t i = 0; i < list->count; i++) {
            memcpy(list->slices[i].mean, shared.means[i], sizeof shared.means[i]);
        }
        return KARST_OK;
    }
    KARST_TRY(__real_karst_slices_upload(gpu, list, texture, error));
    shared.texture = *texture;
    for (uint32_t i = 0; i < list->count; i++) {
        memcpy(shared.means[i], list->slices[i].mean, sizeof shared.means[i]);
    }
    script_share(gpu->info.device, key, &shared, sizeof shared, places, 0, 1);
    return KARST_OK;
}

static uint64_t hash_model(uint64_t hash, const karst_model *model) {
    if (!model) {
        return hash_with(hash, 0);
    }
    hash = karst_hash_bytes(hash, model->vertices, model->vertex_count * sizeof *model->vertices);
    hash = karst_hash_bytes(hash, model->indices, model->index_count * sizeof *model->indices);
    hash = karst_hash_bytes(hash, model->samplers, model->samplers ? model->part_count * sizeof *model->samplers : 0);
    for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        hash = karst_hash_image(karst_hash_bytes(hash, part, offsetof(karst_model_part, image)), &part->image);
    }
    return hash;
}

/** Every field counts, so that a new one cannot be missed, but for those that only say where instances stand. */
static uint64_t hash_entry(const karst_scatter_entry *entry) {
    karst_scatter_entry look;
    memcpy(&look, entry, sizeof look);
    look.name = look.mesh = NULL;
    look.model = look.lod_model = NULL;
    look.albedo = look.density_map = NULL;
    look.layers = NULL;
    look.placed = NULL;
    look.seed = look.layer_count = look.placed_count = 0;
    look.density = look.layer_threshold = look.clumping = look.clump_size = look.spacing = 0;
    look.height = look.scale = (karst_range){0};
    uint64_t hash = karst_hash_bytes(1, &look, sizeof look);
    hash = karst_hash_bytes(hash, entry->mesh, entry->mesh ? strlen(entry->mesh) : 0);
    return hash_model(hash_model(karst_hash_image(hash, entry->albedo), entry->model), entry->lod_model);
}

karst_status __wrap_karst_gpu_prototype_create(karst_gpu_prototype *prototype, karst_gpu *gpu,
                                               const karst_scatter_entry *entry, const karst_prototype *prepared,
                                               karst_error *error) {
    const uint64_t key = hash_entry(entry);
    void *const places[] = {(void *)&prototype->vertices, (void *)&prototype->indices, &prototype->images,
                            &prototype->impostors};
    if (script_find_shared(gpu->info.device, key, prototype, sizeof *prototype, places, 2, 2)) {
        gpu->bytes += wgpuBufferGetSize(prototype->vertices) + wgpuBufferGetSize(prototype->indices) +
                      prototype->images.bytes + prototype->impostors.bytes;
        return KARST_OK;
    }
    KARST_TRY(__real_karst_gpu_prototype_create(prototype, gpu, entry, prepared, error));
    script_share(gpu->info.device, key, prototype, sizeof *prototype, places, 2, 2);
    return KARST_OK;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
