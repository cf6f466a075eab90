/**
 * Adaptive meshes have few triangles and a promised error: they are dense where the ground is rough, and sparse where
 * it is plain. Destroy each with karst_mesh_destroy().
 *
 * Their vertices are samples of the terrain, except inside the twisted cells of a bilinear surface. Holes are cut out
 * exactly. Caves are joined on at full detail, except in an occluder, which leaves their mouths open. Two meshes with
 * the same `max_error`, whose regions share a whole side, have the same vertices along it.
 *
 * The calls are safe from any thread, take time in proportion to the region's area, and give the same mesh for any
 * number of threads.
 */
#ifndef KARST_ADAPTIVE_H
#define KARST_ADAPTIVE_H

#include "karst/mesh.h"

typedef struct karst_adaptive_desc {
    uint32_t struct_size;
    uint32_t conventions; /**< KARST_RIGHT_HANDED and KARST_CLOCKWISE apply. */
    karst_region cells;   /**< The part to mesh; all zero, the default, is the whole terrain. */
    double max_error;     /**< The most vertical distance from the ground, in local metres, from 0; default 0.5. */
    /**
     * Triangles that are steeper than this many degrees are left out, as for a navigation mesh. The default, 90, keeps
     * all.
     */
    double max_slope;
    /**
     * It is subtracted from every position, under the conventions; default 0. Set it near the region to keep a large
     * terrain's floats precise. Meshes with the same origin share the positions on their edges bit for bit.
     */
    karst_vec3 origin;
    const karst_host *host; /**< For working memory, threads and progress; by default the terrain's. */
} karst_adaptive_desc;
KARST_DECLARE_DEFAULT(karst_adaptive_desc)

/**
 * Makes a mesh that is within `max_error` of karst_height_at() at every point, between the samples as well as on them,
 * apart from the rounding of its positions to floats.
 *
 * On the bilinear surface, a cell that is too twisted for two triangles gets vertices inside it, and the call fails if
 * that would add more than 2^23 triangles. A `max_error` of 0 adds none, and matches such cells as the drawn triangles
 * do.
 */
KARST_API karst_status karst_adaptive_mesh(const karst_terrain *terrain, const karst_adaptive_desc *desc,
                                           karst_mesh **mesh, karst_error *error);

/**
 * Makes a mesh for occlusion culling. It never rises above karst_height_at(), on either surface, and lies at most
 * `max_error` below it. Only beside a twisted bilinear cell does it sink further, by as much as it must.
 */
KARST_API karst_status karst_occluder_mesh(const karst_terrain *terrain, const karst_adaptive_desc *desc,
                                           karst_mesh **mesh, karst_error *error);

#endif
