/** The default view of a terrain. */
#include "core/base/vec3.h"
#include "karst/query.h"
#include "render/frame/camera.h"

enum { STEPS = 40 };

/** Points of the ground, along a camera's right, up and forward axes. */
typedef struct ground_points {
    karst_vec3 points[(STEPS + 1) * (STEPS + 1)];
    int count;
} ground_points;

static void sample_ground(ground_points *ground, const karst_terrain *terrain, const karst_lens *axes, double lowest) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    ground->count = 0;
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            karst_vec3 point = karst_sample_to_world(terrain, (info->samples_x - 1.0) * column / STEPS,
                                                     (info->samples_z - 1.0) * row / STEPS);
            if (info->cave_triangle_count > 0) {
                point.y = max_double(point.y, karst_height_at(terrain, point.x, point.z));
            }
            if (point.y >= lowest) {
                ground->points[ground->count++] = (karst_vec3){vec3_dot(point, axes->right), vec3_dot(point, axes->up),
                                                               vec3_dot(point, axes->forward)};
            }
        }
    }
}

/** How far along a side's inward normal the eye may be, and still have every point on the inner side. */
static double farthest_eye_along(const ground_points *ground, karst_vec3 inward) {
    double room = INFINITY;
    for (int i = 0; i < ground->count; i++) {
        room = min_double(room, vec3_dot(ground->points[i], inward));
    }
    return room;
}

/** Halfway between the highest and the lowest point in the picture, as a slope from the camera's axis. */
static double middle_seen_from(const ground_points *ground, karst_vec3 eye) {
    karst_range slopes = {INFINITY, -INFINITY};
    for (int i = 0; i < ground->count; i++) {
        const double slope = (ground->points[i].y - eye.y) / (ground->points[i].z - eye.z);
        slopes = (karst_range){min_double(slope, slopes.low), max_double(slope, slopes.high)};
    }
    return (slopes.low + slopes.high) / 2;
}

/** The nearest eye that sees it all within these slopes, with its middle as close to `middle` as there is room for. */
static karst_vec3 place_eye(const ground_points *ground, double wide, double tall, double middle) {
    const double left = farthest_eye_along(ground, (karst_vec3){1, 0, wide});
    const double right = farthest_eye_along(ground, (karst_vec3){-1, 0, wide});
    const double bottom = farthest_eye_along(ground, (karst_vec3){0, 1, tall});
    const double top = farthest_eye_along(ground, (karst_vec3){0, -1, tall});
    karst_vec3 eye = {(left - right) / 2, 0, min_double((left + right) / (2 * wide), (bottom + top) / (2 * tall))};
    karst_range heights = {eye.z * tall - top, bottom - eye.z * tall};
    for (int halving = 0; halving < 12; halving++) {
        eye.y = (heights.low + heights.high) / 2;
        *(middle_seen_from(ground, eye) > middle ? &heights.low : &heights.high) = eye.y;
    }
    return eye;
}

void karst_camera_frame(karst_camera *camera, const karst_terrain *terrain, const karst_environment_desc *environment,
                        double aspect) {
    // From a little east of south, so that north is roughly up and the default sun lights the ground from the side.
    // An island is seen from lower down, with the horizon above it.
    const bool sea = environment && environment->sea;
    const double bearing = karst_terrain_get_info(terrain)->transform.yaw - 14;
    karst_camera aimed = karst_camera_default();
    aimed.field_of_view = camera->field_of_view;
    aimed.target = (karst_vec3){karst_sin_degrees(bearing), sea ? -0.3 : -0.48, karst_cos_degrees(bearing)};
    karst_lens axes;
    if (karst_lens_read(&axes, &aimed, aspect, NULL) != KARST_OK) {
        return;
    }
    ground_points ground;
    sample_ground(&ground, terrain, &axes,
                  sea ? karst_point_to_world(terrain, (karst_vec3){0, environment->sea_level, 0}).y : -INFINITY);
    if (ground.count < STEPS) {
        sample_ground(&ground, terrain, &axes, -INFINITY);
    }
    const double filled = sea ? 0.9 : 0.94; // A coast may reach past the sampled points.
    const karst_vec3 place =
        place_eye(&ground, filled * axes.half_width, filled * axes.half_height, -0.1 * axes.half_height);
    const karst_vec3 eye =
        vec3_along(vec3_along(vec3_scale(axes.right, place.x), axes.up, place.y), axes.forward, place.z);
    const karst_box bounds = karst_terrain_bounds(terrain);
    const double to_centre = vec3_length(vec3_subtract(vec3_scale(vec3_add(bounds.min, bounds.max), 0.5), eye));
    camera->eye = in_convention(eye, camera->conventions);
    camera->target = in_convention(vec3_along(eye, axes.forward, to_centre), camera->conventions);
    camera->up = aimed.up;
    camera->near_distance = min_double(camera->near_distance, to_centre / 1000);
}
