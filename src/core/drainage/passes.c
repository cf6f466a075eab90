/** The passes between basins, and the tree of the lowest ones, by Borůvka's method. */
#include "core/base/host.h"
#include "core/drainage/drainage.h"

#include <string.h>

/** Passes between the same two basins mostly lie close together, so a small table of recent ones finds the repeats. */
enum { RECENT_BITS = 16, FORWARD_DIRECTIONS = 4 };
#define NONE UINT32_MAX

typedef struct basin_pass {
    /** Its height, as bits in the order of floats; then its first sample and its direction, so that no two are equal.
     */
    uint64_t order;
    uint32_t basins[2];
} basin_pass;

typedef struct basin {
    uint32_t group;  /**< A basin that it has been joined to, or itself. The outside always stays its own. */
    uint32_t lowest; /**< The group's lowest pass in this round; afterwards the first of the tree's passes at it. */
    uint32_t queued; /**< A place in a queue of basins, which has nothing to do with this one. */
} basin;

typedef struct pass_graph {
    karst_drainage *drainage;
    basin_pass *passes, *tree;
    size_t count, capacity, tree_count;
    basin *basins;
} pass_graph;

static uint64_t order_of(float height, int32_t sample, int direction) {
    uint32_t bits;
    memcpy(&bits, &height, sizeof bits);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 0x80000000U) << 32 |
           (uint32_t)(sample * FORWARD_DIRECTIONS + direction);
}

static bool add_pass(pass_graph *graph, uint32_t *recent, basin_pass found, const karst_host *host) {
    const uint32_t low = found.basins[0] < found.basins[1] ? found.basins[0] : found.basins[1];
    const uint32_t high = found.basins[0] ^ found.basins[1] ^ low;
    uint32_t *slot = &recent[(low * 0x9E3779B1U + high * 0x85EBCA77U) >> (32 - RECENT_BITS)];
    basin_pass *known = *slot < graph->count ? &graph->passes[*slot] : NULL;
    if (known && (known->basins[0] ^ known->basins[1]) == (low ^ high) &&
        (known->basins[0] == low || known->basins[0] == high)) {
        *known = found.order < known->order ? found : *known;
        return true;
    }
    if (graph->count == graph->capacity &&
        !karst_reserve(host, &graph->passes, &graph->capacity, graph->count + 1, sizeof found)) {
        return false;
    }
    *slot = (uint32_t)graph->count;
    graph->passes[graph->count++] = found;
    return true;
}

/** The edge is all of basin 0, so a neighbour that wraps round it makes no pass. */
static bool find_passes(pass_graph *graph, const karst_host *host) {
    const karst_drainage *drainage = graph->drainage;
    const float *heights = drainage->relief.heights;
    const uint32_t *basins = drainage->basins;
    const int32_t columns = drainage->relief.columns;
    uint32_t *recent = karst_allocate_zeroed(host, 1 << RECENT_BITS, sizeof *recent);
    bool done = recent != NULL;
    for (int32_t i = 0, end = (int32_t)relief_size(&drainage->relief) - columns - 1; done && i < end; i++) {
        const uint32_t own = basins[i];
        const uint32_t *north = basins + i + columns;
        if (((basins[i + 1] ^ own) | (north[-1] ^ own) | (north[0] ^ own) | (north[1] ^ own)) == 0) {
            continue;
        }
        for (int direction = 0; done && direction < FORWARD_DIRECTIONS; direction++) {
            const int32_t other = i + drainage->offsets[direction];
            done = basins[other] == own ||
                   add_pass(graph, recent,
                            (basin_pass){order_of(max_float(heights[i], heights[other]), i, direction),
                                         {own, basins[other]}},
                            host);
        }
    }
    karst_release(host, recent);
    return done;
}

static uint32_t group_of(basin *basins, uint32_t member) {
    while (basins[member].group != member) {
        member = basins[member].group = basins[basins[member].group].group;
    }
    return member;
}

/** Drops the passes within a group, and joins each group over its lowest one. */
static void join_groups(pass_graph *graph) {
    basin *basins = graph->basins;
    size_t kept = 0;
    uint32_t group_count = 0;
    for (size_t i = 0; i < graph->count; i++) {
        const basin_pass at = graph->passes[i];
        const uint32_t groups[2] = {group_of(basins, at.basins[0]), group_of(basins, at.basins[1])};
        for (int side = 0; side < 2 && groups[0] != groups[1]; side++) {
            uint32_t *lowest = &basins[groups[side]].lowest;
            if (*lowest == NONE) {
                basins[group_count++].queued = groups[side];
            }
            *lowest = *lowest == NONE || at.order < graph->passes[*lowest].order ? (uint32_t)kept : *lowest;
        }
        graph->passes[kept] = at;
        kept += groups[0] != groups[1];
    }
    graph->count = kept;
    for (uint32_t i = 0; i < group_count; i++) {
        basin *group = &basins[basins[i].queued];
        const basin_pass over = graph->passes[group->lowest];
        const uint32_t a = group_of(basins, over.basins[0]);
        const uint32_t b = group_of(basins, over.basins[1]);
        group->lowest = NONE;
        if (a != b) {
            basins[a > b ? a : b].group = a > b ? b : a;
            graph->tree[graph->tree_count++] = over;
        }
    }
}

/** Fills the basin on one side of a pass, and turns round the way from the pass down to its pit. */
static void spill_over(karst_drainage *drainage, basin_pass over, int side) {
    const int32_t first = (int32_t)((uint32_t)over.order / FORWARD_DIRECTIONS);
    const int forward = (int)(over.order % FORWARD_DIRECTIONS);
    const int32_t second = first + drainage->offsets[forward];
    const float height = max_float(drainage->relief.heights[first], drainage->relief.heights[second]);
    drainage->spills[over.basins[side]] = max_float(height, drainage->spills[over.basins[!side]]);
    int32_t sample = side ? second : first;
    for (int direction = forward + side * FORWARD_DIRECTIONS;;) {
        const int downhill = drainage->receivers[sample];
        drainage->receivers[sample] = (uint8_t)direction;
        if (downhill >= DIRECTIONS) {
            return;
        }
        sample += drainage->offsets[downhill];
        direction = (downhill + FORWARD_DIRECTIONS) % DIRECTIONS;
    }
}

/** Walks the tree inward from the outside. `links` chains the ends of its passes, two for each, by basin. */
static void fill_basins(pass_graph *graph, uint32_t *links) {
    basin *basins = graph->basins;
    for (uint32_t end = 0; end < 2 * graph->tree_count; end++) {
        basin *at = &basins[graph->tree[end / 2].basins[end % 2]];
        links[end] = at->lowest;
        at->lowest = end;
    }
    graph->drainage->spills[0] = -INFINITY;
    basins[0].queued = 0;
    basins[0].group = NONE;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (uint32_t end = basins[basins[next].queued].lowest; end != NONE; end = links[end]) {
            const int inner = !(end % 2);
            const uint32_t reached = graph->tree[end / 2].basins[inner];
            if (basins[reached].group != NONE) {
                basins[reached].group = NONE;
                basins[count++].queued = reached;
                spill_over(graph->drainage, graph->tree[end / 2], inner);
            }
        }
    }
}

bool karst_drainage_join_basins(karst_drainage *drainage, uint32_t basin_count, const karst_host *host) {
    pass_graph graph = {.drainage = drainage,
                        .tree = karst_allocate(host, basin_count, sizeof(basin_pass)),
                        .basins = karst_allocate(host, basin_count, sizeof(basin))};
    uint32_t *links = karst_allocate(host, basin_count, 2 * sizeof *links);
    drainage->spills = karst_allocate(host, basin_count, sizeof *drainage->spills);
    const bool done =
        graph.tree && graph.basins && links && drainage->spills && (basin_count == 1 || find_passes(&graph, host));
    for (uint32_t i = 0; done && i < basin_count; i++) {
        graph.basins[i] = (basin){.group = i, .lowest = NONE};
    }
    while (done && graph.count > 0) {
        join_groups(&graph);
    }
    if (done) {
        fill_basins(&graph, links);
    }
    karst_release(host, graph.passes);
    karst_release(host, graph.tree);
    karst_release(host, graph.basins);
    karst_release(host, links);
    return done;
}
