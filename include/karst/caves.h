/**
 * Caves, arches and overhangs: what 3D brushes (brush.h) and digs (sculpt.h) make, joined to the ground as one surface.
 *
 * Rays, sweeps, heights, collider meshes and adaptive meshes include them by themselves. This header adds the
 * questions that only they raise, and their geometry, for a host that draws chunks or uses a heightfield collider.
 * Threads, allocation and bad input are as in query.h.
 */
#ifndef KARST_CAVES_H
#define KARST_CAVES_H

#include "karst/collider.h"

#define KARST_MAX_BRUSH_VOXELS (1 << 28) /**< In the boxes around one brush or dig; more is KST-1001. */
#define KARST_CAVE_BLOCK_SIZE 16         /**< Voxels a side. */

/**
 * The world height of what something at `point` would stand on: the first surface below it, or in rock, the top of
 * that rock. Without caves it is karst_height_at().
 */
KARST_API double karst_floor_at(const karst_terrain *terrain, karst_vec3 point);

/**
 * The world height of the roof over `point`: the first surface above it. Under the open sky it is INFINITY, and in rock
 * the point's own height.
 */
KARST_API double karst_ceiling_at(const karst_terrain *terrain, karst_vec3 point);

/** Whether a world point is in rock: where a ray would start `inside` (see ray.h). */
KARST_API bool karst_solid_at(const karst_terrain *terrain, karst_vec3 point);

/** As karst_weights_at(), for the floor, wall or roof at a world point on it, such as a ray's hit. */
KARST_API void karst_surface_weights_at(const karst_terrain *terrain, karst_vec3 point, float *weights);

KARST_API void karst_floor_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count,
                                    double *heights);
KARST_API void karst_solid_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count, bool *solid);
KARST_API void karst_surface_weights_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count,
                                              float *weights);

/** The cave triangles over a collider's region: what its heightfield lacks. The stride is ignored. */
KARST_API karst_status karst_cave_mesh(const karst_terrain *terrain, const karst_collider_desc *desc, karst_mesh **mesh,
                                       karst_error *error);

/**
 * Writes 255 for each cell whose two triangles cave geometry replaces, and otherwise 0, in packed rows from the south.
 * The region may reach past the terrain. Returns how many are replaced; `mask` may be NULL.
 */
KARST_API size_t karst_read_cave_mask(const karst_terrain *terrain, karst_region cells, uint8_t *mask);

typedef struct karst_cave_vertex {
    float x, y, z;     /**< X and Z in cells from the block's corner, and Y in local metres. */
    int16_t normal[3]; /**< In local space, times 32767. */
    uint8_t cover;     /**< Of 255, the share of `weights`. The ground's own weights at X and Z have the rest. */
    uint8_t on_ground; /**< 255 where the surface is still the heightfield's, and otherwise 0. */
    uint8_t layers[4], weights[4]; /**< Strongest first; the weights sum to 255. */
} karst_cave_vertex;

/** The surface within one block of voxels. Later versions may append fields. */
typedef struct karst_cave_block {
    int32_t x, level, z; /**< Times KARST_CAVE_BLOCK_SIZE: its first cell, and its first layer of voxels. */
    uint64_t id;         /**< Never used again by this terrain, so a block that is remeshed has a new one. */
    karst_range heights; /**< Of its vertices. */
    uint32_t vertex_count, triangle_count;
    const karst_cave_vertex *vertices;
    const uint32_t *indices; /**< Wound as chunk meshes are, and facing the air. */
} karst_cave_block;

typedef void karst_cave_block_callback(void *user, const karst_cave_block *block);

/** Tells of each block over these cells, by Z, then X, then level. Blocks are good until the next commit. */
KARST_API void karst_cave_blocks(const karst_terrain *terrain, karst_region cells, karst_cave_block_callback *callback,
                                 void *user);

#endif
