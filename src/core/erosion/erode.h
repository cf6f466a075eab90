/** Erosion's settings: their defaults and their checks. */
#ifndef KARST_CORE_EROSION_ERODE_H
#define KARST_CORE_EROSION_ERODE_H

#include "karst/terrain.h"

/** Copies and checks the caller's description. */
karst_status karst_erosion_read(karst_erosion_desc *erosion, const karst_erosion_desc *given, karst_error *error);

/** Refuses a rule that reads flow or sediment on a terrain that has no erosion. */
karst_status karst_erosion_check_rule(const karst_terrain_desc *terrain, const karst_rule_desc *rule, uint32_t index,
                                      karst_error *error);

/** Refuses ground that is too large, or whose samples are too close, to erode. */
karst_status karst_erosion_check_spacing(karst_grid grid, karst_error *error);

#endif
