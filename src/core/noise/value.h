/** ignifx's value noise, to the bit: octaves summed in doubles, then stretched over the range of the whole field. */
#ifndef KARST_CORE_NOISE_VALUE_H
#define KARST_CORE_NOISE_VALUE_H

#include "core/base/kernel.h"
#include "core/base/workers.h"
#include "core/noise/grid.h"

enum { NOISE_MAX_OCTAVES = 16, VALUE_BLOCK_WIDTH = 64 };

/**
 * Sums the octaves over a block of a level, at most VALUE_BLOCK_WIDTH wide, and returns the range of the sums before
 * rounding. Unless `sums` is NULL it gets them, in rows `pitch` apart.
 */
typedef karst_range karst_value_sum_fn(const karst_noise_desc *noise, karst_grid grid, int32_t level,
                                       karst_region block, float *sums, size_t pitch);
KARST_DECLARE_KERNEL(karst_value_sum);

/** Turns sums into metres, after clamping them to `raw`, the range that was measured. No higher sum comes out lower. */
typedef void karst_value_stretch_fn(const karst_noise_desc *noise, karst_range raw, float *heights, size_t count);
KARST_DECLARE_KERNEL(karst_value_stretch);

/** Finds `raw`, the range of the sums over a whole level. Unless `heights` is NULL it gets that level, in metres. */
karst_status karst_value_measure(const karst_noise_desc *noise, karst_grid grid, int32_t level, float *heights,
                                 karst_range *raw, karst_workers *workers, karst_error *error);

/** Writes a region of a level in metres, on the calling thread. */
void karst_value_read(const karst_noise_desc *noise, karst_grid grid, karst_range raw, int32_t level,
                      karst_region samples, float *heights, const karst_host *host);

#endif
