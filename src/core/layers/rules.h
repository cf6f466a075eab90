/** Splat rules, checked and made ready to evaluate. */
#ifndef KARST_CORE_LAYERS_RULES_H
#define KARST_CORE_LAYERS_RULES_H

#include "core/base/arena.h"
#include "core/base/kernel.h"
#include "karst/terrain.h"

/** What a band can test, at the centre of a cell. */
typedef enum karst_measure {
    MEASURE_HEIGHT,
    MEASURE_SLOPE,
    MEASURE_ASPECT,
    MEASURE_CURVATURE,
    MEASURE_FLOW,
    MEASURE_SEDIMENT,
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
    uint8_t *flow, *sediment; /**< From erosion, a byte a sample; NULL unless a rule needs it. */
} karst_rules;

karst_status karst_rules_compile(karst_rules *rules, const karst_terrain_desc *desc, karst_arena *arena,
                                 karst_error *error);

/** Sets the reserved weights of a region of cells from the rules. A cell reads samples up to one beyond its corners. */
void karst_rules_apply(karst_terrain *terrain, karst_region cells);

/** The same, for up to RULE_SPAN columns of one tile. */
enum { RULE_SPAN = 128 };
typedef void karst_rules_weigh_fn(karst_terrain *terrain, karst_region cells);
KARST_DECLARE_KERNEL(karst_rules_weigh);

#endif
