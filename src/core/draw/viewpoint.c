#include "core/draw/viewpoint.h"

#include "core/base/error.h"
#include "core/base/vec3.h"
#include "core/draw/patch.h"
#include "karst/maps.h"
#include "karst/query.h"

karst_vec3 karst_to_terrain_axes(const karst_terrain *terrain, karst_vec3 direction) {
    const double yaw = karst_terrain_get_info(terrain)->transform.yaw;
    const double sine = karst_sin_degrees(yaw);
    const double cosine = karst_cos_degrees(yaw);
    return (karst_vec3){cosine * direction.x - sine * direction.z, direction.y,
                        sine * direction.x + cosine * direction.z};
}

static karst_vec3 from_host(const karst_draw_view *view, karst_vec3 v) {
    return (karst_vec3){v.x, v.y, view->conventions & KARST_RIGHT_HANDED ? -v.z : v.z};
}

static karst_vec3 matrix_row(const karst_draw_view *view, int row) {
    return from_host(view, (karst_vec3){view->matrix[row], view->matrix[4 + row], view->matrix[8 + row]});
}

/** The local height of the triangles at the nearest place on the terrain, as if there were no caves. */
static double heightfield_under(const karst_terrain *terrain, karst_vec3 point) {
    const karst_region all = all_cells(terrain);
    const double x = clamp_double(point.x, 0, all.width), z = clamp_double(point.z, 0, all.depth);
    float corners[4];
    karst_read_heights(terrain, (karst_region){(int32_t)x, (int32_t)z, 2, 2}, 1, corners);
    const double u = x - floor(x), v = z - floor(z), past_diagonal = max_double(u + v - 1, 0);
    return corners[0] + u * (corners[1] - corners[0]) + v * (corners[2] - corners[0]) +
           past_diagonal * (corners[3] - corners[2] - corners[1] + corners[0]);
}

static void find_planes(karst_viewpoint *viewpoint, const karst_terrain *terrain, const karst_draw_view *view) {
    const karst_vec3 forward = matrix_row(view, 3), to_sun = from_host(view, view->to_sun);
    for (int side = 0; side < FRUSTUM_PLANES; side++) {
        const double sign = side % 2 ? -1 : 1;
        const karst_vec3 inward =
            side < 4 ? vec3_along(forward, matrix_row(view, side / 2), sign) : vec3_scale(forward, -1);
        const double offset = side < 4 ? view->matrix[15] + sign * view->matrix[12 + side / 2]
                                       : min_double(view->far_distance, 1e30) * vec3_length(forward);
        viewpoint->planes[side] =
            (karst_frustum_plane){.inward = vec3_multiply(karst_to_terrain_axes(terrain, inward), viewpoint->metres),
                                  .offset = offset,
                                  .shadows_enter = vec3_dot(inward, to_sun) < 0 || vec3_dot(to_sun, to_sun) == 0};
        const double length = max_double(vec3_length(inward), 1e-30);
        if (side < 4 && viewpoint->frustum_culling) {
            const double terms[4] = {inward.x, inward.y, inward.z, offset};
            for (int term = 0; term < 4; term++) {
                viewpoint->sides[term][side] = (float)(terms[term] / length);
            }
            viewpoint->sides_that_stop_shadows |= (uint32_t)!viewpoint->planes[side].shadows_enter << side;
        }
    }
}

static double find_focal_pixels(const karst_viewpoint *viewpoint, const karst_draw_view *view) {
    const karst_vec3 forward = matrix_row(view, 3), up = matrix_row(view, 1);
    const double half_height = view->picture_height / 2.0, stretch = vec3_dot(forward, forward);
    if (stretch > 0) {
        return half_height * vec3_length(vec3_cross(up, forward)) / stretch;
    }
    // An orthographic camera counts as one in perspective that shows the ground ahead at the same size.
    const double steepness = fabs(vec3_normalize(vec3_cross(matrix_row(view, 0), up)).y);
    return half_height * max_double(vec3_length(up) * fabs(viewpoint->clearance) / max_double(steepness, 0.1), 2);
}

karst_status karst_viewpoint_make(karst_viewpoint *viewpoint, const karst_terrain *terrain, const karst_draw_view *view,
                                  karst_error *error) {
    double sum = view->time + view->vertex_spacing;
    for (int i = 0; i < 16; i++) {
        sum += view->matrix[i];
    }
    if (!(isfinite(sum) && vec3_is_finite(view->to_sun) && vec3_length(view->eye) <= 1e3 * KARST_MAX_METRES)) {
        return KARST_FAIL_ARGUMENT(error, "a view's eye, matrix, time, sun and vertex spacing must be finite");
    }
    if (!(view->pixel_error > 0 && view->far_distance > 0 && view->picture_height > 0 && view->displacement >= 0 &&
          view->shadow_distance >= 0)) {
        return KARST_FAIL_ARGUMENT(error, "a view's pixel error, far distance and picture height must be above 0, and "
                                          "its displacement and shadow distance at least 0");
    }
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 eye = from_host(view, view->eye);
    const karst_vec2 sample = karst_point_to_sample(terrain, eye.x, eye.z);
    *viewpoint = (karst_viewpoint){
        .world_eye = eye,
        .eye = {sample.x, karst_point_to_local(terrain, eye).y, sample.z},
        .metres = vec3_multiply(info->transform.scale, (karst_vec3){info->spacing_x, 1, info->spacing_z}),
        .margin = view->displacement,
        .shadow_distance = view->shadow_distance,
        .frustum_culling = view->frustum_culling && isfinite(view->displacement)};
    viewpoint->clearance = (viewpoint->eye.y - heightfield_under(terrain, viewpoint->eye)) * viewpoint->metres.y;
    viewpoint->focal_pixels = find_focal_pixels(viewpoint, view);
    if (!(viewpoint->focal_pixels > 0 && vec3_length(vec3_cross(matrix_row(view, 0), matrix_row(view, 1))) > 0)) {
        return KARST_FAIL_ARGUMENT(error, "a view's matrix must be a camera's projection times its rotation");
    }
    // A horizon holds only for rays that all start at the eye, in the open air.
    const bool is_centred = vec3_length((karst_vec3){view->matrix[12], view->matrix[13], view->matrix[15]}) == 0;
    viewpoint->horizon_culling = view->horizon_culling && is_centred && viewpoint->clearance > viewpoint->margin;
    find_planes(viewpoint, terrain, view);
    return KARST_OK;
}

double karst_viewpoint_distance(const karst_viewpoint *viewpoint, karst_box box) {
    const karst_vec3 nearest = vec3_min(vec3_max(viewpoint->eye, box.min), box.max);
    return vec3_length(vec3_multiply(vec3_subtract(nearest, viewpoint->eye), viewpoint->metres));
}

static bool is_inside_planes(const karst_viewpoint *viewpoint, karst_box box, bool as_caster) {
    if (viewpoint->margin > 0) {
        const karst_vec3 metres = viewpoint->metres;
        const karst_vec3 margin = vec3_scale((karst_vec3){1 / metres.x, 1 / metres.y, 1 / metres.z}, viewpoint->margin);
        box = (karst_box){vec3_subtract(box.min, margin), vec3_add(box.max, margin)};
    }
    for (int side = 0; side < FRUSTUM_PLANES && viewpoint->frustum_culling; side++) {
        const karst_frustum_plane *plane = &viewpoint->planes[side];
        const karst_vec3 normal = plane->inward;
        const karst_vec3 innermost = {normal.x > 0 ? box.max.x : box.min.x, normal.y > 0 ? box.max.y : box.min.y,
                                      normal.z > 0 ? box.max.z : box.min.z};
        if (vec3_dot(vec3_subtract(innermost, viewpoint->eye), normal) < -plane->offset &&
            !(as_caster && plane->shadows_enter)) {
            return false;
        }
    }
    return true;
}

bool karst_viewpoint_sees(const karst_viewpoint *viewpoint, karst_box box) {
    return is_inside_planes(viewpoint, box, false);
}

bool karst_viewpoint_needs_caster(const karst_viewpoint *viewpoint, karst_box box) {
    return viewpoint->shadow_distance > 0 && karst_viewpoint_distance(viewpoint, box) < viewpoint->shadow_distance &&
           is_inside_planes(viewpoint, box, true);
}

karst_focus karst_focus_for_picture(const karst_terrain *terrain, karst_vec3 eye, double focal_pixels) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double cell =
        max_double(info->spacing_x * info->transform.scale.x, info->spacing_z * info->transform.scale.z);
    // It is at least far enough for one level to give way to the next.
    return (karst_focus){eye, cell * max_double(focal_pixels, KARST_WORLD_TILE_SIZE)};
}
