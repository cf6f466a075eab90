/** The two passes that fit a triangulation to its plot. */
#ifndef KARST_CORE_MESH_ADAPTIVE_REFINE_H
#define KARST_CORE_MESH_ADAPTIVE_REFINE_H

#include "core/mesh/adaptive/triangulation.h"

/** Adds the pinned samples, and then the worst sample until all is within the tolerance. False when out of memory. */
bool karst_refine(karst_triangulation *mesh, karst_plot *plot);

/** Removes the vertices that later ones have made needless. The triangles are then no longer Delaunay. */
void karst_thin(karst_triangulation *mesh, karst_plot *plot);

#endif
