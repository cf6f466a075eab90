/** Applies queued edits in order. Direct edits and reverts are done here, and the others have files of their own. */
#include "core/commit/apply.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/dab.h"
#include "core/tile/patch.h"

/** Direct edits go a square at a time, so that their scratch memory is small. */
enum { PART_SHIFT = 7, PART_AREA = 1 << 2 * PART_SHIFT };

/** Ground reads samples and voxels up to this far past its own cells. */
enum { READ_MARGIN = 3 };

static karst_status set_heights(karst_editor *editor, const karst_edit *edit, karst_region part, void *scratch,
                                karst_error *error) {
    float *goals = scratch;
    uint8_t *levellings = memset(goals + PART_AREA, LEVEL_SKY, region_area(part));
    region_copy(goals, part, edit->values, edit->region, part, sizeof *goals);
    karst_heights heights = {.samples = part};
    karst_status status = karst_heights_read(editor, &heights, error);
    status = status == KARST_OK ? karst_reshape(editor, &heights, goals, levellings, error) : status;
    karst_release(editor->recipe->host, heights.brushed);
    return status;
}

/** A weight that is set becomes an overlay that hides all under it. */
static karst_status set_weights(karst_editor *editor, const karst_edit *edit, karst_region part, void *scratch,
                                karst_error *error) {
    const karst_weights *layout = &editor->recipe->grid.layout;
    karst_tile_patch *patch = karst_patch_allocate(editor->recipe, 0, part.x >> TILE_SHIFT, part.z >> TILE_SHIFT);
    if (!patch) {
        return KARST_FAIL_MEMORY(error);
    }
    patch->regions[CHANNEL_PAINT] = part;
    karst_status status = karst_patch_gather(patch, &editor->draft, error);
    status = status == KARST_OK ? karst_patch_build(patch, error) : status;
    for (size_t i = 0; status == KARST_OK && i < region_area(part); i++) {
        const size_t given =
            region_index(edit->region, part.x + (int32_t)i % part.width, part.z + (int32_t)i / part.width);
        uint8_t texel[TEXEL_MAX_BYTES];
        memcpy(texel, patch->texels ? patch->texels + i * layout->texel_bytes : layout->blank, layout->texel_bytes);
        karst_texel_set_layer(layout, texel, edit->layer, ((const uint8_t *)edit->values)[given]);
        const karst_shares shares = karst_texel_shares(layout, texel);
        karst_overlay_make(layout, UINT8_MAX, &shares, (uint8_t *)scratch + i * overlay_bytes(layout));
    }
    karst_patch_release(patch, editor->draft.edits);
    return status == KARST_OK ? karst_draft_write(&editor->draft, CHANNEL_PAINT, part, scratch, error) : status;
}

static karst_status set_holes(karst_editor *editor, const karst_edit *edit, karst_region part, void *scratch,
                              karst_error *error) {
    uint8_t *holes = scratch;
    region_copy(holes, part, edit->values, edit->region, part, 1);
    for (size_t i = 0; i < region_area(part); i++) {
        holes[i] = holes[i] ? HOLE_OPENED : HOLE_CLOSED;
    }
    return karst_draft_write(&editor->draft, CHANNEL_HOLES, part, holes, error);
}

static karst_status set_values(karst_editor *editor, const karst_edit *edit, karst_error *error) {
    void *scratch = karst_allocate(editor->recipe->host, PART_AREA, OVERLAY_MAX_BYTES);
    karst_status status = scratch ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < region_part_count(edit->region, PART_SHIFT); i++) {
        status = (edit->kind == EDIT_HEIGHTS ? set_heights
                  : edit->kind == EDIT_WEIGHTS
                      ? set_weights
                      : set_holes)(editor, edit, region_part(edit->region, PART_SHIFT, i), scratch, error);
    }
    karst_release(editor->recipe->host, scratch);
    return status;
}

karst_status karst_list_blocks_over(const karst_draft *draft, karst_region cells, bool all, karst_key_list *keys,
                                    karst_error *error) {
    const karst_edit_grid *grid = draft->edits->grid;
    const karst_region all_cells = karst_whole_range(grid, BLOCK_HOLES, 0).items;
    const karst_region read = region_grow(cells, READ_MARGIN);
    static const karst_block_kind PRIMARY[] = {BLOCK_HEIGHTS, BLOCK_PAINT, BLOCK_HOLES, BLOCK_VOXELS, BLOCK_INSTANCES};
    for (size_t i = 0; i < sizeof PRIMARY / sizeof *PRIMARY; i++) {
        const karst_block_kind kind = PRIMARY[i];
        karst_block_range range = karst_whole_range(grid, kind, 0);
        range.items = region_intersect(
            range.items,
            kind == BLOCK_PAINT ? region_rescale(region_intersect(read, all_cells), all_cells, range.items) : read);
        KARST_TRY(karst_draft_list(draft, range, all, keys, error));
    }
    for (size_t i = 0; i < grid->body_count; i++) {
        if (regions_meet(grid->bodies[i].cells, cells)) {
            KARST_TRY(karst_draft_list(draft, karst_whole_range(grid, BLOCK_VOXELS, (int32_t)i + 1), all, keys, error));
        }
    }
    return KARST_OK;
}

/** Takes the blocks over some cells back to the sculpt file's, or with `clears`, to nothing. */
static karst_status revert(karst_draft *draft, karst_region cells, bool clears, karst_error *error) {
    karst_key_list keys = {.host = draft->edits->host};
    karst_status status = karst_list_blocks_over(draft, cells, clears, &keys, error);
    for (size_t i = 0; status == KARST_OK && i < keys.count; i++) {
        const karst_edit_block *original = clears ? NULL : karst_map_get(&draft->edits->original_blocks, keys.keys[i]);
        status = karst_draft_replace(draft, keys.keys[i], original, error);
    }
    karst_release(keys.host, keys.keys);
    return status;
}

static karst_status apply_edit(karst_editor *editor, const karst_edit *edit, karst_error *error) {
    switch (edit->kind) {
    case EDIT_DAB:
        return karst_apply_dab(editor, edit->values, error);
    case EDIT_BLOCK:
        return karst_draft_replace(&editor->draft, edit->block->key, edit->block, error);
    case EDIT_INSTANCE:
        return karst_draft_write_record(&editor->draft, edit->values, error);
    case EDIT_CLEAR_SCULPTED:
        return revert(&editor->draft, karst_whole_range(&editor->recipe->grid, BLOCK_HOLES, 0).items, true, error);
    case EDIT_REVERT:
        return revert(&editor->draft, edit->region, false, error);
    default:
        return set_values(editor, edit, error);
    }
}

/**
 * Applies as many brush edits from `*next` on as can go together. One that covers digs goes alone, so that the result
 * does not depend on how edits were split into commits.
 */
static karst_status apply_brush_run(karst_editor *editor, const karst_edit_queue *queue, size_t *next,
                                    size_t *failed_index, karst_error *error) {
    const size_t first = *next;
    bool covers = false;
    for (; *next < queue->count && edit_is_of_brushes(&queue->edits[*next]) && !covers; *next += !covers) {
        *failed_index = *next;
        const karst_edit *edit = &queue->edits[*next];
        KARST_TRY(edit->kind == EDIT_SET_BRUSH ? karst_brush_covers_digs(editor, edit->brush, &covers, error)
                                               : KARST_OK);
    }
    const karst_brush *covering = *next == first ? queue->edits[(*next)++].brush : NULL;
    const karst_brush *old = covering ? karst_brush_set_find(draft_brushes(&editor->draft), covering->id) : NULL;
    if (old && old->hash == covering->hash) {
        return KARST_OK;
    }
    *failed_index = *next - 1;
    KARST_TRY(covering ? karst_cover_digs(editor, covering, error) : KARST_OK);
    karst_brush_id id = 0;
    const karst_status status = karst_apply_brushes(editor, queue->edits + first, *next - first, &id, error);
    for (size_t i = first; status != KARST_OK && i < *next; i++) {
        *failed_index = queue->edits[i].id == id ? i : *failed_index;
    }
    return status == KARST_OK && covering ? karst_cover_digs(editor, covering, error) : status;
}

karst_status karst_apply_queue(karst_editor *editor, const karst_edit_queue *queue, size_t *failed_index,
                               karst_error *error) {
    for (size_t next = 0; next < queue->count;) {
        *failed_index = next;
        KARST_TRY(edit_is_of_brushes(&queue->edits[next]) ? apply_brush_run(editor, queue, &next, failed_index, error)
                                                          : apply_edit(editor, &queue->edits[next++], error));
    }
    *failed_index = SIZE_MAX;
    return KARST_OK;
}
