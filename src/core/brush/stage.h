/**
 * The brush stage, over one rectangle of one channel. It is first planned, which finds the brushes that reach it. The
 * plan keeps them alive, so any thread may then run it while the terrain's brushes change.
 */
#ifndef KARST_CORE_BRUSH_STAGE_H
#define KARST_CORE_BRUSH_STAGE_H

#include "core/brush/set.h"
#include "core/surface/weights.h"

/** A brush, and where its result is needed. */
typedef struct karst_brush_step {
    karst_brush *brush;
    karst_region region;
} karst_brush_step;

/** Start from `{.channel, .lattice, .region}`. */
typedef struct karst_brush_plan {
    karst_channel channel;
    karst_lattice lattice;
    karst_region region;     /**< Where the result is wanted. */
    karst_region window;     /**< The ground that it reads: wider than `region` only where brushes smooth. */
    karst_brush_step *steps; /**< The last to apply comes first. */
    size_t step_count, step_capacity;
    bool smooths;
} karst_brush_plan;

/** Plans the first `count` brushes of a set. False when memory runs out; release the plan either way. */
bool karst_brush_plan_make(karst_brush_plan *plan, const karst_brush_set *set, size_t count, const karst_host *host);
void karst_brush_plan_release(karst_brush_plan *plan, karst_brush_context *context);

/**
 * Applies the brushes to packed rows over the window: heights, overlays (see layers/overlay.h) or hole bytes. The
 * result is right within `region`. False when memory runs out.
 */
bool karst_brush_plan_run(const karst_brush_plan *plan, const karst_weights *layout, const karst_host *host,
                          void *values);

#endif
