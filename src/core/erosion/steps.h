/** The steps of erosion that work on a whole level at once. Hollows are found by flooding the level from its outlets
 * (Barnes and others, 2014). */
#ifndef KARST_CORE_EROSION_STEPS_H
#define KARST_CORE_EROSION_STEPS_H

#include "core/erosion/level.h"
#include "karst/noise.h"

typedef struct river_plan {
    float base;    /**< Metres. Samples below it are outlets, as are those on the edge. */
    float filling; /**< The share of a hollow's depth that is filled; the rest is breached. */
    float power;   /**< How fast rivers near their graded profile. */
    float grade;   /**< The slope of that profile where a river starts. */
    float area;    /**< How many samples must drain through one to start a river. */
} river_plan;

/** Opens every hollow, and cuts the large rivers along their whole length. False when memory runs out. */
bool karst_cut_rivers(erosion_level *level, river_plan plan, const karst_host *host);

/** Fills every hollow with sediment, so that each sample has a way down to an outlet. False as above. */
bool karst_fill_hollows(erosion_level *level, float base, const karst_host *host);

/* The whole course of each large river, which the step-by-step flow loses wherever it has met a hollow. */

/**
 * Raises `area` along every river that drains `least` samples or more, down to the edge or to `base`. The level must
 * have no hollows. False when memory runs out.
 */
bool karst_trace_courses(erosion_level *level, float base, float least, karst_workers *workers);

/* Keeping erosion off the hollows that are to be lakes. */

/**
 * Gives a level its `allowed_change`, from the metres to the nearest lake at each sample of `grid`, which are below 0
 * in one. False when memory runs out.
 */
bool karst_level_protect_lakes(erosion_level *level, karst_grid grid, const float *lake_distances,
                               const karst_host *host);

/** Brings the heights back to within `allowed_change` of the source, if the level has any. */
void karst_level_limit_change(erosion_level *level);

/* Level beds of hard and soft rock, which weather into cliffs and benches. */

/** Reshapes the heights above `base`. What was higher stays higher, so water keeps its course. */
void karst_expose_strata(erosion_level *level, double thickness, float base, uint32_t seed, karst_workers *workers);

#endif
