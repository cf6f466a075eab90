#include "render/ground/masks.h"

#include "karst/caves.h"

#include <string.h>

/** Masked patches are drawn at full detail, so their limit is also one of triangles: about two million. */
enum { MOST_MASKS = 1024, MASK_WORDS = PATCH_INDICES / 2 };

karst_masks karst_masks_make(karst_gpu *gpu) {
    return (karst_masks){.indices = {.gpu = gpu, .usage = WGPUBufferUsage_Index, .limit = MOST_MASKS * MASK_WORDS}};
}

void karst_masks_destroy(karst_masks *masks, const karst_host *host) {
    karst_heap_clear(&masks->indices);
    karst_sparse_grid_clear(&masks->patches, host);
}

void karst_masks_remove(karst_masks *masks, int32_t x, int32_t z) {
    karst_patch_mask *mask = karst_sparse_grid_find(&masks->patches, x, z);
    if (mask) {
        karst_heap_free(&masks->indices, &mask->indices);
        karst_sparse_grid_remove(&masks->patches, &masks->indices.gpu->host, x, z);
    }
}

static karst_patch_mask *find_or_add(karst_masks *masks, int32_t x, int32_t z) {
    karst_patch_mask *mask = karst_sparse_grid_find(&masks->patches, x, z);
    if (!mask) {
        mask = karst_sparse_grid_add(&masks->patches, &masks->indices.gpu->host, x, z, sizeof *mask);
        if (mask && !karst_heap_allocate(&masks->indices, MASK_WORDS, &mask->indices)) {
            karst_masks_remove(masks, x, z);
            return NULL;
        }
    }
    return mask;
}

bool karst_masks_update(karst_masks *masks, const karst_terrain *terrain, int32_t x, int32_t z) {
    const karst_region cells = cells_under((karst_region){x, z, 1, 1}, PATCH_SHIFT);
    uint8_t replaced[PATCH_CELLS * PATCH_CELLS];
    if (karst_read_cave_mask(terrain, cells, replaced) == 0) {
        karst_masks_remove(masks, x, z);
        return true;
    }
    karst_patch_mask *mask = find_or_add(masks, x, z);
    if (!mask) {
        return false;
    }
    karst_patch_mask fresh = {.indices = mask->indices};
    uint16_t indices[PATCH_INDICES];
    uint16_t *next = indices;
    for (int32_t cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++) {
        const int32_t column = cell % PATCH_CELLS, row = cell / PATCH_CELLS;
        if (replaced[cell]) {
            fresh.rows[row] |= 1U << column;
            fresh.bounds = region_union(fresh.bounds, (karst_region){cells.x + column, cells.z + row, 1, 1});
        } else {
            next = add_patch_cell(next, column, row);
        }
    }
    fresh.index_count = (uint32_t)(next - indices);
    if (memcmp(fresh.rows, mask->rows, sizeof fresh.rows) != 0) {
        karst_heap_write(&masks->indices, mask->indices.first, indices, fresh.index_count / 2);
        *mask = fresh;
    }
    return true;
}

bool karst_masks_overlap(const karst_masks *masks, karst_region cells) {
    cells = region_between(max_int(cells.x, 0), max_int(cells.z, 0), cells.x + cells.width, cells.z + cells.depth);
    karst_grid_iterator iterator = {.region = region_coarsen(cells, PATCH_SHIFT)};
    for (const karst_patch_mask *mask; (mask = karst_sparse_grid_next(&masks->patches, &iterator));) {
        if (regions_overlap(mask->bounds, cells)) {
            return true;
        }
    }
    return false;
}

const karst_patch_mask *karst_masks_find(const karst_masks *masks, const karst_patch *patch) {
    if (patch->level > 0 || patch->morph < 1) {
        return NULL;
    }
    const karst_patch_mask *mask =
        karst_sparse_grid_find(&masks->patches, patch->x >> PATCH_SHIFT, patch->z >> PATCH_SHIFT);
    const karst_region cells = {patch->x, patch->z, PATCH_CELLS, PATCH_CELLS};
    for (int side = 0; side < 4 && mask; side++) {
        mask = patch->side_morphs[side] < 1 && regions_overlap(mask->bounds, side_of(cells, side)) ? NULL : mask;
    }
    return mask;
}
