/** Gradient noise and the landforms laid over it. Each height depends on its position alone. */
#ifndef KARST_CORE_NOISE_GRADIENT_H
#define KARST_CORE_NOISE_GRADIENT_H

#include "core/base/kernel.h"
#include "core/base/workers.h"
#include "karst/noise.h"

/** The most samples that the kernel takes at once. */
enum { KARST_GRADIENT_RUN = 256 };

/** World positions. */
typedef struct gradient_points {
    int32_t count;
    double x[KARST_GRADIENT_RUN], z[KARST_GRADIENT_RUN];
} gradient_points;

/** Writes a height for each point. */
typedef void karst_gradient_run_fn(const karst_noise_desc *noise, const gradient_points *at, float *heights);
KARST_DECLARE_KERNEL(karst_gradient_run);

/** Checks the fields that only gradient noise has. Value noise must leave them alone. */
karst_status karst_gradient_check(const karst_noise_desc *noise, karst_grid grid, karst_error *error);

/** Writes a region of a level in metres, on the calling thread. At level 0 the region may reach past the grid. */
void karst_gradient_read(const karst_noise_desc *noise, karst_grid grid, int32_t level, karst_region samples,
                         float *heights, const karst_host *host);

/** A height that the noise exceeds nowhere. */
double karst_gradient_ceiling(const karst_noise_desc *noise);

/** karst_noise_heights() for a description that has been checked. */
karst_status karst_gradient_fill(const karst_noise_desc *noise, karst_grid grid, karst_region region, float *heights,
                                 karst_workers *workers, karst_error *error);

#endif
