/**
 * Free-standing volumes are boxes of voxels with a size, a resolution and a rotation of their own, for a floating
 * island or for a rock that is finer than the ground. 3D brushes shape them. They are closed, they do not join the
 * ground, and they are in every query and mesh that caves are in (see caves.h).
 *
 * A brush with tags acts on the volumes that have one of those tags. Without tags, CARVE and PAINT3D act on every
 * volume, but FILL acts only on the ground, so that no rock is there twice.
 */
#ifndef KARST_VOLUME_H
#define KARST_VOLUME_H

#include "karst/caves.h"

#define KARST_MAX_VOLUMES 256
#define KARST_MAX_VOLUME_VOXELS (1 << 28) /**< In one volume; more is KST-1002. */
#define KARST_MAX_CRUMB_SIZE 8

/**
 * Give these in karst_terrain_desc. Volumes that lie whole sizes apart, and differ in nothing else but `fill_height`
 * and `layer`, join into one surface with no wall between them.
 */
typedef struct karst_volume_desc {
    uint32_t struct_size;
    uint32_t resolution; /**< Voxels along its longest side, from 2; default 128. Voxels are cubes. */
    karst_vec3 position; /**< The centre, in local space. */
    karst_vec3 size;     /**< Metres, from 0.01; default 64. The shorter sides are rounded to whole voxels. */
    double rotation;     /**< Degrees about Y, clockwise from above. */
    karst_vec2 tilt;     /**< Degrees, -180 to 180, by which its own X and Z axes climb. */
    double fill_height;  /**< It starts as rock up to this many metres above its floor. 0, the default, is empty. */
    double smoothing;    /**< 0 to 1: how far each voxel moves towards the mean of those around it; default 0.3. */
    uint32_t crumb_size; /**< Loose pieces up to this many voxels across are removed, 0 to 8; default 3. */
    uint32_t layer;      /**< The layer of whatever no brush paints. */
    uint32_t tag_count;
    const char *const *tags;
} karst_volume_desc;
KARST_DECLARE_DEFAULT(karst_volume_desc)

/**
 * Calls `callback` for each block of every volume. The blocks are valid until the next commit. They are drawn as cave
 * blocks are, but their vertices may lie at any distance from the corner that `x` and `z` give, and `level` is 0.
 */
KARST_API void karst_volume_blocks(const karst_terrain *terrain, karst_cave_block_callback *callback, void *user);

/**
 * The same, for only the blocks whose bounding box touches these cells. A block that is off the terrain counts as lying
 * over the nearest cells.
 */
KARST_API void karst_volume_blocks_over(const karst_terrain *terrain, karst_region cells,
                                        karst_cave_block_callback *callback, void *user);

#endif
