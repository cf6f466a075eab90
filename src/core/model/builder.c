#include "core/model/builder.h"

#include "core/base/host.h"
#include "core/base/pixels.h"

karst_vec3 karst_roll_direction(dice *chance) {
    const double rise = roll(chance, -1, 1);
    const karst_vec3 level = compass_direction(roll(chance, 0, 360));
    return vec3_along((karst_vec3){0, rise, 0}, level, sqrt(1 - rise * rise));
}

void karst_add_sheet(model_builder *builder, const model_point *points, uint32_t columns, uint32_t rows) {
    karst_model *model = &builder->model;
    const size_t count = (size_t)columns * rows;
    if (!karst_reserve(builder->host, (void *)&model->vertices, &builder->vertex_capacity, model->vertex_count + count,
                       sizeof *model->vertices) ||
        !karst_reserve(builder->host, (void *)&model->indices, &builder->index_capacity, model->index_count + 6 * count,
                       sizeof *model->indices)) {
        builder->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const model_point *point = &points[i];
        const uint32_t index = builder->part->vertex_count++;
        karst_model_vertex *vertex = &model->vertices[model->vertex_count++];
        *vertex = (karst_model_vertex){
            .uv = {(float)point->u, (float)point->v},
            .color = {unit_to_byte(point->color.x), unit_to_byte(point->color.y), unit_to_byte(point->color.z)},
            .openness = unit_to_byte(point->openness)};
        store_vec3(vertex->position, point->position);
        store_vec3(vertex->normal, vec3_normalize(point->normal));
        if (i % columns + 1 < columns && i / columns + 1 < rows) {
            const uint32_t corners[6] = {0, 1, columns, 1, columns + 1, columns};
            for (int corner = 0; corner < 6; corner++) {
                model->indices[model->index_count++] = index + corners[corner];
            }
            builder->part->index_count += 6;
        }
    }
}

void karst_add_tube(model_builder *builder, const tube_joint *joints, uint32_t count, uint32_t sides, uint32_t wraps) {
    model_point points[TUBE_MOST_JOINTS * (TUBE_MOST_SIDES + 1)];
    karst_vec3 across = {0.8, 0.1, 0.6};
    double along = 0;
    for (uint32_t row = 0; row < count; row++) {
        const tube_joint *joint = &joints[row];
        const karst_vec3 before = joints[row - (row > 0)].centre;
        const karst_vec3 axis = vec3_normalize(vec3_subtract(joints[row + (row + 1 < count)].centre, before));
        // Carried from ring to ring, so that the tube does not twist.
        across = vec3_normalize(vec3_along(across, axis, -vec3_dot(across, axis)));
        along += vec3_length(vec3_subtract(joint->centre, before)) * wraps / (9 * joints[0].radius);
        for (uint32_t side = 0; side <= sides; side++) {
            const karst_vec3 turn = compass_direction(360.0 * side / sides);
            const karst_vec3 outward = vec3_along(vec3_scale(across, turn.z), vec3_cross(across, axis), turn.x);
            points[row * (sides + 1) + side] =
                (model_point){.position = vec3_along(joint->centre, outward, joint->radius),
                              .normal = outward,
                              .u = (double)wraps * side / sides,
                              .v = along,
                              .color = {1, 1, 1},
                              .openness = joint->openness};
        }
    }
    karst_add_sheet(builder, points, sides + 1, count);
}
