#include "core/draw/horizon.h"

#include "core/base/maths.h"

#include <string.h>

/** In sectors. It covers the rounding of a bearing. */
#define BEARING_SLACK 0.01F

/** A rectangle of the plan as the eye sees it. */
typedef struct footprint {
    float first, last;       /**< Bearings in sectors. `last` is the greater, and may pass the number of sectors. */
    float nearest, farthest; /**< World metres. Where `nearest` is 0 the eye is over it, and there are no bearings. */
} footprint;

/** It grows with the angle from east to north, which is all that matters, and needs no arctangent. */
static float bearing_of(float x, float z) {
    const float share = z / (fabsf(x) + fabsf(z));
    return (x < 0 ? 2 - share : z < 0 ? 4 + share : share) * (HORIZON_SECTORS / 4.0F);
}

/** From world metres about the eye. */
static footprint footprint_between(float west, float south, float east, float north) {
    const float near_x = max_float(max_float(west, -east), 0), near_z = max_float(max_float(south, -north), 0);
    const float far_x = max_float(-west, east), far_z = max_float(-south, north);
    footprint seen = {.nearest = sqrtf(near_x * near_x + near_z * near_z),
                      .farthest = sqrtf(far_x * far_x + far_z * far_z)};
    if (seen.nearest > 0) {
        // The two corners on its outline follow from the side of it that the eye is on.
        const bool eastward = west > 0, westward = east<0, northward = south> 0, southward = north < 0;
        seen.first = bearing_of(northward || (westward && !southward) ? east : west,
                                westward || (southward && !eastward) ? north : south);
        seen.last = bearing_of(southward || (westward && !northward) ? east : west,
                               eastward || (southward && !westward) ? north : south);
        seen.last += seen.last < seen.first - HORIZON_SECTORS / 4.0F ? HORIZON_SECTORS : 0;
    }
    return seen;
}

static footprint footprint_of(const karst_viewpoint *viewpoint, karst_box box) {
    const karst_vec3 eye = viewpoint->eye, metres = viewpoint->metres;
    const double margin = viewpoint->margin;
    return footprint_between(
        (float)((box.min.x - eye.x) * metres.x - margin), (float)((box.min.z - eye.z) * metres.z - margin),
        (float)((box.max.x - eye.x) * metres.x + margin), (float)((box.max.z - eye.z) * metres.z + margin));
}

/** Ring n has the ground within the distances of rings up to n. There are four to each doubling, from 16 m. */
static int32_t ring_at(float metres) {
    uint32_t bits;
    memcpy(&bits, &metres, sizeof bits);
    return (int32_t)(bits >> 21) - 4 * (127 + 4);
}

/** The first and the last sector that a footprint touches. Both may need wrapping. */
static int32_t first_touched(footprint seen) {
    return (int32_t)(seen.first - BEARING_SLACK + HORIZON_SECTORS);
}

static int32_t last_touched(footprint seen) {
    return (int32_t)(seen.last + BEARING_SLACK + HORIZON_SECTORS);
}

void karst_horizon_begin(karst_horizon *horizon, const karst_viewpoint *viewpoint) {
    horizon->viewpoint = viewpoint;
    horizon->finished = false;
    horizon->ring_count = 0;
    if (viewpoint->horizon_culling) {
        memset(horizon->pierced, 0, sizeof horizon->pierced);
        for (int sector = 0; sector < HORIZON_SECTORS; sector++) {
            horizon->slopes[sector] = -INFINITY;
        }
    }
}

static void reach_ring(karst_horizon *horizon, int32_t ring) {
    for (; horizon->ring_count <= ring; horizon->ring_count++) {
        for (int sector = 0; sector < HORIZON_SECTORS; sector++) {
            horizon->rings[horizon->ring_count][sector] = -INFINITY;
        }
    }
}

/** Every ray over the block that is no steeper than the slope is under `rise` somewhere above it. */
static void add_block(karst_horizon *horizon, footprint seen, float rise) {
    const float slope = rise / (rise > 0 ? seen.farthest : seen.nearest);
    const int32_t ring = max_int(ring_at(seen.farthest), 0);
    const int32_t end = (int32_t)(seen.last - BEARING_SLACK);
    for (int32_t i = (int32_t)(seen.first + BEARING_SLACK) + 1; i < end; i++) {
        const int32_t sector = i & (HORIZON_SECTORS - 1);
        if (slope > horizon->slopes[sector] && !horizon->pierced[sector]) {
            horizon->slopes[sector] = slope;
            if (ring < HORIZON_RINGS) {
                reach_ring(horizon, ring);
                horizon->rings[ring][sector] = slope;
            }
        }
    }
}

void karst_horizon_add_ground(karst_horizon *horizon, karst_box box, const float *lows, int side, int pitch) {
    const karst_viewpoint *viewpoint = horizon->viewpoint;
    const karst_vec3 eye = viewpoint->eye, metres = viewpoint->metres;
    const float west = (float)((box.min.x - eye.x) * metres.x), south = (float)((box.min.z - eye.z) * metres.z);
    const float width = (float)((box.max.x - box.min.x) * metres.x / side);
    const float depth = (float)((box.max.z - box.min.z) * metres.z / side);
    const float margin = (float)viewpoint->margin;
    for (int row = 0; row < side && viewpoint->horizon_culling && 2 * margin < min_float(width, depth); row++) {
        for (int column = 0; column < side; column++) {
            const float x = west + (float)column * width, z = south + (float)row * depth;
            const footprint seen = footprint_between(x + margin, z + margin, x + width - margin, z + depth - margin);
            if (seen.nearest > 0) {
                add_block(horizon, seen, (float)((lows[row * pitch + column] - eye.y) * metres.y) - margin);
            }
        }
    }
}

void karst_horizon_add_opening(karst_horizon *horizon, karst_box box) {
    if (!horizon->viewpoint->horizon_culling) {
        return;
    }
    const footprint seen = footprint_of(horizon->viewpoint, box);
    const int32_t first = first_touched(seen), last = seen.nearest > 0 ? last_touched(seen) : first + HORIZON_SECTORS;
    for (int32_t i = first; i <= last; i++) {
        horizon->pierced[i & (HORIZON_SECTORS - 1)] = true;
    }
}

void karst_horizon_finish(karst_horizon *horizon) {
    horizon->finished = true;
    for (int ring = 1; ring < horizon->ring_count; ring++) {
        for (int sector = 0; sector < HORIZON_SECTORS; sector++) {
            horizon->rings[ring][sector] = max_float(horizon->rings[ring][sector], horizon->rings[ring - 1][sector]);
        }
    }
}

bool karst_horizon_hides(const karst_horizon *horizon, karst_box box) {
    const karst_viewpoint *viewpoint = horizon->viewpoint;
    if (!viewpoint->horizon_culling) {
        return false;
    }
    const footprint seen = footprint_of(viewpoint, box);
    const int32_t ring = min_int(ring_at(seen.nearest), horizon->ring_count) - 1;
    if (seen.nearest == 0 || (horizon->finished && ring < 0)) {
        return false;
    }
    const float *slopes = horizon->finished ? horizon->rings[ring] : horizon->slopes;
    const float rise = (float)((box.max.y - viewpoint->eye.y) * viewpoint->metres.y + viewpoint->margin);
    const float steepest = rise / (rise > 0 ? seen.nearest : seen.farthest);
    for (int32_t i = first_touched(seen), last = last_touched(seen); i <= last; i++) {
        if (steepest >= slopes[i & (HORIZON_SECTORS - 1)]) {
            return false;
        }
    }
    return true;
}
