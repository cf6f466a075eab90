/**
 * No river's own levels climb. But the table blends all that reaches a place, so at a confluence, in a tight bend and
 * between rivers that pass close by, its surface still can. Such places are found by trying them, and lowered into
 * pools.
 *
 * A pool changes what later segments find, so they take their turns in order. But most find nothing, and threads learn
 * beforehand which those are. One keeps its turn only if something that it reads has changed in between.
 */
#include "core/base/workers.h"
#include "core/water/survey.h"
#include "core/water/table.h"

#define LEAST_CLIMB 0.0003 /**< Metres, over one step. */

enum { STEPS_A_SEGMENT = 12, LINES_A_SIDE = 2, MOST_ROUNDS = 24, SEGMENTS_A_TASK = 64 };

/** A segment whose water may climb. */
typedef struct crowded_segment {
    uint32_t node;
    bool climbs; /**< With the levels that this round began with. */
} crowded_segment;

typedef struct river_pooling {
    const karst_watershed *watershed;
    const karst_water_network *network;
    crowded_segment *segments;
    size_t count;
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

/** Whether anything that try_segment() reads has changed since the round before `round` began. */
static bool is_due(const river_pooling *work, const karst_river_node *node, int round) {
    const double margin = 1.001 * (node->half_width + 1.0 / (STEPS_A_SEGMENT * (double)node->per_metre));
    const karst_region cells = karst_water_cells_in(work->network, segment_bounds(node, margin));
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const uint32_t *record = water_record(work->network, x, z);
            for (uint32_t k = 0; k < record[RECORD_COUNT]; k++) {
                if (work->due_until[record[RECORD_SEGMENTS + k]] >= round) {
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

/**
 * Tries lines along a segment's water, each step in the direction of the current there. If it `makes_pools`, it says
 * whether anything has changed, and otherwise whether the water climbs.
 */
static bool try_segment(const river_pooling *work, const karst_river_node *node, bool makes_pools) {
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
                if (!makes_pools) {
                    return true;
                }
                has_changed |= make_pool(work, from, here.level);
                has_changed |= make_pool(work, to, here.level);
            }
        }
    }
    return has_changed;
}

static bool find_climbs(void *job, uint32_t task) {
    const river_pooling *work = job;
    for (size_t i = (size_t)task * SEGMENTS_A_TASK; i < work->count && i / SEGMENTS_A_TASK == task; i++) {
        const karst_river_node *node = &work->network->parts.nodes[work->segments[i].node];
        work->segments[i].climbs = is_due(work, node, work->round) && try_segment(work, node, false);
    }
    return true;
}

/** Says whether anything has changed. */
static bool run_round(river_pooling *work, karst_workers *workers) {
    const karst_water_parts *parts = &work->network->parts;
    karst_workers_run(workers, NULL, find_climbs, work, (uint32_t)(work->count / SEGMENTS_A_TASK + 1), NULL);
    bool has_changed = false;
    for (const crowded_segment *segment = work->segments; segment < work->segments + work->count; segment++) {
        const karst_river_node *node = &parts->nodes[segment->node];
        has_changed |= (segment->climbs || is_due(work, node, work->round + 1)) && try_segment(work, node, true);
    }
    for (size_t i = 0; has_changed && i < parts->river_count; i++) {
        const karst_river *river = &parts->rivers[i];
        if (memchr(work->due_until + river->first, work->round + 1, river->count)) {
            karst_river_measure(parts->nodes + river->first, river->count);
        }
    }
    return has_changed;
}

bool karst_pool_rivers(const karst_watershed *watershed, const karst_terrain_info *info, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    crowded_segment *segments = karst_allocate_zeroed(host, parts->node_count, sizeof *segments + 1);
    // Which segments reach a cell depends on no level, so the index serves while they change.
    karst_water_network *network = segments ? karst_water_network_make(parts, info, host) : NULL;
    if (!network) {
        karst_release(host, segments);
        return false;
    }
    const karst_river_node *nodes = network->parts.nodes;
    river_pooling work = {watershed, network, segments, .due_until = (uint8_t *)(segments + network->parts.node_count)};
    for (uint32_t i = 0; i < network->parts.node_count; i++) {
        segments[work.count].node = i;
        work.count += nodes[i].per_metre > 0 && is_crowded(network, &nodes[i]);
    }
    karst_workers workers = {.host = host};
    while (work.round < MOST_ROUNDS && run_round(&work, &workers)) {
        work.round++;
    }
    karst_workers_stop(&workers);
    *parts = network->parts;
    network->parts = (karst_water_parts){0};
    karst_water_release(network, host);
    karst_release(host, segments);
    return true;
}
