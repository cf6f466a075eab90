/** How soon a moving capsule could touch pieces of ground, several at once. Nothing here knows of terrain. */
#ifndef KARST_CORE_QUERY_QUAD_BOUNDS_H
#define KARST_CORE_QUERY_QUAD_BOUNDS_H

#include "core/base/kernel.h"
#include "core/query/contact.h"

enum { MOST_QUADS = 64 };

/** Some cells of a grid, with a height at each corner. */
typedef struct karst_quads {
    karst_vec3 origin, scale; /**< Take a column, a height and a row to the mover's space. */
    int count;
    int32_t columns[MOST_QUADS], rows[MOST_QUADS];
    double heights[4][MOST_QUADS]; /**< South-west, south-east, north-west, north-east. */

    /** The results, as karst_contact_box_bound() gives them, for any surface that lies between a quad's corners. */
    double distance[MOST_QUADS], depth[MOST_QUADS];
    double side[MOST_QUADS]; /**< Above 0 where the touch is likely to be in the north-east half. */
} karst_quads;

typedef void karst_bound_quads_fn(const karst_mover *mover, double reach, karst_quads *quads);
KARST_DECLARE_KERNEL(karst_bound_quads);

#endif
