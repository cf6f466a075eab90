/** How a surface crosses a cube, for each of the 256 ways in which its corners can be solid. */
#ifndef KARST_CORE_VOXEL_ISOSURFACE_CASES_H
#define KARST_CORE_VOXEL_ISOSURFACE_CASES_H

#include <stdint.h>

/** Bit n of a corner's number is its place along axis n. An edge's number is 3 times its lower corner plus its axis. */
enum { CUBE_EDGE_NUMBERS = 24, CUBE_MOST_TRIANGLES = 5 };

typedef struct karst_cube_case {
    uint8_t index_count;
    uint8_t edges[3 * CUBE_MOST_TRIANGLES]; /**< For corners a, b and c, (b - a) x (c - a) points to the air. */
} karst_cube_case;

typedef struct karst_cube_cases {
    karst_cube_case by_solid_corners[256];
} karst_cube_cases;

void karst_cube_cases_derive(karst_cube_cases *cases);

#endif
