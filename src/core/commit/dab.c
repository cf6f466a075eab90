#include "core/commit/dab.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/brush/effect.h"

/** Erasing removes a share of what is left, so less than this is removed whole. */
#define ERASED_METRES 0.001

/** A dab goes a square at a time. One that covers more points than the largest terrain held whole is refused. */
enum { PART_SHIFT = 7, PART_AREA = 1 << 2 * PART_SHIFT, MOST_POINTS = KARST_MAX_SAMPLES * KARST_MAX_SAMPLES };

KARST_DEFINE_DEFAULT(karst_dab_desc, .radius = 8, .softness = 1, .strength = 1)

karst_block_range karst_dab_range(const karst_edit_grid *grid, const karst_dab_desc *dab, karst_block_kind kind,
                                  int32_t tier) {
    karst_block_range range = karst_whole_range(grid, kind, tier);
    karst_region items = {0};
    if (dab_is_a_dig(dab) || tier > 0) {
        items = kind == BLOCK_VOXELS ? voxel_box_columns(karst_dig_box(grid, dab, tier)) : items;
    } else if (kind == BLOCK_PAINT ? dab->tool == KARST_TOOL_PAINT || dab->tool == KARST_TOOL_ERASE
                                   : kind != BLOCK_HOLES && dab->tool != KARST_TOOL_PAINT) {
        const karst_lattice lattice = lattice_of(&grid->info, kind == BLOCK_PAINT ? CHANNEL_PAINT : CHANNEL_HEIGHTS, 0);
        items = lattice_within(&lattice,
                               area_around((karst_vec2){dab->position.x, dab->position.z}, dab->radius, dab->radius));
        items = region_grow(items, kind == BLOCK_VOXELS);
    }
    range.items = region_intersect(range.items, items);
    return range;
}

static bool strength_is_in_metres(const karst_dab_desc *dab) {
    return dab->tool == KARST_TOOL_RAISE || dab->tool == KARST_TOOL_LOWER;
}

karst_status karst_dab_read(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                            karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_dab_desc, dab, given, error));
    const double strongest = strength_is_in_metres(dab) ? KARST_MAX_METRES : 1;
    if ((unsigned)dab->tool > KARST_TOOL_BUILD) {
        return KARST_FAIL_ARGUMENT(error, "there is no tool %u", (unsigned)dab->tool);
    }
    if (!(vec3_length(dab->position) <= KARST_MAX_METRES && dab->radius > 0 && dab->radius <= KARST_MAX_METRES)) {
        return KARST_FAIL_ARGUMENT(error, "a dab needs a position and a radius above 0, both within %.10g metres",
                                   KARST_MAX_METRES);
    }
    if (!(dab->softness >= 0 && dab->softness <= 1 && dab->strength >= 0 && dab->strength <= strongest)) {
        return KARST_FAIL_ARGUMENT(error, "this dab's softness must be from 0 to 1, and its strength from 0 to %.10g",
                                   strongest);
    }
    if (dab->layer >= terrain->info.layer_count) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1611", "there is no layer %u; the last is %u", dab->layer,
                          terrain->info.layer_count - 1);
    }
    const karst_edit_grid *grid = terrain->edits->grid;
    const karst_block_kind kind = dab->tool == KARST_TOOL_PAINT ? BLOCK_PAINT : BLOCK_HEIGHTS;
    const size_t points = terrain->world ? region_area(karst_dab_range(grid, dab, kind, 0).items) : 0;
    if (points > MOST_POINTS) {
        return KARST_FAIL_LIMIT(error, "the dab covers %zu samples, past the limit of %d; use a brush", points,
                                MOST_POINTS);
    }
    return dab_is_a_dig(dab) ? karst_dig_check(grid, dab, error) : KARST_OK;
}

karst_status karst_queue_dab(karst_terrain *terrain, const karst_dab_desc *given, karst_error *error) {
    karst_dab_desc dab;
    KARST_TRY(karst_dab_read(terrain, given, &dab, error));
    return karst_queue_add(terrain, (karst_edit){.kind = EDIT_DAB, .values = &dab}, sizeof dab, error);
}

karst_status karst_queue_local_dab(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error) {
    const size_t queued = terrain->queue->count;
    KARST_TRY(karst_queue_old_digs(terrain, true, error));
    return karst_queue_undo_if_failed(terrain, queued, karst_queue_dab(terrain, dab, error));
}

karst_status karst_dab_to_local(const karst_terrain *terrain, const karst_dab_desc *given, karst_dab_desc *dab,
                                karst_error *error) {
    if (!terrain || !given) {
        return KARST_FAIL_ARGUMENT(error, "a dab needs a terrain and a description");
    }
    karst_dab_desc moved;
    KARST_TRY(KARST_READ_DESC(karst_dab_desc, &moved, given, error));
    const karst_vec3 scale = terrain->info.transform.scale;
    moved.position = karst_point_to_local(terrain, moved.position);
    moved.radius /= sqrt(scale.x * scale.z);
    moved.strength /= strength_is_in_metres(&moved) ? scale.y : 1;
    return karst_dab_read(terrain, &moved, dab, error);
}

karst_status karst_terrain_dab(karst_terrain *terrain, const karst_dab_desc *given, karst_error *error) {
    karst_dab_desc dab;
    KARST_TRY(karst_dab_to_local(terrain, given, &dab, error));
    return karst_queue_local_dab(terrain, &dab, error);
}

static double amount_at(const karst_dab_desc *dab, karst_vec2 point) {
    const double x = point.x - dab->position.x;
    const double z = point.z - dab->position.z;
    const double depth = (dab->radius - sqrt(x * x + z * z)) / max_double(dab->radius * dab->softness, 1e-9);
    return dab->strength * smooth_step(depth);
}

static double dabbed_height(const karst_dab_desc *dab, double amount, double height, double brushed, double blurred) {
    switch (dab->tool) {
    case KARST_TOOL_RAISE:
        return height + amount;
    case KARST_TOOL_LOWER:
        return height - amount;
    case KARST_TOOL_FLATTEN:
        return mix(height, dab->position.y, amount);
    case KARST_TOOL_SMOOTH:
        return mix(height, blurred, amount);
    default:
        return fabs(height - brushed) * (1 - amount) < ERASED_METRES ? brushed : mix(height, brushed, amount);
    }
}

static karst_levelling levelling_of(const karst_dab_desc *dab, double amount) {
    return amount <= 0                                        ? LEVEL_NOTHING
           : dab->tool == KARST_TOOL_ERASE                    ? LEVEL_ALL
           : dab->tool == KARST_TOOL_FLATTEN && amount >= 0.5 ? LEVEL_SKY
                                                              : LEVEL_SURFACE;
}

/** One dab at work. */
typedef struct dab_job {
    karst_editor *editor;
    const karst_dab_desc *dab;
    karst_blur blur;
    karst_heights unsmoothed; /**< For smoothing: all the ground that it reads, as it found it. */
    void *scratch;            /**< For one part. */
} dab_job;

static void blur_part(const dab_job *work, karst_region part, float *blurred) {
    for (int32_t i = 0; i < block_part_count(part); i++) {
        float block[BLOCK_AREA];
        karst_blur_part(work->blur, work->unsmoothed.surface, work->unsmoothed.samples, block_part(part, i), block);
        region_copy(blurred, part, block, block_part(part, i), part, sizeof *block);
    }
}

static karst_status shape_part(const dab_job *work, karst_region part, karst_error *error) {
    const karst_dab_desc *dab = work->dab;
    const karst_brush_context *context = &work->editor->draft.edits->context;
    float *goals = memset(work->scratch, 0, region_area(part) * sizeof *goals);
    uint8_t *levellings = (uint8_t *)(goals + region_area(part));
    if (dab->tool == KARST_TOOL_SMOOTH) {
        blur_part(work, part, goals);
    }
    karst_heights heights = {.samples = part};
    karst_status status = karst_heights_read(work->editor, &heights, error);
    size_t at = 0;
    for (int32_t z = part.z; status == KARST_OK && z < part.z + part.depth; z++) {
        for (int32_t x = part.x; x < part.x + part.width; x++, at++) {
            const double amount = amount_at(dab, lattice_point(&context->lattices[CHANNEL_HEIGHTS], x, z));
            goals[at] = bounded_height(dabbed_height(dab, amount, heights.surface[at], heights.brushed[at], goals[at]));
            levellings[at] = (uint8_t)levelling_of(dab, amount);
        }
    }
    status = status == KARST_OK ? karst_reshape(work->editor, &heights, goals, levellings, error) : status;
    karst_release(context->host, heights.brushed);
    return status;
}

static karst_status paint_part(const dab_job *work, karst_region part, karst_error *error) {
    karst_draft *draft = &work->editor->draft;
    const karst_weights *layout = &draft->edits->grid->layout;
    KARST_TRY(karst_draft_read(draft, (karst_block_range){BLOCK_PAINT, 0, part}, work->scratch, error));
    uint8_t *overlay = work->scratch;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        for (int32_t x = part.x; x < part.x + part.width; x++, overlay += overlay_bytes(layout)) {
            const double amount =
                amount_at(work->dab, lattice_point(&draft->edits->context.lattices[CHANNEL_PAINT], x, z));
            if (work->dab->tool == KARST_TOOL_PAINT) {
                karst_overlay_paint(layout, overlay, work->dab->layer, amount);
                continue;
            }
            overlay[0] = (uint8_t)(overlay[0] * (1 - amount));
            if (overlay[0] == 0) {
                memset(overlay, 0, overlay_bytes(layout));
            }
        }
    }
    return karst_draft_write(draft, CHANNEL_PAINT, part, work->scratch, error);
}

static karst_status sculpt(dab_job *work, karst_error *error) {
    const karst_recipe *recipe = work->editor->recipe;
    const karst_region samples = karst_dab_range(&recipe->grid, work->dab, BLOCK_HEIGHTS, 0).items;
    const karst_region texels = karst_dab_range(&recipe->grid, work->dab, BLOCK_PAINT, 0).items;
    if (work->dab->tool == KARST_TOOL_SMOOTH && !region_is_empty(samples)) {
        const karst_lattice lattice = lattice_of(&recipe->grid.info, CHANNEL_HEIGHTS, 0);
        work->blur = karst_blur_of(&lattice, work->dab->radius / 4);
        work->unsmoothed.samples = blur_reach(work->blur, &lattice, samples);
        KARST_TRY(karst_heights_read(work->editor, &work->unsmoothed, error));
    }
    const size_t points = region_area(samples) + region_area(texels);
    work->scratch = karst_allocate(recipe->host, points < PART_AREA ? points : PART_AREA, OVERLAY_MAX_BYTES);
    KARST_TRY(work->scratch ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (size_t i = 0; i < region_part_count(samples, PART_SHIFT); i++) {
        KARST_TRY(shape_part(work, region_part(samples, PART_SHIFT, i), error));
    }
    for (size_t i = 0; i < region_part_count(texels, PART_SHIFT); i++) {
        KARST_TRY(paint_part(work, region_part(texels, PART_SHIFT, i), error));
    }
    return KARST_OK;
}

karst_status karst_apply_dab(karst_editor *editor, const karst_dab_desc *dab, karst_error *error) {
    dab_job work = {.editor = editor, .dab = dab};
    karst_status status = dab_is_a_dig(dab) ? karst_apply_dig(editor, dab, 0, error) : sculpt(&work, error);
    karst_release(editor->recipe->host, work.unsmoothed.brushed);
    karst_release(editor->recipe->host, work.scratch);
    for (size_t body = 0; status == KARST_OK && body < editor->recipe->grid.body_count; body++) {
        status = karst_apply_dig(editor, dab, (int32_t)body + 1, error);
    }
    return status;
}
