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

/** `square` is the one that holds the sample. */
static column column_of(const karst_flood_square *square, int32_t x, int32_t z) {
    const int32_t index = stack_cell_index(x, z);
    return (column){square->spans + square->starts[index], square->spans + square->starts[index + 1] - 1,
                    square->surface[index]};
}

/** The square of another sample, or NULL. It is usually `own`, which holds (x, z), and is then not looked up. */
static const karst_flood_square *square_beside(const karst_flood *flood, const karst_flood_square *own, int32_t x,
                                               int32_t z, int32_t other_x, int32_t other_z) {
    return ((other_x ^ x) | (other_z ^ z)) >> FLOOD_SHIFT
               ? flood_square(flood, other_x >> FLOOD_SHIFT, other_z >> FLOOD_SHIFT)
               : own;
}

/** False unless the flood has all four corners of the cell. */
static bool read_corners(const karst_flood *flood, int32_t x, int32_t z, column corners[4]) {
    const karst_flood_square *own = flood_square(flood, x >> FLOOD_SHIFT, z >> FLOOD_SHIFT);
    for (int32_t i = 0; own && i < 4; i++) {
        const karst_flood_square *square = square_beside(flood, own, x, z, x + i % 2, z + i / 2);
        if (!square) {
            return false;
        }
        corners[i] = column_of(square, x + i % 2, z + i / 2);
    }
    return own != NULL;
}

/** Flood water that runs down a surface with this fall, in metres a metre along X and Z. */
static karst_water_sample spilling_water(float level, karst_vec2 fall, bool is_river) {
    const double slope = sqrt(fall.x * fall.x + fall.z * fall.z);
    const double spill_depth = 0.3;
    const double pace = slope > 0 ? min_double(manning_speed(spill_depth, slope), FASTEST_FLOW) / slope : 0;
    return (karst_water_sample){level,
                                {(float)(fall.x * pace), (float)(fall.z * pace)},
                                (float)slope,
                                is_river || slope > 0 ? KARST_WATER_RIVER : KARST_WATER_LAKE};
}

karst_water_sample karst_pool_sample(const karst_cave_pool *pool, const karst_lattice *samples, karst_vec2 within) {
    const float *levels = pool->levels;
    const karst_vec2 fall = {mix(levels[0] - levels[1], levels[2] - levels[3], within.z) / samples->step.x,
                             mix(levels[0] - levels[2], levels[1] - levels[3], within.x) / samples->step.z};
    return spilling_water((float)corners_height(levels, levels + 2, KARST_SURFACE_TRIANGLES, within.x, within.z), fall,
                          pool->is_river);
}

/** Metres that a surface falls in a step, from the levels behind, at and ahead of a sample. Either side may lack one.
 */
static double fall_across(float behind, float own, float ahead) {
    const int sides = (behind > -INFINITY) + (ahead > -INFINITY);
    return ((double)(behind > -INFINITY ? behind : own) - (ahead > -INFINITY ? ahead : own)) / max_int(sides, 1);
}

static bool is_flowing(const karst_air_span *span) {
    return span_is_wet(span) && span->flags & SPAN_OF_RIVER;
}

void karst_flood_correct(const karst_flood *flood, const karst_lattice *samples, int32_t x, int32_t z,
                         karst_water_sample *water) {
    const karst_flood_square *square = flood_square(flood, x >> FLOOD_SHIFT, z >> FLOOD_SHIFT);
    if (!square) {
        return;
    }
    const column own = column_of(square, x, z);
    if (own.open->flags & SPAN_IS_SOURCE || (own.surface == -INFINITY && !(own.open->flags & SPAN_COVERS_CELL))) {
        return;
    }
    *water = (karst_water_sample){own.surface, .kind = own.surface > -INFINITY ? KARST_WATER_LAKE : KARST_WATER_NONE};
    if (own.surface == -INFINITY || (span_is_wet(own.open) && !is_flowing(own.open))) {
        return;
    }
    // A dry corner is of a river if any water beside it is.
    float around[9];
    bool is_river = false;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t other_x = x + i % 3 - 1, other_z = z + i / 3 - 1;
        const karst_flood_square *holder = square_beside(flood, square, x, z, other_x, other_z);
        const column other = holder ? column_of(holder, other_x, other_z) : (column){.surface = -INFINITY};
        around[i] = other.surface;
        is_river |= holder && other.surface > -INFINITY && is_flowing(other.open);
    }
    if (is_river) {
        *water = spilling_water(own.surface,
                                (karst_vec2){fall_across(around[3], own.surface, around[5]) / samples->step.x,
                                             fall_across(around[1], own.surface, around[7]) / samples->step.z},
                                true);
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
