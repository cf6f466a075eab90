#include "core/draw/masks.h"

#include "karst/caves.h"

/** Masked patches are drawn at full detail, so their limit is also one of triangles: about two million. */
enum { MOST_MASKS = 1024 };

void karst_masks_remove(karst_masks *masks, const karst_host *host, int32_t x, int32_t z) {
    if (karst_sparse_grid_find(masks, x, z)) {
        karst_sparse_grid_remove(masks, host, x, z);
    }
}

bool karst_masks_update(karst_masks *masks, const karst_host *host, const karst_terrain *terrain, int32_t x,
                        int32_t z) {
    const karst_region cells = cells_under((karst_region){x, z, 1, 1}, PATCH_SHIFT);
    uint8_t replaced[PATCH_CELLS * PATCH_CELLS];
    if (karst_read_cave_mask(terrain, cells, replaced) == 0) {
        karst_masks_remove(masks, host, x, z);
        return true;
    }
    karst_region *bounds = karst_sparse_grid_find(masks, x, z);
    if (!bounds && masks->count < MOST_MASKS) {
        bounds = karst_sparse_grid_add(masks, host, x, z, sizeof *bounds);
    }
    if (!bounds) {
        return false;
    }
    *bounds = (karst_region){0};
    for (int32_t cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++) {
        if (replaced[cell]) {
            *bounds =
                region_union(*bounds, (karst_region){cells.x + cell % PATCH_CELLS, cells.z + cell / PATCH_CELLS, 1, 1});
        }
    }
    return true;
}

bool karst_masks_overlap(const karst_masks *masks, karst_region cells) {
    cells = region_between(max_int(cells.x, 0), max_int(cells.z, 0), cells.x + cells.width, cells.z + cells.depth);
    karst_grid_iterator iterator = {.region = region_coarsen(cells, PATCH_SHIFT)};
    for (const karst_region *bounds; (bounds = karst_sparse_grid_next(masks, &iterator));) {
        if (regions_meet(*bounds, cells)) {
            return true;
        }
    }
    return false;
}

const karst_region *karst_masks_find(const karst_masks *masks, const karst_patch *patch) {
    if (patch->level != 0 || patch->morph < 1) {
        return NULL;
    }
    const karst_region *bounds = karst_sparse_grid_find(masks, patch->x >> PATCH_SHIFT, patch->z >> PATCH_SHIFT);
    const karst_region cells = {patch->x, patch->z, PATCH_CELLS, PATCH_CELLS};
    for (int side = 0; side < 4 && bounds; side++) {
        bounds = patch->side_morphs[side] < 1 && regions_meet(*bounds, side_of(cells, side)) ? NULL : bounds;
    }
    return bounds;
}
