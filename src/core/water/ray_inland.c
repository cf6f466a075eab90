/** Where a ray crosses lakes, rivers and the flood. */
#include "core/surface/cell.h"
#include "core/water/query.h"
#include "core/water/ray.h"
#include "core/water/table.h"

/** Steps within one sample, and halvings of a step, in the search for a river's surface. */
enum { STEPS_A_SAMPLE = 2, HALVINGS = 40 };

/** Both say which side of a surface the ray is on at `t`. The first knows only water under the open sky. */
typedef bool side_test(const karst_water_search *ray, double t);

static bool is_above_table(const karst_water_search *ray, double t) {
    const cell_point at = field_locate(&ray->terrain->field, water_search_place(ray, t));
    karst_water_corner corners[4];
    karst_terrain_water_corners(ray->terrain, at.x, at.z, corners);
    return !(ray->start.y + ray->pace.y * t <=
             corners_level(corners, corners + 2, ray->terrain->info.surface, at.u, at.v));
}

static bool is_out_of_water(const karst_water_search *ray, double t) {
    return !karst_under_water(ray->terrain, vec3_along(ray->origin, ray->unit, t));
}

/** Searches a part of the ray for surfaces that are not level. */
static void cross_slopes(karst_water_search *ray, side_test *is_above, karst_range levels, double from, double to) {
    // Only the part of the ray between their lowest and highest levels can cross them.
    const double low = (levels.low - 0.01 - ray->start.y) / ray->pace.y;
    const double high = (levels.high + 0.01 - ray->start.y) / ray->pace.y;
    from = max_double(min_double(low, high), from);
    to = min_double(max_double(low, high), to);
    const double samples = max_double(fabs(ray->pace.x), fabs(ray->pace.z)) * (to - from);
    const int32_t steps = from <= to && to < INFINITY ? 1 + (int32_t)(samples * STEPS_A_SAMPLE) : 0;
    for (int32_t step = 0; step < steps; step++) {
        double near = mix(from, to, (double)step / steps);
        double far = mix(from, to, (double)(step + 1) / steps);
        const bool starts_above = is_above(ray, near);
        if (near > ray->nearest || is_above(ray, far) == starts_above) {
            continue;
        }
        for (int halving = 0; halving < HALVINGS; halving++) {
            const double middle = (near + far) / 2;
            *(is_above(ray, middle) == starts_above ? &near : &far) = middle;
        }
        karst_water_search_offer(ray, far);
    }
}

/** Where the ray leaves the span from `low` to `high` along one axis. */
static double exit_from(double start, double pace, double low, double high) {
    return pace == 0 ? (start >= low && start <= high ? INFINITY : -INFINITY)
                     : ((pace > 0 ? high : low) - start) / pace;
}

/** Looks for water where the ray comes over a cell at `from`, and returns the cells around it that this has covered. */
typedef karst_region cell_visitor(karst_water_search *ray, int32_t x, int32_t z, double from);

static double exit_from_cells(const karst_water_search *ray, karst_region cells) {
    return min_double(exit_from(ray->start.x, ray->pace.x, cells.x, cells.x + cells.width),
                      exit_from(ray->start.z, ray->pace.z, cells.z, cells.z + cells.depth));
}

/** Takes a cell of the drainage grid, or a whole block where its cells are all alike. */
static karst_region cross_table(karst_water_search *ray, int32_t x, int32_t z, double from) {
    const karst_water_network *network = ray->terrain->water;
    const int32_t level = network->samples.level;
    const int32_t block_shift = level + WATER_BLOCK_SHIFT;
    const uint32_t block = water_block(network, x >> level, z >> level);
    const karst_region cells =
        region_round_out((karst_region){x, z, 1, 1}, block & WATER_BLOCK_IS_UNIFORM ? block_shift : level);
    const uint32_t *record = water_record(network, x >> level, z >> level);
    karst_water_search_level(ray, record_lake_level(record));
    const karst_range levels = karst_table_range(network, record, cells);
    // A lake slopes only in the cells that touch a higher one.
    if (record[RECORD_COUNT] > 0 || levels.low < levels.high) {
        cross_slopes(ray, is_above_table, levels, from, min_double(exit_from_cells(ray, cells), ray->nearest));
    }
    return cells;
}

/** Takes a square of the flood. It stops short of the ground that the ray has hit, where a point is in no water. */
static karst_region cross_flood(karst_water_search *ray, int32_t x, int32_t z, double from) {
    const karst_region cells = region_round_out((karst_region){x, z, 1, 1}, FLOOD_SHIFT);
    const karst_range levels = karst_flood_levels(&ray->terrain->water->flood, x >> FLOOD_SHIFT, z >> FLOOD_SHIFT);
    if (levels.low <= levels.high) {
        cross_slopes(ray, is_out_of_water, levels, from, min_double(exit_from_cells(ray, cells), ray->nearest - 1e-4));
    }
    return cells;
}

static void walk(karst_water_search *ray, karst_region within, cell_visitor *visit) {
    const karst_vec3 start = ray->start;
    const karst_vec3 pace = ray->pace;
    const double end = exit_from_cells(ray, within);
    const double nudge = 1e-6 / max_double(max_double(fabs(pace.x), fabs(pace.z)), 1e-6);
    const karst_vec2 ahead = {1e-6 * ((pace.x > 0) - (pace.x < 0)), 1e-6 * ((pace.z > 0) - (pace.z < 0))};
    double t = max_double(-min_double(exit_from(start.x, -pace.x, within.x, within.x + within.width),
                                      exit_from(start.z, -pace.z, within.z, within.z + within.depth)),
                          0);
    while (t <= min_double(end, ray->nearest) && t < INFINITY) {
        // Each axis looks ahead by itself, or a ray that runs along a cell's edge would never leave that cell.
        const karst_vec2 place = water_search_place(ray, t);
        const cell_point at = field_locate(&ray->terrain->field, (karst_vec2){place.x + ahead.x, place.z + ahead.z});
        const double next = max_double(exit_from_cells(ray, visit(ray, at.x, at.z, t)), t + nudge);
        t = next > t ? next : INFINITY;
    }
}

void karst_water_search_inland(karst_water_search *ray) {
    const karst_terrain *terrain = ray->terrain;
    walk(ray, field_cells(&terrain->field), cross_table);
    if (water_has_flood(terrain->water)) {
        walk(ray, cells_of_stacks(terrain->water->flood.extent, field_cells(&terrain->field)), cross_flood);
    }
}
