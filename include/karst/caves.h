/**
 * Caves, arches and overhangs are what 3D brushes (brush.h) and digs (sculpt.h) make. They join the ground as one
 * surface. docs/caves.md shows them at work.
 *
 * Rays, sweeps, heights, collider meshes and adaptive meshes include them already. This header adds the questions that
 * only caves raise, in world space, with the rules of query.h. It also gives their geometry, for a host that draws
 * chunks or uses a heightfield collider.
 */
#ifndef KARST_CAVES_H
#define KARST_CAVES_H

#include "karst/collider.h"

#define KARST_MAX_BRUSH_VOXELS (1 << 28) /**< In the boxes around one brush or dig; more is KST-1001. */
#define KARST_CAVE_BLOCK_SIZE 16         /**< Voxels along each side of a block. */

/**
 * Returns the height of what something at `point` would stand on. That is the first surface below it, or for a point in
 * rock, the top of that rock. Without caves it equals karst_height_at().
 */
KARST_API double karst_floor_at(const karst_terrain *terrain, karst_vec3 point);

/**
 * Returns the height of the first surface above `point`. It is INFINITY under the open sky, and the point's own height
 * in rock.
 */
KARST_API double karst_ceiling_at(const karst_terrain *terrain, karst_vec3 point);

/** Returns whether a point is in rock, which is where a ray would start `inside` (see ray.h). */
KARST_API bool karst_solid_at(const karst_terrain *terrain, karst_vec3 point);

/** As karst_weights_at(), but for a point on a floor, a wall or a roof, such as a ray's hit. */
KARST_API void karst_surface_weights_at(const karst_terrain *terrain, karst_vec3 point, float *weights);

/** Each batch gives the same bits as single calls. `weights` needs room for `count` times the number of layers. */
KARST_API void karst_floor_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count,
                                    double *heights);
KARST_API void karst_solid_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count, bool *solid);
KARST_API void karst_surface_weights_at_batch(const karst_terrain *terrain, const karst_vec3 *points, size_t count,
                                              float *weights);

/**
 * Copies the cave triangles over a collider's region, which are what its heightfield lacks. The stride is ignored.
 * Destroy the result with karst_mesh_destroy().
 */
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
    /** The share, out of 255, that `weights` has here. The ground's own weights at X and Z have the rest. */
    uint8_t cover;
    uint8_t on_ground;             /**< 255 where the surface is still the heightfield's, and otherwise 0. */
    uint8_t layers[4], weights[4]; /**< Strongest first; the weights sum to 255. */
} karst_cave_vertex;

/** The surface within one block of voxels. Later versions may append fields. */
typedef struct karst_cave_block {
    int32_t x, level, z; /**< Times KARST_CAVE_BLOCK_SIZE, these are its first cell and its lowest layer of voxels. */
    uint64_t id;         /**< Never used again by this terrain, so a block that is remeshed has a new one. */
    karst_range heights; /**< The lowest and the highest of its vertices. */
    uint32_t vertex_count, triangle_count;
    const karst_cave_vertex *vertices;
    const uint32_t *indices; /**< Wound as chunk meshes are, and facing the air. */
} karst_cave_block;

typedef void karst_cave_block_callback(void *user, const karst_cave_block *block);

/**
 * Calls `callback` for each block over these cells, in order of Z, then X, then level. Nothing is copied, and the
 * blocks are valid until the next commit.
 */
KARST_API void karst_cave_blocks(const karst_terrain *terrain, karst_region cells, karst_cave_block_callback *callback,
                                 void *user);

#endif
