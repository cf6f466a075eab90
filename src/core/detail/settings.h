/** How a description's `detail` divides its grid. */
#ifndef KARST_CORE_DETAIL_SETTINGS_H
#define KARST_CORE_DETAIL_SETTINGS_H

#include "karst/terrain.h"

typedef struct karst_detail {
    karst_grid source;
    int32_t halvings; /**< 0 when there is no detail. The terrain's level of this number is the source's grid. */
    uint32_t seed;
    float strength;
} karst_detail;

/** Of a description that has been read with KARST_READ_DESC. A `detail` that is not valid counts as none. */
karst_detail karst_detail_of(const karst_terrain_desc *desc);

static inline karst_grid detail_fine_grid(const karst_detail *detail) {
    const karst_grid source = detail->source;
    return (karst_grid){((source.samples_x - 1) << detail->halvings) + 1,
                        ((source.samples_z - 1) << detail->halvings) + 1, source.width, source.depth};
}

/** The metres between samples along the axis on which they are farther apart. */
static inline double grid_widest_spacing(karst_grid grid) {
    const double x = grid.width / (grid.samples_x - 1), z = grid.depth / (grid.samples_z - 1);
    return x > z ? x : z;
}

/** The most metres by which the fine ground lies from the source's bilinear surface. */
static inline float detail_greatest_leeway(const karst_detail *detail) {
    return detail->halvings > 0 ? 2 * (float)grid_widest_spacing(detail->source) : 0;
}

/** For a description whose own grid is valid. `max_samples` is the most that the fine grid may have a side. */
karst_status karst_detail_check(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error);

/** True, with a warning, when there is a `detail` but the source is that fine already. */
bool karst_detail_is_idle(const karst_terrain_desc *desc, karst_error *warning);

#endif
