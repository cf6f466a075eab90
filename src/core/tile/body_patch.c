#include "core/tile/body_patch.h"

#include "core/base/error.h"
#include "core/base/host.h"

bool karst_body_patch_include(karst_body_patch *patch, karst_voxel_box box) {
    if (!karst_reserve(patch->recipe->host, &patch->stale, &patch->stale_capacity, patch->stale_count + 1,
                       sizeof box)) {
        return false;
    }
    patch->stale[patch->stale_count++] = box;
    return true;
}

bool karst_collect_body_brushes(const karst_brush_set *set, const karst_body_shape *shape, karst_brush_list *brushes,
                                const karst_host *host) {
    for (size_t i = 0; set->solid_count > 0 && i < set->count; i++) {
        if (karst_volume_takes(&shape->desc, &set->ordered[i]->desc) &&
            !karst_brush_list_append(brushes, host, set->ordered[i])) {
            return false;
        }
    }
    return true;
}

karst_status karst_body_patch_gather(karst_body_patch *patch, karst_draft *draft, karst_error *error) {
    const karst_body_shape *shape = &patch->recipe->grid.bodies[patch->index];
    if (!karst_collect_body_brushes(draft_brushes(draft), shape, &patch->brushes, patch->recipe->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_region columns = {0};
    for (size_t i = 0; i < patch->stale_count; i++) {
        columns = region_union(columns, voxel_box_columns(patch->stale[i]));
    }
    // A block that reads a stale voxel reads up to its own width, and two margins, further.
    columns = region_grow(columns, STACK_SIDE + 1 + 2 * body_margin(shape));
    return karst_draft_collect(draft, (karst_block_range){BLOCK_VOXELS, (int32_t)patch->index + 1, columns},
                               &patch->voxels, error);
}

karst_status karst_body_patch_build(karst_body_patch *patch, const karst_body *old, karst_workers *workers,
                                    const char *step, karst_error *error) {
    const karst_body_inputs inputs = {&patch->recipe->cases, &patch->recipe->grid.bodies[patch->index], &patch->brushes,
                                      karst_block_list_finder(&patch->voxels)};
    const karst_body none = {0};
    return karst_body_build(&inputs, old ? old : &none, patch->stale, patch->stale_count, workers, step, &patch->mesh,
                            error);
}

void karst_body_patch_release(karst_body_patch *patch, karst_edits *edits) {
    karst_release(edits->host, patch->stale);
    karst_brush_list_release(&patch->brushes, &edits->context);
    karst_block_list_release(&patch->voxels, edits->host);
    karst_body_release(&patch->mesh, edits->host);
}
