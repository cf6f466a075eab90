/** The field around one block of a body: filled, carved, smoothed, capped at its sides, and cleared of small loose
 * pieces. */
#include "core/voxel/body/body.h"

#include <string.h>

#define EMPTY 1e9F

/** The sampler's `packed_indices` serve as a mark for each point, once the brushes are done. */
enum { OUTSIDE, INSIDE, FLOODED };

static karst_voxel_box grown(karst_voxel_box box, int32_t by) {
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] -= by;
        box.high[axis] += by;
    }
    return box;
}

/** Without a brush's surface, there is one only at a tile's sides and at its fill height. */
static bool may_have_surface(const karst_body_shape *shape, const karst_sampler *sampler) {
    const karst_voxel_box all = sampler_box(sampler);
    bool at_side = false;
    bool any_rock = sampler->near_count > 0;
    for (const karst_body_tile *tile = shape->tiles; tile < shape->tiles + shape->tile_count; tile++) {
        const karst_voxel_box part = voxel_box_intersect(tile->box, all);
        if (!voxel_box_is_empty(part)) {
            const double top = tile->box.low[1] + tile->fill_height / sampler->grid.layer_height;
            any_rock |= tile->fill_height > 0 && top >= all.low[1];
            at_side |= memcmp(&part, &all, sizeof all) != 0 || (top >= all.low[1] && top <= all.high[1]);
        }
    }
    return (any_rock && at_side) || karst_sampler_is_shaped(sampler);
}

static void fill_tile(karst_sampler *sampler, const karst_body_tile *tile, int32_t beyond) {
    const karst_voxel_box box = voxel_box_intersect(grown(tile->box, beyond), sampler_box(sampler));
    const float top = (float)(tile->box.low[1] * sampler->grid.layer_height + tile->fill_height);
    for (int32_t z = box.low[2]; z <= box.high[2]; z++) {
        for (int32_t x = box.low[0]; x <= box.high[0]; x++) {
            for (int32_t y = box.low[1]; y <= box.high[1]; y++) {
                sampler->field[sampler_index(sampler, x, y, z)] =
                    tile->fill_height > 0 ? sampler->ys[y - sampler->first_layer] - top : EMPTY;
            }
        }
    }
}

static void sum_neighbours(const float *restrict from, float *restrict to, int32_t count, int32_t stride) {
    memcpy(to, from, (size_t)count * sizeof *to);
    for (int32_t i = stride; i < count - stride; i++) {
        to[i] = from[i - stride] + from[i] + from[i + stride];
    }
}

/** The outermost points come out wrong. */
static void smooth(karst_sampler *sampler, float amount) {
    const int32_t count = sampler_count(sampler);
    const float limit = (float)(FIELD_VOXELS * sampler->grid.widest);
    float *field = sampler->field;
    for (int32_t i = 0; i < count; i++) {
        field[i] = min_float(max_float(field[i], -limit), limit);
    }
    sum_neighbours(field, sampler->packed.x, count, 1);
    sum_neighbours(sampler->packed.x, sampler->packed.y, count, sampler->side);
    sum_neighbours(sampler->packed.y, sampler->packed.x, count, sampler->side * sampler->side);
    for (int32_t i = 0; i < count; i++) {
        field[i] += (sampler->packed.x[i] / 27 - field[i]) * amount;
    }
}

/** Closes the rock halfway between the last points of a tile and the first outside. */
static void cap(const karst_body_shape *shape, karst_sampler *sampler) {
    uint16_t *marks = sampler->packed_indices;
    const int32_t count = sampler_count(sampler);
    memset(marks, OUTSIDE, (size_t)count * sizeof *marks);
    for (const karst_body_tile *tile = shape->tiles; tile < shape->tiles + shape->tile_count; tile++) {
        const karst_voxel_box box = voxel_box_intersect(tile->box, sampler_box(sampler));
        for (int32_t z = box.low[2]; z <= box.high[2]; z++) {
            for (int32_t x = box.low[0]; x <= box.high[0]; x++) {
                for (int32_t y = box.low[1]; y <= box.high[1]; y++) {
                    marks[sampler_index(sampler, x, y, z)] = INSIDE;
                }
            }
        }
    }
    const int32_t side = sampler->side;
    const int32_t area = side * side;
    const float half = (float)(sampler->grid.widest / 2);
    for (int32_t i = area; i < count - area; i++) {
        const bool deep =
            marks[i - 1] & marks[i + 1] & marks[i - side] & marks[i + side] & marks[i - area] & marks[i + area];
        sampler->field[i] = max_float(sampler->field[i], !marks[i] ? half : deep ? -EMPTY : -half);
    }
}

/** Lists the rock that is joined to a point by the lattice's edges, and returns the box around it. */
static karst_voxel_box flood(karst_sampler *sampler, int32_t start, int32_t *list, int32_t *count) {
    const int32_t side = sampler->side;
    const int32_t strides[3] = {1, side, side * side};
    karst_voxel_box box = {{side, side, side}, {0, 0, 0}};
    sampler->packed_indices[start] = FLOODED;
    list[0] = start;
    *count = 1;
    for (int32_t next = 0; next < *count; next++) {
        const int32_t at[3] = {list[next] % side, list[next] / side % side, list[next] / (side * side)};
        for (int direction = 0; direction < 6; direction++) {
            const int axis = direction / 2;
            const int32_t step = direction % 2 * 2 - 1;
            const int32_t index = list[next] + step * strides[axis];
            box.low[axis] = min_int(box.low[axis], at[axis]);
            box.high[axis] = max_int(box.high[axis], at[axis]);
            if (at[axis] + step >= 1 && at[axis] + step < side - 1 && sampler->field[index] <= 0 &&
                sampler->packed_indices[index] != FLOODED) {
                sampler->packed_indices[index] = FLOODED;
                list[(*count)++] = index;
            }
        }
    }
    return box;
}

/** The margin is wider than a crumb, so every block that a piece touches comes to the same verdict. */
static void remove_crumbs(karst_sampler *sampler, int32_t size) {
    int32_t *list = (int32_t *)(void *)sampler->packed_distances;
    const int32_t side = sampler->side;
    for (int32_t column = 0; column < (side - 2) * (side - 2); column++) {
        const int32_t foot = ((column / (side - 2) + 1) * side + column % (side - 2) + 1) * side;
        for (int32_t index = foot + 1; index < foot + side - 1; index++) {
            // Every piece has a point with air before it on all three axes, and most points have not.
            const float *value = &sampler->field[index];
            if (*value > 0 || value[-1] <= 0 || value[-side] <= 0 || value[-side * side] <= 0 ||
                sampler->packed_indices[index] == FLOODED) {
                continue;
            }
            int32_t count;
            const karst_voxel_box box = flood(sampler, index, list, &count);
            const int32_t across =
                max_int(max_int(box.high[0] - box.low[0], box.high[1] - box.low[1]), box.high[2] - box.low[2]) + 1;
            for (int32_t i = 0; across <= size && i < count; i++) {
                sampler->field[list[i]] = (float)sampler->grid.widest;
            }
        }
    }
}

void karst_body_sample_unedited(const karst_body_shape *shape, karst_sampler *sampler) {
    for (int32_t i = 0; i < sampler_count(sampler); i++) {
        sampler->field[i] = EMPTY;
    }
    // Smoothing reads one point past each tile.
    for (int32_t beyond = 1; beyond >= 0; beyond--) {
        for (size_t i = 0; i < shape->tile_count; i++) {
            fill_tile(sampler, &shape->tiles[i], beyond);
        }
    }
    karst_sampler_apply_brushes(sampler);
}

bool karst_body_sample(const karst_body_shape *shape, karst_sampler *sampler) {
    if (!may_have_surface(shape, sampler)) {
        return false;
    }
    karst_body_sample_unedited(shape, sampler);
    karst_sampler_apply_edits(sampler);
    smooth(sampler, (float)shape->desc.smoothing);
    cap(shape, sampler);
    if (shape->desc.crumb_size > 0) {
        remove_crumbs(sampler, (int32_t)shape->desc.crumb_size);
    }
    return true;
}
