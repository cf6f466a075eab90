#include "render/ground/windows.h"

#include "core/draw/pages.h"

enum {
    WINDOW_CELLS = 1024,
    WINDOW_REACH = 416 /**< KARST_LIGHT_REACH in light.wgsl. */
};

static int32_t longest_side(const karst_terrain *terrain) {
    const karst_region all = all_cells(terrain);
    return max_int(all.width, all.depth);
}

/** Whether one window over all of it would be too coarse near the eye. */
static bool is_large(const karst_terrain *terrain) {
    return longest_side(terrain) > 4 * WINDOW_CELLS;
}

karst_light_windows karst_light_windows_make(const karst_terrain *terrain) {
    // The last window has twice the side of the others, unless there are so many that memory would not allow it.
    const int32_t cells = longest_side(terrain);
    const int32_t last_side = cells <= 16 * WINDOW_CELLS ? 2 * WINDOW_CELLS : WINDOW_CELLS;
    karst_light_windows windows = {0};
    int32_t level = cells >= WINDOW_CELLS;
    for (; cells > last_side << level; level++) {
        if (level % 2 == 1) {
            const karst_region window = {0, 0, WINDOW_CELLS, WINDOW_CELLS};
            windows.items[windows.count++] = (karst_light_window){
                .level = level, .cells = region_intersect(window, region_coarsen(all_cells(terrain), level))};
        }
    }
    windows.items[windows.count++] =
        (karst_light_window){.level = level, .cells = region_coarsen(all_cells(terrain), level)};
    return windows;
}

/** Where a window starts along an axis of `count` cells. It moves by whole pages, and stays on the terrain. */
static int32_t window_start(double eye, int32_t count) {
    const int32_t last_page = divide_up(max_int(count - WINDOW_CELLS, 0), PAGE_SIZE);
    return (int32_t)clamp_double(round((eye - WINDOW_CELLS / 2.0) / PAGE_SIZE), 0, last_page) * PAGE_SIZE;
}

void karst_light_windows_follow(karst_light_windows *windows, const karst_lod *lod, const karst_viewpoint *viewpoint) {
    windows->first = windows->count - 1;
    for (int32_t i = windows->count - 2; i >= 0; i--) {
        karst_light_window *window = &windows->items[i];
        const int32_t step = 1 << window->level;
        const karst_region all = region_coarsen(all_cells(lod->terrain), window->level);
        const karst_region around = {window_start(viewpoint->eye.x / step, all.width),
                                     window_start(viewpoint->eye.z / step, all.depth), WINDOW_CELLS, WINDOW_CELLS};
        window->cells = region_intersect(around, all);
        const karst_region cells = cells_under(window->cells, window->level);
        const karst_box box = {{cells.x, -INFINITY, cells.z},
                               {cells.x + cells.width, karst_lod_heights(lod, cells).high, cells.z + cells.depth}};
        if (karst_viewpoint_distance(viewpoint, box) <
            WINDOW_REACH * step * min_double(viewpoint->metres.x, viewpoint->metres.z)) {
            windows->first = i;
        }
    }
}

static bool reads_samples(const karst_light_window *window, karst_region samples) {
    return regions_meet(cells_under(region_grow(window->cells, 1), window->level), samples);
}

void karst_light_windows_note_heights(karst_light_windows *windows, karst_region samples, int32_t level) {
    for (karst_light_window *window = windows->items; window < windows->items + windows->count; window++) {
        if (window->level <= level && reads_samples(window, samples)) {
            window->changed_samples = region_union(window->changed_samples, samples);
        }
    }
}

void karst_light_windows_note_caves(karst_light_windows *windows, karst_region cells) {
    for (karst_light_window *window = windows->items; window < windows->items + windows->count; window++) {
        window->shadows_stale |= reads_samples(window, cells);
    }
}

double karst_scenery_extent(const karst_terrain *terrain, double local_eye_height) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec3 scale = info->transform.scale;
    const double extent = max_double(info->width * scale.x, info->depth * scale.z);
    const double visible = max_double(30000, 4 * (local_eye_height - info->heights.high) * scale.y);
    return is_large(terrain) ? min_double(extent, visible) : extent;
}
