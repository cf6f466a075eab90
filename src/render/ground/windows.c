#include "render/ground/windows.h"

#include "core/base/region.h"
#include "karst/world.h"
#include "render/ground/pages.h"

enum {
    WINDOW_CELLS = 1024,
    WINDOW_REACH = 416, /**< KARST_LIGHT_REACH in light.wgsl. */
    CAVE_WINDOW_CELLS = 4096,
    CAVE_WINDOW_STEP = 512
};

static karst_region cells_at(const karst_terrain *terrain, int32_t level) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    return region_coarsen((karst_region){0, 0, info->samples_x - 1, info->samples_z - 1}, level);
}

/** Shadows are swept at full detail up to 1024 samples a side, then at half, and on 2049 a side at most. */
karst_light_windows karst_light_windows_make(const karst_terrain *terrain) {
    const karst_region all = cells_at(terrain, 0);
    const int32_t cells = max_int(all.width, all.depth);
    const bool nested = karst_terrain_get_world(terrain) && cells > 4 * WINDOW_CELLS;
    karst_light_windows windows = {0};
    int32_t level = cells >= WINDOW_CELLS;
    for (; cells > (nested ? WINDOW_CELLS : 2 * WINDOW_CELLS) << level; level++) {
        if (nested && level % 2 == 1) {
            const karst_region window = {0, 0, WINDOW_CELLS, WINDOW_CELLS};
            windows.items[windows.count++] =
                (karst_light_window){.level = level, .cells = region_intersect(window, cells_at(terrain, level))};
        }
    }
    windows.items[windows.count++] = (karst_light_window){.level = level, .cells = cells_at(terrain, level)};
    return windows;
}

/** It moves in steps, and stays within `all`. */
static karst_region window_around(double x, double z, int32_t side, int32_t step, karst_region all) {
    const int32_t last_x = divide_up(max_int(all.width - side, 0), step);
    const int32_t last_z = divide_up(max_int(all.depth - side, 0), step);
    const karst_region window = {(int32_t)clamp_double(round((x - side / 2.0) / step), 0, last_x) * step,
                                 (int32_t)clamp_double(round((z - side / 2.0) / step), 0, last_z) * step, side, side};
    return region_intersect(window, all);
}

void karst_light_windows_follow(karst_light_windows *windows, const karst_terrain *terrain,
                                const karst_viewpoint *viewpoint) {
    windows->first = windows->count - 1;
    for (int32_t i = windows->count - 2; i >= 0; i--) {
        karst_light_window *window = &windows->items[i];
        const int32_t step = 1 << window->level;
        window->cells = window_around(viewpoint->eye.x / step, viewpoint->eye.z / step, WINDOW_CELLS, PAGE_SIZE,
                                      cells_at(terrain, window->level));
        const karst_region cells = {window->cells.x * step, window->cells.z * step, window->cells.width * step,
                                    window->cells.depth * step};
        const karst_range heights =
            karst_world_survey_over(karst_terrain_get_world(terrain), cells, window->level + 3).heights;
        const karst_box box = {{cells.x, -INFINITY, cells.z},
                               {cells.x + cells.width, heights.high, cells.z + cells.depth}};
        if (karst_viewpoint_distance(viewpoint, box) <
            WINDOW_REACH * step * min_double(viewpoint->metres.x, viewpoint->metres.z)) {
            windows->first = i;
        }
    }
}

karst_region karst_cave_window(const karst_terrain *terrain, karst_vec3 field_eye) {
    const karst_region all = cells_at(terrain, 0);
    return karst_terrain_get_world(terrain)
               ? window_around(field_eye.x, field_eye.z, CAVE_WINDOW_CELLS, CAVE_WINDOW_STEP, all)
               : all;
}

double karst_scenery_extent(const karst_terrain *terrain, double local_eye_height) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 scale = info->transform.scale;
    const double extent = max_double(info->width * scale.x, info->depth * scale.z);
    const double taken_in = max_double(30000, 4 * (local_eye_height - info->heights.high) * scale.y);
    return karst_terrain_get_world(terrain) ? min_double(extent, taken_in) : extent;
}
