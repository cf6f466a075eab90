/** The ground as a physics engine wants it, in local space. They are copies: make them again after a change. */
#ifndef KARST_COLLIDER_H
#define KARST_COLLIDER_H

#include "karst/mesh.h"

typedef struct karst_collider_desc {
    uint32_t struct_size;
    /** KARST_RIGHT_HANDED; for a heightfield KARST_NORTH_ROW_FIRST, and for a mesh KARST_CLOCKWISE. */
    uint32_t conventions;
    karst_region samples; /**< At least 2 x 2, or IGX-1610. All zero, the default, is the whole terrain. */
    /** Takes every n-th sample; default 1. A coarse cell is a hole when any cell under it is. Where caves
     * meet the ground it is always 1, or they would not join. */
    int32_t stride;
} karst_collider_desc;
KARST_DECLARE_DEFAULT(karst_collider_desc)

/**
 * An evenly spaced grid, in rows from the south unless asked otherwise. Where the stride does not divide the region,
 * the grid reaches past its north and east edges. Later versions may append fields.
 */
typedef struct karst_heightfield {
    int32_t samples_x, samples_z;
    double spacing_x, spacing_z; /**< Metres. */
    karst_vec3 center;           /**< Of the box around it, which is where most engines put a heightfield's origin. */
    karst_range range;           /**< The lowest and the highest of `heights`. */
    /** Whether Karst's triangles split a cell from its first sample to its last, or along the other diagonal. */
    bool splits_from_first_sample;
    const float *heights;  /**< Metres, one a sample. */
    const uint8_t *holes;  /**< One a cell: 255 for a hole or where karst_cave_mesh() takes over, and otherwise 0. */
    const uint8_t *layers; /**< One a cell: the strongest layer at its centre. */
} karst_heightfield;

/** `desc` may be NULL. */
KARST_API karst_status karst_collider_heightfield(const karst_terrain *terrain, const karst_collider_desc *desc,
                                                  karst_heightfield **heightfield, karst_error *error);

/** NULL is allowed. A heightfield may outlive its terrain. */
KARST_API void karst_heightfield_destroy(karst_heightfield *heightfield);

/** The region's triangles, with its caves and less its holes, with the region's middle at height 0 as the origin.
 * `desc` may be NULL. */
KARST_API karst_status karst_collider_mesh(const karst_terrain *terrain, const karst_collider_desc *desc,
                                           karst_mesh **mesh, karst_error *error);

#endif
