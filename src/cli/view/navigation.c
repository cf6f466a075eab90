#include "cli/view/navigation.h"

#include "karst/caves.h"
#include "karst/query.h"
#include "karst/sweep.h"

#include <math.h>

static const double DEGREE = M_PI / 180;
static const double EYE_HEIGHT = 1.7, WALKING_SPEED = 4, SLOWEST_FLIGHT = 15, SPRINT = 5;
static const double HEAD_RADIUS = 0.35, SKIN = 0.01;
static const double DEGREES_A_PIXEL = 0.2, DEGREES_A_SECOND = 80, STEEPEST_PITCH = 89;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

view_navigation view_navigation_from(const karst_camera *camera) {
    const karst_vec3 eye = camera->eye,
                     ahead = {camera->target.x - eye.x, camera->target.y - eye.y, camera->target.z - eye.z};
    return (view_navigation){.eye = eye,
                             .bearing = atan2(ahead.x, ahead.z) / DEGREE,
                             .pitch = atan2(ahead.y, hypot(ahead.x, ahead.z)) / DEGREE,
                             .pace = 1};
}

static double axis(const view_window *window, int positive_key, int negative_key) {
    return view_window_holds(window, positive_key) - view_window_holds(window, negative_key);
}

static void turn(view_navigation *navigation, const view_window *window, double seconds) {
    const view_input *input = &window->input;
    const double by_key = DEGREES_A_SECOND * seconds;
    navigation->bearing += input->drag[0] * DEGREES_A_PIXEL + axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * by_key;
    navigation->pitch += -input->drag[1] * DEGREES_A_PIXEL + axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN) * by_key;
    navigation->pitch = clamp(navigation->pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
    navigation->pace = clamp(navigation->pace * pow(1.25, input->scroll), 0.01, 100);
}

/** Metres beyond the terrain's edge, as seen from above. */
static double distance_outside(karst_vec3 eye, karst_box bounds) {
    return hypot(eye.x - clamp(eye.x, bounds.min.x, bounds.max.x), eye.z - clamp(eye.z, bounds.min.z, bounds.max.z));
}

static karst_vec3 along(karst_vec3 from, karst_vec3 direction, double amount) {
    return (karst_vec3){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

/** Among caves the head stops at rock, and slides along it. Elsewhere it is simply lifted afterwards. */
static void move_head(karst_vec3 *eye, const karst_terrain *terrain, karst_vec3 step) {
    const bool collides = karst_terrain_get_info(terrain)->cave_triangle_count > 0 && !karst_solid_at(terrain, *eye);
    for (int slides = 0; slides < 3; slides++) {
        const double length = hypot(hypot(step.x, step.y), step.z);
        karst_hit hit;
        if (!collides || !karst_sweep_sphere(terrain, &(karst_ray){*eye, step, length}, HEAD_RADIUS, &hit)) {
            *eye = along(*eye, step, 1);
            return;
        }
        const karst_vec3 normal = hit.normal;
        *eye = along(hit.point, normal, HEAD_RADIUS + SKIN);
        step = along(step, step, -hit.distance / length);
        step = along(step, normal, -fmin(step.x * normal.x + step.y * normal.y + step.z * normal.z, 0));
    }
}

void view_keep_to_ground(view_navigation *navigation, const karst_terrain *terrain) {
    karst_vec3 *eye = &navigation->eye;
    const karst_box bounds = karst_terrain_bounds(terrain);
    if (navigation->is_walking) {
        eye->x = clamp(eye->x, bounds.min.x, bounds.max.x);
        eye->z = clamp(eye->z, bounds.min.z, bounds.max.z);
    }
    const double floor = karst_floor_at(terrain, *eye);
    if (distance_outside(*eye, bounds) > 0 || (!navigation->is_walking && eye->y >= floor + EYE_HEIGHT)) {
        return;
    }
    // Under a low roof the eye is lowered.
    const karst_ray upward = {{eye->x, floor + SKIN, eye->z}, {0, 1, 0}, EYE_HEIGHT + HEAD_RADIUS};
    karst_hit roof;
    const bool stoops = karst_raycast(terrain, &upward, &roof) && !roof.inside;
    eye->y = floor + (stoops ? fmax(roof.distance - HEAD_RADIUS, roof.distance / 2) : EYE_HEIGHT);
}

void view_navigate(view_navigation *navigation, const view_window *window, const karst_terrain *terrain,
                   double seconds) {
    turn(navigation, window, seconds);
    karst_vec3 *eye = &navigation->eye;
    // Flight is faster the farther the ground is, which suits a garden and a continent alike.
    const double outside = distance_outside(*eye, karst_terrain_bounds(terrain));
    const double clearance = hypot(eye->y - karst_floor_at(terrain, *eye), outside);
    const double speed = navigation->is_walking ? WALKING_SPEED : clamp(clearance, SLOWEST_FLIGHT, 1e6);
    const bool sprints =
        view_window_holds(window, GLFW_KEY_LEFT_SHIFT) || view_window_holds(window, GLFW_KEY_RIGHT_SHIFT);
    const bool is_shortcut =
        view_window_holds(window, GLFW_KEY_LEFT_CONTROL) || view_window_holds(window, GLFW_KEY_RIGHT_CONTROL);

    const double forward = axis(window, GLFW_KEY_W, GLFW_KEY_S), sideways = axis(window, GLFW_KEY_D, GLFW_KEY_A);
    const double stride =
        is_shortcut ? 0
                    : speed * navigation->pace * (sprints ? SPRINT : 1) * seconds / fmax(hypot(forward, sideways), 1);
    const karst_vec3 ahead =
        karst_compass_direction(navigation->bearing, navigation->is_walking ? 0 : navigation->pitch);
    const karst_vec3 right = karst_compass_direction(navigation->bearing + 90, 0);
    const double rise = navigation->is_walking ? 0 : axis(window, GLFW_KEY_E, GLFW_KEY_Q);
    const karst_vec3 direction = along(along((karst_vec3){0, rise, 0}, ahead, forward), right, sideways);
    move_head(eye, terrain, along((karst_vec3){0, 0, 0}, direction, stride));
    view_keep_to_ground(navigation, terrain);
}

karst_camera view_navigation_camera(const view_navigation *navigation) {
    const karst_vec3 eye = navigation->eye, ahead = karst_compass_direction(navigation->bearing, navigation->pitch);
    const double reach = 100; // Far enough to keep the direction when the target is printed.
    karst_camera camera = karst_camera_default();
    camera.eye = eye;
    camera.target = (karst_vec3){eye.x + ahead.x * reach, eye.y + ahead.y * reach, eye.z + ahead.z * reach};
    return camera;
}
