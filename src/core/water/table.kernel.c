/** The water table over a whole block, one segment at a time. */
#include "core/water/table.h"

enum { PADDED_SAMPLES = (WET_SAMPLES + 3) / 4 * 4 };

/** The sums of karst_river_sums that a corner needs, at each of a block's samples. */
typedef struct block_sums {
    double x[PADDED_SAMPLES], z[PADDED_SAMPLES]; /**< Local metres. */
    double weight[PADDED_SAMPLES], level[PADDED_SAMPLES], flow_x[PADDED_SAMPLES], flow_z[PADDED_SAMPLES];
} block_sums;

static void start_sums(block_sums *sums, const karst_water_network *network, karst_region samples) {
    memset(sums, 0, sizeof *sums);
    for (int32_t z = 0, i = 0; z < WET_PITCH; z++) {
        for (int32_t x = 0; x < WET_PITCH; x++, i++) {
            const karst_vec2 place = water_place(network, (karst_vec2){samples.x + min_int(x, samples.width - 1),
                                                                       samples.z + min_int(z, samples.depth - 1)});
            sums->x[i] = place.x;
            sums->z[i] = place.z;
        }
    }
}

static void add_shares(block_sums *restrict sums, const karst_river_node *restrict node) {
    for (int32_t i = 0; i < PADDED_SAMPLES; i++) {
        const karst_river_sums share = segment_share(node, (karst_vec2){sums->x[i], sums->z[i]});
        sums->weight[i] += share.weight;
        sums->level[i] += share.level;
        sums->flow_x[i] += share.flow_x;
        sums->flow_z[i] += share.flow_z;
    }
}

/** The first segment from `least` on that one of the records lists, or UINT32_MAX. */
static uint32_t next_segment(const uint32_t *const *records, size_t count, uint32_t least) {
    uint32_t next = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < records[i][RECORD_COUNT]; k++) {
            const uint32_t segment = records[i][RECORD_SEGMENTS + k];
            if (segment >= least) {
                next = segment < next ? segment : next;
                break;
            }
        }
    }
    return next;
}

/** Adds the segments in the order that karst_rivers_at() does. False, with nothing written, when none is near. */
static bool sum_rivers(block_sums *sums, const karst_water_network *network, karst_region samples) {
    const karst_region cells = region_coarsen(
        (karst_region){samples.x, samples.z, samples.width - 1, samples.depth - 1}, network->samples.level);
    const uint32_t *records[WET_SIDE * WET_SIDE];
    size_t count = 0;
    for (int32_t z = cells.z; z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            records[count] = water_record(network, x, z);
            count += records[count][RECORD_COUNT] > 0 && (count == 0 || records[count] != records[count - 1]);
        }
    }
    const karst_vec2 centre =
        water_place(network, (karst_vec2){samples.x + WET_SIDE / 2.0, samples.z + WET_SIDE / 2.0});
    const double radius = WET_SIDE / 2.0 * crest_margin(network->samples.step);
    bool has_any = false;
    for (uint32_t segment = next_segment(records, count, 0); segment != UINT32_MAX;
         segment = next_segment(records, count, segment + 1)) {
        const karst_river_node *node = &network->parts.nodes[segment];
        const double furthest = max_float(node->reach, node[1].reach) + radius;
        if (segment_nearest(node, centre).distance2 < furthest * furthest) {
            if (!has_any) {
                start_sums(sums, network, samples);
            }
            has_any = true;
            add_shares(sums, node);
        }
    }
    return has_any;
}

karst_block_water KARST_KERNEL(karst_table_block)(const karst_water_network *network, int32_t x, int32_t z,
                                                  karst_wet_block *block) {
    const karst_region samples = region_intersect(wet_block_samples(x, z), network->samples.finest);
    const karst_water_summary summary = karst_water_summarise(network, water_cells_touching(network, samples));
    block_sums sums;
    const bool has_rivers = summary.has_rivers && sum_rivers(&sums, network, samples);
    const bool has_one_lake = summary.lowest_lake == summary.highest_lake;
    const bool has_flood = water_has_flood(network) && karst_flood_adds_to(&network->flood, NULL, samples);
    if (!has_rivers && !has_flood && !summary.has_two_lakes) {
        block->highest = summary.highest_lake;
        return has_one_lake ? BLOCK_IS_LEVEL : BLOCK_HAS_OUTLINE;
    }
    bool varies = false;
    block->highest = -INFINITY;
    uint32_t rivers[WET_PITCH] = {0}; // A bit for each sample of a row.
    for (int32_t row = 0, i = 0; row < WET_PITCH; row++) {
        const int32_t sample_z = samples.z + min_int(row, samples.depth - 1);
        for (int32_t column = 0; column < WET_PITCH; column++, i++) {
            const int32_t sample_x = samples.x + min_int(column, samples.width - 1);
            const float lake = has_one_lake ? summary.highest_lake : karst_lake_level_at(network, sample_x, sample_z);
            karst_water_sample water = join_lake_and_river(
                lake, river_of_sums(has_rivers ? (karst_river_sums){sums.weight[i], sums.level[i],
                                                                    .flow_x = sums.flow_x[i], .flow_z = sums.flow_z[i]}
                                               : (karst_river_sums){0}));
            if (has_flood) {
                karst_flood_correct(&network->flood, &network->samples, sample_x, sample_z, &water);
            }
            block->corners[i] = corner_of(water);
            block->highest = max_float(block->highest, water.level);
            rivers[row] |= (uint32_t)(water.kind == KARST_WATER_RIVER) << column;
            varies |= water.level != block->corners[0].level || water.flow[0] != 0 || water.flow[1] != 0;
        }
    }
    block->river_cells = 0;
    for (int32_t row = 0; row < WET_SIDE; row++) {
        const uint32_t both = rivers[row] | rivers[row + 1];
        block->river_cells |= (uint64_t)(uint8_t)(both | both >> 1) << row * WET_SIDE;
    }
    return varies || block->river_cells != 0 ? BLOCK_VARIES : BLOCK_IS_LEVEL;
}
