/** Making a network from its parts. */
#include "core/water/network.h"

#include "core/base/digest.h"

enum { BLOCK_SIDE = 1 << WATER_BLOCK_SHIFT, RECENT_RECORDS = 4096 };

karst_river_node *karst_water_add_river(karst_water_parts *parts, size_t count, const karst_host *host) {
    if (parts->node_count + count > INT32_MAX ||
        !karst_reserve(host, &parts->nodes, &parts->node_capacity, parts->node_count + count, sizeof *parts->nodes) ||
        !karst_reserve(host, &parts->rivers, &parts->river_capacity, parts->river_count + 1, sizeof *parts->rivers)) {
        return NULL;
    }
    parts->rivers[parts->river_count++] = (karst_river){.first = (uint32_t)parts->node_count, .count = (uint32_t)count};
    parts->node_count += count;
    return parts->nodes + parts->node_count - count;
}

static double node_gap(const karst_river_node *node) {
    const karst_vec2 span = {node[1].at.x - node->at.x, node[1].at.z - node->at.z};
    return max_double(sqrt(span.x * span.x + span.z * span.z), 1e-6);
}

void karst_river_measure(karst_river_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const karst_river_node *above = nodes + i - (i > 0);
        const karst_river_node *below = nodes + i + (i + 1 < count);
        const double length = (i > 0 ? node_gap(above) : 0) + (i + 1 < count ? node_gap(nodes + i) : 0);
        nodes[i].slope = (float)((above->level - below->level) / length);
        nodes[i].speed = (float)clamp_double(manning_speed(nodes[i].depth, nodes[i].slope), 0.4, FASTEST_FLOW);
        nodes[i].per_metre = i + 1 < count ? (float)(1 / node_gap(nodes + i)) : 0;
    }
}

karst_region karst_water_cells_in(const karst_water_network *network, karst_area area) {
    const karst_region cells = water_cells(network);
    const double stride = 1 << network->samples.level;
    const karst_vec2 low = lattice_indices(&network->samples, (karst_vec2){area.west, area.south});
    const karst_vec2 high = lattice_indices(&network->samples, (karst_vec2){area.east, area.north});
    return region_between((int32_t)clamp_double(low.x / stride, 0, cells.width),
                          (int32_t)clamp_double(low.z / stride, 0, cells.depth),
                          (int32_t)clamp_double(high.x / stride + 1, 0, cells.width),
                          (int32_t)clamp_double(high.z / stride + 1, 0, cells.depth));
}

bool karst_water_reaches(const karst_water_network *network, karst_region cells) {
    const karst_region blocks = region_coarsen(region_intersect(cells, water_cells(network)), WATER_BLOCK_SHIFT);
    for (int32_t z = blocks.z; z < blocks.z + blocks.depth; z++) {
        for (int32_t x = blocks.x; x < blocks.x + blocks.width; x++) {
            if (network->blocks[z * network->block_columns + x] != WATER_BLOCK_IS_UNIFORM) {
                return true;
            }
        }
    }
    return false;
}

karst_water_summary karst_water_summarise(const karst_water_network *network, karst_region cells) {
    karst_water_summary summary = {INFINITY, -INFINITY, false, false};
    for (int32_t z = cells.z & ~WATER_BLOCK_MASK; z < cells.z + cells.depth; z += BLOCK_SIDE) {
        for (int32_t x = cells.x & ~WATER_BLOCK_MASK; x < cells.x + cells.width; x += BLOCK_SIDE) {
            const karst_region part = water_block(network, x, z) & WATER_BLOCK_IS_UNIFORM
                                          ? (karst_region){x, z, 1, 1}
                                          : region_intersect((karst_region){x, z, BLOCK_SIDE, BLOCK_SIDE}, cells);
            for (int32_t row = part.z; row < part.z + part.depth; row++) {
                for (int32_t column = part.x; column < part.x + part.width; column++) {
                    const uint32_t *record = water_record(network, column, row);
                    const float lake = record_lake_level(record);
                    summary.has_two_lakes |=
                        lake != summary.highest_lake && min_float(lake, summary.highest_lake) > -INFINITY;
                    summary.lowest_lake = min_float(summary.lowest_lake, lake);
                    summary.highest_lake = max_float(summary.highest_lake, lake);
                    summary.has_rivers |= record[RECORD_COUNT] > 0;
                }
            }
        }
    }
    return summary;
}

float karst_water_highest_over(const karst_water_network *network, karst_region cells) {
    const karst_region drained = region_intersect(
        region_coarsen(region_intersect(cells, network->samples.finest), network->samples.level), water_cells(network));
    float highest = -INFINITY;
    for (int32_t z = drained.z; z < drained.z + drained.depth; z++) {
        for (int32_t x = drained.x; x < drained.x + drained.width; x++) {
            highest = max_float(highest, record_highest_level(water_record(network, x, z)));
        }
    }
    return highest;
}

/** The index while it is made, a row of blocks at a time. */
typedef struct indexing {
    karst_water_network *network;
    const karst_host *host;
    uint64_t *pairs; /**< A cell's place in the order of the index, and then a segment that reaches it. */
    size_t pair_count, pair_capacity, next_pair, next_span;
    float *levels; /**< Of the lakes over this row of blocks, block by block. */
    size_t cell_count, cell_capacity, record_size, record_capacity;
    uint32_t recent_records[RECENT_RECORDS]; /**< By a hash of what they hold. */
} indexing;

static uint32_t order_of(const karst_water_network *network, int32_t x, int32_t z) {
    const int32_t block = (z >> WATER_BLOCK_SHIFT) * network->block_columns + (x >> WATER_BLOCK_SHIFT);
    return (uint32_t)(block * WATER_BLOCK_CELLS + (z & WATER_BLOCK_MASK) * BLOCK_SIDE + (x & WATER_BLOCK_MASK));
}

static bool pair_segment(indexing *work, uint32_t segment) {
    const karst_water_network *network = work->network;
    const karst_river_node *node = &network->parts.nodes[segment];
    const double stride = 1 << network->samples.level;
    const double reach = max_float(node->reach, node[1].reach);
    const double furthest = reach + stride * crest_margin(network->samples.step) / 2;
    const karst_region cells = karst_water_cells_in(network, segment_bounds(node, reach));
    if (!karst_reserve(work->host, &work->pairs, &work->pair_capacity, work->pair_count + region_area(cells) + 1,
                       sizeof *work->pairs)) {
        return false;
    }
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const karst_vec2 centre = water_place(network, (karst_vec2){(x + 0.5) * stride, (z + 0.5) * stride});
            work->pairs[work->pair_count] = (uint64_t)order_of(network, x, z) << 32 | segment;
            work->pair_count += segment_nearest(node, centre).distance2 <= furthest * furthest;
        }
    }
    return true;
}

/**
 * Puts the pairs in the order of their cells. Their segments are in order already, and stay so. This is a radix sort,
 * since qsort() took longer than all the rest of the index.
 */
static bool sort_pairs(indexing *work) {
    enum { DIGITS = 256 };
    uint64_t *from = work->pairs, *spare = karst_allocate(work->host, work->pair_count, sizeof *spare), *to = spare;
    // The passes are even in number, so the last one writes the pairs back.
    for (int shift = 32; spare && shift < 64; shift += 8) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < work->pair_count; i++) {
            starts[(from[i] >> shift) % DIGITS + 1]++;
        }
        for (int digit = 1; digit < DIGITS; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < work->pair_count; i++) {
            to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    karst_release(work->host, spare);
    return spare != NULL;
}

static bool pair_rivers(indexing *work) {
    karst_water_network *network = work->network;
    bool done = true;
    for (uint32_t i = 0; done && i < network->parts.node_count; i++) {
        const karst_river_node *node = &network->parts.nodes[i];
        karst_area *run = &network->runs[i / RIVER_RUN];
        *run = i % RIVER_RUN == 0 ? area_around(node->at, 0, 0) : *run;
        if (node->per_metre > 0) {
            *run =
                area_union(*run, segment_bounds(node, 1.001 * carving_reach(node, network->samples.step, FORD_RAMP)));
            done = pair_segment(work, i);
        }
    }
    return done && sort_pairs(work);
}

/** Cells near each other share a record, so that a query finds it in the cache. UINT32_MAX when memory runs out. */
static uint32_t add_record(indexing *work, float level, uint32_t order) {
    karst_water_network *network = work->network;
    size_t count = 0;
    while (work->next_pair + count < work->pair_count && work->pairs[work->next_pair + count] >> 32 == order) {
        count++;
    }
    const size_t size = RECORD_SEGMENTS + count;
    if (work->record_size > 0 && count == 0 && level == -INFINITY) {
        return 0;
    }
    if (work->record_size + size >= WATER_BLOCK_IS_UNIFORM ||
        !karst_reserve(work->host, &network->records, &work->record_capacity, work->record_size + size, 4)) {
        return UINT32_MAX;
    }
    uint32_t *record = network->records + work->record_size;
    memcpy(record + RECORD_LAKE_LEVEL, &level, sizeof level);
    record[RECORD_COUNT] = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        record[RECORD_SEGMENTS + i] = (uint32_t)work->pairs[work->next_pair++];
        level = max_float(level, network->parts.nodes[record[RECORD_SEGMENTS + i]].level);
    }
    memcpy(record + RECORD_HIGHEST, &level, sizeof level);
    uint32_t *known =
        &work->recent_records[karst_hash_finish(karst_hash_bytes(0, record, size * sizeof *record)) % RECENT_RECORDS];
    if (work->record_size == 0 || memcmp(network->records + *known, record, size * sizeof *record) != 0) {
        *known = (uint32_t)work->record_size;
        work->record_size += size;
    }
    return *known;
}

static bool index_block(indexing *work, int32_t block, const float *levels) {
    karst_water_network *network = work->network;
    if (!karst_reserve(work->host, &network->cells, &work->cell_capacity, work->cell_count + WATER_BLOCK_CELLS, 4)) {
        return false;
    }
    bool is_dry = work->next_pair == work->pair_count ||
                  (work->pairs[work->next_pair] >> 32) / WATER_BLOCK_CELLS > (uint32_t)block;
    for (int32_t i = 0; i < WATER_BLOCK_CELLS; i++) {
        is_dry &= levels[i] == -INFINITY;
    }
    if (is_dry) {
        network->blocks[block] = WATER_BLOCK_IS_UNIFORM;
        return true;
    }
    uint32_t *cells = network->cells + work->cell_count;
    bool is_uniform = true;
    for (int32_t i = 0; i < WATER_BLOCK_CELLS; i++) {
        cells[i] = add_record(work, levels[i], (uint32_t)(block * WATER_BLOCK_CELLS + i));
        is_uniform &= cells[i] == cells[0];
        if (cells[i] == UINT32_MAX) {
            return false;
        }
    }
    network->blocks[block] = is_uniform ? cells[0] | WATER_BLOCK_IS_UNIFORM : (uint32_t)work->cell_count;
    work->cell_count += is_uniform ? 0 : WATER_BLOCK_CELLS;
    return true;
}

static bool index_row(indexing *work, int32_t row) {
    const karst_water_network *network = work->network;
    for (int32_t i = 0; i < network->block_columns * WATER_BLOCK_CELLS; i++) {
        work->levels[i] = -INFINITY;
    }
    for (; work->next_span < network->parts.span_count; work->next_span++) {
        const karst_lake_span *span = &network->parts.spans[work->next_span];
        if (span->z >> WATER_BLOCK_SHIFT != row) {
            break;
        }
        for (int32_t x = span->x; x < span->x + span->count; x++) {
            work->levels[order_of(network, x, span->z & WATER_BLOCK_MASK)] = span->level;
        }
    }
    bool done = true;
    for (int32_t x = 0; done && x < network->block_columns; x++) {
        done = index_block(work, row * network->block_columns + x, work->levels + (ptrdiff_t)x * WATER_BLOCK_CELLS);
    }
    return done;
}

karst_water_network *karst_water_network_make(karst_water_parts *parts, const karst_terrain_info *info,
                                              const karst_host *host) {
    karst_water_network *network = karst_allocate(host, 1, sizeof *network);
    if (!network) {
        water_parts_release(parts, host);
        return NULL;
    }
    *network = (karst_water_network){
        .parts = *parts, .samples = lattice_of(info, CHANNEL_HEIGHTS, parts->level), .references = 1};
    *parts = (karst_water_parts){0};
    parts = &network->parts;
    const karst_region blocks = region_coarsen(water_cells(network), WATER_BLOCK_SHIFT);
    const size_t run_count = parts->node_count / RIVER_RUN + 1;
    network->block_columns = blocks.width;
    network->blocks = karst_allocate(host, region_area(blocks), sizeof *network->blocks);
    network->runs = karst_allocate(host, run_count, sizeof *network->runs);
    indexing work = {.network = network,
                     .host = host,
                     .levels = karst_allocate(host, (size_t)blocks.width * WATER_BLOCK_CELLS, sizeof(float))};
    bool done =
        network->blocks && network->runs && work.levels && add_record(&work, -INFINITY, 0) == 0 && pair_rivers(&work);
    for (int32_t row = 0; done && row < blocks.depth; row++) {
        done = index_row(&work, row);
    }
    network->bytes = sizeof *network + parts->node_capacity * sizeof *parts->nodes +
                     parts->river_capacity * sizeof *parts->rivers + parts->span_capacity * sizeof *parts->spans +
                     run_count * sizeof *network->runs +
                     (region_area(blocks) + work.cell_capacity + work.record_capacity) * sizeof(uint32_t);
    karst_release(host, work.pairs);
    karst_release(host, work.levels);
    if (!done) {
        karst_water_release(network, host);
    }
    return done ? network : NULL;
}

karst_water_network *karst_water_with_flood(karst_water_network *network, const karst_flood *flood, size_t more,
                                            const karst_host *host) {
    karst_water_network *copy = karst_duplicate(host, network, 1, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    copy->owner = water_retain(network->owner ? network->owner : network);
    copy->flood = (karst_flood){0};
    copy->references = 1;
    if (!karst_flood_copy(&copy->flood, flood, more, host)) {
        karst_water_release(copy, host);
        return NULL;
    }
    return copy;
}
