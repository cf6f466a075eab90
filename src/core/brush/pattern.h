/** The noise of brushes. Its bits are part of the document format. */
#ifndef KARST_CORE_BRUSH_PATTERN_H
#define KARST_CORE_BRUSH_PATTERN_H

#include "core/brush/shape.h"

/** From -1 to 1, at a point in local metres. */
double karst_pattern_at(const karst_shape *shape, karst_brush_pattern type, karst_vec2 point);

#endif
