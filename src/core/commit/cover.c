/**
 * The builder lays digs over brushes. So that a brush which comes later still wins, it changes the digs once, as it is
 * set: a level one takes pits and mounds away, a filling one closes holes, and a carving one cuts what was built.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/effect.h"
#include "core/commit/apply.h"

static int32_t tiers_covered(const karst_edit_grid *grid, const karst_brush *brush) {
    const karst_brush_mode mode = brush->desc.mode;
    return mode == KARST_BRUSH_CARVE || mode == KARST_BRUSH_FILL
               ? (int32_t)grid->body_count + 1
               : mode == KARST_BRUSH_SET && brush->changes[CHANNEL_HEIGHTS];
}

/** Lists the edited voxels' blocks on one tier that a brush may reach. */
static karst_status list_blocks(const karst_editor *editor, const karst_brush *brush, int32_t tier,
                                karst_key_list *keys, karst_error *error) {
    karst_block_range range = karst_whole_range(&editor->recipe->grid, BLOCK_VOXELS, tier);
    if (tier == 0) {
        const karst_region columns =
            brush_is_3d(&brush->desc)
                ? voxel_box_columns(brush->solid.box)
                : lattice_within(&editor->draft.edits->context.lattices[CHANNEL_HEIGHTS], brush->shape.area);
        range.items = region_intersect(range.items, columns);
    }
    return karst_draft_list(&editor->draft, range, true, keys, error);
}

karst_status karst_brush_covers_digs(karst_editor *editor, const karst_brush *brush, bool *covers, karst_error *error) {
    karst_key_list keys = {.host = editor->recipe->host};
    karst_status status = KARST_OK;
    for (int32_t tier = 0; status == KARST_OK && keys.count == 0 && tier < tiers_covered(&editor->recipe->grid, brush);
         tier++) {
        status = list_blocks(editor, brush, tier, &keys, error);
    }
    *covers = keys.count > 0;
    karst_release(keys.host, keys.keys);
    return status;
}

/** Where the brush has at least half its weight. */
static karst_status level_block(karst_editor *editor, const karst_brush *brush, karst_region columns,
                                karst_error *error) {
    const karst_lattice *lattice = &editor->draft.edits->context.lattices[CHANNEL_HEIGHTS];
    const karst_brush_desc *desc = &brush->desc;
    karst_heights heights = {.samples = region_intersect(columns, lattice->grid)};
    const karst_region part = heights.samples;
    karst_reading readings[COLUMN_COUNT];
    if (region_is_empty(part) || !karst_shape_read_edges(&brush->shape, lattice, part, desc->outer_radius, readings)) {
        return KARST_OK;
    }
    uint8_t levellings[COLUMN_COUNT];
    for (int32_t i = 0; i < part.width * part.depth; i++) {
        const karst_vec2 point = lattice_point(lattice, part.x + i % part.width, part.z + i / part.width);
        const double weight = fade(desc, frayed_edge(&brush->shape, readings[i].edge, point), desc->outer_radius);
        levellings[i] = weight * desc->strength >= 0.5 ? LEVEL_SKY : LEVEL_NOTHING;
    }
    karst_status status = karst_heights_read(editor, &heights, error);
    status = status == KARST_OK ? karst_level_columns(editor, &heights, heights.ground, levellings, error) : status;
    karst_release(editor->recipe->host, heights.brushed);
    return status;
}

typedef struct solid_job {
    karst_solid solid;
    karst_voxel_grid grid;
} solid_job;

/** INFINITY where the brush has no effect. */
static float distance_to(const solid_job *job, int32_t x, int32_t layer, int32_t z) {
    const karst_solid *solid = &job->solid;
    const karst_vec2 point = lattice_point(&job->grid.samples, x, z);
    const karst_points points = {&(float){(float)point.x}, &(float){layer_y(&job->grid, layer)},
                                 &(float){(float)point.z}, 1};
    float distance = INFINITY;
    for (size_t i = 0; i < solid->prism_count; i++) {
        if (voxel_boxes_meet(solid->prisms[i].box, (karst_voxel_box){{x, layer, z}, {x, layer, z}})) {
            karst_prism_measure_baseline(&solid->prisms[i], &solid->section, &points, &distance);
        }
    }
    if (distance > solid->reach + solid->roughness) {
        return INFINITY;
    }
    if (solid->roughness > 0) {
        karst_solid_roughen_baseline(solid, &points, &distance);
    }
    return distance;
}

static karst_status cover_column(void *user, int32_t x, int32_t z, karst_voxel_span old, karst_column_writer *writer,
                                 karst_error *error) {
    (void)error;
    const solid_job *job = user;
    const bool is_near = karst_solid_meets(&job->solid, voxel_box_over((karst_region){x, z, 1, 1}));
    for (size_t i = 0; i < old.count; i++) {
        karst_voxel voxel = old.voxels[i];
        const float distance = is_near ? distance_to(job, x, voxel.layer, z) : INFINITY;
        if (job->solid.desc->mode == KARST_BRUSH_FILL) {
            voxel.low = (int16_t)min_int(voxel.low, bound_steps(&job->grid, distance));
        } else {
            voxel.high = (int16_t)max_int(voxel.high, bound_steps(&job->grid, -distance));
        }
        karst_write_voxel(writer, voxel);
    }
    return KARST_OK;
}

static karst_status cover_with_solid(karst_editor *editor, const karst_brush *brush, int32_t tier, karst_error *error) {
    const karst_edit_grid *grid = &editor->recipe->grid;
    const karst_lattice *samples =
        tier > 0 ? &grid->bodies[tier - 1].lattice.samples : &editor->draft.edits->context.lattices[CHANNEL_HEIGHTS];
    solid_job job = {brush->solid, voxel_grid_of(samples)};
    if (tier > 0 && !karst_solid_in_body(&job.solid, &brush->desc, &grid->bodies[tier - 1], editor->recipe->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    const karst_block_range range = {BLOCK_VOXELS, tier,
                                     job.solid.prism_count > 0 ? voxel_box_columns(job.solid.box) : (karst_region){0}};
    const karst_status status = karst_draft_edit_columns(&editor->draft, range, false, cover_column, &job, error);
    karst_release(editor->recipe->host, tier > 0 ? job.solid.prisms : NULL);
    return status;
}

karst_status karst_cover_digs(karst_editor *editor, const karst_brush *brush, karst_error *error) {
    if (brush_is_3d(&brush->desc)) {
        for (int32_t tier = 0; tier < tiers_covered(&editor->recipe->grid, brush); tier++) {
            KARST_TRY(cover_with_solid(editor, brush, tier, error));
        }
        return KARST_OK;
    }
    karst_key_list keys = {.host = editor->recipe->host};
    karst_status status = list_blocks(editor, brush, 0, &keys, error);
    for (size_t i = 0; status == KARST_OK && i < keys.count; i++) {
        status = level_block(editor, brush, place_items(place_of_key(keys.keys[i])), error);
    }
    karst_release(keys.host, keys.keys);
    return status;
}
