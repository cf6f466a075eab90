/** Erosion from start to finish, with no checks and no cache. */
#ifndef KARST_CORE_EROSION_SIMULATE_H
#define KARST_CORE_EROSION_SIMULATE_H

#include "karst/erosion.h"

/** Part of every cache key. Raise it with any change to the results. */
enum { KARST_EROSION_VERSION = 4 };

/** One value a sample in each. */
typedef struct eroded_ground {
    float *heights;
    uint8_t *flow, *sediment;
} eroded_ground;

karst_status karst_simulate_erosion(const karst_erosion_desc *erosion, karst_grid grid, const float *source,
                                    eroded_ground result, const karst_host *host, karst_error *error);

#endif
