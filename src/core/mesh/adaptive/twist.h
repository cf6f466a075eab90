/** Vertices between the samples, for bilinear cells that are too twisted for two flat triangles. */
#ifndef KARST_CORE_MESH_ADAPTIVE_TWIST_H
#define KARST_CORE_MESH_ADAPTIVE_TWIST_H

#include "core/base/arena.h"
#include "core/mesh/mesh.h"

/**
 * Brings such cells within `tolerance`, and leaves out the new triangles that are steeper than `max_slope` degrees.
 * The cells' sides stay whole, so their neighbours still fit. The mesh's new arrays are in `arena`.
 */
karst_status karst_split_twisted_cells(const karst_terrain *terrain, double tolerance, double max_slope,
                                       karst_sample_mesh *mesh, karst_arena *arena, karst_error *error);

#endif
