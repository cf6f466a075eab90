/**
 * No river's own levels climb. But the table blends all that reaches a place, so at a confluence, in a tight bend and
 * between rivers that pass close by, its surface still can. Such places are found by trying them, and lowered into
 * pools.
 */
#include "core/water/survey.h"

#define LEAST_CLIMB 0.0003 /**< Metres, over one step. */

enum { STEPS_A_SEGMENT = 12, LINES_A_SIDE = 2, MOST_ROUNDS = 24 };

static const uint32_t *record_under(const karst_water_network *network, karst_vec2 place) {
    const karst_vec2 grid = lattice_indices(&network->samples, place);
    return water_record_at(network, (karst_vec2){max_double(grid.x, 0), max_double(grid.z, 0)});
}

/** Whether a segment's water can be reached by any but its own neighbours, or it starts or ends in a sharp bend. */
static bool is_crowded(const karst_water_network *network, const karst_river_node *node) {
    const karst_river_node *nodes = network->parts.nodes;
    const karst_region cells = karst_water_cells_in(network, segment_bounds(node, node->half_width));
    const karst_vec2 span = {node[1].at.x - node->at.x, node[1].at.z - node->at.z};
    for (size_t i = 0; i < region_area(cells); i++) {
        const karst_region cell = region_part(cells, 0, i);
        const uint32_t *record = water_record(network, cell.x, cell.z);
        for (uint32_t k = 0; k < record[RECORD_COUNT]; k++) {
            const karst_river_node *other = nodes + record[RECORD_SEGMENTS + k];
            const double cosine = (span.x * (other[1].at.x - other->at.x) + span.z * (other[1].at.z - other->at.z)) *
                                  node->per_metre * other->per_metre;
            if (cosine < 0.3 || (k > 0 && record[RECORD_SEGMENTS + k] != record[RECORD_SEGMENTS + k - 1] + 1)) {
                return true;
            }
        }
    }
    return false;
}

/** Lowers a node and those below it, but not under the lake or the sea that the river ends in. */
static bool lower_from(const karst_watershed *watershed, karst_river_node *node, float level) {
    const karst_river_node *last = node;
    while (last->per_metre > 0 && last->level > level) {
        last++;
    }
    const karst_relief *relief = &watershed->drainage.relief;
    const float standing = watershed_standing_level(watershed, relief_nearest_sample(relief, last->at));
    level = last->per_metre == 0 ? max_float(level, max_float(standing, (float)watershed->sea_level)) : level;
    const bool is_lower = level < node->level;
    for (; node <= last; node++) {
        node->bank += river_bank(0, max_float(node->level - level, 0)) - river_bank(0, 0);
        node->level = min_float(node->level, level);
    }
    return is_lower;
}

/** Lowers what reaches a place half way from a level to the lowest of it. Says whether anything has changed. */
static bool make_pool(const karst_watershed *watershed, const karst_water_network *network, karst_vec2 place,
                      double level) {
    const uint32_t *record = record_under(network, place);
    double lowest = level;
    bool has_changed = false;
    for (int lowers = 0; lowers < 2; lowers++) {
        for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
            karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
            const segment_point at = segment_nearest(node, place);
            if (segment_weight(node, at) > 0 && lowers) {
                has_changed |= lower_from(watershed, node + (at.along == 1), (float)((level + lowest) / 2));
            } else if (segment_weight(node, at) > 0) {
                lowest = min_double(lowest, mix(node->level, node[1].level, at.along));
            }
        }
    }
    return has_changed;
}

/** Tries lines along a segment's water, each step in the direction of the current there. */
static bool pool_segment(const karst_watershed *watershed, const karst_water_network *network,
                         const karst_river_node *node) {
    const karst_vec2 span = {node[1].at.x - node->at.x, node[1].at.z - node->at.z};
    const double step = 1.0 / (STEPS_A_SEGMENT * (double)node->per_metre);
    bool has_changed = false;
    for (int line = -LINES_A_SIDE; line <= LINES_A_SIDE; line++) {
        const double aside = line * (double)node->half_width * node->per_metre / LINES_A_SIDE;
        for (int i = 0; i < STEPS_A_SEGMENT; i++) {
            const double along = (double)i / STEPS_A_SEGMENT;
            const karst_vec2 from = {node->at.x + along * span.x - aside * span.z,
                                     node->at.z + along * span.z + aside * span.x};
            const karst_river_sample here = karst_rivers_at(network, record_under(network, from), from);
            const karst_vec2 way = line == 0 ? span : here.flow;
            const double scale = step / max_double(sqrt(way.x * way.x + way.z * way.z), 1e-9);
            const karst_vec2 to = {from.x + way.x * scale, from.z + way.z * scale};
            if (here.weight > 0 &&
                karst_rivers_at(network, record_under(network, to), to).level > here.level + LEAST_CLIMB) {
                has_changed |= make_pool(watershed, network, from, here.level);
                has_changed |= make_pool(watershed, network, to, here.level);
            }
        }
    }
    return has_changed;
}

bool karst_pool_rivers(const karst_watershed *watershed, const karst_terrain_info *info, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    uint32_t *crowded = karst_allocate(host, parts->node_count, sizeof *crowded);
    // Which segments reach a cell depends on no level, so the index serves while they change.
    karst_water_network *network = crowded ? karst_water_network_make(parts, info, host) : NULL;
    if (!network) {
        karst_release(host, crowded);
        return false;
    }
    karst_river_node *nodes = network->parts.nodes;
    size_t count = 0;
    for (uint32_t i = 0; i < network->parts.node_count; i++) {
        crowded[count] = i;
        count += nodes[i].per_metre > 0 && is_crowded(network, &nodes[i]);
    }
    bool has_changed = true;
    for (int round = 0; has_changed && round < MOST_ROUNDS; round++) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            has_changed |= pool_segment(watershed, network, &nodes[crowded[i]]);
        }
        for (size_t i = 0; has_changed && i < network->parts.river_count; i++) {
            karst_river_measure(nodes + network->parts.rivers[i].first, network->parts.rivers[i].count);
        }
    }
    *parts = network->parts;
    network->parts = (karst_water_parts){0};
    karst_water_release(network, host);
    karst_release(host, crowded);
    return true;
}
