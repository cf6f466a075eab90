/** The steps that see a whole level at once, by flooding it from its outlets (Barnes and others, 2014). */
#ifndef KARST_CORE_EROSION_DRAINAGE_H
#define KARST_CORE_EROSION_DRAINAGE_H

#include "core/erosion/level.h"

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

#endif
