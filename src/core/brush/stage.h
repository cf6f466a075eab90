/**
 * The brush stage: a pure function of the ground, the brushes and a rectangle, which any thread may call. It reads the
 * ground over the rectangle, and further only by the blurs of the smoothing brushes that reach it.
 */
#ifndef KARST_CORE_BRUSH_STAGE_H
#define KARST_CORE_BRUSH_STAGE_H

#include "core/brush/brush.h"
#include "core/layers/weights.h"

/** Brushes in the order in which they apply, with their bounds side by side for a quick search. */
typedef struct karst_brush_stage {
    const karst_easel *easel;
    const karst_weights *layout; /**< For its layers and the form of its texels. */
    karst_channel channel;
    size_t count;
    karst_brush *const *brushes;
    const karst_region *bounds;
} karst_brush_stage;

/** Writes packed rows of floats, of coats (see edit/coat.h) or of hole bytes. False when memory runs out. */
bool karst_brush_stage_run(const karst_brush_stage *stage, karst_region region, void *values);

#endif
