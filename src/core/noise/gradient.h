/** Gradient noise and the landforms laid over it. Each height depends on its position alone. */
#ifndef KARST_CORE_NOISE_GRADIENT_H
#define KARST_CORE_NOISE_GRADIENT_H

#include "core/base/kernel.h"
#include "core/base/workers.h"
#include "karst/noise.h"

/** The most samples that the kernel takes at once. */
enum { KARST_GRADIENT_RUN = 256 };

/** Heights at `count` world positions that share a Z. */
typedef void karst_gradient_run_fn(const karst_noise_desc *noise, const double *x, double z, int32_t count,
                                   float *heights);
KARST_DECLARE_KERNEL(karst_gradient_run);

/** Checks the fields that only gradient noise has. Value noise must leave them alone. */
karst_status karst_gradient_check(const karst_noise_desc *noise, karst_grid grid, karst_error *error);

/** karst_noise_heights() for a description that has been checked. */
karst_status karst_gradient_fill(const karst_noise_desc *noise, karst_grid grid, karst_region region, float *heights,
                                 karst_workers *workers, karst_error *error);

#endif
