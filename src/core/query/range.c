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

static bool holds_box(const area_search *search, karst_vec2 min, karst_vec2 max) {
    return min.x >= search->min.x && max.x <= search->max.x && min.z >= search->min.z && max.z <= search->max.z;
}

static void search_leaf(area_search *search, int32_t leaf_x, int32_t leaf_z) {
    const karst_field *field = &search->terrain->field;
    const karst_region part = region_intersect((karst_region){leaf_x * 4, leaf_z * 4, 5, 5}, field_samples(field));
    karst_window spare;
    const float *corner = field_corner(field, part.x, part.z, &spare);
    for (int32_t z = 0; z < part.depth; z++) {
        for (int32_t x = 0; x < part.width; x++) {
            const karst_range sample = {corner[z * TILE_PITCH + x], corner[z * TILE_PITCH + x]};
            if (!adds_nothing(search, sample)) {
                const karst_vec2 place = placement_to_world(&search->terrain->placement, part.x + x, part.z + z);
                if (holds_box(search, place, place)) {
                    include(search, sample);
                }
            }
        }
    }
}

/** The children that lie wholly within the rectangle go first, so that most of those on its outline add nothing. */
static void search_node(area_search *search, karst_region cells, int32_t level, int32_t node_x, int32_t node_z) {
    const karst_placement *placement = &search->terrain->placement;
    karst_tree_node spare;
    const karst_tree_node *node = tree_node(&search->terrain->field, level, node_x, node_z, &spare);
    const double span = tree_span(level - 1);
    // Half of a child's footprint, and more than rounding can lose.
    const double cosine = 0.501 * span * fabs(placement->cosine);
    const double sine = 0.501 * span * fabs(placement->sine);
    const karst_vec2 half = {placement->cell_width * cosine + placement->cell_depth * sine,
                             placement->cell_depth * cosine + placement->cell_width * sine};
    const karst_region children =
        region_intersect(region_coarsen(cells, 2 * (level - 1)), (karst_region){node_x * 4, node_z * 4, 4, 4});
    int32_t crossed[16];
    int crossed_count = 0;
    for (int32_t z = children.z; z < children.z + children.depth; z++) {
        for (int32_t x = children.x; x < children.x + children.width; x++) {
            const int32_t slot = (z & 3) * 4 + (x & 3);
            const karst_range range = {node->low[slot], node->high[slot]};
            if (adds_nothing(search, range)) {
                continue;
            }
            const karst_vec2 middle = placement_to_world(placement, (x + 0.5) * span, (z + 0.5) * span);
            const karst_vec2 min = {middle.x - half.x, middle.z - half.z};
            const karst_vec2 max = {middle.x + half.x, middle.z + half.z};
            if (holds_box(search, min, max)) {
                include(search, range);
            } else if (holds_box(search, max, min)) { // Inside out, it is held wherever the two overlap.
                crossed[crossed_count++] = slot;
            }
        }
    }
    for (const int32_t *slot = crossed; slot < crossed + crossed_count; slot++) {
        if (adds_nothing(search, (karst_range){node->low[*slot], node->high[*slot]})) {
            continue;
        }
        if (level - 1 == TREE_LEAF_LEVEL) {
            search_leaf(search, node_x * 4 + *slot % 4, node_z * 4 + *slot / 4);
        } else {
            search_node(search, cells, level - 1, node_x * 4 + *slot % 4, node_z * 4 + *slot / 4);
        }
    }
}

/** Of a region that holds all the samples within the rectangle. */
static void search_samples(area_search *search, karst_region samples) {
    if (!region_is_empty(samples)) {
        const karst_region cells = tree_cells_for(&search->terrain->field, samples);
        const int32_t level = tree_level_over(cells);
        search_node(search, cells, level, cells.x >> (2 * level), cells.z >> (2 * level));
    }
}

/** Along a piece of the outline that stays within one cell: its ends, and the fold or the turning point between. */
static void search_within_cell(area_search *search, karst_vec2 from, karst_vec2 to) {
    const karst_field *field = &search->terrain->field;
    const karst_surface surface = search->terrain->info.surface;
    const cell_point middle = field_locate(field, (karst_vec2){(from.x + to.x) / 2, (from.z + to.z) / 2});
    karst_window spare;
    const float *corner = field_corner(field, middle.x, middle.z, &spare);
    const float *north = corner + TILE_PITCH;
    if (adds_nothing(search,
                     (karst_range){min_float(min_float(corner[0], corner[1]), min_float(north[0], north[1])),
                                   max_float(max_float(corner[0], corner[1]), max_float(north[0], north[1]))})) {
        return;
    }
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
    // Without floor() and ceil(), for which the baseline has no instruction.
    const double low = min_double(a, b);
    const double high = clamp_double(max_double(a, b), 0, cells + 1);
    const int32_t first = (int32_t)clamp_double(low, 0, cells) + (low >= 0);
    const int32_t end = (int32_t)high + (high > (int32_t)high);
    return (crossings){first, max_int(end - first, 0)};
}

static double between_ends(double a, double b, double t) {
    return clamp_double(mix(a, b, t), min_double(a, b), max_double(a, b));
}

/** Holds the heights of some samples: the range of the few nodes that lie over them. */
static karst_range rough_range(const karst_field *field, karst_region samples) {
    const karst_region cells = tree_cells_for(field, samples);
    int32_t level = TREE_LEAF_LEVEL;
    while (level + 1 < field->root_level && max_int(cells.width, cells.depth) > 2 * tree_span(level)) {
        level++;
    }
    const karst_region nodes = region_coarsen(cells, 2 * level);
    karst_range range = {INFINITY, -INFINITY};
    for (int32_t z = nodes.z; z < nodes.z + nodes.depth; z++) {
        for (int32_t x = nodes.x; x < nodes.x + nodes.width; x++) {
            karst_tree_node spare;
            const karst_tree_node *parent = tree_node(field, level + 1, x / 4, z / 4, &spare);
            const int32_t slot = (z & 3) * 4 + (x & 3);
            range = (karst_range){min_double(range.low, parent->low[slot]), max_double(range.high, parent->high[slot])};
        }
    }
    return range;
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
    if (columns.count + rows.count > 2 &&
        adds_nothing(search, rough_range(field, region_intersect(around, field_samples(field))))) {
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
    // On a slope the corners are the extremes, and leave little else to look at.
    for (int i = 0; i < 4; i++) {
        search_within_cell(&search, outline[i], outline[i]);
    }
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
