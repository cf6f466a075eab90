#include "core/voxel/sampler.h"

#include "core/base/host.h"
#include "core/base/vec3.h"

bool karst_sampler_open(karst_sampler *sampler, const karst_host *host, karst_voxel_grid grid, int32_t margin) {
    *sampler =
        (karst_sampler){.host = host, .grid = grid, .margin = margin, .side = KARST_CAVE_BLOCK_SIZE + 1 + 2 * margin};
    const size_t count = (size_t)sampler_count(sampler);
    float *room = karst_allocate(host, count, 6 * sizeof(float) + sizeof(uint16_t));
    if (!room) {
        return false;
    }
    sampler->field = room;
    sampler->distances = room + count;
    sampler->packed = (karst_points){room + 2 * count, room + 3 * count, room + 4 * count, 0};
    sampler->packed_distances = room + 5 * count;
    sampler->packed_indices = (uint16_t *)(void *)(room + 6 * count);
    for (size_t i = 0; i < count; i++) {
        sampler->distances[i] = INFINITY;
    }
    return true;
}

void karst_sampler_close(karst_sampler *sampler) {
    karst_release(sampler->host, sampler->field);
    karst_release(sampler->host, sampler->near);
}

bool karst_sampler_add(karst_sampler *sampler, const karst_solid *solid, karst_voxel_box box) {
    const size_t count = voxel_boxes_meet(solid->box, box) ? solid->prism_count : 0;
    for (size_t i = 0; i < count; i++) {
        if (!voxel_boxes_meet(solid->prisms[i].box, box)) {
            continue;
        }
        if (!karst_reserve(sampler->host, &sampler->near, &sampler->near_capacity, sampler->near_count + 1,
                           sizeof *sampler->near)) {
            return false;
        }
        sampler->near[sampler->near_count++] = (karst_near_prism){solid, &solid->prisms[i]};
    }
    return true;
}

void karst_sampler_move(karst_sampler *sampler, int32_t x, int32_t level, int32_t z) {
    sampler->first_x = x * KARST_CAVE_BLOCK_SIZE - sampler->margin;
    sampler->first_layer = level * KARST_CAVE_BLOCK_SIZE - sampler->margin;
    sampler->first_z = z * KARST_CAVE_BLOCK_SIZE - sampler->margin;
    for (int32_t i = 0; i < sampler->side; i++) {
        const karst_vec2 diagonal = lattice_point(&sampler->grid.samples, sampler->first_x + i, sampler->first_z + i);
        sampler->xs[i] = (float)diagonal.x;
        sampler->ys[i] = layer_y(&sampler->grid, sampler->first_layer + i);
        sampler->zs[i] = (float)diagonal.z;
    }
}

void karst_sampler_find_edits(karst_sampler *sampler, karst_voxel_finder edits) {
    const int32_t x = block_of_column(sampler->first_x + sampler->margin);
    const int32_t z = block_of_column(sampler->first_z + sampler->margin);
    sampler->has_edits = false;
    for (int32_t i = 0; i < 9; i++) {
        sampler->edits[i / 3][i % 3] = edits.find(edits.user, x + i % 3 - 1, z + i / 3 - 1);
        sampler->has_edits |= sampler->edits[i / 3][i % 3] != NULL;
    }
}

/** The edited voxels of a column, counted from the sampler's first. */
static karst_voxel_span edits_at(const karst_sampler *sampler, int32_t x, int32_t z) {
    x -= sampler->margin;
    z -= sampler->margin;
    return column_span(sampler->edits[block_of_column(z)][block_of_column(x)], x, z);
}

/** The same, counted row by row. */
static karst_voxel_span edits_of_column(const karst_sampler *sampler, int32_t column) {
    return edits_at(sampler, column % sampler->side, column / sampler->side);
}

static int32_t edited_column_count(const karst_sampler *sampler) {
    return sampler->has_edits ? sampler->side * sampler->side : 0;
}

karst_levels karst_sampler_reach(const karst_sampler *sampler) {
    karst_levels levels = no_levels();
    for (size_t i = 0; i < sampler->near_count; i++) {
        const karst_voxel_box *box = &sampler->near[i].prism->box;
        levels = levels_union(levels, levels_reading(box->low[1], box->high[1]));
    }
    for (int32_t column = 0; column < edited_column_count(sampler); column++) {
        const karst_voxel_span span = edits_of_column(sampler, column);
        if (span.count > 0) {
            levels = levels_union(levels, levels_reading(span.voxels[0].layer, span.voxels[span.count - 1].layer));
        }
    }
    return levels;
}

bool karst_sampler_is_edited(const karst_sampler *sampler) {
    for (int32_t column = 0; column < edited_column_count(sampler); column++) {
        const karst_voxel_span span = edits_of_column(sampler, column);
        const size_t first = karst_span_search(span, sampler->first_layer);
        if (first < span.count && span.voxels[first].layer < sampler->first_layer + sampler->side) {
            return true;
        }
    }
    return false;
}

void karst_sampler_apply_edits(karst_sampler *sampler) {
    const karst_voxel_grid grid = sampler->grid;
    const int32_t first_layer = sampler->first_layer;
    float *field = sampler->field;
    for (int32_t z = 0; sampler->has_edits && z < sampler->side; z++) {
        for (int32_t x = 0; x < sampler->side; x++, field += sampler->side) {
            const karst_voxel_span span = edits_at(sampler, x, z);
            const size_t end = span.count > 0 ? karst_span_search(span, first_layer + sampler->side) : 0;
            for (size_t i = end > 0 ? karst_span_search(span, first_layer) : 0; i < end; i++) {
                float *value = &field[span.voxels[i].layer - first_layer];
                *value = voxel_apply(&grid, span.voxels[i], *value);
            }
        }
    }
}

static bool shapes(const karst_solid *solid) {
    return solid->desc->mode != KARST_BRUSH_PAINT3D;
}

bool karst_sampler_is_shaped(const karst_sampler *sampler) {
    float x = sampler->xs[sampler->side / 2];
    float y = sampler->ys[sampler->side / 2];
    float z = sampler->zs[sampler->side / 2];
    const double corner = 0.87 * sampler->side * sampler->grid.widest;
    for (size_t i = 0; i < sampler->near_count; i++) {
        const karst_near_prism *near = &sampler->near[i];
        if (shapes(near->solid) && voxel_boxes_meet(near->prism->box, sampler_box(sampler))) {
            float distance = INFINITY;
            karst_prism_measure_baseline(near->prism, &near->solid->section, &(karst_points){&x, &y, &z, 1}, &distance);
            const double slack = corner * (1 + fabsf(near->prism->flare)) + near->solid->roughness + near->solid->reach;
            if (fabsf(distance) <= slack) {
                return true;
            }
        }
    }
    return karst_sampler_is_edited(sampler);
}

/** Packs the points of a box within the block whose distance is not above `limit`. */
static karst_points pack(const karst_sampler *sampler, karst_voxel_box box, float limit) {
    karst_points points = sampler->packed;
    for (int32_t z = box.low[2]; z <= box.high[2]; z++) {
        for (int32_t x = box.low[0]; x <= box.high[0]; x++) {
            int32_t index = sampler_index(sampler, x, box.low[1], z);
            for (int32_t y = box.low[1]; y <= box.high[1]; y++, index++) {
                points.x[points.count] = sampler->xs[x - sampler->first_x];
                points.y[points.count] = sampler->ys[y - sampler->first_layer];
                points.z[points.count] = sampler->zs[z - sampler->first_z];
                sampler->packed_indices[points.count] = (uint16_t)index;
                sampler->packed_distances[points.count] = sampler->distances[index];
                points.count += sampler->distances[index] <= limit;
            }
        }
    }
    return points;
}

/** Leaves `distances` as it found them: all infinite. */
static void apply_brush(karst_sampler *sampler, size_t first, size_t end, karst_voxel_box block) {
    const karst_host *host = sampler->host;
    const karst_solid *solid = sampler->near[first].solid;
    karst_voxel_box reached = no_voxels();
    for (size_t i = first; i < end; i++) {
        const karst_voxel_box box = voxel_box_intersect(sampler->near[i].prism->box, block);
        if (!voxel_box_is_empty(box)) {
            const karst_points points = pack(sampler, box, INFINITY);
            KARST_PICK_KERNEL(host, karst_prism_measure)
            (sampler->near[i].prism, &solid->section, &points, sampler->packed_distances);
            for (int32_t k = 0; k < points.count; k++) {
                const float distance = sampler->packed_distances[k];
                sampler->distances[sampler->packed_indices[k]] =
                    distance <= solid->reach + solid->roughness ? distance : INFINITY;
            }
            reached = voxel_box_union(reached, box);
        }
    }
    if (voxel_box_is_empty(reached)) {
        return;
    }
    const karst_points points = pack(sampler, reached, solid->reach + solid->roughness);
    if (solid->roughness > 0) {
        KARST_PICK_KERNEL(host, karst_solid_roughen)(solid, &points, sampler->packed_distances);
    }
    const float sign = solid->desc->mode == KARST_BRUSH_CARVE ? -1.0F : 1.0F;
    for (int32_t k = 0; k < points.count; k++) {
        float *value = &sampler->field[sampler->packed_indices[k]];
        *value = sign * smooth_min(sign * *value, sampler->packed_distances[k], (float)solid->desc->blend);
        sampler->distances[sampler->packed_indices[k]] = INFINITY;
    }
}

void karst_sampler_apply_brushes(karst_sampler *sampler) {
    for (size_t first = 0, end; first < sampler->near_count; first = end) {
        end = sampler_brush_end(sampler, first);
        if (shapes(sampler->near[first].solid)) {
            apply_brush(sampler, first, end, sampler_box(sampler));
        }
    }
}

void karst_cave_vertex_set_normal(karst_cave_vertex *vertex, karst_vec3 direction) {
    const double length = vec3_length(direction);
    const karst_vec3 scaled = length > 0 ? vec3_scale(direction, INT16_MAX / length) : (karst_vec3){0, INT16_MAX, 0};
    vertex->normal[0] = (int16_t)scaled.x;
    vertex->normal[1] = (int16_t)scaled.y;
    vertex->normal[2] = (int16_t)scaled.z;
}
