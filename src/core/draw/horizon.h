/**
 * The horizon around the eye, for leaving out what nearer ground hides (after Lloyd and Egbert, "Horizon Occlusion
 * Culling for Real-time Rendering of Hierarchical Terrains", 2002).
 *
 * The compass is divided into sectors. Each keeps the steepest slope up to which every ray in it is stopped by ground.
 * Ground is added from near to far, and only ever understated, so nothing that could be seen is left out.
 */
#ifndef KARST_CORE_DRAW_HORIZON_H
#define KARST_CORE_DRAW_HORIZON_H

#include "core/draw/viewpoint.h"

enum { HORIZON_SECTORS = 2048, HORIZON_RINGS = 40 };

typedef struct karst_horizon {
    const karst_viewpoint *viewpoint;
    float slopes[HORIZON_SECTORS];               /**< Of all the ground added so far. */
    float rings[HORIZON_RINGS][HORIZON_SECTORS]; /**< Of the ground within each of a series of distances. */
    bool pierced[HORIZON_SECTORS]; /**< Rays may have gone under the ground here, so no more of it can be trusted. */
    int32_t ring_count;            /**< Those that any ground has reached. The others are not filled in. */
    bool finished;
} karst_horizon;

/** Starts with no ground. The viewpoint is borrowed. Without its `horizon_culling`, nothing is ever hidden. */
void karst_horizon_begin(karst_horizon *horizon, const karst_viewpoint *viewpoint);

/** Adds a grid of `side` by `side` blocks over a box's plan. `lows` has rows of `pitch` local heights. */
void karst_horizon_add_ground(karst_horizon *horizon, karst_box box, const float *lows, int side, int pitch);

/** Adds a hole or a cave's mouth, before the ground around it. */
void karst_horizon_add_opening(karst_horizon *horizon, karst_box box);

void karst_horizon_finish(karst_horizon *horizon);

/** Until the horizon is finished, the box must lie behind all the ground that was added. Then it may lie anywhere. */
bool karst_horizon_hides(const karst_horizon *horizon, karst_box box);

typedef enum karst_visibility { OUT_OF_SIGHT, CASTS_SHADOW, IN_SIGHT } karst_visibility;

/** Tests a box against the frustum, the horizon and the shadow distance. */
static inline karst_visibility visibility_of(const karst_horizon *horizon, karst_box box) {
    if (karst_viewpoint_sees(horizon->viewpoint, box) && !karst_horizon_hides(horizon, box)) {
        return IN_SIGHT;
    }
    return karst_viewpoint_needs_caster(horizon->viewpoint, box) ? CASTS_SHADOW : OUT_OF_SIGHT;
}

#endif
