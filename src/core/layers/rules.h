/** Splat rules, checked and made ready to evaluate. */
#ifndef KARST_CORE_LAYERS_RULES_H
#define KARST_CORE_LAYERS_RULES_H

#include "core/base/arena.h"
#include "core/base/kernel.h"
#include "core/surface/weights.h"

/** What a band can test, at the centre of a cell. */
typedef enum karst_measure {
    MEASURE_HEIGHT,
    MEASURE_SLOPE,
    MEASURE_ASPECT,
    MEASURE_CURVATURE,
    MEASURE_FLOW,
    MEASURE_SEDIMENT,
    MEASURE_WATER_DEPTH,
    MEASURE_WATER_DISTANCE,
    MEASURE_COUNT
} karst_measure;

typedef struct karst_rule_band {
    karst_measure measure;
    double low, high, feather;
    double noise; /**< How far noise moves the ends, in the measure's units. */
} karst_rule_band;

typedef struct karst_rule {
    uint32_t layer;
    uint32_t band_count;
    karst_rule_band bands[MEASURE_COUNT]; /**< Those with at least one end. */
    double noise_frequency;               /**< Cycles a metre; 0 for no noise. */
    karst_image mask;                     /**< With no pixels when there is none. */
} karst_rule;

typedef struct karst_rules {
    uint32_t count;
    karst_rule *by_layer; /**< In ascending order of layer. */
    bool needs[MEASURE_COUNT];
    uint8_t rock_layer; /**< For walls and roofs: that of the rule whose slope starts steepest, or else the fallback. */
} karst_rules;

static inline bool rules_need_water(const karst_rules *rules) {
    return rules->needs[MEASURE_WATER_DEPTH] || rules->needs[MEASURE_WATER_DISTANCE];
}

/** `has_erosion_maps` is for a bake, which has them without a description of its erosion. */
karst_status karst_rules_compile(karst_rules *rules, const karst_terrain_desc *desc, bool has_erosion_maps,
                                 karst_arena *arena, karst_error *error);

/** Of all that decides what the rules give. */
uint64_t karst_rules_hash(const karst_rules *rules, uint64_t hash);

/** The ground that rules read, and where they write, on the grid of one level. */
typedef struct karst_rule_ground {
    const karst_rules *rules;
    const karst_weights *layout;
    int32_t cells_x, cells_z;
    karst_vec2 spacing; /**< Metres between samples. */
    karst_vec2 extent;  /**< The terrain's size in cells, of which the last may be only a part. */
    bool ignifx_edges;

    karst_region cells;             /**< To weigh. */
    const float *heights;           /**< Packed rows over samples_read_by(cells). Past the edge, the edge repeats. */
    const uint8_t *flow, *sediment; /**< Erosion's maps over the cells' corners, when a rule needs them. */
    const float *shore; /**< When a rule needs it: each cell's depth of water, or less than 0 by the way to some. */
    uint8_t *texels;    /**< The result, in packed rows. */
} karst_rule_ground;

void karst_rules_apply(const karst_rule_ground *ground, const karst_host *host);

/** The same, for up to RULE_SPAN of its columns. */
enum { RULE_SPAN = 128 };
typedef void karst_rules_weigh_fn(const karst_rule_ground *ground, karst_region cells);
KARST_DECLARE_KERNEL(karst_rules_weigh);

#endif
