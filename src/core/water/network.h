/**
 * All of a terrain's lakes and rivers, and an index of what reaches each cell of the drainage grid.
 *
 * It is a water table: it gives a level at a place, and knows nothing of the ground. Water stands where the ground is
 * lower. So it is the same whatever tiles are in memory. The carving stage sees to it that the ground is above the
 * table wherever the table ends. Where edits and caves undo that, the network's flood corrects it (see flood.h).
 *
 * A network never changes. One with other rivers by hand, or with another flood, is a new one.
 */
#ifndef KARST_CORE_WATER_NETWORK_H
#define KARST_CORE_WATER_NETWORK_H

#include "core/base/host.h"
#include "core/base/kernel.h"
#include "core/surface/lattice.h"
#include "core/water/flood.h"
#include "karst/brush.h"

enum {
    WATER_VERSION = 3, /**< Part of the hash of a terrain with water. Raise it with any change to the results. */
    MOST_DRAINED_SAMPLES = 4097 /**< A side of the drainage grid. */
};

/** A point on a river's middle line. The segment from it runs downstream to the next node. Lengths are local metres. */
typedef struct karst_river_node {
    karst_vec2 at;
    float level;
    float slope;      /**< Of the surface. */
    float reach;      /**< To the crest of the bank, where the water table ends. */
    float speed;      /**< Metres a second. */
    float half_width; /**< To the water's edge. */
    float depth;
    float bank;      /**< How far past the crest the ground is shaped. */
    float per_metre; /**< One over the segment's length; 0 on a river's last node. */
} karst_river_node;

typedef struct karst_river {
    uint32_t first, count; /**< Its nodes. */
    karst_brush_id brush;  /**< 0 for one from the drainage, or whose brush has been baked. */
    bool is_late; /**< Its brush is not one that the terrain was created with, so it is carved after them all. */
} karst_river;

/** Some cells in a row of the drainage grid that one lake reaches. */
typedef struct karst_lake_span {
    int32_t x, z, count;
    float level;
} karst_lake_span;

/** What a network is made from. Start from all zeros. */
typedef struct karst_water_parts {
    int32_t level; /**< Of the drainage grid, among the terrain's. */
    double sea_level;
    karst_river_node *nodes;
    karst_river *rivers;
    karst_lake_span *spans; /**< By row, and then by column. */
    size_t node_count, river_count, span_count;
    size_t node_capacity, river_capacity, span_capacity;
    /** For each sample of the drainage grid, shore_code() of the way to the nearest water. NULL where none was asked.
     */
    int8_t *shores;
} karst_water_parts;

enum { WATER_BLOCK_SHIFT = 3, WATER_BLOCK_MASK = 7, WATER_BLOCK_CELLS = 64, RIVER_RUN = 16 };
#define WATER_BLOCK_IS_UNIFORM 0x80000000U

/** A record in the index: what reaches a cell. */
enum { RECORD_LAKE_LEVEL, RECORD_HIGHEST, RECORD_COUNT, RECORD_SEGMENTS };

typedef struct karst_water_network {
    karst_water_parts parts;
    karst_lattice samples; /**< Of the drainage grid. */
    int32_t block_columns;
    /** For each block of cells: the one record of them all, with the flag above, or else the place of its `cells`. */
    uint32_t *blocks;
    uint32_t *cells;   /**< Each is the place of a record. */
    uint32_t *records; /**< The first is that of a cell that nothing reaches. */
    karst_area *runs;  /**< What the segments from each RIVER_RUN nodes can shape. */
    size_t bytes;
    struct karst_water_network *owner; /**< Of all the memory above, if that is another network. */
    karst_flood flood;
    size_t references;
} karst_water_network;

/** Takes over the parts' memory, also when it fails. The network has one reference; NULL when memory runs out. */
karst_water_network *karst_water_network_make(karst_water_parts *parts, const karst_terrain_info *info,
                                              const karst_host *host);

/** The same table with a copy of a flood, which has room for `more` squares. NULL when memory runs out. */
karst_water_network *karst_water_with_flood(karst_water_network *network, const karst_flood *flood, size_t more,
                                            const karst_host *host);

static inline void water_parts_release(karst_water_parts *parts, const karst_host *host) {
    karst_release(host, parts->nodes);
    karst_release(host, parts->rivers);
    karst_release(host, parts->spans);
    karst_release(host, parts->shores);
    *parts = (karst_water_parts){0};
}

/** References are counted on one thread. Both allow NULL. */
static inline karst_water_network *water_retain(karst_water_network *network) {
    if (network) {
        network->references++;
    }
    return network;
}

void karst_water_release(karst_water_network *network, const karst_host *host);

/** Leaves out what it shares with `other`. Either may be NULL. */
static inline size_t water_memory(const karst_water_network *network, const karst_water_network *other) {
    if (!network || network == other) {
        return 0;
    }
    const size_t table = network->bytes + (network->parts.shores ? region_area(network->samples.grid) : 0);
    return (other && other->blocks == network->blocks ? 0 : table) + network->flood.bytes +
           map_memory(&network->flood.squares);
}

static inline bool water_has_flood(const karst_water_network *network) {
    return network && network->flood.squares.count > 0;
}

#define FASTEST_FLOW 6.0 /**< Metres a second. */

/** Metres a second, by Manning's formula for a stony bed. */
static inline double manning_speed(double depth, double slope) {
    const double roughness = 0.05;
    return karst_pow(depth, 2.0 / 3) * sqrt(slope) / roughness;
}

/** Makes room for a new river of `count` nodes, and returns them. NULL when memory runs out. */
karst_river_node *karst_water_add_river(karst_water_parts *parts, size_t count, const karst_host *host);

/** Works out the slopes, speeds and lengths of a river whose places and levels are final. */
void karst_river_measure(karst_river_node *nodes, size_t count);

/** The bank's crest is this wide to each side, so that it holds all four corners of any cell that the table ends in. */
static inline double crest_margin(karst_vec2 step) {
    return 1.05 * sqrt(step.x * step.x + step.z * step.z);
}

/** A narrower river would have no sample in its bed. */
static inline double least_half_width(karst_vec2 step) {
    return 1.25 * max_double(step.x, step.z);
}

static inline float river_reach(double half_width, karst_vec2 step) {
    return (float)(1.15 * half_width + 1.25 * crest_margin(step));
}

/** Metres of bank that a cut or a fill of this height needs. */
static inline float river_bank(double half_width, double height) {
    return (float)(2 + half_width + min_double(1.2 * fabs(height), 60));
}

#define FORD_RAMP 60.0 /**< Metres, at the most, over which a road goes down into a river. */

/** How far from a segment the ground is shaped. */
static inline double carving_reach(const karst_river_node *node, karst_vec2 step, double least_bank) {
    return max_float(node->reach, node[1].reach) + crest_margin(step) +
           max_double(max_float(node->bank, node[1].bank), least_bank);
}

/** Both take a cell of the drainage grid. The first gives the entry of `blocks` that covers it. */
static inline uint32_t water_block(const karst_water_network *network, int32_t x, int32_t z) {
    return network->blocks[(z >> WATER_BLOCK_SHIFT) * network->block_columns + (x >> WATER_BLOCK_SHIFT)];
}

static inline const uint32_t *water_record(const karst_water_network *network, int32_t x, int32_t z) {
    const uint32_t block = water_block(network, x, z);
    const uint32_t within = (uint32_t)((z & WATER_BLOCK_MASK) << WATER_BLOCK_SHIFT | (x & WATER_BLOCK_MASK));
    return network->records +
           (block & WATER_BLOCK_IS_UNIFORM ? block & ~WATER_BLOCK_IS_UNIFORM : network->cells[block + within]);
}

static inline float record_float(const uint32_t *word) {
    float value;
    memcpy(&value, word, sizeof value);
    return value;
}

/** -INFINITY where no lake reaches. */
static inline float record_lake_level(const uint32_t *record) {
    return record_float(record + RECORD_LAKE_LEVEL);
}

/** The same over a cell of level 0. */
static inline float cell_lake_level(const karst_water_network *network, int32_t x, int32_t z) {
    return record_lake_level(water_record(network, x >> network->samples.level, z >> network->samples.level));
}

/** Of the lake and all the segments. */
static inline float record_highest_level(const uint32_t *record) {
    return record_float(record + RECORD_HIGHEST);
}

/** The cells of the drainage grid. */
static inline karst_region water_cells(const karst_water_network *network) {
    return (karst_region){0, 0, network->samples.grid.width - 1, network->samples.grid.depth - 1};
}

/** The cells of the drainage grid that an area touches. */
karst_region karst_water_cells_in(const karst_water_network *network, karst_area area);

/** The cells of the drainage grid that have some samples of level 0 in them or on their outlines. */
static inline karst_region water_cells_touching(const karst_water_network *network, karst_region samples) {
    const karst_region cells = region_between(max_int(samples.x - 1, 0), max_int(samples.z - 1, 0),
                                              min_int(samples.x + samples.width, network->samples.finest.width - 1),
                                              min_int(samples.z + samples.depth, network->samples.finest.depth - 1));
    return region_coarsen(cells, network->samples.level);
}

/** What reaches some cells of the drainage grid. A cell that no lake reaches counts as one with a lake at -INFINITY. */
typedef struct karst_water_summary {
    float lowest_lake, highest_lake;
    bool has_rivers;
    bool has_two_lakes; /**< At different levels, of which neither is -INFINITY. */
} karst_water_summary;

karst_water_summary karst_water_summarise(const karst_water_network *network, karst_region cells);

/** False when nothing reaches these cells of the drainage grid. */
bool karst_water_reaches(const karst_water_network *network, karst_region cells);

/** At least as high as the table anywhere over some cells of level 0; -INFINITY where nothing reaches them. */
float karst_water_highest_over(const karst_water_network *network, karst_region cells);

/** Metres from a place to an area, along the axis on which they are further apart; 0 or less within it. */
static inline double gap_to_area(karst_vec2 at, karst_area area) {
    return max_double(max_double(area.west - at.x, at.x - area.east), max_double(area.south - at.z, at.z - area.north));
}

/** The point of a segment that is nearest to some place. */
typedef struct segment_point {
    double along;     /**< From 0 at its node to 1 at the next. */
    double distance2; /**< Squared metres from the place. */
} segment_point;

KARST_ALWAYS_INLINE segment_point segment_nearest(const karst_river_node *node, karst_vec2 place) {
    const karst_vec2 span = {node[1].at.x - node->at.x, node[1].at.z - node->at.z};
    const karst_vec2 offset = {place.x - node->at.x, place.z - node->at.z};
    const double per_metre = node->per_metre;
    const double along = clamp_double((offset.x * span.x + offset.z * span.z) * (per_metre * per_metre), 0, 1);
    const karst_vec2 aside = {offset.x - along * span.x, offset.z - along * span.z};
    return (segment_point){along, aside.x * aside.x + aside.z * aside.z};
}

/** A segment's share in the level at a place, which fades to nothing at its reach. So the table has no steps. */
KARST_ALWAYS_INLINE double segment_weight(const karst_river_node *node, segment_point at) {
    const double reach = mix(node->reach, node[1].reach, at.along);
    const double inside = max_double(1 - at.distance2 / (reach * reach), 0);
    return inside * inside;
}

static inline karst_area segment_bounds(const karst_river_node *node, double margin) {
    return area_union(area_around(node->at, margin, margin), area_around(node[1].at, margin, margin));
}

/** From fractional samples of level 0, which lie on the terrain, to local metres and to the record there. */
static inline karst_vec2 water_place(const karst_water_network *network, karst_vec2 grid) {
    const karst_lattice *samples = &network->samples;
    return (karst_vec2){samples->first.x + grid.x * samples->step.x, samples->first.z + grid.z * samples->step.z};
}

static inline const uint32_t *water_record_at(const karst_water_network *network, karst_vec2 grid) {
    const karst_lattice *samples = &network->samples;
    return water_record(network, min_int((int32_t)grid.x >> samples->level, samples->grid.width - 2),
                        min_int((int32_t)grid.z >> samples->level, samples->grid.depth - 2));
}

#endif
