/** Height, normal, slope and holes at a place. */
#include "core/query/point.h"

#include "core/query/grid/gradient.h"
#include "karst/query.h"

static inline bool is_place(double x, double z) {
    return isfinite(x) && isfinite(z);
}

static inline cell_point cell_under(const karst_terrain *terrain, double x, double z) {
    return field_locate(&terrain->field, placement_to_grid(&terrain->placement, x, z));
}

double karst_height_anywhere(const karst_terrain *terrain, double x, double z) {
    const cell_point at = cell_under(terrain, x, z);
    const double ground = field_height_at(&terrain->field, terrain->info.surface, at);
    double height = is_place(x, z) ? placement_world_height(&terrain->placement, ground) : NAN;
    if (terrain->has_caves && may_have_caves(terrain, at.x, at.z) && is_place(x, z)) {
        double top;
        height = karst_caves_top_height(terrain, x, z, &top) ? top : height;
    }
    return height;
}

static double bilinear_at(const karst_field *field, double x, double z) {
    return field_height(field, KARST_SURFACE_BILINEAR, (karst_vec2){x, z});
}

static inline karst_vec2 world_gradient(const karst_terrain *terrain, double x, double z) {
    const karst_field *field = &terrain->field;
    const karst_vec2 grid = placement_to_grid(&terrain->placement, x, z);
    const cell_point at = field_locate(field, grid);
    if (terrain->ignifx_edges && (at.x + at.u != grid.x || at.z + at.v != grid.z)) {
        // ignifx differences the ground as it continues past the edge, where it levels out.
        const karst_vec2 rise = {bilinear_at(field, grid.x + 1, grid.z) - bilinear_at(field, grid.x - 1, grid.z),
                                 bilinear_at(field, grid.x, grid.z + 1) - bilinear_at(field, grid.x, grid.z - 1)};
        return rise_to_gradient(terrain, rise, at);
    }
    return gradient_at(terrain, at);
}

double karst_height_at(const karst_terrain *terrain, double x, double z) {
    return terrain->height(terrain, x, z);
}

karst_vec3 karst_normal_at(const karst_terrain *terrain, double x, double z) {
    return terrain->normal(terrain, x, z);
}

karst_vec3 karst_normal_anywhere(const karst_terrain *terrain, double x, double z) {
    karst_vec3 top;
    if (terrain->has_caves && is_place(x, z) && karst_caves_top_normal(terrain, x, z, &top)) {
        return top;
    }
    return is_place(x, z) ? world_normal(terrain, world_gradient(terrain, x, z)) : (karst_vec3){NAN, NAN, NAN};
}

double karst_slope_at(const karst_terrain *terrain, double x, double z) {
    return KARST_PICK_KERNEL(&terrain->host, karst_one_slope)(terrain, x, z);
}

double karst_slope_anywhere(const karst_terrain *terrain, double x, double z) {
    karst_vec3 top;
    if (terrain->has_caves && is_place(x, z) && karst_caves_top_normal(terrain, x, z, &top)) {
        return first_quadrant_degrees(sqrt(top.x * top.x + top.z * top.z), max_double(top.y, 0));
    }
    return is_place(x, z) ? gradient_slope(world_gradient(terrain, x, z)) : NAN;
}

bool karst_hole_at(const karst_terrain *terrain, double x, double z) {
    const cell_point at = cell_under(terrain, x, z);
    return is_place(x, z) && field_is_hole(&terrain->field, at.x, at.z);
}

void karst_height_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, double *heights) {
    KARST_PICK_KERNEL(&terrain->host, karst_many_heights)(terrain, points, count, heights);
}

void karst_normal_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, karst_vec3 *normals) {
    KARST_PICK_KERNEL(&terrain->host, karst_many_normals)(terrain, points, count, normals);
}

void karst_slope_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, double *slopes) {
    KARST_PICK_KERNEL(&terrain->host, karst_many_slopes)(terrain, points, count, slopes);
}

void karst_hole_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, bool *holes) {
    for (size_t i = 0; i < count; i++) {
        holes[i] = karst_hole_at(terrain, points[i].x, points[i].z);
    }
}
