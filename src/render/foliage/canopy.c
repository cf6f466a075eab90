#include "render/foliage/canopy.h"

#include "core/base/vec3.h"
#include "karst/query.h"

/** Metres to each side. The sky's map is coarse on purpose: its texels are the blur of the sky's light. */
static const double RADII[CANOPY_MAPS] = {26, 120, 600, 6000, 2560};

#define GRID_TEXELS 200  /**< A map moves in steps of so many, which keeps its shadows from crawling. */
#define CASTER_REACH 400 /**< Metres beyond a map, toward the light, from which things shade it. */
#define TALLEST 60       /**< Room above the ground for what stands on it. */

karst_canopy_map karst_canopy_map_at(karst_vec3 to_light, karst_vec3 middle, double radius) {
    const karst_vec3 level = vec3_cross((karst_vec3){0, 1, 0}, to_light);
    const karst_vec3 right = vec3_length(level) > 1e-6 ? vec3_normalize(level) : (karst_vec3){1, 0, 0};
    karst_canopy_map map = {.axes = {right, vec3_cross(to_light, right), to_light}, .radius = radius, .reach = 1e30};
    map.centre = (karst_vec3){vec3_dot(middle, map.axes[0]), vec3_dot(middle, map.axes[1]), vec3_dot(middle, to_light)};
    return map;
}

karst_canopy_map karst_canopy_map_following(karst_vec3 to_light, karst_vec3 eye, double radius) {
    karst_canopy_map map = karst_canopy_map_at(to_light, eye, radius);
    const double step = 2 * radius * GRID_TEXELS / CANOPY_SIDE;
    map.centre = vec3_scale(
        (karst_vec3){round(map.centre.x / step), round(map.centre.y / step), round(map.centre.z / step)}, step);
    return map;
}

static bool is_near_ground(const karst_terrain *terrain, karst_vec3 eye, double reach) {
    const karst_range ground = karst_height_range(terrain, (karst_vec2){eye.x - reach, eye.z - reach},
                                                  (karst_vec2){eye.x + reach, eye.z + reach});
    const karst_box bounds = karst_terrain_bounds(terrain);
    const karst_vec3 nearest = vec3_min(vec3_max(eye, bounds.min), bounds.max);
    return eye.y - ground.high < reach + TALLEST && vec3_length(vec3_subtract(nearest, eye)) < reach + TALLEST;
}

void karst_canopy_lay_out(karst_canopy_map maps[CANOPY_MAPS], const karst_terrain *terrain, karst_vec3 eye,
                          const karst_vec3 to_suns[CANOPY_SUN_MAPS]) {
    const karst_box bounds = karst_terrain_bounds(terrain);
    const karst_vec3 middle = vec3_scale(vec3_add(bounds.min, bounds.max), 0.5);
    const double whole = vec3_length(vec3_subtract(bounds.max, middle)) + TALLEST;
    double served = to_suns[0].y > 0 ? 0 : INFINITY;
    for (int i = 0; i < CANOPY_SUN_MAPS; i++) {
        const double reach = i + 1 < CANOPY_SUN_MAPS ? 0.88 * RADII[i] : 1e30;
        maps[i] = (karst_canopy_map){0};
        if (served < 1e30 && whole <= RADII[i]) {
            maps[i] = karst_canopy_map_at(to_suns[i], middle, whole);
        } else if (served < 1e30 && (reach >= 1e30 || is_near_ground(terrain, eye, reach))) {
            maps[i] = karst_canopy_map_following(to_suns[i], eye, RADII[i]);
            maps[i].reach = reach;
        }
        maps[i].nearest = maps[i].radius > 0 ? served : 0;
        served = max_double(served, maps[i].reach);
    }
    const double radius = RADII[CANOPY_SUN_MAPS];
    const karst_vec3 down_from = {eye.x, karst_height_at(terrain, eye.x, eye.z), eye.z};
    maps[CANOPY_SUN_MAPS] = whole <= radius ? karst_canopy_map_at((karst_vec3){0, 1, 0}, middle, radius)
                                            : karst_canopy_map_following((karst_vec3){0, 1, 0}, down_from, radius);
    maps[CANOPY_SUN_MAPS].nearest = 500; // What is drawn only nearby is too small to hide the sky.
}

karst_canopy_uniforms karst_canopy_uniforms_of(const karst_canopy_map *map, karst_vec3 eye) {
    if (map->radius <= 0) {
        return (karst_canopy_uniforms){0};
    }
    const double depth = 2 * map->radius + CASTER_REACH;
    const double origins[3] = {map->centre.x, map->centre.y, map->centre.z - map->radius};
    karst_canopy_uniforms uniforms = {
        .reach = (float)map->reach, .texel = (float)(2 * map->radius / CANOPY_SIDE), .depth = (float)depth};
    for (int row = 0; row < 3; row++) {
        const double scale = 1 / (row < 2 ? map->radius : depth);
        store_vec3(uniforms.rows[row], vec3_scale(map->axes[row], scale));
        uniforms.rows[row][3] = (float)((vec3_dot(eye, map->axes[row]) - origins[row]) * scale);
    }
    return uniforms;
}

void karst_canopy_matrix(const karst_canopy_uniforms *map, float matrix[16]) {
    for (int i = 0; i < 16; i++) {
        matrix[i] = i % 4 < 3 ? map->rows[i % 4][i / 4] : (float)(i == 15);
    }
}
