/** The whole course of each large river, which the step-by-step flow loses wherever it has met a hollow. */
#ifndef KARST_CORE_EROSION_COURSES_H
#define KARST_CORE_EROSION_COURSES_H

#include "core/erosion/level.h"

/**
 * Raises `area` along every river that drains `least` samples or more, down to the edge or to `base`. The level must
 * have no hollows. False when memory runs out.
 */
bool karst_trace_courses(erosion_level *level, float base, float least, karst_workers *workers);

#endif
