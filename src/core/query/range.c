/** Bounds. Over a rectangle, the ground is lowest and highest at samples within it or somewhere on its outline. */
#include "core/base/vec3.h"
#include "core/query/caves/queries.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/surface/tree.h"
#include "karst/query.h"

/** Further out than any terrain reaches, yet far from overflow. */
#define FAR_METRES 1e18

typedef struct area_search {
    const karst_terrain *terrain;
    karst_vec2 min, max; /**< In world space. */
    karst_range found;
} area_search;

static void include(area_search *search, karst_range range) {
    search->found = (karst_range){min_double(search->found.low, range.low), max_double(search->found.high, range.high)};
}

static bool adds_nothing(const area_search *search, karst_range range) {
    return range.low >= search->found.low && range.high <= search->found.high;
}

static karst_box world_footprint(const karst_terrain *terrain, karst_region samples) {
    karst_box box = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t x = samples.x + corner % 2 * (samples.width - 1);
        const int32_t z = samples.z + corner / 2 * (samples.depth - 1);
        const karst_vec2 world = placement_to_world(&terrain->placement, x, z);
        box.min = vec3_min(box.min, (karst_vec3){world.x, 0, world.z});
        box.max = vec3_max(box.max, (karst_vec3){world.x, 0, world.z});
    }
    return box;
}

static void search_samples(area_search *search, karst_region samples) {
    const karst_box box = world_footprint(search->terrain, samples);
    if (region_is_empty(samples) || box.max.x < search->min.x || box.min.x > search->max.x ||
        box.max.z < search->min.z || box.min.z > search->max.z) {
        return;
    }
    const karst_range range = karst_tree_range(&search->terrain->field, samples);
    if (region_area(samples) == 1 || (box.min.x >= search->min.x && box.max.x <= search->max.x &&
                                      box.min.z >= search->min.z && box.max.z <= search->max.z)) {
        include(search, range);
    } else if (!adds_nothing(search, range)) {
        karst_region first = samples;
        karst_region second;
        if (samples.width > samples.depth) {
            first.width /= 2;
            second = region_between(first.x + first.width, first.z, first.x + samples.width, first.z + first.depth);
        } else {
            first.depth /= 2;
            second = region_between(first.x, first.z + first.depth, first.x + first.width, first.z + samples.depth);
        }
        search_samples(search, first);
        search_samples(search, second);
    }
}

/** Along a piece of the outline that stays within one cell: its ends, and the fold or the turning point between. */
static void search_within_cell(area_search *search, karst_vec2 from, karst_vec2 to) {
    const karst_field *field = &search->terrain->field;
    const karst_surface surface = search->terrain->info.surface;
    const cell_point middle = field_locate(field, (karst_vec2){(from.x + to.x) / 2, (from.z + to.z) / 2});
    karst_window spare;
    const float *corner = field_corner(field, middle.x, middle.z, &spare);
    const karst_vec2 a = {clamp_double(from.x - middle.x, 0, 1), clamp_double(from.z - middle.z, 0, 1)};
    const karst_vec2 b = {clamp_double(to.x - middle.x, 0, 1), clamp_double(to.z - middle.z, 0, 1)};
    const double start = cell_height(corner, surface, a.x, a.z);
    const double end = cell_height(corner, surface, b.x, b.z);
    const double twist = (double)corner[0] - corner[1] - corner[TILE_PITCH] + corner[TILE_PITCH + 1];
    const double fraction = surface == KARST_SURFACE_BILINEAR
                                ? 0.5 - (end - start) / (2 * twist * (b.x - a.x) * (b.z - a.z))
                                : (1 - a.x - a.z) / (b.x + b.z - a.x - a.z);
    const double t = clamp_double(fraction, 0, 1);
    const double between = cell_height(corner, surface, mix(a.x, b.x, t), mix(a.z, b.z, t));
    include(search,
            (karst_range){min_double(min_double(start, end), between), max_double(max_double(start, end), between)});
}

/** The grid lines strictly between two coordinates: the first, and how many. */
typedef struct crossings {
    int32_t first, count;
} crossings;

static crossings lines_between(double a, double b, int32_t cells) {
    const int32_t first = (int32_t)floor(clamp_double(min_double(a, b), -1, cells)) + 1;
    const int32_t end = (int32_t)ceil(clamp_double(max_double(a, b), 0, cells + 1));
    return (crossings){first, max_int(end - first, 0)};
}

static double between_ends(double a, double b, double t) {
    return clamp_double(mix(a, b, t), min_double(a, b), max_double(a, b));
}

static void search_outline(area_search *search, karst_vec2 from, karst_vec2 to) {
    const karst_field *field = &search->terrain->field;
    const crossings columns = lines_between(from.x, to.x, field->cells_x);
    const crossings rows = lines_between(from.z, to.z, field->cells_z);
    if (columns.count == 0 && rows.count == 0) {
        search_within_cell(search, from, to);
        return;
    }
    const karst_region around = {columns.first - 1, rows.first - 1, columns.count + 2, rows.count + 2};
    if (columns.count + rows.count > 8 &&
        adds_nothing(search, karst_tree_range(field, region_intersect(around, field_samples(field))))) {
        return;
    }
    karst_vec2 split;
    if (columns.count > rows.count) {
        split.x = columns.first + (columns.count >> 1);
        split.z = between_ends(from.z, to.z, (split.x - from.x) / (to.x - from.x));
    } else {
        split.z = rows.first + (rows.count >> 1);
        split.x = between_ends(from.x, to.x, (split.z - from.z) / (to.z - from.z));
    }
    search_outline(search, from, split);
    search_outline(search, split, to);
}

static double within_reach(double metres) {
    return clamp_double(metres, -FAR_METRES, FAR_METRES);
}

karst_range karst_height_range(const karst_terrain *terrain, karst_vec2 corner, karst_vec2 opposite) {
    if (!isfinite(corner.x) || !isfinite(corner.z) || !isfinite(opposite.x) || !isfinite(opposite.z)) {
        return (karst_range){NAN, NAN};
    }
    area_search search = {
        terrain,
        {within_reach(min_double(corner.x, opposite.x)), within_reach(min_double(corner.z, opposite.z))},
        {within_reach(max_double(corner.x, opposite.x)), within_reach(max_double(corner.z, opposite.z))},
        {INFINITY, -INFINITY}};
    const karst_placement *placement = &terrain->placement;
    const karst_vec2 outline[4] = {placement_to_grid(placement, search.min.x, search.min.z),
                                   placement_to_grid(placement, search.max.x, search.min.z),
                                   placement_to_grid(placement, search.max.x, search.max.z),
                                   placement_to_grid(placement, search.min.x, search.max.z)};
    karst_vec2 low = outline[0];
    karst_vec2 high = outline[0];
    for (int i = 1; i < 4; i++) {
        low = (karst_vec2){min_double(low.x, outline[i].x), min_double(low.z, outline[i].z)};
        high = (karst_vec2){max_double(high.x, outline[i].x), max_double(high.z, outline[i].z)};
    }
    const crossings columns = lines_between(low.x, high.x, terrain->field.cells_x);
    const crossings rows = lines_between(low.z, high.z, terrain->field.cells_z);
    search_samples(&search, (karst_region){columns.first, rows.first, columns.count, rows.count});
    for (int i = 0; i < 4; i++) {
        search_outline(&search, outline[i], outline[(i + 1) % 4]);
    }
    if (terrain->has_caves) {
        const karst_region cells = {columns.first - 1, rows.first - 1, columns.count + 1, rows.count + 1};
        search.found = karst_caves_widen(terrain, cells, search.found);
    }
    return (karst_range){placement_world_height(placement, search.found.low),
                         placement_world_height(placement, search.found.high)};
}

void karst_height_range_batch(const karst_terrain *terrain, const karst_vec2 *corners, const karst_vec2 *opposites,
                              size_t count, karst_range *ranges) {
    for (size_t i = 0; i < count; i++) {
        ranges[i] = karst_height_range(terrain, corners[i], opposites[i]);
    }
}

karst_box karst_terrain_bounds(const karst_terrain *terrain) {
    karst_box box = world_footprint(terrain, field_samples(&terrain->field));
    const karst_range caves = terrain->has_caves ? terrain->caves.heights : terrain->info.heights;
    box.min.y = placement_world_height(&terrain->placement, min_double(terrain->info.heights.low, caves.low));
    box.max.y = placement_world_height(&terrain->placement, max_double(terrain->info.heights.high, caves.high));
    const karst_box volumes = terrain->has_caves ? karst_volumes_bounds(terrain) : (karst_box){.min = {1, 1, 1}};
    for (int i = 0; volumes.min.x <= volumes.max.x && i < 8; i++) {
        const karst_vec2 place = placement_to_world(&terrain->placement, i & 1 ? volumes.max.x : volumes.min.x,
                                                    i & 2 ? volumes.max.z : volumes.min.z);
        const karst_vec3 corner = {
            place.x, placement_world_height(&terrain->placement, i & 4 ? volumes.max.y : volumes.min.y), place.z};
        box = (karst_box){vec3_min(box.min, corner), vec3_max(box.max, corner)};
    }
    return box;
}
