/**
 * Reading the water table: the level, flow and kind of the lakes and rivers at each sample of level 0.
 *
 * Between samples the table is interpolated as the ground's heights are. So the queries, the rays and the meshes all
 * see one surface, and a tile can keep all that a query needs (see tile_water.h).
 */
#ifndef KARST_CORE_WATER_TABLE_H
#define KARST_CORE_WATER_TABLE_H

#include "core/surface/cell.h"
#include "core/water/network.h"

/** Weighted sums over the segments that reach a place. Start from all zeros. */
typedef struct karst_river_sums {
    double weight, level, slope, half_width, flow_x, flow_z;
} karst_river_sums;

/** What the segment from `node` to the next adds to the sums at a place in local metres. */
KARST_ALWAYS_INLINE karst_river_sums segment_share(const karst_river_node *node, karst_vec2 place) {
    const segment_point at = segment_nearest(node, place);
    const double weight = segment_weight(node, at);
    const double pace = weight * mix(node->speed, node[1].speed, at.along) * node->per_metre;
    return (karst_river_sums){weight,
                              weight * mix(node->level, node[1].level, at.along),
                              weight * mix(node->slope, node[1].slope, at.along),
                              weight * node->half_width,
                              pace * (node[1].at.x - node->at.x),
                              pace * (node[1].at.z - node->at.z)};
}

/** The rivers that reach a place, blended. Where none does, `level` is -INFINITY and the rest is 0. */
typedef struct karst_river_sample {
    double level, slope, half_width;
    karst_vec2 flow;
    double weight; /**< About 1 in midstream, over 0.1 in all the water, and 0 where the table ends. */
} karst_river_sample;

static inline karst_river_sample river_of_sums(karst_river_sums sums) {
    if (sums.weight == 0) {
        return (karst_river_sample){.level = -INFINITY};
    }
    // The weight is about 1 in midstream and falls towards the banks, as the current does.
    const double share = 1 / sums.weight;
    const double current = share * min_double(0.35 + 0.65 * sums.weight, 1);
    return (karst_river_sample){(float)(sums.level * share),
                                sums.slope * share,
                                sums.half_width * share,
                                {sums.flow_x * current, sums.flow_z * current},
                                sums.weight};
}

/** `record` is that of the cell that the place, in local metres, is in. */
karst_river_sample karst_rivers_at(const karst_water_network *network, const uint32_t *record, karst_vec2 place);

/**
 * A river that is level with a lake gives it its current. One that is lower draws the lake down to it, so that there is
 * no step between them. `lake_level` is -INFINITY for none.
 */
static inline karst_water_sample join_lake_and_river(float lake_level, karst_river_sample river) {
    if (river.weight == 0) {
        return (karst_water_sample){lake_level, .kind = lake_level > -INFINITY ? KARST_WATER_LAKE : KARST_WATER_NONE};
    }
    const float level =
        (float)(river.level < lake_level ? mix(lake_level, river.level, smooth_step(river.weight / 0.15))
                                         : river.level);
    return (karst_water_sample){level,
                                {(float)river.flow.x, (float)river.flow.z},
                                (float)river.slope,
                                level == lake_level ? KARST_WATER_LAKE : KARST_WATER_RIVER};
}

/** The sea covers all that is not higher. A river that is level with it gives it its current. */
static inline karst_water_sample join_sea(karst_water_sample inland, double sea_level) {
    if (inland.level > (float)sea_level || sea_level == -INFINITY) {
        return inland;
    }
    inland = inland.level == (float)sea_level ? inland : (karst_water_sample){.level = (float)sea_level};
    inland.kind = KARST_WATER_SEA;
    return inland;
}

/** The highest lake that reaches any cell around a sample of level 0, or -INFINITY. */
float karst_lake_level_at(const karst_water_network *network, int32_t x, int32_t z);

/** The lake or the river at a sample of level 0, without the flood's corrections and without the sea. */
karst_water_sample karst_unflooded_sample(const karst_water_network *network, int32_t x, int32_t z);

/** The same with the flood's corrections. */
karst_water_sample karst_inland_sample(const karst_water_network *network, int32_t x, int32_t z);

/** The same with the sea too. `network` may be NULL, and on the web the code that reads one is then not loaded. */
static inline karst_water_sample table_sample(const karst_water_network *network, double sea_level, int32_t x,
                                              int32_t z) {
    return join_sea(network ? karst_inland_sample(network, x, z) : (karst_water_sample){.level = -INFINITY}, sea_level);
}

/**
 * A sample of the table without the sea, in local space. It has the ground's height too, so that a query interpolates
 * all four at once and reads nothing else.
 */
typedef struct karst_water_corner {
    float level, ground, flow[2];
} karst_water_corner;

/** With no ground yet. */
static inline karst_water_corner corner_of(karst_water_sample water) {
    return (karst_water_corner){water.level, 0, {water.flow[0], water.flow[1]}};
}

/**
 * The corners of a cell of level 0, with no ground: south-west, south-east, north-west and north-east. Returns whether
 * the cell's water is a river's, which it is if that of any corner is.
 */
bool karst_table_corners(const karst_water_network *network, int32_t x, int32_t z, karst_water_corner corners[4]);

/**
 * The level at (u, v) in a cell, from the two corners on each of its sides. Where the table ends it is -INFINITY or
 * NaN, and so above nothing.
 */
static inline double corners_level(const karst_water_corner *south, const karst_water_corner *north,
                                   karst_surface surface, double u, double v) {
    return corners_height((float[]){south[0].level, south[1].level}, (float[]){north[0].level, north[1].level}, surface,
                          u, v);
}

/** The level of the lakes and rivers at a place on the terrain, in fractional samples; -INFINITY where none reaches. */
double karst_table_level(const karst_water_network *network, karst_surface surface, karst_vec2 grid);

/** Holds the table's levels over some cells of level 0 that have one record; inside out where nothing reaches them. */
karst_range karst_table_range(const karst_water_network *network, const uint32_t *record, karst_region cells);

/** A block is 8 x 8 cells of level 0. It has all their corners, so it shares its outer samples with its neighbours. */
enum { WET_SHIFT = 3, WET_SIDE = 1 << WET_SHIFT, WET_PITCH = WET_SIDE + 1, WET_SAMPLES = WET_PITCH * WET_PITCH };

static inline karst_region wet_block_samples(int32_t x, int32_t z) {
    return (karst_region){x * WET_SIDE, z * WET_SIDE, WET_PITCH, WET_PITCH};
}

/** The table over a block, as karst_table_corners() gives it. Past the terrain's edge, the edge repeats. */
typedef struct karst_wet_block {
    karst_water_corner corners[WET_SAMPLES]; /**< In packed rows. */
    uint64_t river_cells;                    /**< A bit for each cell, row by row, whose water is a river's. */
    float highest;                           /**< Of its levels. */
} karst_wet_block;

typedef enum karst_block_water {
    BLOCK_IS_LEVEL,    /**< It is all dry, or all in one still lake. Only `highest` is written. */
    BLOCK_HAS_OUTLINE, /**< One lake covers a part of it, so each cell has the lake of its record. Likewise. */
    BLOCK_VARIES       /**< A river, the flood or more than one lake reaches it. */
} karst_block_water;

typedef karst_block_water karst_table_block_fn(const karst_water_network *network, int32_t x, int32_t z,
                                               karst_wet_block *block);
KARST_DECLARE_KERNEL(karst_table_block);

#endif
