/** Digging and building: a ball, joined by a fillet to the surface that it finds, and kept as bounds on voxels. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/dab.h"
#include "core/tile/body_patch.h"
#include "core/tile/patch.h"
#include "core/voxel/mesher.h"

#define BLEND_RADII 0.25

/** A dab's ball, in the space of one tier's lattice. */
typedef struct ball {
    karst_voxel_grid grid;
    karst_vec3 centre;
    double radius, blend;
    double reach; /**< From the centre to the farthest voxel that it changes. */
} ball;

static ball ball_of(const karst_edit_grid *grid, const karst_dab_desc *dab, int32_t tier) {
    const karst_free_lattice *placed = tier > 0 ? &grid->bodies[tier - 1].lattice : NULL;
    const karst_lattice samples = placed ? placed->samples : lattice_of(&grid->info, CHANNEL_HEIGHTS, 0);
    ball made = {.grid = voxel_grid_of(&samples), .radius = dab->radius, .blend = BLEND_RADII * dab->radius};
    made.centre = placed ? axes_into(&placed->axes, vec3_subtract(dab->position, placed->origin)) : dab->position;
    made.reach = dab->radius + (dab_is_a_dig(dab) ? made.blend + FIELD_VOXELS * made.grid.widest : 0);
    return made;
}

karst_status karst_dig_check(const karst_edit_grid *grid, const karst_dab_desc *dig, karst_error *error) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_CARVE;
    brush.position = dig->position;
    brush.inner_radius = dig->radius;
    brush.blend = BLEND_RADII * dig->radius;
    const karst_lattice samples = lattice_of(&grid->info, CHANNEL_HEIGHTS, 0);
    return karst_solid_check(&brush, &samples, error);
}

static int32_t column_at(double index, int32_t count) {
    return (int32_t)clamp_double(index, -2, count + 1);
}

karst_voxel_box karst_dig_box(const karst_edit_grid *grid, const karst_dab_desc *dab, int32_t tier) {
    // What is built belongs to the ground, even within a volume.
    if (tier > 0 && dab->tool != KARST_TOOL_DIG && dab->tool != KARST_TOOL_ERASE) {
        return no_voxels();
    }
    const ball shape = ball_of(grid, dab, tier);
    const karst_lattice *samples = &shape.grid.samples;
    const karst_vec2 low =
        lattice_indices(samples, (karst_vec2){shape.centre.x - shape.reach, shape.centre.z - shape.reach});
    const karst_vec2 high =
        lattice_indices(samples, (karst_vec2){shape.centre.x + shape.reach, shape.centre.z + shape.reach});
    const karst_voxel_box box = {{column_at(ceil(low.x), samples->grid.width),
                                  layer_under(&shape.grid, (float)(shape.centre.y - shape.reach)) + 1,
                                  column_at(ceil(low.z), samples->grid.depth)},
                                 {column_at(floor(high.x), samples->grid.width),
                                  layer_under(&shape.grid, (float)(shape.centre.y + shape.reach)),
                                  column_at(floor(high.z), samples->grid.depth)}};
    return voxel_box_intersect(box, tier > 0 ? body_voxels(&grid->bodies[tier - 1])
                                             : voxel_box_over(region_grow(samples->grid, 1)));
}

typedef struct dig_job {
    karst_editor *editor;
    karst_tool tool;
    ball shape;
    karst_voxel_box box;
    const karst_body_shape *body; /**< NULL on the ground. */
    karst_brush_list brushes;
    karst_body_solids solids;

    /** The field without edits, over the box's layers, for each column of the block that is being written. */
    float *unedited;
    karst_region sampled_columns;
} dig_job;

static size_t layer_count(const dig_job *job) {
    return (size_t)(job->box.high[1] - job->box.low[1]) + 1;
}

static float *unedited_column(const dig_job *job, int32_t x, int32_t z) {
    return job->unedited + region_index(job->sampled_columns, x, z) * layer_count(job);
}

static void keep_samples(const dig_job *job, const karst_sampler *sampler) {
    const karst_voxel_box box = voxel_box_intersect(job->box, sampler_box(sampler));
    const karst_region columns = job->sampled_columns;
    for (int32_t z = columns.z; z < columns.z + columns.depth; z++) {
        for (int32_t x = columns.x; x < columns.x + columns.width; x++) {
            memcpy(unedited_column(job, x, z) + (box.low[1] - job->box.low[1]),
                   sampler->field + sampler_index(sampler, x, box.low[1], z),
                   (size_t)(box.high[1] - box.low[1] + 1) * sizeof(float));
        }
    }
}

static karst_status sample_ground(const dig_job *job, karst_region stack, karst_error *error) {
    karst_cave_inputs inputs = karst_cave_inputs_of(job->editor->recipe);
    karst_heights heights = {.samples =
                                 region_intersect(region_grow(columns_of_stacks(stack), 1), inputs.samples.grid)};
    karst_status status = karst_heights_read_ground(job->editor, &heights, error);
    const karst_block_list no_edits = {0};
    inputs.heights = heights.ground;
    inputs.height_region = heights.samples;
    inputs.brushes = &job->brushes;
    inputs.edits = karst_block_list_finder(&no_edits);
    karst_mesher *mesher = status == KARST_OK ? karst_mesher_open(&inputs, stack.x, stack.z) : NULL;
    for (int32_t level = level_of_layer(job->box.low[1]); mesher && level <= level_of_layer(job->box.high[1]);
         level++) {
        karst_sampler_move(&mesher->sampler, stack.x, level, stack.z);
        karst_mesher_sample_unedited(mesher);
        keep_samples(job, &mesher->sampler);
    }
    status = status == KARST_OK && !mesher ? KARST_FAIL_MEMORY(error) : status;
    karst_mesher_close(mesher);
    karst_release(inputs.host, heights.brushed);
    return status;
}

static karst_status sample_body(const dig_job *job, karst_region stack, karst_error *error) {
    karst_sampler sampler;
    bool done = karst_sampler_open(&sampler, job->editor->recipe->host, job->shape.grid, 1);
    for (int32_t level = level_of_layer(job->box.low[1]); done && level <= level_of_layer(job->box.high[1]); level++) {
        done = karst_body_move_sampler(&sampler, &job->solids, stack.x, level, stack.z);
        karst_body_sample_unedited(job->body, &sampler);
        keep_samples(job, &sampler);
    }
    karst_sampler_close(&sampler);
    return done ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** `distance` is from the ball's surface. */
static karst_voxel dig_voxel(const dig_job *job, karst_voxel voxel, float unedited, float distance) {
    const karst_voxel_grid *grid = &job->shape.grid;
    const float blend = (float)job->shape.blend;
    const float sign = job->tool == KARST_TOOL_DIG ? -1.0F : 1.0F;
    const float field = sign * voxel_apply(grid, voxel, unedited);
    // Away from the fillet the bound is the ball's own, and so still right when the ground around it changes.
    const int16_t bound =
        bound_steps(grid, sign * (fabsf(field - distance) < blend ? smooth_min(field, distance, blend) : distance));
    if (job->tool == KARST_TOOL_DIG) {
        return (karst_voxel){voxel.layer, (int16_t)max_int(voxel.low, bound), (int16_t)max_int(voxel.high, bound)};
    }
    return (karst_voxel){voxel.layer, (int16_t)min_int(voxel.low, bound), (int16_t)min_int(voxel.high, bound)};
}

static karst_status dig_column(void *user, int32_t x, int32_t z, karst_voxel_span old, karst_column_writer *writer,
                               karst_error *error) {
    dig_job *job = user;
    const ball *shape = &job->shape;
    const karst_vec2 point = lattice_point(&shape->grid.samples, x, z);
    const double across = (point.x - shape->centre.x) * (point.x - shape->centre.x) +
                          (point.z - shape->centre.z) * (point.z - shape->centre.z);
    const bool digs = job->tool != KARST_TOOL_ERASE;
    if (digs && across <= shape->reach * shape->reach &&
        !regions_meet(job->sampled_columns, (karst_region){x, z, 1, 1})) {
        job->sampled_columns =
            region_intersect(columns_of_block(block_of_column(x), block_of_column(z)), voxel_box_columns(job->box));
        const karst_region stack = {block_of_column(x) - 1, block_of_column(z) - 1, 1, 1};
        KARST_TRY((job->body ? sample_body : sample_ground)(job, stack, error));
    }
    size_t next = karst_span_search(old, job->box.low[1]);
    karst_write_span(writer, old, 0, next);
    for (int32_t layer = job->box.low[1]; across <= shape->reach * shape->reach && layer <= job->box.high[1]; layer++) {
        const bool is_edited = next < old.count && old.voxels[next].layer == layer;
        const karst_voxel voxel = is_edited ? old.voxels[next++] : (karst_voxel){layer, NO_LOW, NO_HIGH};
        const double up = layer_y(&shape->grid, layer) - shape->centre.y;
        const double distance = sqrt(across + up * up);
        if (distance > shape->reach) {
            karst_write_voxel(writer, voxel);
        } else if (digs) {
            const float unedited = unedited_column(job, x, z)[layer - job->box.low[1]];
            karst_write_voxel(writer, dig_voxel(job, voxel, unedited, (float)(distance - shape->radius)));
        }
    }
    karst_write_span(writer, old, next, old.count);
    return KARST_OK;
}

static bool prepare(dig_job *job) {
    const karst_recipe *recipe = job->editor->recipe;
    const karst_brush_set *set = draft_brushes(&job->editor->draft);
    const karst_body_inputs inputs = {.shape = job->body, .brushes = &job->brushes};
    job->unedited = karst_allocate(recipe->host, layer_count(job), COLUMN_COUNT * sizeof(float));
    return job->unedited &&
           (job->body ? karst_collect_body_brushes(set, job->body, &job->brushes, recipe->host) &&
                            karst_body_solids_make(&job->solids, &inputs, recipe->host)
                      : karst_collect_solids(set, voxel_box_columns(job->box), &job->brushes, recipe->host));
}

karst_status karst_apply_dig(karst_editor *editor, const karst_dab_desc *dab, int32_t tier, karst_error *error) {
    const karst_edit_grid *grid = &editor->recipe->grid;
    const karst_voxel_box box = karst_dig_box(grid, dab, tier);
    if (voxel_box_is_empty(box)) {
        return KARST_OK;
    }
    dig_job job = {.editor = editor,
                   .tool = dab->tool,
                   .shape = ball_of(grid, dab, tier),
                   .box = box,
                   .body = tier > 0 ? &grid->bodies[tier - 1] : NULL};
    const karst_block_range range = {BLOCK_VOXELS, tier, voxel_box_columns(box)};
    const karst_status status =
        prepare(&job) ? karst_draft_edit_columns(&editor->draft, range, dab_is_a_dig(dab), dig_column, &job, error)
                      : KARST_FAIL_MEMORY(error);
    karst_release(editor->recipe->host, job.unedited);
    if (job.body) {
        karst_body_solids_release(&job.solids, editor->recipe->host);
    }
    karst_brush_list_release(&job.brushes, &editor->draft.edits->context);
    return status;
}
