#include "render/ground/masks.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "karst/caves.h"

#include <string.h>

static const karst_masked_patch *find_at(const karst_masks *masks, int32_t x, int32_t z) {
    for (size_t i = 0; i < masks->count; i++) {
        if (masks->patches[i].x == x && masks->patches[i].z == z) {
            return &masks->patches[i];
        }
    }
    return NULL;
}

const karst_masked_patch *karst_masks_find(const karst_masks *masks, const karst_patch *patch) {
    const karst_masked_patch *masked =
        patch->level == 0 && patch->morph >= 1 ? find_at(masks, patch->x, patch->z) : NULL;
    for (int side = 0; side < 4 && masked; side++) {
        masked = masked->touches[side] && patch->side_morphs[side] < 1 ? NULL : masked;
    }
    return masked;
}

static karst_region cells_of(int32_t x, int32_t z) {
    return (karst_region){x, z, PATCH_CELLS, PATCH_CELLS};
}

static void write_indices(karst_masks *masks, karst_gpu *gpu, const karst_terrain *terrain, size_t slot) {
    karst_masked_patch *patch = &masks->patches[slot];
    uint8_t replaced[PATCH_CELLS * PATCH_CELLS];
    uint16_t indices[PATCH_INDICES] = {0};
    uint16_t *next = indices;
    karst_read_cave_mask(terrain, cells_of(patch->x, patch->z), replaced);
    for (int cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++) {
        next = replaced[cell] ? next : add_patch_cell(next, cell % PATCH_CELLS, cell / PATCH_CELLS);
    }
    memset(patch->touches, 0, sizeof patch->touches);
    for (size_t i = 0; i < PATCH_CELLS; i++) {
        patch->touches[0] |= replaced[i] != 0;
        patch->touches[1] |= replaced[(i + 1) * PATCH_CELLS - 1] != 0;
        patch->touches[2] |= replaced[sizeof replaced - 1 - i] != 0;
        patch->touches[3] |= replaced[i * PATCH_CELLS] != 0;
    }
    patch->index_count = (uint32_t)(next - indices);
    wgpuQueueWriteBuffer(gpu->queue, masks->indices, slot * sizeof indices, indices, sizeof indices);
}

static bool list_new_patches(karst_masks *masks, const karst_host *host, const karst_terrain *terrain,
                             karst_region cells) {
    for (int32_t z = cells.z / PATCH_CELLS * PATCH_CELLS; z < cells.z + cells.depth; z += PATCH_CELLS) {
        for (int32_t x = cells.x / PATCH_CELLS * PATCH_CELLS; x < cells.x + cells.width; x += PATCH_CELLS) {
            if (karst_read_cave_mask(terrain, cells_of(x, z), NULL) == 0 || find_at(masks, x, z)) {
                continue;
            }
            if (!karst_reserve(host, &masks->patches, &masks->capacity, masks->count + 1, sizeof *masks->patches)) {
                return false;
            }
            masks->patches[masks->count++] = (karst_masked_patch){.x = x, .z = z};
        }
    }
    return true;
}

karst_status karst_masks_update(karst_masks *masks, karst_gpu *gpu, const karst_terrain *terrain, karst_region cells,
                                karst_error *error) {
    cells = region_intersect(cells, masks->window);
    if (karst_read_cave_mask(terrain, cells, NULL) > 0 && !list_new_patches(masks, &gpu->host, terrain, cells)) {
        return KARST_FAIL_MEMORY(error);
    }
    const bool outgrown = masks->count > masks->room;
    if (outgrown) {
        karst_buffer_destroy(gpu, &masks->indices);
        KARST_TRY(karst_buffer_create(gpu, masks->capacity * PATCH_INDICES * sizeof(uint16_t), WGPUBufferUsage_Index,
                                      &masks->indices, error));
        masks->room = masks->capacity;
    }
    for (size_t i = 0; i < masks->count; i++) {
        if (outgrown || !region_is_empty(region_intersect(cells, cells_of(masks->patches[i].x, masks->patches[i].z)))) {
            write_indices(masks, gpu, terrain, i);
        }
    }
    return KARST_OK;
}

karst_status karst_masks_follow(karst_masks *masks, karst_gpu *gpu, const karst_terrain *terrain, karst_region window,
                                karst_error *error) {
    if (memcmp(&window, &masks->window, sizeof window) == 0) {
        return KARST_OK;
    }
    masks->count = 0;
    masks->window = window;
    const karst_status status = karst_masks_update(masks, gpu, terrain, window, error);
    masks->window = status == KARST_OK ? window : (karst_region){0};
    return status;
}

void karst_masks_destroy(karst_masks *masks, karst_gpu *gpu) {
    karst_buffer_destroy(gpu, &masks->indices);
    karst_release(&gpu->host, masks->patches);
}
