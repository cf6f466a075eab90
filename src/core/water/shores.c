/** The cells that lakes reach, and the map of how far each sample is from water. */
#include "core/water/carve.h"
#include "core/water/survey.h"

/** A lake reaches this many cells past its shore, in which finer ground has room to move the shore. */
enum { SHORE_RINGS = 3 };

typedef struct outlining {
    const karst_relief *relief;
    float *levels;  /**< For each cell, by its south-west sample: that of the lake that reaches it, or -INFINITY. */
    float *rivers;  /**< For each cell, the lowest level of any river that shapes it. */
    int32_t *queue; /**< Cells, by how many others lie between them and the water. */
    size_t count;
} outlining;

static void mark_rivers(outlining *work, const karst_water_parts *parts, karst_vec2 step) {
    const karst_relief *relief = work->relief;
    for (size_t i = 0; i < relief_size(relief); i++) {
        work->rivers[i] = INFINITY;
    }
    for (const karst_river_node *node = parts->nodes; node < parts->nodes + parts->node_count; node++) {
        const karst_region cells = node->per_metre > 0
                                       ? karst_samples_near_segment(relief, node, carving_reach(node, step, 0))
                                       : (karst_region){0};
        for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
            float *row = work->rivers + (ptrdiff_t)z * relief->columns;
            for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
                row[x] = min_float(row[x], node[1].level);
            }
        }
    }
}

/** A lake reaches the cells that have a corner in it. */
static void reach_wet_cells(outlining *work, const float *lake_levels) {
    const int32_t columns = work->relief->columns;
    for (int32_t z = 0; z < work->relief->rows - 1; z++) {
        for (int32_t cell = z * columns; cell < (z + 1) * columns - 1; cell++) {
            const float *south = lake_levels + cell;
            const float *north = south + columns;
            work->levels[cell] = max_float(max_float(south[0], south[1]), max_float(north[0], north[1]));
            const bool is_shore = min_float(min_float(south[0], south[1]), min_float(north[0], north[1])) == -INFINITY;
            if (work->levels[cell] > -INFINITY && is_shore) {
                work->queue[work->count++] = cell;
            }
        }
    }
}

/** It also reaches those around them that are wholly above it. */
static void reach_banks(outlining *work) {
    const karst_relief *relief = work->relief;
    size_t next = 0;
    for (int32_t ring = 0; ring < SHORE_RINGS && next < work->count; ring++) {
        for (const size_t end = work->count; next < end; next++) {
            const int32_t from = work->queue[next];
            const float level = work->levels[from];
            for (int direction = 0; direction < DIRECTIONS; direction++) {
                const int32_t x = from % relief->columns + direction_x(direction);
                const int32_t z = from / relief->columns + direction_z(direction);
                const int32_t cell = z * relief->columns + x;
                if (x < 0 || z < 0 || x == relief->columns - 1 || z == relief->rows - 1 ||
                    work->levels[cell] > -INFINITY) {
                    continue;
                }
                const float *south = relief->heights + cell;
                const float *north = south + relief->columns;
                if (min_float(min_float(south[0], south[1]), min_float(north[0], north[1])) >= level &&
                    work->rivers[cell] >= level) {
                    work->levels[work->queue[work->count++] = cell] = level;
                }
            }
        }
    }
}

static bool list_spans(const outlining *work, karst_water_parts *parts, const karst_host *host) {
    for (int32_t z = 0; z < work->relief->rows - 1; z++) {
        const float *row = work->levels + (ptrdiff_t)z * work->relief->columns;
        for (int32_t x = 0; x < work->relief->columns - 1; x++) {
            if (row[x] == -INFINITY) {
                continue;
            }
            if (x > 0 && row[x] == row[x - 1]) {
                parts->spans[parts->span_count - 1].count++;
            } else if (karst_reserve(host, &parts->spans, &parts->span_capacity, parts->span_count + 1,
                                     sizeof *parts->spans)) {
                parts->spans[parts->span_count++] = (karst_lake_span){x, z, 1, row[x]};
            } else {
                return false;
            }
        }
    }
    return true;
}

bool karst_outline_lakes(const karst_watershed *watershed, karst_vec2 step, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    const size_t size = relief_size(&watershed->drainage.relief);
    outlining work = {.relief = &watershed->drainage.relief,
                      .levels = karst_allocate(host, size, sizeof(float)),
                      .rivers = karst_allocate(host, size, sizeof(float)),
                      .queue = karst_allocate(host, size, sizeof(int32_t))};
    bool done = work.levels && work.rivers && work.queue;
    if (done) {
        reach_wet_cells(&work, watershed->lake_levels);
    }
    if (done && work.count > 0) {
        mark_rivers(&work, parts, step);
        reach_banks(&work);
        done = list_spans(&work, parts, host);
    }
    karst_release(host, work.levels);
    karst_release(host, work.rivers);
    karst_release(host, work.queue);
    return done;
}

/** Metres from a sample to a shore between it and a neighbour; INFINITY if there is none. */
static float distance_to_shore(const karst_watershed *watershed, int32_t x, int32_t z) {
    const karst_relief *relief = &watershed->drainage.relief;
    const int32_t sample = z * relief->columns + x;
    const float own_level = watershed_standing_level(watershed, sample);
    double nearness[2] = {0, 0}; // One over the way to it along X and along Z.
    for (int direction = 0; direction < DIRECTIONS; direction += 2) {
        const int32_t neighbour = relief_neighbour(relief, x, z, direction);
        const float level = neighbour < 0 ? own_level : watershed_standing_level(watershed, neighbour);
        if ((level > -INFINITY) != (own_level > -INFINITY)) {
            const double height = relief->heights[sample];
            const double share = (max_float(level, own_level) - height) / (relief->heights[neighbour] - height);
            const int axis = direction / 2 % 2;
            nearness[axis] = max_double(nearness[axis],
                                        1 / (clamp_double(share, 1e-3, 1) * (axis ? relief->cell.z : relief->cell.x)));
        }
    }
    const double both = nearness[0] * nearness[0] + nearness[1] * nearness[1];
    return both > 0 ? (float)(1 / sqrt(both)) : INFINITY;
}

bool karst_map_shores(const karst_watershed *watershed, karst_water_parts *parts) {
    const karst_relief *relief = &watershed->drainage.relief;
    float *metres = karst_allocate(watershed->host, relief_size(relief), sizeof *metres);
    parts->shores = metres ? karst_allocate(watershed->host, relief_size(relief), 1) : NULL;
    for (int32_t z = 0; parts->shores && z < relief->rows; z++) {
        for (int32_t x = 0; x < relief->columns; x++) {
            metres[z * relief->columns + x] = distance_to_shore(watershed, x, z);
        }
    }
    for (size_t i = 0; parts->shores && i < parts->node_count; i++) {
        const karst_river_node *node = &parts->nodes[i];
        const karst_region near =
            node->per_metre > 0 ? karst_samples_near_segment(relief, node, 2 * node->reach) : (karst_region){0};
        for (int32_t z = near.z; z < near.z + near.depth; z++) {
            for (int32_t sample = z * relief->columns + near.x, k = 0; k < near.width; k++, sample++) {
                const segment_point at = segment_nearest(node, relief_point(relief, sample));
                const double edge = sqrt(at.distance2) - mix(node->half_width, node[1].half_width, at.along);
                metres[sample] = min_float(metres[sample], (float)max_double(edge, 0));
            }
        }
    }
    if (parts->shores) {
        karst_spread_distances(relief, metres);
    }
    // Only the first samples in the water count, to place the shore between them and the land.
    const float deepest = (float)crest_margin(relief->cell);
    for (size_t i = 0; parts->shores && i < relief_size(relief); i++) {
        const bool is_wet = watershed_standing_level(watershed, (int32_t)i) > -INFINITY;
        parts->shores[i] = shore_code(is_wet ? -min_float(metres[i], deepest) : metres[i]);
    }
    karst_release(watershed->host, metres);
    return parts->shores != NULL;
}
