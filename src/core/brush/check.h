/** What is wrong with a brush, or looks like a mistake. Pointers count from the brush, as "/path/2". */
#ifndef KARST_CORE_BRUSH_CHECK_H
#define KARST_CORE_BRUSH_CHECK_H

#include "core/brush/shape.h"

#define KARST_CODE_IDLE_BRUSH "KST-0701"
#define KARST_MAX_TILT 85 /**< Degrees of tilt or banking. */
#define KARST_LEAST_WAVELENGTH 0.01

karst_status karst_brush_check(const karst_brush_desc *desc, uint32_t layer_count, karst_error *error);

karst_status karst_tags_check(const char *const *tags, uint32_t count, karst_error *error);

/** Whether a brush acts on a terrain with these tags. */
bool karst_brush_matches(const karst_brush_desc *desc, const char *const *tags, uint32_t count);

/** Fills in a warning when the brush can do nothing to a terrain of this size. */
bool karst_brush_is_idle(const karst_shape *shape, double width, double depth, karst_error *warning);

/** Puts "/brushes/INDEX" before the pointer. NULL is allowed. */
void karst_brush_blame(karst_error *error, uint32_t index);

#endif
