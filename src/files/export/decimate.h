/** Fewer triangles for a surface of water, which is nearly flat but has those of the ground under it. */
#ifndef KARST_FILES_EXPORT_DECIMATE_H
#define KARST_FILES_EXPORT_DECIMATE_H

#include "karst/water.h"

/**
 * Collapses inner vertices into their neighbours, until the surface would move by more than `max_error` metres. The
 * outline stays. `indices` start as a copy of the mesh's own, with `count` triangles. False when memory runs out.
 */
bool karst_decimate_water(const karst_water_mesh *mesh, float max_error, const karst_host *host, uint32_t *indices,
                          uint32_t *count);

#endif
