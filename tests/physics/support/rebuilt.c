#include "core/base/vec3.h"
#include "physics/support/engines.h"

typedef struct engine_rays {
    const karst_ray *rays;
    size_t count;
    double *distances;
} engine_rays;

/** Hits only the side from which the corners run counter-clockwise, and never a triangle with a NaN corner. */
static void cast_at(const engine_rays *cast, karst_vec3 a, karst_vec3 b, karst_vec3 c) {
    const karst_vec3 ab = vec3_subtract(b, a), ac = vec3_subtract(c, a), normal = vec3_cross(ab, ac);
    for (size_t i = 0; i < cast->count; i++) {
        const karst_vec3 from = vec3_subtract(cast->rays[i].origin, a);
        const karst_vec3 across = vec3_cross(from, cast->rays[i].direction);
        const double facing = -vec3_dot(cast->rays[i].direction, normal);
        const double u = vec3_dot(ac, across) / facing, v = -vec3_dot(ab, across) / facing;
        const double distance = vec3_dot(from, normal) / facing;
        if (facing > 0 && u >= 0 && v >= 0 && u + v <= 1 && distance >= 0) {
            cast->distances[i] = fmin(cast->distances[i], distance);
        }
    }
}

static void cast_at_triangles(const engine_rays *cast, const karst_mesh *mesh, bool clockwise) {
    for (size_t i = 0; mesh && i < mesh->triangle_count; i++) {
        karst_vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const float *position = mesh->positions + 3 * (size_t)mesh->indices[3 * i + corner];
            corners[corner] = vec3_add(mesh->origin, (karst_vec3){position[0], position[1], position[2]});
        }
        cast_at(cast, corners[0], corners[1 + clockwise], corners[2 - clockwise]);
    }
}

/** The corners are a cell's first, the next along X, the next along Z, and its last. */
static void cast_at_cell(const engine_rays *cast, const karst_collider_field *field, karst_vec3 corners[4],
                         bool splits_from_first) {
    const karst_vec3 axis = {field->rotation[0], field->rotation[1], field->rotation[2]};
    for (int i = 0; i < 4; i++) {
        const karst_vec3 scaled = vec3_multiply(corners[i], field->scale);
        const karst_vec3 twice = vec3_scale(vec3_cross(axis, scaled), 2);
        const karst_vec3 turned = vec3_add(vec3_along(scaled, twice, field->rotation[3]), vec3_cross(axis, twice));
        corners[i] = vec3_add(field->position, turned);
    }
    cast_at(cast, corners[0], corners[2], corners[splits_from_first ? 3 : 1]);
    cast_at(cast, corners[splits_from_first ? 0 : 2], corners[3], corners[1]);
}

/** Points are one unit apart about the origin, in rows along X. Godot Physics takes only a uniform scale. */
void cast_as_godot(const karst_collider *collider, const karst_ray *rays, size_t count, double *distances) {
    const engine_rays cast = {rays, count, distances};
    for (uint32_t i = 0; i < collider->field_count; i++) {
        karst_collider_field field = *collider->fields[i];
        field.scale.y = field.scale.z = field.scale.x;
        const int32_t width = field.samples_x, depth = field.samples_z;
        for (int32_t cell = 0; cell < (width - 1) * (depth - 1); cell++) {
            karst_vec3 corners[4];
            for (int32_t corner = 0; corner < 4; corner++) {
                const int32_t x = cell % (width - 1) + corner % 2, z = cell / (width - 1) + corner / 2;
                corners[corner] =
                    (karst_vec3){x - (width - 1) / 2.0, field.heights[z * width + x], z - (depth - 1) / 2.0};
            }
            cast_at_cell(&cast, &field, corners, false);
        }
    }
    cast_at_triangles(&cast, collider->mesh, true);
}

/** A row is an X and a column a Z, from the origin. The tess flag splits a cell from its first sample. */
void cast_as_physx(const karst_collider *collider, const karst_ray *rays, size_t count, double *distances) {
    const engine_rays cast = {rays, count, distances};
    for (uint32_t i = 0; i < collider->field_count; i++) {
        const karst_collider_field *field = collider->fields[i];
        const int32_t columns = field->samples_z;
        for (int32_t cell = 0; cell < (field->samples_x - 1) * columns; cell++) {
            const uint8_t *materials = field->physx_samples[cell].materials;
            if (cell % columns == columns - 1 || ((materials[0] & 127) == 127 && materials[1] == 127)) {
                continue;
            }
            karst_vec3 corners[4];
            for (int32_t corner = 0; corner < 4; corner++) {
                const int32_t row = cell / columns + corner % 2, column = cell % columns + corner / 2;
                corners[corner] = (karst_vec3){row, field->physx_samples[row * columns + column].height, column};
            }
            cast_at_cell(&cast, field, corners, materials[0] & 128);
        }
    }
    cast_at_triangles(&cast, collider->mesh, false);
}
