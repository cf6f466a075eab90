#include "core/water/flood.h"

#include "core/surface/cell.h"
#include "core/water/network.h"

bool karst_flood_copy(karst_flood *copy, const karst_flood *flood, size_t more, const karst_host *host) {
    if (!karst_map_reserve(&copy->squares, host, flood->squares.count + more)) {
        return false;
    }
    KARST_EACH_ENTRY(entry, &flood->squares) {
        ((karst_flood_square *)entry->value)->references++;
        karst_map_put(&copy->squares, entry->key, entry->value);
    }
    copy->extent = flood->extent;
    copy->levels = flood->levels;
    copy->bytes = flood->bytes;
    return true;
}

static size_t square_memory(const karst_flood_square *square) {
    return square ? flood_square_bytes(square->starts[FLOOD_COLUMNS]) : 0;
}

void karst_flood_put(karst_flood *flood, int32_t x, int32_t z, karst_flood_square *square, const karst_host *host) {
    karst_flood_square *old = square ? karst_map_put(&flood->squares, flood_key(x, z), square)
                                     : karst_map_remove(&flood->squares, flood_key(x, z));
    if (square) {
        flood->levels = flood->squares.count == 1 ? square->levels : range_union(flood->levels, square->levels);
    }
    flood->bytes += square_memory(square) - square_memory(old);
    flood->extent = flood->squares.count == 0 ? (karst_region){0}
                    : square                  ? region_union(flood->extent, (karst_region){x, z, 1, 1})
                                              : flood->extent;
    karst_flood_square_release(old, host);
}

void karst_flood_square_measure(karst_flood_square *square) {
    square->levels = (karst_range){INFINITY, -INFINITY};
    for (int32_t column = 0; column < FLOOD_COLUMNS; column++) {
        for (uint32_t i = square->starts[column]; i < square->starts[column + 1]; i++) {
            const karst_air_span *span = &square->spans[i];
            const bool is_open = i + 1 == square->starts[column + 1];
            const float level = is_open ? square->surface[column] : span_is_wet(span) ? span->level : -INFINITY;
            square->levels =
                level > -INFINITY ? range_union(square->levels, (karst_range){level, level}) : square->levels;
        }
    }
}

bool karst_flood_adds_to(const karst_flood *flood, const karst_flood *other, karst_region samples) {
    const karst_region squares = region_intersect(region_coarsen(samples, FLOOD_SHIFT), flood->extent);
    const karst_map_entry *entry = NULL;
    const bool walks_map = region_area(squares) > flood->squares.count;
    for (size_t i = 0; walks_map ? (entry = karst_map_next(&flood->squares, entry)) != NULL : i < region_area(squares);
         i++) {
        const karst_region at = entry ? flood_key_square(entry->key) : region_part(squares, 0, i);
        const karst_flood_square *square = regions_meet(at, squares) ? flood_square(flood, at.x, at.z) : NULL;
        if (square && (!other || square != flood_square(other, at.x, at.z))) {
            return true;
        }
    }
    return false;
}

karst_range karst_flood_levels(const karst_flood *flood, int32_t x, int32_t z) {
    karst_range levels = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < 4; i++) {
        const karst_flood_square *square = flood_square(flood, x + i % 2, z + i / 2);
        levels = square ? range_union(levels, square->levels) : levels;
    }
    return levels;
}

/** The spans under a corner of a cell. */
typedef struct column {
    const karst_air_span *first, *open;
    float surface;
} column;

/** False unless the flood has all four. */
static bool read_corners(const karst_flood *flood, int32_t x, int32_t z, column corners[4]) {
    const karst_flood_square *own = flood_square(flood, x >> FLOOD_SHIFT, z >> FLOOD_SHIFT);
    for (int32_t i = 0; own && i < 4; i++) {
        const karst_region at = {x + i % 2, z + i / 2, 1, 1};
        const karst_flood_square *square = ((at.x ^ x) | (at.z ^ z)) >> FLOOD_SHIFT
                                               ? flood_square(flood, at.x >> FLOOD_SHIFT, at.z >> FLOOD_SHIFT)
                                               : own;
        if (!square) {
            return false;
        }
        const int32_t index = stack_cell_index(at.x, at.z);
        corners[i] = (column){square->spans + square->starts[index], square->spans + square->starts[index + 1] - 1,
                              square->surface[index]};
    }
    return own != NULL;
}

karst_water_sample karst_pool_sample(const karst_cave_pool *pool, const karst_lattice *samples, karst_vec2 within) {
    const float *levels = pool->levels;
    const karst_vec2 fall = {mix(levels[0] - levels[1], levels[2] - levels[3], within.z) / samples->step.x,
                             mix(levels[0] - levels[2], levels[1] - levels[3], within.x) / samples->step.z};
    const double slope = sqrt(fall.x * fall.x + fall.z * fall.z);
    const double spill_depth = 0.3;
    const double pace = slope > 0 ? min_double(manning_speed(spill_depth, slope), FASTEST_FLOW) / slope : 0;
    return (karst_water_sample){(float)corners_height(levels, levels + 2, KARST_SURFACE_TRIANGLES, within.x, within.z),
                                {(float)(fall.x * pace), (float)(fall.z * pace)},
                                (float)slope,
                                pool->is_river || slope > 0 ? KARST_WATER_RIVER : KARST_WATER_LAKE};
}

static bool has_table_river(column corner) {
    const uint32_t both = SPAN_IS_SOURCE | SPAN_OF_RIVER;
    return (corner.open->flags & both) == both;
}

/**
 * A river's own surface is curved between samples. This carries its bulge over each of its sides of a cell into the
 * cell, as a Coons patch does, so that there is no step to the table's cells.
 */
static double river_bulge(const karst_water_network *network, const column corners[4], karst_vec2 first,
                          karst_vec2 within) {
    double bulge = 0;
    for (int side = 0; side < 4; side++) {
        const bool runs_east = side < 2, is_far = side % 2;
        const int start = runs_east ? 2 * is_far : is_far, end = start + (runs_east ? 1 : 2);
        if (has_table_river(corners[start]) && has_table_river(corners[end])) {
            const karst_vec2 on_side = runs_east ? (karst_vec2){within.x, is_far} : (karst_vec2){is_far, within.z};
            const double level =
                karst_water_unflooded_at(network, -INFINITY, (karst_vec2){first.x + on_side.x, first.z + on_side.z})
                    .level;
            const double straight = mix(corners[start].surface, corners[end].surface, runs_east ? within.x : within.z);
            const double nearness = 1 - fabs(within.x - on_side.x) - fabs(within.z - on_side.z);
            bulge += level > -INFINITY ? nearness * (level - straight) : 0;
        }
    }
    return bulge;
}

void karst_flood_correct(const karst_water_network *network, double sea_level, karst_vec2 grid,
                         karst_water_sample *water) {
    const karst_lattice *samples = &network->samples;
    const int32_t x = min_int((int32_t)grid.x, samples->finest.width - 2);
    const int32_t z = min_int((int32_t)grid.z, samples->finest.depth - 2);
    column corners[4];
    if (!read_corners(&network->flood, x, z, corners) || !(corners[0].open->flags & SPAN_COVERS_CELL)) {
        return;
    }
    karst_cave_pool pool = {0};
    bool is_wet = false, is_known = true;
    for (int i = 0; i < 4; i++) {
        pool.levels[i] = corners[i].surface;
        pool.is_river |= span_is_wet(corners[i].open) && corners[i].open->flags & SPAN_OF_RIVER;
        is_wet |= span_is_wet(corners[i].open) || has_table_river(corners[i]);
        is_known &= corners[i].surface > -INFINITY;
    }
    const karst_vec2 within = {grid.x - x, grid.z - z};
    karst_water_sample flooded = {.level = -INFINITY};
    if (is_wet && is_known) {
        flooded = karst_pool_sample(&pool, samples, within);
        flooded.level += (float)river_bulge(network, corners, (karst_vec2){x, z}, within);
    }
    if (!(flooded.level > sea_level)) {
        *water =
            (karst_water_sample){(float)sea_level, .kind = sea_level > -INFINITY ? KARST_WATER_SEA : KARST_WATER_NONE};
    } else if (water->kind == KARST_WATER_RIVER && water->slope >= flooded.slope / 2) {
        water->level = flooded.level; // The river keeps its own current.
    } else {
        *water = flooded;
    }
}

/** The span of a column that is most in the way of water in `span`: the lowest that is wet, or else the lowest. */
static const karst_air_span *span_beside(column corner, const karst_air_span *span) {
    const karst_air_span *found = NULL;
    for (const karst_air_span *other = corner.open + 1; other-- > corner.first;) {
        const bool is_better = !found || span_is_wet(other) || !span_is_wet(found);
        found = sill_between(span, other) < span->level && is_better ? other : found;
    }
    return found;
}

/** The surface runs on into rock, and comes down on to a floor that is dry. */
static karst_cave_pool pool_of(const column corners[4], const karst_air_span *wet) {
    karst_cave_pool pool = {.is_river = wet->flags & SPAN_OF_RIVER};
    for (int i = 0; i < 4; i++) {
        const karst_air_span *own = span_beside(corners[i], wet);
        pool.levels[i] = own ? max_float(own->level, own->floor) : wet->level;
        pool.floors[i] = own ? own->floor : wet->level;
    }
    return pool;
}

bool karst_flood_pool_at(const karst_flood *flood, int32_t x, int32_t z, double y, karst_cave_pool *pool) {
    column corners[4];
    if (!read_corners(flood, x, z, corners)) {
        return false;
    }
    // Between the columns, the air belongs to the span that is nearest to its height.
    const karst_air_span *nearest = corners[0].open;
    for (int i = 0; i < 4; i++) {
        for (const karst_air_span *span = corners[i].first; span <= corners[i].open; span++) {
            const double gap = max_double(span->floor - y, y - span->ceiling);
            nearest = gap < max_double(nearest->floor - y, y - nearest->ceiling) ? span : nearest;
        }
    }
    for (int i = 0; i < 4; i++) {
        for (const karst_air_span *span = corners[i].first; span <= corners[i].open; span++) {
            if (span_is_wet(span) && sill_between(span, nearest) < INFINITY) {
                *pool = pool_of(corners, span_is_wet(nearest) ? nearest : span);
                return true;
            }
        }
    }
    return false;
}

void karst_flood_visit_pools(const karst_flood *flood, int32_t x, int32_t z,
                             void (*visit)(void *user, const karst_cave_pool *pool), void *user) {
    column corners[4];
    for (int i = 0, count = read_corners(flood, x, z, corners) ? 4 : 0; i < count; i++) {
        for (const karst_air_span *span = corners[i].first; span < corners[i].open; span++) {
            bool is_shown = span_is_wet(span) && span->level < span->ceiling;
            for (int k = 0; is_shown && k < 4; k++) {
                const karst_air_span *other = span_beside(corners[k], span);
                is_shown = !other || !span_is_wet(other) ||
                           (other != corners[k].open && (k >= i || other->level >= other->ceiling));
            }
            if (is_shown) {
                const karst_cave_pool pool = pool_of(corners, span);
                visit(user, &pool);
            }
        }
    }
}
