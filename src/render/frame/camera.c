#include "render/frame/camera.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/vec3.h"
#include "core/draw/viewpoint.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_camera, .target = {0, 0, 1}, .up = {0, 1, 0}, .field_of_view = 50, .near_distance = 0.1,
                     .far_distance = INFINITY)

static karst_vec3 right_of(karst_vec3 forward, karst_vec3 up) {
    const karst_vec3 choices[] = {up, {0, 0, 1}, {0, 1, 0}};
    karst_vec3 right = {0, 0, 0};
    for (int i = 0; i < 3 && !(vec3_length(right) > 1e-9); i++) {
        right = vec3_cross(choices[i], forward);
    }
    return vec3_normalize(right);
}

karst_status karst_lens_read(karst_lens *lens, const karst_camera *given, double aspect, karst_error *error) {
    karst_camera camera;
    KARST_TRY(KARST_READ_DESC(karst_camera, &camera, given, error));
    const karst_vec3 eye = in_convention(camera.eye, camera.conventions);
    const karst_vec3 forward = vec3_normalize(vec3_subtract(in_convention(camera.target, camera.conventions), eye));
    if (!(vec3_length(eye) <= 1e3 * KARST_MAX_METRES && vec3_length(forward) > 0.5 && vec3_is_finite(forward) &&
          vec3_is_finite(camera.up) && isfinite(camera.shift[0] + camera.shift[1]))) {
        return KARST_FAIL_ARGUMENT(error, "the camera's eye and target must be two different, finite points");
    }
    if (!(camera.field_of_view >= 0.001 && camera.field_of_view <= 179)) {
        return KARST_FAIL_ARGUMENT(error, "the field of view is %g; it must be from 0.001 to 179 degrees",
                                   camera.field_of_view);
    }
    if (!(camera.near_distance > 0 && camera.far_distance > camera.near_distance)) {
        return KARST_FAIL_ARGUMENT(error, "the camera's near distance must be above 0, and its far distance beyond it");
    }
    const karst_vec3 right = right_of(forward, in_convention(camera.up, camera.conventions));
    const double half_height = tan(camera.field_of_view * KARST_PI / 360);
    *lens = (karst_lens){.eye = eye,
                         .right = right,
                         .up = vec3_cross(forward, right),
                         .forward = forward,
                         .half_width = half_height * aspect,
                         .half_height = half_height,
                         .shift = {camera.shift[0], camera.shift[1]},
                         .near_distance = camera.near_distance,
                         .far_distance = camera.far_distance,
                         .conventions = camera.conventions};
    return KARST_OK;
}

karst_vec3 karst_lens_ray(const karst_lens *lens, double u, double v) {
    const karst_vec3 across = vec3_along(lens->forward, lens->right, (2 * u - 1 - lens->shift[0]) * lens->half_width);
    return vec3_along(across, lens->up, (1 - 2 * v - lens->shift[1]) * lens->half_height);
}

void karst_lens_depth_terms(const karst_lens *lens, bool reversed, double terms[2]) {
    const double stretch = 1 / (1 - lens->near_distance / lens->far_distance);
    terms[0] = reversed ? 1 - stretch : stretch;
    terms[1] = (reversed ? 1 : -1) * stretch * lens->near_distance;
}

void karst_lens_matrix(const karst_lens *lens, const double depth_terms[2], float matrix[16]) {
    const karst_vec3 rows[4] = {
        vec3_along(vec3_scale(lens->right, 1 / lens->half_width), lens->forward, lens->shift[0]),
        vec3_along(vec3_scale(lens->up, 1 / lens->half_height), lens->forward, lens->shift[1]),
        vec3_scale(lens->forward, depth_terms[0]), lens->forward};
    for (int row = 0; row < 4; row++) {
        matrix[row] = (float)rows[row].x;
        matrix[4 + row] = (float)rows[row].y;
        matrix[8 + row] = (float)rows[row].z;
        matrix[12 + row] = row == 2 ? (float)depth_terms[1] : 0;
    }
}

karst_vec3 karst_camera_direction(const karst_camera *camera, double aspect, double u, double v) {
    karst_lens lens;
    if (!camera || karst_lens_read(&lens, camera, aspect, NULL) != KARST_OK) {
        return (karst_vec3){0, 0, 0};
    }
    return in_convention(vec3_normalize(karst_lens_ray(&lens, u, v)), camera->conventions);
}

karst_focus karst_camera_focus(const karst_camera *camera, const karst_terrain *terrain, uint32_t picture_height) {
    karst_lens lens;
    if (!camera || karst_lens_read(&lens, camera, 1, NULL) != KARST_OK) {
        return karst_focus_for_picture(terrain, (karst_vec3){0, 0, 0}, 0);
    }
    return karst_focus_for_picture(terrain, lens.eye, picture_height / (2 * lens.half_height));
}

void karst_camera_matrix(const karst_camera *camera, double aspect, bool reversed_depth, float matrix[16]) {
    karst_lens lens;
    if (!camera || karst_lens_read(&lens, camera, aspect, NULL) != KARST_OK) {
        memset(matrix, 0, 16 * sizeof *matrix);
        return;
    }
    double terms[2];
    karst_lens_depth_terms(&lens, reversed_depth, terms);
    karst_lens_matrix(&lens, terms, matrix);
    for (int row = 0; row < 4 && (camera->conventions & KARST_RIGHT_HANDED); row++) {
        matrix[8 + row] = -matrix[8 + row];
    }
}
