/**
 * The cross-sections of rivers at samples of the ground: where each sample lies against the water's edge, the bed and
 * the banks. A sample's section depends on its place alone, so it is the same in any patch at any level.
 */
#ifndef KARST_CORE_WATER_SECTIONS_H
#define KARST_CORE_WATER_SECTIONS_H

#include "core/water/network.h"

#define BANK_SLOPE 0.6 /**< Rise over run, of what is cut and of what is filled. */
#define FREEBOARD 0.12 /**< Metres from still water up to the crest of its bank. */

/** Kernels take the samples of a square of 8 x 8 together, 16 in each turn of their loops. */
enum { GROUP_SHIFT = 3, GROUP_SIZE = 64, GROUP_LANES = 16 };

/** Some samples of such a square, row by row. Up to a multiple of GROUP_LANES, the last repeats. */
typedef struct karst_sample_group {
    int32_t count;
    karst_area area;                    /**< Holds them. */
    float x[GROUP_SIZE], z[GROUP_SIZE]; /**< Their indices at level 0. */
    uint16_t places[GROUP_SIZE];        /**< Where each lies in the packed rows of the part. */
} karst_sample_group;

/**
 * Lists the samples of a square within a part of at most 32 x 32. With `wanted`, which is packed rows over the part,
 * it lists only those where that is above 0. False when there are none.
 */
bool karst_group_samples(karst_sample_group *group, const karst_lattice *lattice, karst_region part,
                         karst_region square, const float *wanted);

/** A place along one axis, in two floats, so that offsets from it are precise however large the terrain is. */
typedef struct karst_grid_anchor {
    float index; /**< A whole number of samples of level 0. */
    float metres;
} karst_grid_anchor;

/** `metres` is from the lattice's first sample. */
static inline karst_grid_anchor anchor_at(double metres, double step) {
    const float index = (float)(int32_t)clamp_double(metres / step, -1e9, 1e9);
    return (karst_grid_anchor){index, (float)(metres - index * step)};
}

/** Metres from an anchor to the sample with this index. */
KARST_ALWAYS_INLINE float anchor_offset(karst_grid_anchor anchor, float index, float step) {
    return (index - anchor.index) * step - anchor.metres;
}

KARST_ALWAYS_INLINE float smooth_step_float(float t) {
    const float u = min_float(max_float(t, 0), 1);
    return u * u * (3 - 2 * u);
}

/** Which rivers to take, by when they came. The flags can be combined. */
typedef enum karst_river_choice { ORIGINAL_RIVERS = 1, LATE_RIVERS = 2, ALL_RIVERS = 3 } karst_river_choice;

/** Segments in the network's order. Start from `{.network, .least_bank}`. */
typedef struct karst_segment_list {
    const karst_water_network *network;
    double least_bank; /**< Metres past their crests that they shape at the least, up to FORD_RAMP. */
    uint32_t *items;
    size_t count, capacity;
} karst_segment_list;

/** Lists the segments that can shape some of an area. False when memory runs out; release the items either way. */
bool karst_list_segments(karst_segment_list *list, karst_river_choice rivers, karst_area area, const karst_host *host);

/** The same from those of a wider list, which has the same `least_bank`. */
bool karst_narrow_segments(karst_segment_list *list, const karst_segment_list *wider, karst_area area,
                           const karst_host *host);

/** How far from a segment to look for samples. It allows for the rounding of floats. */
static inline double listed_reach(const karst_segment_list *list, const karst_river_node *node) {
    return 1.001 * carving_reach(node, list->network->samples.step, list->least_bank);
}

/** What the segments around each sample of a group make of it. Lengths are metres. */
typedef struct karst_sections {
    float hold[GROUP_SIZE]; /**< From 1 near the water to 0 where the ground is left alone, and the rest is not set. */
    float base[GROUP_SIZE]; /**< A level near the river's. The levels below are measured from it, for precision. */
    float weight[GROUP_SIZE], level[GROUP_SIZE];             /**< Sums, as the water table has them. */
    float outer_weight[GROUP_SIZE], outer_level[GROUP_SIZE]; /**< The same, for samples past the table's end. */
    float crest[GROUP_SIZE];      /**< The highest level that must be held here, which may be another river's. */
    float edge[GROUP_SIZE];       /**< Outside the water's edge; below 0 within it. */
    float past_crest[GROUP_SIZE]; /**< Outside the bank's crest; below 0 on it and within it. */
    float bed[GROUP_SIZE];        /**< Above the level, so at most 0. */
    float freeboard[GROUP_SIZE];
    float slope[GROUP_SIZE]; /**< Of the steepest segment. */
} karst_sections;

/** False, with nothing written, when no segment is near the group. */
typedef bool karst_read_sections_fn(const karst_segment_list *segments, const karst_sample_group *group,
                                    karst_sections *sections);
KARST_DECLARE_KERNEL(karst_read_sections);

/** The water's level at a sample whose `hold` is above 0. */
static inline double section_level(const karst_sections *all, int32_t i) {
    return all->base[i] +
           (all->weight[i] > 0 ? all->level[i] / all->weight[i] : all->outer_level[i] / all->outer_weight[i]);
}

/** The most that a bank may be above the level. It steepens away from the water, so that a gorge stays narrow. */
static inline double bank_height(double edge) {
    return edge * (BANK_SLOPE + 0.08 * edge);
}

/**
 * The least that the ground may be above the level: no pool deeper than twice the bed, and then a bank that holds.
 * `margin` is crest_margin().
 */
static inline double section_floor(const karst_sections *all, int32_t i, double level, double margin) {
    if (all->edge[i] < 0) {
        return 2 * all->bed[i];
    }
    const double outward = all->edge[i] / margin;
    const double own = all->freeboard[i] * min_double(outward, 1);
    const double others = (all->base[i] - level + all->crest[i] + FREEBOARD) * min_double(4 * outward, 1);
    return max_double(own, others) - (BANK_SLOPE + 2 * all->slope[i]) * max_float(all->past_crest[i], 0);
}

#endif
