/** The surface where a sampled field crosses 0, with one vertex on each lattice edge that it crosses. */
#ifndef KARST_CORE_VOXEL_ISOSURFACE_ISOSURFACE_H
#define KARST_CORE_VOXEL_ISOSURFACE_ISOSURFACE_H

#include "core/base/host.h"
#include "core/base/kernel.h"
#include "core/voxel/isosurface/cases.h"

typedef struct karst_voxels {
    const float *values; /**< Solid up to 0. Axis 0 runs fastest. */
    int32_t size[3];     /**< At least 2 within the margins, and under 2^30 in all. */
    int32_t margin;      /**< Samples on each side that serve only for normals. */
} karst_voxels;

typedef struct karst_iso_vertex {
    float position[3], normal[3]; /**< In samples. The normal is of unit length, or zero where the field is level. */
    uint32_t edge;                /**< 4 times the index of the edge's lower sample, plus its axis. */
} karst_iso_vertex;

/** Triangles are in the order of their cubes, and wound as in cases.h. */
typedef struct karst_isosurface {
    size_t vertex_count, triangle_count;
    karst_iso_vertex *vertices;
    uint32_t *indices;
    uint32_t *cubes; /**< For each triangle, the index of its cube's lowest sample. */
} karst_isosurface;

/** False when memory runs out. Release the surface either way. */
typedef bool karst_isosurface_extract_fn(const karst_voxels *voxels, const karst_cube_cases *cases,
                                         const karst_host *host, karst_isosurface *surface);
KARST_DECLARE_KERNEL(karst_isosurface_extract);

static inline void karst_isosurface_release(karst_isosurface *surface, const karst_host *host) {
    karst_release(host, surface->vertices);
    karst_release(host, surface->indices);
    karst_release(host, surface->cubes);
    *surface = (karst_isosurface){0};
}

#endif
