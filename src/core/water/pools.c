/**
 * No river's own levels climb. But the table blends all that reaches a place, so at a confluence, in a tight bend and
 * between rivers that pass close by, its surface still can. Such places are found by trying them, and lowered into
 * pools.
 */
#include "core/water/survey.h"
#include "core/water/table.h"

#define LEAST_CLIMB 0.0003 /**< Metres, over one step. */

enum { STEPS_A_SEGMENT = 12, LINES_A_SIDE = 2, MOST_ROUNDS = 24 };

typedef struct river_pooling {
    const karst_watershed *watershed;
    const karst_water_network *network;
    uint8_t round;
    /** For each node, the last round that must try the segments around it: the one after its latest change. */
    uint8_t *due_until;
} river_pooling;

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

/** Whether anything that pool_segment() reads has changed since the round before this one began. */
static bool is_due(const river_pooling *work, const karst_river_node *node) {
    const double margin = 1.001 * (node->half_width + 1.0 / (STEPS_A_SEGMENT * (double)node->per_metre));
    const karst_region cells = karst_water_cells_in(work->network, segment_bounds(node, margin));
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const uint32_t *record = water_record(work->network, x, z);
            for (uint32_t k = 0; k < record[RECORD_COUNT]; k++) {
                if (work->due_until[record[RECORD_SEGMENTS + k]] >= work->round) {
                    return true;
                }
            }
        }
    }
    return false;
}

/** Lowers a node and those below it, but not under the lake or the sea that the river ends in. */
static bool lower_from(const river_pooling *work, karst_river_node *node, float level) {
    const karst_watershed *watershed = work->watershed;
    const karst_river_node *last = node;
    while (last->per_metre > 0 && last->level > level) {
        last++;
    }
    const karst_relief *relief = &watershed->drainage.relief;
    const float standing = watershed_standing_level(watershed, relief_nearest_sample(relief, last->at));
    level = last->per_metre == 0 ? max_float(level, max_float(standing, (float)watershed->sea_level)) : level;
    const bool is_lower = level < node->level;
    if (is_lower) {
        // A level sets the speeds of the nodes beside it too, and a segment reads the nodes at both its ends.
        const size_t index = (size_t)(node - work->network->parts.nodes), first = index > 2 ? index - 2 : 0;
        const size_t end = index + (size_t)(last - node) + 1 + (last->per_metre > 0);
        memset(work->due_until + first, work->round + 1, end - first);
    }
    for (; node <= last; node++) {
        node->bank += river_bank(0, max_float(node->level - level, 0)) - river_bank(0, 0);
        node->level = min_float(node->level, level);
    }
    return is_lower;
}

/** Lowers what reaches a place half way from a level to the lowest of it. Says whether anything has changed. */
static bool make_pool(const river_pooling *work, karst_vec2 place, double level) {
    const karst_water_network *network = work->network;
    const uint32_t *record = record_under(network, place);
    double lowest = level;
    bool has_changed = false;
    for (int lowers = 0; lowers < 2; lowers++) {
        for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
            karst_river_node *node = &network->parts.nodes[record[RECORD_SEGMENTS + i]];
            const segment_point at = segment_nearest(node, place);
            if (segment_weight(node, at) > 0 && lowers) {
                has_changed |= lower_from(work, node + (at.along == 1), (float)((level + lowest) / 2));
            } else if (segment_weight(node, at) > 0) {
                lowest = min_double(lowest, mix(node->level, node[1].level, at.along));
            }
        }
    }
    return has_changed;
}

/** Tries lines along a segment's water, each step in the direction of the current there. */
static bool pool_segment(const river_pooling *work, const karst_river_node *node) {
    const karst_water_network *network = work->network;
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
                has_changed |= make_pool(work, from, here.level);
                has_changed |= make_pool(work, to, here.level);
            }
        }
    }
    return has_changed;
}

bool karst_pool_rivers(const karst_watershed *watershed, const karst_terrain_info *info, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    uint32_t *crowded = karst_allocate_zeroed(host, parts->node_count, sizeof *crowded + 1);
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
    river_pooling work = {watershed, network, 0, (uint8_t *)(crowded + network->parts.node_count)};
    for (bool has_changed = true; has_changed && work.round < MOST_ROUNDS; work.round++) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            has_changed |= is_due(&work, &nodes[crowded[i]]) && pool_segment(&work, &nodes[crowded[i]]);
        }
        for (size_t i = 0; has_changed && i < network->parts.river_count; i++) {
            const karst_river *river = &network->parts.rivers[i];
            if (memchr(work.due_until + river->first, work.round + 1, river->count)) {
                karst_river_measure(nodes + river->first, river->count);
            }
        }
    }
    *parts = network->parts;
    network->parts = (karst_water_parts){0};
    karst_water_release(network, host);
    karst_release(host, crowded);
    return true;
}
