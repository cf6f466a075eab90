/** Erosion's work on one row of a level. Each reads neighbours only in planes that it does not write. */
#ifndef KARST_CORE_EROSION_KERNELS_H
#define KARST_CORE_EROSION_KERNELS_H

#include "core/base/kernel.h"
#include "core/erosion/level.h"

/** One step of time. Rates are in cells a step on a slope of 1. */
typedef struct wear_rates {
    const erosion_level *level;
    float incision;   /**< The rate in a large stream. */
    float retreat;    /**< The rate everywhere, which sharpens crests and widens valleys. */
    float grade;      /**< The slope below which a rill stops cutting. Larger streams cut to less. */
    float deposition; /**< The share of its load that a stream drops on each sample's worth of its area. */
    float crumbling;  /**< The share of a slope's excess over `talus` that slides. */
    float talus;      /**< As a tangent. */
    float base;       /**< Metres. */
} wear_rates;

/** Cuts, deposits and crumbles from `height` into `next`, and works out the shares that flow on. */
typedef void karst_wear_row_fn(const void *wear_rates, int32_t row);
KARST_DECLARE_KERNEL(karst_wear_row);

/** Gathers those shares into `area` and `load`, which carries the water one sample further. */
typedef void karst_gather_row_fn(const void *wear_rates, int32_t row);
KARST_DECLARE_KERNEL(karst_gather_row);

/** The unevenness of the rock, at the size of one level's cells. */
typedef struct bedrock {
    const erosion_level *level;
    uint32_t seed;
    float base;               /**< Metres. The sea's floor is not roughened. */
    float shore;              /**< Metres above `base` that land keeps, so that none of it turns into sea. */
    float bumps;              /**< In cells on a slope of 1. They give streams somewhere to start. */
    float crags;              /**< Likewise, in the hard districts. */
    float crests;             /**< The share of its height above its neighbours that a crest gains. */
    float patches, districts; /**< How much softness varies between samples, and between hillsides. */
} bedrock;

/** Roughens `height` into `next`, and sets `softness`. */
typedef void karst_roughen_row_fn(const void *bedrock, int32_t row);
KARST_DECLARE_KERNEL(karst_roughen_row);

#endif
