/** How soon a moving capsule could touch pieces of ground, several at once. Nothing here knows of terrain. */
#ifndef KARST_CORE_QUERY_QUAD_BOUNDS_H
#define KARST_CORE_QUERY_QUAD_BOUNDS_H

#include "core/base/kernel.h"
#include "core/query/contact.h"

enum { MOST_QUADS = 64, QUAD_LANES = 8 };

/**
 * Some cells of a grid, with a height at each corner. The bounds are worked out in floats, so they are closest when the
 * origin is among the cells. Past `count`, the cells must be 0 up to a multiple of QUAD_LANES.
 */
typedef struct karst_quads {
    karst_vec3 origin, scale; /**< Take a column, a height and a row to the mover's space. */
    int count;
    int32_t columns[MOST_QUADS + QUAD_LANES], rows[MOST_QUADS + QUAD_LANES];
    float heights[4][MOST_QUADS + QUAD_LANES]; /**< South-west, south-east, north-west, north-east. */

    /** The results, as karst_contact_box_bound() gives them, for any surface that lies between a quad's corners. */
    float distance[MOST_QUADS], depth[MOST_QUADS];
    float side[MOST_QUADS]; /**< Above 0 where the touch is likely to be in the north-east half. */
} karst_quads;

/**
 * Returns a bit for each quad that may be touched within `reach`. There is at least one quad. A call that `resumes`
 * makes the results of the last one closer.
 */
typedef uint64_t karst_bound_quads_fn(const karst_mover *mover, double reach, bool resumes, karst_quads *quads);
KARST_DECLARE_KERNEL(karst_bound_quads);

#endif
