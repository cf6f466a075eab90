/** Where on a bilinear patch a moving capsule can touch it. Nothing here knows of terrain. */
#ifndef KARST_CORE_QUERY_SADDLE_H
#define KARST_CORE_QUERY_SADDLE_H

#include "core/query/contact.h"

/** The surface of a patch, which goes on past its edges, as it is seen from one of its points. */
typedef struct karst_saddle {
    karst_vec3 point, normal;
    double bend;   /**< It leaves its tangent plane by at most half of this, times the squared metres on the map. */
    bool is_touch; /**< The mover is likely to touch it at `point`. */
} karst_saddle;

/**
 * Picks the point that the mover touches first, or else the one that it comes nearest to, roughly. The corners are the
 * south-west, south-east, north-west and north-east ones.
 */
karst_saddle karst_saddle_near(const karst_mover *mover, const karst_vec3 corners[4], double reach);

/** A rectangle on the map. It is empty when `low.x` is above `high.x`. */
typedef struct karst_touch_bounds {
    karst_vec2 low, high;
} karst_touch_bounds;

/**
 * Bounds all that the mover touches within `reach`, of anything that is at most `stray` metres above the surface. The
 * bounds hold for any point of view, and are close for a good one. They may be infinite, or NaN, which tells nothing.
 */
karst_touch_bounds karst_saddle_bound(const karst_mover *mover, const karst_saddle *saddle, double stray, double reach);

#endif
