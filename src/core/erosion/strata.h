/** Level beds of hard and soft rock, which weather into cliffs and benches. */
#ifndef KARST_CORE_EROSION_STRATA_H
#define KARST_CORE_EROSION_STRATA_H

#include "core/erosion/level.h"

/** Reshapes the heights above `base`. What was higher stays higher, so water keeps its course. */
void karst_expose_strata(erosion_level *level, double thickness, float base, uint32_t seed, karst_workers *workers);

#endif
