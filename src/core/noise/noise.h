/** Source heights from a karst_noise_desc. */
#ifndef KARST_CORE_NOISE_NOISE_H
#define KARST_CORE_NOISE_NOISE_H

#include "core/base/workers.h"
#include "core/noise/grid.h"

/** Copies and checks the caller's description. */
karst_status karst_noise_read(karst_noise_desc *noise, const karst_noise_desc *given, karst_grid grid,
                              karst_error *error);

/** Writes every sample of the grid, row by row from the south. */
karst_status karst_noise_fill(const karst_noise_desc *noise, const karst_terrain_info *grid, float *heights,
                              karst_workers *workers, karst_error *error);

#endif
