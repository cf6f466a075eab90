/** Erosion from start to finish, with no checks and no cache. */
#ifndef KARST_CORE_EROSION_SIMULATE_H
#define KARST_CORE_EROSION_SIMULATE_H

#include "core/erosion/eroded.h"
#include "karst/erosion.h"

/** Part of every cache key and hash. Raise it with any change to the results, or to how they are stored. */
enum { KARST_EROSION_VERSION = 5 };

/**
 * Erodes `source`, which holds every sample of `grid`, which may be coarser than the terrain. `result` starts zeroed
 * but for its `terrain`, and needs releasing even on failure. `lake_distances` is NULL, or as
 * karst_level_protect_lakes() takes them.
 */
karst_status karst_simulate_erosion(const karst_erosion_desc *erosion, karst_grid grid, const float *source,
                                    const float *lake_distances, karst_eroded *result, const karst_host *host,
                                    karst_error *error);

#endif
