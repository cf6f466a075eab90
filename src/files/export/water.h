/** Lakes and rivers in an export. */
#ifndef KARST_FILES_EXPORT_WATER_H
#define KARST_FILES_EXPORT_WATER_H

#include "files/export/raster.h"
#include "karst/mesh.h"
#include "karst/water.h"

/** Start from all zeros. Its UVs span the tile, as a flow map of that tile does. */
typedef struct export_water {
    karst_mesh mesh;
    size_t position_capacity, normal_capacity, uv_capacity, index_capacity;
} export_water;

/** The surface over some of the exported cells. Release it even when this fails. */
karst_status karst_export_water_mesh(karst_export_job *job, karst_region cells, export_water *water);
void karst_export_water_release(karst_export_job *job, export_water *water);

karst_status karst_export_flow_map(karst_export_job *job, const export_grid *grid);

/**
 * A surface of water is nearly flat, but has as many triangles as the ground under it. This collapses inner vertices
 * into their neighbours, until the surface would move by more than `max_error` metres. The outline stays. `indices`
 * start as a copy of the mesh's own, with `count` triangles. False when memory runs out.
 */
bool karst_decimate_water(const karst_water_mesh *mesh, float max_error, const karst_host *host, uint32_t *indices,
                          uint32_t *count);

#endif
