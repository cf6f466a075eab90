/** Sweeping a brush along its path. Use it through shape.h. */
#ifndef KARST_CORE_BRUSH_SWEEP_H
#define KARST_CORE_BRUSH_SWEEP_H

#include "core/base/kernel.h"
#include "core/brush/path.h"

/** What one point finds. */
typedef struct karst_reading {
    double edge; /**< Metres outside the inner outline; below 0 inside it. INFINITY where a path is out of reach. */
    double height;
} karst_reading;

typedef struct karst_sweep_request {
    const karst_path *path;
    const karst_brush_desc *desc;
    const karst_lattice *lattice;
    karst_region region; /**< At most 32 points each way. */
    double reach;        /**< An edge that is further than this may come out larger. For heights, the outer radius. */
    bool wants_heights;  /**< Otherwise they are 0. */
} karst_sweep_request;

/** Fills packed rows of readings, or returns false when no point is within reach. */
typedef bool karst_sweep_path_fn(const karst_sweep_request *request, karst_reading *readings);
KARST_DECLARE_KERNEL(karst_sweep_path);

/** The signed distance to a rectangle, from how far a point is past each pair of its sides. */
static inline double box_distance(double past_u, double past_v) {
    const double u = max_double(past_u, 0);
    const double v = max_double(past_v, 0);
    return sqrt(u * u + v * v) + min_double(max_double(past_u, past_v), 0);
}

#endif
