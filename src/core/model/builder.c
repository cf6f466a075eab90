#include "core/model/builder.h"

#include "core/base/host.h"
#include "core/base/pixels.h"

karst_vec3 karst_rng_direction(rng *chance) {
    const double rise = rng_range(chance, -1, 1);
    const karst_vec3 level = compass_direction(rng_range(chance, 0, 360));
    return vec3_along((karst_vec3){0, rise, 0}, level, sqrt(1 - rise * rise));
}

/** Also makes room for six indices a point. Returns false when memory runs out. */
static bool add_vertices(model_builder *builder, const model_point *points, uint32_t count) {
    karst_model *model = &builder->model;
    if (!karst_reserve(builder->host, (void *)&model->vertices, &builder->vertex_capacity, model->vertex_count + count,
                       sizeof *model->vertices) ||
        !karst_reserve(builder->host, (void *)&model->indices, &builder->index_capacity, model->index_count + 6 * count,
                       sizeof *model->indices)) {
        builder->out_of_memory = true;
        return false;
    }
    for (const model_point *point = points; point < points + count; point++) {
        karst_model_vertex *vertex = &model->vertices[model->vertex_count++];
        *vertex = (karst_model_vertex){
            .uv = {(float)point->u, (float)point->v},
            .color = {unit_to_byte(point->color.x), unit_to_byte(point->color.y), unit_to_byte(point->color.z)},
            .openness = unit_to_byte(point->openness)};
        store_vec3(vertex->position, point->position);
        store_vec3(vertex->normal, vec3_normalize(point->normal));
    }
    builder->part->vertex_count += count;
    return true;
}

static void add_triangle(model_builder *builder, uint32_t first, uint32_t second, uint32_t third) {
    uint32_t *indices = builder->model.indices + builder->model.index_count;
    indices[0] = first;
    indices[1] = second;
    indices[2] = third;
    builder->model.index_count += 3;
    builder->part->index_count += 3;
}

void karst_add_sheet(model_builder *builder, const model_point *points, uint32_t columns, uint32_t rows) {
    const uint32_t first = builder->part->vertex_count;
    const bool added = add_vertices(builder, points, columns * rows);
    for (uint32_t row = 0; added && row + 1 < rows; row++) {
        for (uint32_t i = first + row * columns; i + 1 < first + (row + 1) * columns; i++) {
            add_triangle(builder, i, i + 1, i + columns);
            add_triangle(builder, i + 1, i + columns + 1, i + columns);
        }
    }
}

void karst_add_strip(model_builder *builder, const model_point *points, uint32_t count) {
    const uint32_t first = builder->part->vertex_count;
    const bool added = add_vertices(builder, points, count);
    for (uint32_t i = 0; added && i + 2 < count; i++) {
        add_triangle(builder, first + i, first + i + 1 + i % 2, first + i + 2 - i % 2);
    }
}

void karst_add_tube(model_builder *builder, const tube_joint *joints, uint32_t count, uint32_t sides, uint32_t wraps) {
    model_point points[TUBE_MOST_JOINTS * (TUBE_MOST_SIDES + 1)];
    karst_vec3 across = {0.8, 0.1, 0.6};
    double thickest = 0;
    for (uint32_t row = 0; row < count; row++) {
        thickest = max_double(thickest, joints[row].radius * (1 - joints[row].ribs));
    }
    double along = 0;
    for (uint32_t row = 0; row < count; row++) {
        const tube_joint *joint = &joints[row];
        const karst_vec3 before = joints[row - (row > 0)].centre;
        const karst_vec3 axis = vec3_normalize(vec3_subtract(joints[row + (row + 1 < count)].centre, before));
        // Carried from ring to ring, so that the tube does not twist.
        across = vec3_normalize(vec3_along(across, axis, -vec3_dot(across, axis)));
        along += vec3_length(vec3_subtract(joint->centre, before)) * wraps / (7 * thickest);
        for (uint32_t side = 0; side <= sides; side++) {
            const karst_vec3 turn = compass_direction(360.0 * side / sides);
            const karst_vec3 outward = vec3_along(vec3_scale(across, turn.z), vec3_cross(across, axis), turn.x);
            const double rib = (side % 2 ? -0.6 : 1) * (0.3 + 0.7 * lattice_value(side % sides, 1, builder->shape));
            const double splinter = lattice_value(side % sides, 2, builder->shape) - 0.5;
            const double damp = 0.9 * outward.y + 0.4 * outward.z + 1.2 * lattice_value(side % sides, row, 3) - 0.3;
            const karst_vec3 rim = vec3_along(joint->centre, outward, joint->radius * (1 + joint->ribs * rib));
            points[row * (sides + 1) + side] = (model_point){
                .position = vec3_along(rim, axis, joint->splinters * splinter),
                .normal = outward,
                .u = (double)wraps * side / sides,
                .v = along,
                .color = vec3_mix((karst_vec3){1, 1, 1}, (karst_vec3){0.5, 0.76, 0.2}, joint->moss * smooth_step(damp)),
                .openness = joint->openness * (1 + 0.6 * joint->ribs * min_double(rib, 0))};
        }
    }
    karst_add_sheet(builder, points, sides + 1, count);
}

void karst_add_limb(model_builder *builder, const limb *self, uint32_t joint_count, uint32_t sides, rng *chance) {
    tube_joint joints[TUBE_MOST_JOINTS];
    for (uint32_t i = 0; i < joint_count; i++) {
        const double along = (double)i / (joint_count - 1);
        joints[i] = (tube_joint){
            .centre = vec3_along(limb_point(self, along), karst_rng_direction(chance), i > 0 ? 0.7 * self->radius : 0),
            .radius = self->radius * mix(1, 0.12, along),
            .openness = mix(0.7, 0.55, along)};
    }
    karst_add_tube(builder, joints, joint_count, sides, 1);
}

karst_vec3 karst_trunk_point(const model_builder *builder, double radius, double height) {
    const double phase = 97.0 * builder->shape;
    const double wander = radius * min_double(0.1 * max_double(height, 0), 0.7);
    return (karst_vec3){wander * karst_sin_degrees(31 * height + phase), height,
                        wander * karst_sin_degrees(43 * height + 2 * phase)};
}

void karst_add_trunk(model_builder *builder, double radius, tube_joint top, uint32_t level) {
    // The foot, in radii: its height, its width and its ribs. It goes deep, so that it meets the ground on a slope.
    static const double FOOT[][3] = {{-4, 1.8, 0.2}, {-0.6, 1.45, 0.18}, {0.5, 1.2, 0.12}, {1.7, 1.06, 0.07}};
    enum { FOOT_JOINTS = sizeof FOOT / sizeof *FOOT };
    tube_joint joints[TUBE_MOST_JOINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < FOOT_JOINTS; i += 1 + level) {
        joints[count++] = (tube_joint){.centre = {0, FOOT[i][0] * radius, 0},
                                       .radius = FOOT[i][1] * radius,
                                       .openness = 0.55 + 0.08 * i,
                                       .ribs = level == 0 ? FOOT[i][2] : 0,
                                       .moss = 1 - 0.2 * i};
    }
    const uint32_t steps = level == 0 ? 8 : 3;
    for (uint32_t i = 1; i < steps; i++) {
        const double share = (double)i / steps;
        const double along = share * (0.4 + 0.6 * share);
        joints[count++] =
            (tube_joint){.centre = karst_trunk_point(builder, radius, mix(2 * radius, top.centre.y, along)),
                         .radius = mix(radius, top.radius, along),
                         .openness = mix(0.85, top.openness, along),
                         .ribs = 0.05,
                         .moss = 0.3 / i};
    }
    top.centre = karst_trunk_point(builder, radius, top.centre.y);
    joints[count++] = top;
    karst_add_tube(builder, joints, count, level == 0 ? 14 : 5, 2);
}
