/** Keeping erosion off the hollows that are to be lakes. */
#ifndef KARST_CORE_EROSION_SPARE_H
#define KARST_CORE_EROSION_SPARE_H

#include "core/erosion/level.h"
#include "karst/noise.h"

/**
 * Gives a level its `leeway`, from the metres to the nearest lake at each sample of `grid`, which are below 0 in one.
 * False when memory runs out.
 */
bool karst_level_spare(erosion_level *level, karst_grid grid, const float *lake_distances, const karst_host *host);

/** Brings the heights back to within their leeway of the source, if the level has any. */
void karst_level_restrain(erosion_level *level);

#endif
