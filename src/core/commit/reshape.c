/** Gives the ground new heights, and takes away the digs that those level. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/apply.h"
#include "core/tile/patch.h"

static void find_surface(karst_heights *heights, const karst_block_list *voxels, const karst_voxel_grid *grid) {
    memcpy(heights->surface, heights->ground, region_area(heights->samples) * sizeof(float));
    for (size_t i = 0; i < voxels->count; i++) {
        const karst_region part = region_intersect(place_items(place_of_key(voxels->items[i]->key)), heights->samples);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                float *surface = &heights->surface[region_index(heights->samples, x, z)];
                *surface = karst_span_opening(column_span(block_data(voxels->items[i]), x, z), grid, *surface).surface;
            }
        }
    }
}

karst_status karst_heights_read_ground(karst_editor *editor, karst_heights *heights, karst_error *error) {
    karst_draft *draft = &editor->draft;
    karst_brush_context *context = &draft->edits->context;
    const karst_region samples = heights->samples;
    const size_t count = region_area(samples);
    heights->brushed = karst_allocate(context->host, count, 3 * sizeof(float) + sizeof(karst_sculpted_height));
    if (!heights->brushed) {
        return KARST_FAIL_MEMORY(error);
    }
    heights->ground = heights->brushed + count;
    heights->surface = heights->ground + count;
    heights->sculpted = (karst_sculpted_height *)(heights->surface + count);
    const karst_brush_set *brushes = draft_brushes(draft);
    KARST_TRY(karst_read_brushed(editor->recipe, context, brushes, brushes->count, draft_water(draft), samples,
                                 heights->brushed, error));
    KARST_TRY(karst_draft_read(draft, (karst_block_range){BLOCK_HEIGHTS, 0, samples}, heights->sculpted, error));
    for (size_t i = 0; i < count; i++) {
        heights->ground[i] = karst_sculpted_apply(heights->sculpted[i], heights->brushed[i]);
    }
    return KARST_OK;
}

karst_status karst_heights_read(karst_editor *editor, karst_heights *heights, karst_error *error) {
    karst_draft *draft = &editor->draft;
    const karst_brush_context *context = &draft->edits->context;
    const karst_region samples = heights->samples;
    KARST_TRY(karst_heights_read_ground(editor, heights, error));
    karst_block_list voxels;
    const karst_status status =
        karst_draft_collect(draft, (karst_block_range){BLOCK_VOXELS, 0, samples}, &voxels, error);
    const karst_voxel_grid grid = voxel_grid_of(&context->lattices[CHANNEL_HEIGHTS]);
    find_surface(heights, &voxels, &grid);
    karst_block_list_release(&voxels, context->host);
    return status;
}

typedef struct levelling_job {
    karst_voxel_grid grid;
    const karst_heights *heights;
    const float *goals;
    const uint8_t *levellings;
} levelling_job;

/** The index from which a column's voxels belong to rock that floats above a layer. */
static size_t first_floating(karst_voxel_span span, int32_t layer) {
    for (size_t i = karst_span_search(span, layer + 2); i < span.count; i++) {
        if (span.voxels[i].high <= 0) {
            return karst_span_search(span, max_int(span.voxels[i].layer - FIELD_VOXELS, layer + 1));
        }
    }
    return span.count;
}

static karst_status level_column(void *user, int32_t x, int32_t z, karst_voxel_span old, karst_column_writer *writer,
                                 karst_error *error) {
    (void)error;
    const levelling_job *job = user;
    // The columns just past the terrain's edge go with those on it.
    const karst_region all = job->grid.samples.grid;
    const karst_region sample = {clamp_int(x, 0, all.width - 1), clamp_int(z, 0, all.depth - 1), 1, 1};
    const size_t at = region_index(job->heights->samples, sample.x, sample.z);
    const karst_levelling levelling = regions_meet(sample, job->heights->samples) ? job->levellings[at] : LEVEL_NOTHING;
    if (levelling == LEVEL_NOTHING) {
        karst_write_span(writer, old, 0, old.count);
    } else if (levelling != LEVEL_ALL && old.count > 0) {
        const karst_opening before = karst_span_opening(old, &job->grid, job->heights->ground[at]);
        const karst_opening after = karst_span_opening(old, &job->grid, job->goals[at]);
        karst_write_span(writer, old, 0, karst_span_search(old, min_int(before.low, after.low) - 1));
        karst_write_span(writer, old,
                         levelling == LEVEL_SKY ? old.count : first_floating(old, max_int(before.high, after.high)),
                         old.count);
    }
    return KARST_OK;
}

karst_status karst_level_columns(karst_editor *editor, const karst_heights *heights, const float *goals,
                                 const uint8_t *levellings, karst_error *error) {
    levelling_job job = {voxel_grid_of(&editor->draft.edits->context.lattices[CHANNEL_HEIGHTS]), heights, goals,
                         levellings};
    const karst_block_range range = {BLOCK_VOXELS, 0, region_grow(heights->samples, 1)};
    return karst_draft_edit_columns(&editor->draft, range, false, level_column, &job, error);
}

karst_status karst_reshape(karst_editor *editor, const karst_heights *heights, const float *goals,
                           const uint8_t *levellings, karst_error *error) {
    for (size_t i = 0; i < region_area(heights->samples); i++) {
        if (levellings[i] != LEVEL_NOTHING) {
            heights->sculpted[i] = sculpted_height(goals[i], heights->brushed[i]);
        }
    }
    KARST_TRY(karst_draft_write(&editor->draft, CHANNEL_HEIGHTS, heights->samples, heights->sculpted, error));
    return karst_level_columns(editor, heights, goals, levellings, error);
}
