/**
 * The detail stage. A sample is the landforms at its place, plus a spline through what they leave of the source's
 * samples. So the fine ground passes through those, and each sample is a function of its place and of the source
 * nearby: any window, at any level, has the bits of the whole.
 */
#ifndef KARST_CORE_DETAIL_REFINE_H
#define KARST_CORE_DETAIL_REFINE_H

#include "core/detail/settings.h"

/** Writes samples of the source's own grid, row by row with no gaps. */
typedef karst_status karst_coarse_reader(const void *user, karst_region samples, float *heights, karst_error *error);

/** Writes `samples` of a level that is finer than the source. Any thread may call it. */
karst_status karst_detail_refine(const karst_detail *detail, karst_coarse_reader *read, const void *user, int32_t level,
                                 karst_region samples, float *heights, const karst_host *host, karst_error *error);

#endif
